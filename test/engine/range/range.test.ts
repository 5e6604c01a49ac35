import { describe, expect, test } from "vitest";
import { box } from "../../../src/cells/box.js";
import { sameCells } from "../../../src/cells/compare.js";
import { createUniverse } from "../../../src/engine/create.js";
import { digestOf } from "../../../src/engine/cycles/digest.js";
import { planFor } from "../../../src/engine/range/plan.js";
import { RANGE_ENGINE } from "../../../src/engine/registry.js";
import { PLANE } from "../../../src/pattern/grid.js";
import { parseRule } from "../../../src/rules/parse.js";
import { RANGE_SYMBOLS, randomRangeRule } from "../../support/range-rules.js";
import { key, picture, place } from "../../support/reference.js";
import { cellsOf, listed, patternOf, randomWorld, worldOf } from "../../support/worlds.js";

const LIFE = "R1,C0,S2-3,B3";
const GLIDER = [".O.", "..O", "OOO"];

async function start(world, options, engineOptions = {}) {
  const pattern = patternOf(world, options);
  const universe = (await RANGE_ENGINE.load(pattern.rule))(pattern.grid, engineOptions);
  universe.restore(pattern);
  return universe;
}

function expectWorld(universe, world, label = "") {
  const expected = cellsOf(world);
  const { cells } = universe.snapshot();
  if (!sameCells(cells, expected)) expect(listed(worldOf(cells)), label).toBe(listed(world));
  expect([universe.population, universe.bounds], label).toEqual([expected.population, expected.bounds]);
  expect(universe.digest(), label).toBe(digestOf(expected));
}

/** Runs a soup that fills a bounded axis, and compares every generation with the plain stepper's. */
async function compare(rule, seed, grid, generations = 3) {
  const [width, height] = [grid.width, grid.height].map((side) => (side === Infinity ? 12 + 2 * rule.reach : side));
  const corner = { x: -Math.floor(width / 2), y: -Math.floor(height / 2) };
  let world = randomWorld(seed, { ...corner, width, height, states: rule.states, density: 0.3 });
  const universe = await start(world, { rule: rule.text, grid, generation: seed });
  for (let generation = seed; generation < seed + generations; generation++) {
    world = rule.step(world, generation, grid);
    universe.advance(BigInt(generation + 1));
    expectWorld(universe, world, `${rule.text.slice(0, 200)} on ${JSON.stringify(grid)}, seed ${seed}`);
  }
  universe.dispose();
}

const gridsFor = ({ reach }) => [
  PLANE,
  { edge: "wrap", width: 2 * reach, height: 2 * reach + 3 },
  { edge: "wrap", width: 131, height: 2 * reach + 2 },
  { edge: "dead", width: 2 * reach + 5, height: 129 },
  { edge: "wrap", width: Infinity, height: 2 * reach + 7 },
  { edge: "dead", width: 2 * reach + 10, height: Infinity },
];

describe("agrees with counting cell by cell", () => {
  test.each(RANGE_SYMBOLS)("in the neighbourhood N%s, on every kind of grid", async (symbol) => {
    const rounds = "W@".includes(symbol) ? 18 : 6;
    for (let round = 0; round < rounds; round++) {
      const seed = 20 * symbol.charCodeAt(0) + round;
      const rule = randomRangeRule(seed, symbol);
      await compare(rule, seed, gridsFor(rule)[round % 6]);
    }
  });

  test.each(RANGE_SYMBOLS)("at a range where N%s is counted by running sums", async (symbol) => {
    const rule = randomRangeRule(5, symbol, {
      range: { L: 7, "+": 24, "#": 20, 3: 24, X: 24 }[symbol] ?? 12,
      states: 2,
    });
    await compare(rule, 5, { edge: "wrap", width: 2 * rule.reach + 1, height: 2 * rule.reach + 2 }, 2);
  });

  test.each(["+", "X", "A"])("where N%s reaches so far that tiles share a patch, summed in bands", async (symbol) => {
    const rule = randomRangeRule(8, symbol, { range: 40, states: 2 });
    await compare(rule, 8, { edge: symbol === "X" ? "dead" : "wrap", width: 270, height: 190 }, 1);
  });

  test.each([3, 9])("for a square of range %i with two states and one span each", async (range) => {
    const seeds = [...Array(30).keys()].filter((seed) =>
      randomRangeRule(seed, "M", { range, states: 2 }).text.includes("M1"),
    );
    expect(seeds.length).toBeGreaterThan(2);
    for (const [index, seed] of seeds.slice(0, 3).entries()) {
      const rule = randomRangeRule(seed, "M", { range, states: 2 });
      await compare(rule, seed, gridsFor(rule)[index]);
    }
  });

  test("when counts pass 16 bits", async () => {
    const rule = randomRangeRule(1, "G", { range: 16, states: 2 });
    expect(planFor(parseRule(rule.text).transitions).laneBytes).toBe(4);
    await compare(rule, 1, { edge: "dead", width: 40, height: 35 }, 2);
  });

  test("under B0, against the true background", async () => {
    for (const [seed, symbol] of RANGE_SYMBOLS.entries()) {
      const rule = randomRangeRule(seed, symbol, { hasB0: true, range: 2 });
      await compare(rule, seed, gridsFor(rule)[seed % 6], 4);
    }
  });

  test("with 256 states", async () => {
    await compare(randomRangeRule(3, "M", { states: 256 }), 3, PLANE, 6);
  });
});

test("a block's corners see each other at range 500, across tiles", async () => {
  const world = new Map([
    [key(0, 0), 1],
    [key(1000, 1000), 1],
    [key(1000, 10), 1],
  ]);
  const universe = await start(world, { rule: "R500,C0,S,B3" });
  universe.advance(1n);
  expectWorld(universe, picture(["O"], { x: 500, y: 500 }));
});

test("a pattern that grows more slowly than its range runs on the plane as it does on a large torus", async () => {
  const world = randomWorld(6, { x: -45, y: -40, width: 90, height: 80, density: 0.9 });
  for (const rule of [
    "R12,C0,S0-450,B175-400",
    "R12,C5,S99-300,B120-260,NC",
    "R9,C0,S150-420,B160-300,NL",
    "R12,C0,S600-624,B620",
  ]) {
    const universes = [
      await start(world, { rule }),
      await start(world, { rule, grid: { edge: "wrap", width: 600, height: 600 } }),
    ];
    for (let generation = 1n; generation <= 12n; generation++) {
      for (const universe of universes) universe.advance(generation);
      expect(sameCells(...universes.map((universe) => universe.snapshot().cells)), `${rule} at ${generation}`).toBe(
        true,
      );
    }
    for (const universe of universes) universe.dispose();
  }
});

test("parts that sleep and wake end as they do in the two-state engines", async () => {
  for (const [rule, same, grid] of [
    [LIFE, "B3/S23", PLANE],
    [LIFE, "B3/S23", { edge: "wrap", width: 260, height: 140 }],
    ["R1,C0,S2,5-7,B0-2,4", "B0124/S2567", { edge: "dead", width: 200, height: 200 }],
  ]) {
    const world = randomWorld(9, { x: -70, y: -60, width: 140, height: 120 });
    const universes = [
      await start(world, { rule, grid }),
      await createUniverse(patternOf(world, { rule: same, grid })),
    ];
    for (let round = 1; round <= 12; round++) {
      const stroke = [...randomWorld(round, { x: 14 * round - 90, y: -3, width: 9, height: 4 }).keys()];
      for (const universe of universes) {
        universe.advance(BigInt(167 * round));
        universe.paint(stroke.map(place).map(([x, y]) => ({ x: BigInt(x), y: BigInt(y), state: round % 2 })));
      }
      expectWorld(universes[0], worldOf(universes[1].snapshot().cells), `${rule}, round ${round}`);
    }
    for (const universe of universes) universe.dispose();
  }
});

test("a step that a deadline cuts short can be read, edited and finished", async () => {
  const rule = "R30,C0,S300-1700,B700-1200,NC";
  const world = randomWorld(2, { width: 300, height: 200 });
  const hurried = await start(world, { rule });
  hurried.advance(1n, 0);
  expect(hurried.generation).toBe(0n);
  expectWorld(hurried, world);

  hurried.advance(1n, 0);
  hurried.paint(
    [...picture(["OOOOOOOO"], { x: 5 }).keys()].map((at) => ({ x: BigInt(place(at)[0]), y: 0n, state: 1 })),
  );
  const calm = await start(worldOf(hurried.snapshot().cells), { rule });
  calm.advance(3n);
  while (hurried.generation < 3n) hurried.advance(3n, 0);
  expect(calm.population).toBeGreaterThan(1000n);
  expectWorld(hurried, worldOf(calm.snapshot().cells));
});

test("a glider crosses the corner of a vast torus in the memory of a few tiles", async () => {
  const grid = { edge: "wrap", width: 2e9, height: 2e9 };
  const universe = await start(
    picture(GLIDER, { x: 1e9 - 10, y: 1e9 - 10 }),
    { rule: LIFE, grid },
    { maxMemory: 2 ** 18 },
  );
  universe.advance(8000n);
  expectWorld(universe, picture(GLIDER, { x: 1990 - 1e9, y: 1990 - 1e9 }));
});

test("a pattern of period 2 goes any distance at once, wherever it is", async () => {
  const far = 10n ** 30n;
  const universe = await start(new Map(), { rule: LIFE });
  universe.paint([0n, 1n, 2n].map((x) => ({ x: far + x, y: -far, state: 1 })));
  universe.advance(far + 1n);
  expect(universe.bounds).toEqual(box(far + 1n, -far - 1n, 1, 3));
  expect(() => universe.paint([{ x: 0n, y: 0n, state: 1 }])).toThrow("limit of 2^34");
});

test("a restored universe keeps nothing of its past, and shows what it holds", async () => {
  const rule = "R2,C5,S3-9,B4-6";
  const world = randomWorld(4, { x: -150, y: -9, width: 300, height: 20, states: 5 });
  const universe = await start(world, { rule });
  const before = universe.snapshot();
  universe.advance(30n);
  const after = universe.snapshot();
  universe.restore(before);
  expectWorld(universe, world);
  universe.advance(30n);
  expectWorld(universe, worldOf(after.cells));

  const viewport = { x: -40n, y: -30n, width: 170, height: 50, zoom: 0 };
  const [shown, expected] = [universe, after.cells].map((source) => {
    const dots = new Uint8Array(170 * 50);
    source.raster(viewport, dots);
    return dots.join("");
  });
  expect(shown).toBe(expected);
});

test.each([
  ["M", 4],
  ["N", 8],
  ["H", 12],
  ["B", 16],
  ["*", 70],
  ["L", 28],
  ["G", 16],
])("N%s takes no more than %i taps at any range", (symbol, most) => {
  const { groups } = planFor(parseRule(`R50,C0,S,B1,N${symbol}`).transitions);
  expect(groups.flatMap(({ added, subtracted }) => [...added, ...subtracted]).length).toBeLessThanOrEqual(most);
});

describe("refuses", () => {
  test.each([
    [{ edge: "mirror", width: 50, height: 50 }, "looks further"],
    [{ edge: "klein", width: 50, height: 50, twist: "x" }, "looks further"],
    [{ edge: "wrap", width: 50, height: 50, shiftX: 1 }, "no shift"],
    [{ edge: "wrap", width: 50, height: 9 }, "at least 10 cells a side"],
  ])("the grid %j", async (grid, cause) => {
    await expect(createUniverse(patternOf(picture(GLIDER), { rule: "5,34,45,34,58", grid }))).rejects.toThrow(cause);
  });

  test("a step that would take minutes, before it starts", async () => {
    const universe = await start(new Map(), { rule: randomRangeRule(1, "@", { range: 100 }).text });
    const places = Array.from({ length: 50 }, (_, index) => BigInt(200 * index));
    universe.paint(places.flatMap((x) => places.map((y) => ({ x, y, state: 1 }))));
    expect(() => universe.advance(1n)).toThrow(
      expect.objectContaining({ code: "limit", message: expect.stringMatching("too costly") }),
    );
    expect(universe.generation).toBe(0n);
    universe.dispose();
  });

  test("to pass its memory, and keeps the last generation whole", async () => {
    const universe = await start(picture(["O"]), { rule: "R10,C0,S0-440,B1-440" }, { maxMemory: 2 ** 19 });
    expect(() => universe.advance(100n)).toThrow("out of memory");
    expect(universe.population).toBe((20n * universe.generation + 1n) ** 2n);
  });
});
