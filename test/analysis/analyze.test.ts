import { describe, expect, test } from "vitest";
import { analyzePattern, findPeriodic } from "../../src/analysis/analyze.js";
import { CONWAY_NAMES } from "../../src/analysis/census/names.js";
import { speedOf } from "../../src/analysis/sentences.js";
import {
  analyze,
  at,
  BLOCK,
  coded,
  counts,
  GLIDER,
  LWSS,
  mapped,
  mirrored,
  R_PENTOMINO,
  together,
  torus,
} from "../support/analysis.js";
import { picture, runReference } from "../support/reference.js";
import { patternOf, randomWorld } from "../support/worlds.js";

describe("patterns that repeat from the start", () => {
  test.each([
    [BLOCK, { kind: "still-life", period: 1n, dx: 0, dy: 0, apgcode: "xs4_33", name: "block" }],
    [["OOO"], { kind: "oscillator", period: 2n, dx: 0, dy: 0, apgcode: "xp2_7", name: "blinker" }],
    [GLIDER, { kind: "spaceship", period: 4n, dx: 1, dy: 1, apgcode: "xq4_153", name: "glider" }],
    [LWSS, { kind: "spaceship", period: 4n, dx: -2, dy: 0, apgcode: "xq4_6frc", name: "lightweight spaceship" }],
  ])("%j", async (rows, expected) => {
    expect(await analyze(rows)).toMatchObject(expected);
  });

  test("every named object has the code that it is listed under", async () => {
    for (const [apgcode, name] of Object.entries(CONWAY_NAMES)) {
      expect(await findPeriodic(patternOf(coded(apgcode)))).toMatchObject({ apgcode, name });
    }
  });

  test("oscillators side by side have the common period, even if it is longer than the search", async () => {
    const world = together(coded("xp15_4r4z4r4"), coded("xp14_j9d0d9j", 30), coded("xp8_gk2gb3z11", 60));
    expect(await analyze(world, { gens: 100 })).toMatchObject({ kind: "oscillator", period: 840n });
  });

  test("a period that is longer than the search is not found", async () => {
    expect(await analyze(coded("xp15_4r4z4r4"), { gens: 14 })).toMatchObject({ kind: "undecided" });
  });

  test("the quick question gets a brief answer, or none", async () => {
    const glider = { kind: "spaceship", period: 4n, dx: 1, dy: 1, apgcode: "xq4_153", name: "glider" };
    expect(await findPeriodic(patternOf(picture(GLIDER)))).toEqual(glider);
    expect(await findPeriodic(patternOf(picture(["OOO", "O.O", "O.O"])))).toBeUndefined();
  });

  test("a ship far from the origin is measured exactly", async () => {
    const pattern = patternOf(picture(GLIDER));
    const far = { ...pattern, cells: pattern.cells.moved(2n ** 70n, -(2n ** 70n)) };
    expect(await analyzePattern(far)).toMatchObject({ dx: 1, dy: 1, name: "glider" });
  });

  test.each([
    [1, 1, 4, "c/4 diagonal"],
    [-2, 0, 4, "c/2 orthogonal"],
    [0, 2, 5, "2c/5 orthogonal"],
    [1, 0, 1, "c orthogonal"],
    [-1, 2, 6, "(2,1)c/6"],
  ])("(%i,%i) in %i generations is %s", (dx, dy, period, speed) => {
    expect(speedOf(dx, dy, period)).toBe(speed);
  });
});

describe("methuselahs", () => {
  test.each([
    ["B-heptomino", ["O.OO", "OOO.", ".O.."], 148n, 28n],
    ["pi-heptomino", ["OOO", "O.O", "O.O"], 173n, 55n],
    ["thunderbird", ["OOO", "...", ".O.", ".O.", ".O."], 243n, 46n],
    ["acorn", [".O.....", "...O...", "OO..OOO"], 5206n, 633n],
    ["rabbits", ["O...OOO", "OOO..O.", ".O....."], 17331n, 1744n],
  ])("the %s settles when it is known to", async (_, rows, generation, population) => {
    expect(await analyze(rows)).toMatchObject({ kind: "settles", generation, population });
  });

  test("the R-pentomino leaves its known census, most common first", async () => {
    const found = await analyze(R_PENTOMINO);
    expect(found).toMatchObject({ generation: 1103n, population: 116n });
    expect(counts(found)).toEqual({ block: 8, glider: 6, beehive: 4, blinker: 4, boat: 1, loaf: 1, ship: 1 });
    expect(found.census.map(({ count }) => count)).toEqual([8, 6, 4, 4, 1, 1, 1]);
  });

  test("the search need only reach the generation of settling", async () => {
    expect(await analyze(R_PENTOMINO, { gens: 1103 })).toMatchObject({ kind: "settles", generation: 1103n });
    expect(await analyze(R_PENTOMINO, { gens: 1102 })).toMatchObject({
      seen: { stoppedBy: "gens", generation: 1102n },
    });
  });

  test("generations count on from the pattern's own", async () => {
    const diehard = ["......O.", "OO......", ".O...OOO"];
    expect(await analyze(diehard, { generation: 1000 })).toEqual({ kind: "dies", generation: 1130n, population: 0n });
  });

  test("a glider bound for a distant block has not settled, however steady the population", async () => {
    const world = together(picture(GLIDER), at(BLOCK, 500, 500));
    const early = await analyze(world, { gens: 1500 });
    expect(early).toMatchObject({ kind: "undecided", seen: { period: 1, growth: 0 } });
    expect((await analyze(world)).generation).toBeGreaterThan(1980n);
  });

  test("a fast ship that will catch a slow one has not settled", async () => {
    const loafer = coded("xq7_3nw17862z6952");
    const { dx } = await analyze(loafer);
    const world = together(loafer, at(dx < 0 ? LWSS : mirrored(LWSS), -dx * 900, 2));
    expect(await analyze(world, { gens: 2000 })).toMatchObject({ kind: "undecided" });
  });

  test("a glider that will miss a distant block has settled already", async () => {
    const world = together(picture(GLIDER), at(BLOCK, 520, 500));
    expect(await analyze(world, { gens: 100 })).toMatchObject({ kind: "settles", generation: 0n, population: 9n });
  });
});

test.each([
  [2e9, 0],
  [-2e9, -2e9],
  [2e9 + 20, 2e9],
])("a glider that will miss a block at (%i, %i) has settled", async (x, y) => {
  const found = await analyze(together(picture(GLIDER), at(BLOCK, x, y)), { objects: true });
  expect(found).toMatchObject({ kind: "settles", generation: 0n });
  expect(found.objects).toContainEqual({
    apgcode: "xs4_33",
    x: BigInt(x),
    y: BigInt(y),
    advance: 0,
    flip: "",
    rotate: 0,
  });
});

test("a glider that will hit a block 2e9 cells away has not", async () => {
  const world = together(picture(GLIDER), at(BLOCK, 2e9, 2e9));
  expect((await analyze(world, { gens: 100 })).kind).toBe("undecided");
});

describe("grids", () => {
  const glider = { kind: "spaceship", period: 4n, dx: 1, dy: 1, apgcode: "xq4_153", name: "glider", mod: 2, heat: 4 };

  test.each([torus(9, 9), torus(12, 7), torus(10, 9, { shiftX: 3 }), torus(9, 10, { shiftY: -2 }), torus(Infinity, 8)])(
    "a glider is a spaceship wherever it lies on %j",
    async (grid) => {
      for (let steps = 0; steps < 48; steps += 3) {
        expect(await analyze(runReference(picture(GLIDER), steps, { grid }), { grid })).toMatchObject(glider);
      }
    },
  );

  test("displacement on a torus keeps its sign", async () => {
    const world = mapped(picture(GLIDER), (x, y) => [-x, -y]);
    expect(await analyze(world, { grid: torus(9, 9) })).toMatchObject({ dx: -1, dy: -1 });
  });

  test("a glider is a spaceship on a Klein bottle", async () => {
    const grid = { edge: "klein", width: 12, height: 10, twist: "x" };
    expect(await analyze(picture(GLIDER), { grid })).toMatchObject(glider);
  });

  test("two blinkers that swap their looks across a torus have not moved", async () => {
    const world = together(at(["OOO"], -6, 0), at(["O", "O", "O"], 3, -1));
    expect(await analyze(world, { grid: torus(16, 16) })).toMatchObject({ kind: "oscillator", period: 2n, dx: 0 });
  });

  test("an object across a seam is counted as one", async () => {
    const world = together(at(["O........O"], -5, -5), at(["O........O"], -5, 4), at(["O"], 0, 0));
    expect(counts(await analyze(world, { grid: torus(10, 10) }))).toEqual({ block: 1 });
  });

  test("a glider that circles a torus and never hits a block is counted as a glider", async () => {
    const world = together(picture(GLIDER), at(BLOCK, -10, 0), at(["O"], 8, -2));
    const found = await analyze(world, { grid: torus(20, 20) });
    expect(found).toMatchObject({ kind: "settles", generation: 1n });
    expect(counts(found)).toEqual({ block: 1, glider: 1 });
  });

  test("a lone glider has settled on a torus that would take millions of generations to come round", async () => {
    const world = together(picture(GLIDER), at(["O"], 20, 0));
    expect(await analyze(world, { grid: torus(1000, 999) })).toMatchObject({ kind: "settles", generation: 1n });
  });

  test("a glider ends as a block at a dead edge, however far off", async () => {
    const found = await analyze(at(GLIDER, 0, 40), { grid: { edge: "dead", width: Infinity, height: 300 } });
    expect(counts(found)).toEqual({ block: 1 });
  });

  test("an object round a sphere's corner is drawn in one piece", async () => {
    const world = together(at(["O"], 4, -5), at(["O"], -5, 4), at(["O"], 0, 0));
    expect(counts(await analyze(world, { grid: { edge: "sphere", width: 10, height: 10 } }))).toEqual({ xs2_3: 1 });
  });

  test("a line right round a torus is one object", async () => {
    const world = together(at(["OOOOOO", "......", "OOOOOO"], -3, -3), at(["O"], 0, 4));
    const found = await analyze(world, { rule: "B/S2", grid: torus(6, 12) });
    expect(found.census).toEqual([{ apgcode: "xs12_555555", count: 1 }]);
  });

  test("an object that leans on a mirror is counted as it lies", async () => {
    const world = together(at(["OO"], 0, -5), at(["O"], 0, 2));
    expect(counts(await analyze(world, { grid: { edge: "mirror", width: 10, height: 10 } }))).toEqual({ xs2_3: 1 });
  });
});

describe("other rules", () => {
  test("names are Conway's only", async () => {
    const found = await analyze(GLIDER, { rule: "B36/S23" });
    expect([found.apgcode, found.name]).toEqual(["xq4_153", undefined]);
  });

  test("a Generations ship", async () => {
    expect(await analyze(["21", "21"], { rule: "/2/3" })).toMatchObject({
      kind: "spaceship",
      period: 1n,
      dx: 1,
      dy: 0,
    });
  });

  test("under a flashing background, the same cells at an odd generation are not a return", async () => {
    // Every cell flips each generation, so the difference from the background never changes.
    expect(await analyze(["O"], { rule: "B012345678/S" })).toMatchObject({ kind: "oscillator", period: 2n });
  });

  test("orientations that the rule tells apart get different codes", async () => {
    const codeOf = async (rows, rule) => (await analyze(rows, { rule })).apgcode;
    const [falling, rising] = [
      ["O.", ".O"],
      [".O", "O."],
    ];
    expect(await codeOf(falling, "B/S012")).toBe(await codeOf(rising, "B/S012"));
    expect(await codeOf(falling, "B/S012H")).not.toBe(await codeOf(rising, "B/S012H"));
  });

  test("colours do not change an object under Immigration, and each species has its record", async () => {
    const world = together(picture(["RB", "BR"]), at(["RRR"], 10, 0), at(["B"], 20, 0));
    const found = await analyze(world, { rule: "immigration" });
    expect(counts(found)).toEqual({ block: 1, blinker: 1 });
    expect(found.species).toEqual([
      { name: "red", peak: 5n, extinctAt: null },
      { name: "blue", peak: 3n, extinctAt: null },
    ]);
  });

  test("walls are not life", async () => {
    const found = await analyze(["###", "...", "...", ".R."], { rule: "invasion" });
    expect(found).toMatchObject({ kind: "dies", generation: 1n });
    expect(found.species.map(({ extinctAt }) => extinctAt)).toEqual([1n, null]);
  });
});

describe("patterns that explode", () => {
  const soup = randomWorld(1, { width: 16, height: 16 });

  test("are given up when they outgrow the memory allowed", async () => {
    const found = await analyzePattern(patternOf(soup, { rule: "B2/S" }), { maxMemory: 2 ** 21 });
    expect(found).toMatchObject({ kind: "undecided", seen: { stoppedBy: "memory" } });
  });

  test("let the event loop turn, and end when their signal is aborted", async () => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(new Error("enough")));
    const options = { signal: controller.signal, sliceMs: 1, lastGeneration: 10n ** 9n };
    await expect(analyzePattern(patternOf(soup, { rule: "B2/S" }), options)).rejects.toThrow("enough");
  });

  test("are given up when their allowance of work is spent", async () => {
    const found = await analyzePattern(patternOf(soup, { rule: "B2/S" }), { allowance: 1e5 });
    expect(found.seen.stoppedBy).toBe("effort");
  });

  test("can be interrupted from the progress callback", async () => {
    const onProgress = () => Promise.reject(new Error("stopped"));
    await expect(analyzePattern(patternOf(soup, { rule: "B2/S" }), { onProgress })).rejects.toThrow("stopped");
  });
});

test("ships that fly together are one spaceship, even if their joint period is longer than the search", async () => {
  const schickEngine = mapped(coded("xq12_fh1i0i1hfzw8sms8zxfjf"), (x, y) => [x, -y]);
  const flotilla = together(schickEngine, coded("xq16_gcbgzvgg826frc", 40, 0));
  expect(await analyze(flotilla, { gens: 20 })).toMatchObject({ kind: "spaceship", period: 48n, dx: 0, dy: 24 });
});
