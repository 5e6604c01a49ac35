import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Budget } from "../../../src/analysis/budget.js";
import { horizonOf } from "../../../src/analysis/growth/horizon.js";
import { predict } from "../../../src/analysis/growth/model.js";
import { proveGrowth } from "../../../src/analysis/growth/prove.js";
import { Simulator } from "../../../src/analysis/simulator.js";
import { PLANE } from "../../../src/pattern/grid.js";
import { cellsAfter } from "../../../src/run/changes.js";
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
  together,
  torus,
} from "../../support/analysis.js";
import { key, picture, runReference } from "../../support/reference.js";
import { GOSPER_GUN, listed, patternOf, randomWorld, worldOf } from "../../support/worlds.js";

/** Michael Simkin's gun of period 120. */
const SIMKIN_GUN = [
  "OO.....OO........................",
  "OO.....OO........................",
  ".................................",
  "....OO...........................",
  "....OO...........................",
  ".................................",
  ".................................",
  ".................................",
  ".................................",
  "......................OO.OO......",
  ".....................O.....O.....",
  ".....................O......O..OO",
  ".....................OOO...O...OO",
  "..........................O......",
  ".................................",
  ".................................",
  ".................................",
  "....................OO...........",
  "....................O............",
  ".....................OOO.........",
  ".......................O.........",
];
/** Robert Wainwright's puffer, which moves left and leaves blinkers too close together to part by distance. */
const BLINKER_PUFFER = [
  ...["...O.....", ".O...O...", "O........", "O....O...", "OOOOO....", ".........", ".........", "........."],
  ...[".OO......", "OO.OOO...", ".OOOO....", "..OO.....", ".........", ".....OO..", "...O....O", "..O......"],
  ...["..O.....O", "..OOOOOO."],
];
/** The rake of period 20 that fires forwards, moving right. */
const SPACE_RAKE = [
  "...........OO.....OOOO",
  ".........OO.OO...O...O",
  ".........OOOO........O",
  "..........OO.....O..O.",
  "......................",
  "........O.............",
  ".......OO........OO...",
  "......O.........O..O..",
  ".......OOOOO....O..O..",
  "........OOOO...OO.OO..",
  "...........O....OO....",
  "......................",
  "......................",
  "......................",
  "..................OOOO",
  "O..O.............O...O",
  "....O................O",
  "O...O............O..O.",
  ".OOOO.................",
];
/** Paul Callahan's ten cells, which become a block-laying switch engine among much debris. */
const TEN_CELLS = ["......O.", "....O.OO", "....O.O.", "....O...", "..O.....", "O.O....."];

const transposed = (world) => mapped(world, (x, y) => [y, x]);

describe("guns", () => {
  const gosper = { kind: "gun", period: 30n, dx: 0, dy: 0, growth: 5 };
  const gliders = (count) => [{ apgcode: "xq4_153", name: "glider", count }];

  test.each([0, 7, 29, 100])("Gosper's gun is one when it is saved at generation %i", async (generation) => {
    expect(await analyze(runReference(picture(GOSPER_GUN), generation))).toMatchObject(gosper);
  });

  test("two guns that fire apart are one gun", async () => {
    const world = together(picture(GOSPER_GUN), at(mirrored(GOSPER_GUN), -50, 0));
    expect(await analyze(world)).toEqual({ ...gosper, growth: 10, emits: gliders(2) });
  });

  test.each([
    ["a stray glider", at(mirrored(GLIDER), -20, 30)],
    ["a glider that flies ahead of its stream", at(GLIDER, 300, 280)],
    ["a block two billion cells away", at(BLOCK, 2e9, 1e9)],
    ["an oscillator of another period", coded("xp8_gk2gb3z11", -20, 0)],
  ])("it is the same gun with %s", async (_, other) => {
    expect(await analyze(together(picture(GOSPER_GUN), other))).toEqual({ ...gosper, emits: gliders(1) });
  });

  test("guns of different periods are one, of their common period", async () => {
    const found = await analyze(together(picture(GOSPER_GUN), at(SIMKIN_GUN, -200, -100)));
    expect(found).toEqual({ ...gosper, period: 120n, growth: 25, emits: gliders(5) });
  });

  test("two guns whose streams will meet are not", async () => {
    const world = together(picture(GOSPER_GUN), at(mirrored(GOSPER_GUN), 500, 0));
    expect(await analyze(world, { gens: 300 })).toMatchObject({ kind: "undecided", seen: { period: 30, growth: 10 } });
  });

  test("nor is a gun that fires at a distant block", async () => {
    const world = together(picture(GOSPER_GUN), at(BLOCK, 414, 400));
    expect(await analyze(world, { gens: 300 })).toMatchObject({ kind: "undecided", seen: { stoppedBy: "gens" } });
  });

  test("a pattern that only becomes a gun is one", async () => {
    const world = together(picture(GOSPER_GUN), at(["O"], -40, 0));
    expect(await analyze(world)).toMatchObject(gosper);
  });

  test("a line that grows is none, though it is proved to grow", async () => {
    const found = await analyze(["O"], { rule: "W204", gens: 400 });
    expect(found).toMatchObject({ kind: "undecided", seen: { stoppedBy: "wick", period: 1, growth: 1 } });
  });

  test("a gun on a bounded grid is none", async () => {
    const grid = { edge: "dead", width: 400, height: 400 };
    expect((await analyze(at(GOSPER_GUN, -190, -190), { grid, gens: 250 })).kind).toBe("undecided");
  });

  test("a gun fires along a tube for ever, but into the side of a strip", async () => {
    const world = at(GOSPER_GUN, 0, -20);
    expect(await analyze(world, { grid: torus(Infinity, 60) })).toMatchObject(gosper);
    expect((await analyze(world, { grid: { edge: "dead", width: Infinity, height: 600 }, gens: 250 })).kind).toBe(
      "undecided",
    );
  });
});

describe("puffers and rakes", () => {
  const blinkerPuffer = { kind: "puffer", period: 8n, dx: -4, dy: 0, growth: 3 };
  const spaceRake = { kind: "rake", period: 20n, dx: 10, dy: 0, growth: 5 };

  test.each([
    ["a blinker puffer", BLINKER_PUFFER, blinkerPuffer, { blinker: 1 }],
    ["the space rake", SPACE_RAKE, spaceRake, { glider: 1 }],
    ["a switch engine", TEN_CELLS, { kind: "puffer", period: 288n, dx: -24, dy: -24, growth: 32 }, { block: 8 }],
  ])("%s has its true period, speed and output", async (_, rows, expected, emitted) => {
    const found = await analyze(rows);
    expect(found).toMatchObject(expected);
    expect(counts({ census: found.emits })).toEqual(emitted);
  });

  test("a puffer runs along a tube", async () => {
    expect(await analyze(at(BLINKER_PUFFER, 0, -9), { grid: torus(Infinity, 30) })).toMatchObject(blinkerPuffer);
  });

  test("a puffer that will run into a distant block is not one", async () => {
    const found = await analyze(together(picture(BLINKER_PUFFER), at(BLOCK, -5000, 2)), { gens: 300 });
    expect(found).toMatchObject({ kind: "undecided", seen: { period: 8, growth: 3 } });
  });

  test("a ship may fly back beside the trail", async () => {
    const world = together(picture(BLINKER_PUFFER), at(mirrored(LWSS), -300, 40), coded("xq7_3nw17862z6952", 0, -40));
    expect(await analyze(world)).toMatchObject(blinkerPuffer);
  });

  test("sources of different velocities are listed, the fastest growing first", async () => {
    const world = together(picture(GOSPER_GUN), at(BLINKER_PUFFER, -50, 0), at(SPACE_RAKE, 50, -100));
    const found = await analyze(world);
    expect(found).toMatchObject({ kind: "grows", sources: [blinkerPuffer, spaceRake, { kind: "gun", period: 30n }] });
  });

  test("under Brian's Brain, what is emitted has a code with its states", async () => {
    const found = await analyze(randomWorld(18, { width: 4, height: 4, states: 3 }), {
      rule: "/2/3",
      gens: 200,
    });
    expect(found.kind).toBe("rake");
    expect(found.emits[0].apgcode).toMatch(/^xq\d+_\w+_\w+$/);
  });
});

describe("a proved model", () => {
  /** Proves what it can of the pattern at an age, and compares that with the pattern far beyond the proof. */
  async function isProvedAndRight(world, { rule = "conway", age, period, runOn }) {
    const pattern = patternOf(world, { rule });
    const simulator = new Simulator(pattern, new Budget(Infinity), { threads: 1 });
    const proved = await proveGrowth(simulator, { age, cells: await cellsAfter(pattern, BigInt(age)) }, period);
    simulator.dispose();
    if (!proved) return false;
    const step = 3 * horizonOf(proved.model, pattern.rule, PLANE).lastStep + 7;
    const generations = age + step * proved.model.period;
    const actual =
      runOn?.(generations) ?? worldOf(await cellsAfter(pattern, BigInt(generations), { engine: "hashlife" }));
    expect(listed(predict(proved.model, step).map(({ x, y, state }) => [key(x, y), state]))).toBe(listed(actual));
    return true;
  }

  test("is what the plain stepper makes of a puffer", async () => {
    const world = picture(BLINKER_PUFFER);
    expect(await isProvedAndRight(world, { age: 16, period: 8, runOn: (steps) => runReference(world, steps) })).toBe(
      true,
    );
  });

  test("is never given for a gun that something will disturb, however late", async () => {
    // Each lies near the stream's path, or flies across it or down it.
    const others = [BLOCK, mirrored(GLIDER), mirrored(GLIDER).reverse(), LWSS];
    const outcomes = new Set();
    const holds = async (kind, distance, offset) => {
      const [x, y] = [
        [1, 1],
        [2, 0],
        [1, 1],
        [3, 1],
      ][kind].map((share) => share * distance);
      const world = together(picture(GOSPER_GUN), at(others[kind], x + 14 + offset, y));
      outcomes.add(await isProvedAndRight(world, { age: 120, period: 60 }));
    };
    const places = [fc.nat(3), fc.integer({ min: 100, max: 900 }), fc.integer({ min: -12, max: 12 })];
    await fc.assert(fc.asyncProperty(...places.map(fc.noBias), holds), { numRuns: 24 });
    expect(outcomes.size).toBe(2);
  });

  test("holds for streams that cross for ever only if they never touch", async () => {
    const outcomes = new Set();
    for (let offset = 0; offset < 15; offset += 2) {
      const world = together(
        picture(SIMKIN_GUN),
        mapped(transposed(picture(SPACE_RAKE)), (x, y) => [x - 150 + offset, -y]),
      );
      outcomes.add(await isProvedAndRight(world, { age: 240, period: 120 }));
    }
    expect(outcomes).toContain(true);
  });
});
