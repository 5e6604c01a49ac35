// Verdicts under rules with many states, marks or a great range.
import { describe, expect, test } from "vitest";
import { decodeApgcode } from "../../src/formats/apgcode/reader.js";
import { findRule } from "../../src/rules/find.js";
import { cellsAfter } from "../../src/run/changes.js";
import { analyze, at, BLOCK, counts, GLIDER, together } from "../support/analysis.js";
import { picture } from "../support/reference.js";
import { GOSPER_GUN, listed, patternOf, randomWorld, worldOf } from "../support/worlds.js";

const ruleNamed = (text) => findRule(text, { folders: [] });

test.each([
  ["/2/3", ["21", "21"]],
  ["345/2/4", ["321", "321"]],
  ["immigration", ["RB", "BR"]],
  ["invasion", ["R....#", ".R...#"]],
  ["wireworld", [".3.", "1.3", ".2."]],
])("under %s a code reads back as the same object", async (name, rows) => {
  const rule = await ruleNamed(name);
  const found = await analyze(rows, { rule });
  const again = worldOf(decodeApgcode(found.apgcode, rule));
  expect([...again.values()].sort()).toEqual([...picture(rows).values()].sort());
  expect(await analyze(again, { rule })).toMatchObject({ apgcode: found.apgcode, period: found.period });
});

test("a WireWorld loop has its period found, though its population never changes", async () => {
  const side = `3${".".repeat(100)}3`;
  const loop = [`.21${"3".repeat(98)}.`, side, `.${"3".repeat(100)}.`];
  const rule = await ruleNamed("wireworld");
  expect(await analyze(loop, { rule })).toMatchObject({ kind: "oscillator", period: 202n, rotor: 202, stator: 0 });
  const withSpark = together(picture(loop), at(["1"], 0, 9));
  expect(await analyze(withSpark, { rule, gens: 300 })).toMatchObject({ kind: "settles", generation: 2n });
});

describe("marked rules", () => {
  test("marks that cannot change the run are passed over", async () => {
    const rule = await ruleNamed("LifeHistory");
    expect(await analyze([".3.2", "..14", "1112"], { rule })).toMatchObject({ kind: "spaceship", name: "glider" });
  });

  test("a state that kills is not", async () => {
    const world = together(picture(GLIDER), at(["6666666666666"], 2, 9));
    expect((await analyze(world, { rule: await ruleNamed("LifeHistory"), gens: 300 })).kind).toBe("dies");
  });

  test("a gun is one beside such a state", async () => {
    const world = together(picture(GOSPER_GUN), at(["6"], -20, -20));
    const found = await analyze(world, { rule: await ruleNamed("LifeHistory"), gens: 600 });
    expect(found).toMatchObject({ kind: "gun", period: 30n, growth: 5, emits: [{ name: "glider", count: 1 }] });
  });

  test("no population is no death, if what is left causes births", async () => {
    const rule = await ruleNamed("LifeInvestigator");
    let births = 0;
    for (const state of rule.marks.activeStates.filter((active) => !rule.states[active].isPopulation)) {
      const world = new Map(["0,0", "1,0", "2,0"].map((cell) => [cell, state]));
      const next = await cellsAfter({ ...patternOf(world), rule }, 1n);
      if (next.count(1) === 0n) continue;
      births++;
      expect(await analyze(world, { rule, gens: 40 })).not.toMatchObject({ kind: "dies", generation: 0n });
    }
    expect(births).toBeGreaterThan(0);
  });
});

describe("rules of great range", () => {
  /** A cell survives among at most four, itself included, and none is born. */
  const sparse = (range) => ruleNamed(`R${range},C0,M1,S1..4,B9..9,NM`);

  test.each([5, 100])("at range %i, objects out of each other's neighbourhoods are counted apart", async (range) => {
    const world = together(
      picture(BLOCK),
      at(BLOCK, range + 2, 0),
      at(BLOCK, 5 * range, 0),
      at(["OOOOO"], 0, 9 * range),
    );
    const found = await analyze(world, { rule: await sparse(range) });
    expect(found).toMatchObject({ kind: "settles", generation: 1n, population: 12n });
    expect(counts(found)).toEqual({ xs4_33: 3 });
  });

  test("soups of Bosco's rule end as far runs confirm", async () => {
    const rule = await ruleNamed("R5,C0,M1,S34..58,B34..45,NM");
    const kinds = new Set();
    for (let seed = 0; seed < 12; seed++) {
      const world = randomWorld(seed, { width: 14, height: 14, density: 0.5 });
      const found = await analyze(world, { rule, gens: 150 });
      kinds.add(found.kind);
      if (found.kind !== "settles") continue;
      const later = worldOf(await cellsAfter({ ...patternOf(world), rule }, 600n));
      expect((await analyze(later, { rule, objects: true })).census).toEqual(found.census);
    }
    expect(kinds).toContain("settles");
  });

  test("under a triangular rule, a pattern is what it is where it lies", async () => {
    const rule = await ruleNamed("R1,C0,S3-5,B4,NL");
    let periodic = 0;
    for (let seed = 0; seed < 16; seed++) {
      const soup = randomWorld(seed, { x: seed, y: 3, width: 8, height: 5, density: 0.5 });
      const ash = await cellsAfter({ ...patternOf(soup), rule }, 60n);
      const found = await analyze(worldOf(ash), { rule, gens: 40 });
      if (!found.apgcode) continue;
      periodic++;
      const next = await cellsAfter({ ...patternOf(worldOf(ash)), rule }, found.period);
      expect(listed(worldOf(next))).toBe(listed(worldOf(ash.moved(BigInt(found.dx), BigInt(found.dy)))));
      const again = await analyze(worldOf(decodeApgcode(found.apgcode, rule)), { rule, gens: 40 });
      expect(again.apgcode).toBe(found.apgcode);
    }
    expect(periodic).toBeGreaterThan(3);
  });
});
