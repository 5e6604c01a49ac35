import { describe, expect, test } from "vitest";
import { analyzePattern } from "../../../src/analysis/analyze.js";
import { CONWAY_NAMES } from "../../../src/analysis/census/names.js";
import { TileBuilder } from "../../../src/cells/tiles/builder.js";
import { cellsAfter } from "../../../src/run/changes.js";
import { analyze, at, BLOCK, coded, counts, GLIDER, together } from "../../support/analysis.js";
import { picture } from "../../support/reference.js";
import { patternOf, randomWorld, worldOf } from "../../support/worlds.js";

describe("the census", () => {
  // The lone cell dies at once, so that the rest is what the pattern settles into.
  const censusOf = async (world, setting) => counts(await analyze(together(world, at(["O"], -9, -9)), setting));

  test.each([
    ["xp2_s01110szw222", { blinker: 4 }],
    ["xs8_rr", { block: 2 }],
    ["xs12_rrz66", { block: 3 }],
    ["xs9_253033", { block: 1, boat: 1 }],
    ["xs24_y1696z2552wgw2552zy1343", { beehive: 4 }],
    ["xp2_7exe7", { toad: 2 }],
  ])("splits %s", async (apgcode, expected) => {
    expect(await censusOf(coded(apgcode))).toEqual(expected);
  });

  test.each(["pulsar", "aircraft carrier", "lightweight spaceship", "pentadecathlon", "block on table", "beacon"])(
    "keeps the %s whole",
    async (name) => {
      const apgcode = Object.keys(CONWAY_NAMES).find((code) => CONWAY_NAMES[code] === name);
      expect(await censusOf(coded(apgcode))).toEqual({ [name]: 1 });
    },
  );

  test("splits a spare block from one that a table needs", async () => {
    const rows = ["O..O", "OOOO", "....", "OO..", "OO..", "....", "OO..", "OO.."];
    expect(await censusOf(picture(rows))).toEqual({ "block on table": 1, block: 1 });
  });

  test("says where each object is at the generation of settling, in reading order", async () => {
    const world = together(at(["OOO"], 10, -4), at(GLIDER, -30, 20), at(BLOCK, 3, 7), at(BLOCK, 6, 7), at(["O"], 0, 0));
    expect((await analyze(world, { objects: true })).objects).toMatchObject([
      { apgcode: "xp2_7", x: 11n, y: -5n },
      { apgcode: "xs4_33", x: 3n, y: 7n },
      { apgcode: "xs4_33", x: 6n, y: 7n },
      { apgcode: "xq4_153", x: -30n, y: 21n },
    ]);
  });

  test("is given for a periodic pattern that is too large for a code", async () => {
    const found = await analyze(together(picture(BLOCK), at(["OOO"], 20_000, 0)));
    expect(found).toMatchObject({ kind: "oscillator", apgcode: "ov_p2" });
    expect(counts(found)).toEqual({ block: 1, blinker: 1 });
  });

  test("is taken of more than 2^18 cells", async () => {
    const builder = new TileBuilder();
    for (let y = 0; y < 260 * 5; y += 5) {
      for (let x = 0; x < 260 * 5; x += 5) for (const row of [y, y + 1]) builder.fill(x, row, 2, 1);
    }
    builder.fill(-9, -9, 1, 1);
    const found = await analyzePattern({ ...patternOf(new Map()), cells: builder.build() });
    expect(counts(found)).toEqual({ block: 260 * 260 });
  });

  test.each([
    [68, /^xs134_/],
    [69, /^ov_s136$/],
  ])("follows lifelib, if asked, on a barge %i cells long", async (length, code) => {
    // With a margin of one cell its box is 70 or 71 cells a side, and 71² is past 5,000.
    const cells = Array.from({ length: length - 1 }, (_, step) => at([".O", "O."], step, step));
    const found = await analyze(together(...cells), { hasLifelibLimits: true });
    expect(found.apgcode).toMatch(code);
  });

  test("is the same whichever phase the ash is found in", async () => {
    const rule = "B2/S013V";
    for (let seed = 0; seed < 6; seed++) {
      const soup = patternOf(randomWorld(seed, { width: 14, height: 14 }), { rule });
      const censuses = [];
      for (const age of [200n, 201n, 202n]) {
        censuses.push((await analyze(worldOf(await cellsAfter(soup, age)), { rule, objects: true })).census);
      }
      expect(censuses[0].length).toBeGreaterThan(0);
      expect(censuses.slice(1)).toEqual([censuses[0], censuses[0]]);
    }
  });

  test("splits gliders that fly close together", async () => {
    expect(await censusOf(together(picture(GLIDER), at(GLIDER, 4, 4)))).toEqual({ glider: 2 });
  });
});
