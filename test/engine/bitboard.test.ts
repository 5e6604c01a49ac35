import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { box } from "../../src/cells/box.js";
import { createUniverse } from "../../src/engine/create.js";
import { generations, invasion, key, lifeLike, PLANE, picture, place, runReference } from "../support/reference.js";
import { RULES } from "../support/rules.js";
import { cellsOf, listed, patternOf, randomWorld, worldOf } from "../support/worlds.js";

const GLIDER = [".O.", "..O", "OOO"];

const start = (world, options, engineOptions) =>
  createUniverse(patternOf(world, options), { engine: "bitboard", threads: 1, ...engineOptions });

function expectToHold(universe, world) {
  expect(listed(worldOf(universe.snapshot().cells))).toBe(listed(world));
  const inState = (state) => BigInt([...world.values()].filter((other) => other === state).length);
  const { species } = universe.rule;
  expect(universe.speciesCounts).toEqual(species.map(inState));
  expect(universe.population).toBe(species.length > 0 ? inState(1) + inState(2) : BigInt(world.size));
  const [xs, ys] = [0, 1].map((axis) => [...world.keys()].map((at) => place(at)[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const bounds = world.size ? box(left, top, Math.max(...xs) - left + 1, Math.max(...ys) - top + 1) : box(0, 0, 0, 0);
  expect(universe.bounds).toEqual(bounds);
}

async function expectAgreement(world, { id, step }, grid, legs, generation = 0) {
  const universe = await start(world, { rule: id, grid, generation });
  let expected = world;
  expectToHold(universe, expected);
  for (const steps of legs) {
    expected = runReference(expected, steps, { rule: step, grid, generation: Number(universe.generation) });
    universe.advance(universe.generation + BigInt(steps));
    expectToHold(universe, expected);
  }
  // The next universe then starts in this one's used memory.
  universe.dispose();
}

function soupOn({ width, height }, seed, states) {
  return randomWorld(seed, { x: -Math.floor(width / 2), y: -Math.floor(height / 2), width, height, states });
}

const anyRule = fc.constantFrom(...RULES);
const legs = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 1, maxLength: 2 });
const awkwardSize = fc.oneof(
  fc.tuple(fc.constantFrom(1, 2, 3, 31, 32, 33, 63, 64, 65, 127, 128, 129), fc.constantFrom(1, 2, 3, 15, 16, 17, 33)),
  fc.tuple(fc.constantFrom(255, 256, 257, 383, 385, 4095, 4096, 4097), fc.constantFrom(1, 2)),
);

describe("a bounded grid agrees with the reference", () => {
  const SHAPES = {
    dead: () => ({ edge: "dead" }),
    wrap: () => ({ edge: "wrap" }),
    mirror: () => ({ edge: "mirror" }),
    border: () => ({ edge: "border" }),
    "a torus shifted across": (width) => ({ edge: "wrap", shiftX: 5 % width }),
    "a torus shifted down": (_, height) => ({ edge: "wrap", shiftY: -2 % height }),
    "a Klein bottle twisted across": (width) => ({ edge: "klein", twist: "x", shiftX: 1 - (width % 2) }),
    "a Klein bottle twisted down": () => ({ edge: "klein", twist: "y" }),
    "a cross-surface": () => ({ edge: "cross" }),
    "a sphere": (_, height) => ({ edge: "sphere", width: height }),
  };

  test.each(Object.keys(SHAPES))("%s", async (name) => {
    const property = fc.asyncProperty(anyRule, awkwardSize, fc.nat(), legs, (rule, [width, height], seed, steps) => {
      const grid = { width, height, ...SHAPES[name](width, height) };
      return expectAgreement(soupOn(grid, seed, rule.states), rule, grid, steps, seed % 2);
    });
    await fc.assert(property, { numRuns: 25 });
  });

  test("under any totalistic rule, with any number of states", async () => {
    const counts = (least) => fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8].slice(least));
    const grid = { edge: "wrap", width: 19, height: 17 };
    const manyStates = fc.constantFrom(2, 2, 2, 3, 5, 8, 256);
    const property = fc.asyncProperty(counts(1), counts(0), manyStates, (birth, survival, states) => {
      const id = `B${birth.join("")}/S${survival.join("")}/C${states}`;
      const world = randomWorld(birth.length, { x: -9, y: -8, width: 19, height: 17, states, density: 0.6 });
      return expectAgreement(world, { id, step: generations(lifeLike(birth, survival), states) }, grid, [1, 2]);
    });
    await fc.assert(property, { numRuns: 30 });
  });

  test.each([
    [1, 1],
    [2, 4],
    [3, 7],
    [5, 8],
  ])("under invasion%i-%i", async (least, most) => {
    const world = randomWorld(least, { x: -15, y: -15, width: 30, height: 30, states: 3, density: 0.85 });
    const rule = { id: `invasion${least}-${most}`, step: invasion(least, most) };
    await expectAgreement(world, rule, { edge: "wrap", width: 30, height: 30 }, [1, 1]);
  });
});

describe("the plane", () => {
  test.each(RULES)("agrees with the reference under $id", async (rule) => {
    const near = fc.integer({ min: -40, max: 20 });
    const corner = fc.oneof(
      near,
      near.map((offset) => offset - 2 ** 31),
    );
    const property = fc.asyncProperty(corner, corner, fc.nat(), (x, y, seed) => {
      const world = randomWorld(seed, { x, y, width: 14, height: 9, states: rule.states });
      return expectAgreement(world, rule, PLANE, [1, 6, 5], seed % 2);
    });
    await fc.assert(property, { numRuns: 4 });
  });

  test("agrees with the reference while tiles sleep, wake and are freed", async () => {
    await expectAgreement(picture([".OO", "OO.", ".O."]), RULES[0], PLANE, [151, 250]);
  });

  test("flies a glider in constant memory", async () => {
    const universe = await start(picture(GLIDER));
    universe.advance(400_000n);
    expectToHold(universe, picture(GLIDER, { x: 100_000, y: 100_000 }));
    expect(universe.tileCount).toBeLessThan(100);
  });

  test("does no work once everything has period 1 or 2", async () => {
    const universe = await start(picture(["OOO...OO", "......OO"]));
    universe.advance(10n ** 30n + 1n);
    expect(universe.awakeTiles).toBe(0);
    expectToHold(universe, picture([".O......", ".O....OO", ".O....OO"], { y: -1 }));
  });

  test("stops with a message, and its cells intact, when it outgrows its memory", async () => {
    const seed = picture(["O"]);
    const universe = await start(seed, { rule: "B1/S012345678" }, { maxMemory: 20_000 });
    expect(() => universe.advance(10_000n)).toThrow(/out of memory.*--max-memory/);
    const unlimited = await start(seed, { rule: "B1/S012345678" });
    unlimited.advance(universe.generation);
    expectToHold(universe, worldOf(unlimited.snapshot().cells));
  });
});

describe("a strip", () => {
  const STRIPS = ["dead", "wrap"].flatMap((edge) => [
    { edge, width: Infinity, height: 5 },
    { edge, width: 4, height: Infinity },
  ]);

  test.each(STRIPS)("agrees with the reference as it outgrows its window: $edge $width x $height", async (grid) => {
    const world = randomWorld(3, { x: -2, y: -2, width: 4, height: 5 });
    await expectAgreement(world, RULES[2], grid, [1, 140]);
  });
});

describe.each([
  ["the plane", PLANE],
  ["a torus", { edge: "wrap", width: 70, height: 41 }],
  ["a strip", { edge: "wrap", width: Infinity, height: 41 }],
])("on %s", (_, grid) => {
  test("painting mid-run is the same as starting from the painted cells", async () => {
    const stroke = fc.array(fc.tuple(fc.integer({ min: -35, max: 34 }), fc.integer({ min: -20, max: 20 }), fc.nat(3)));
    const property = fc.asyncProperty(fc.array(fc.tuple(stroke, fc.nat(4)), { maxLength: 5 }), async (edits) => {
      let world = picture(["RR..#", "RR...", "...BB", "...BB"], { x: -3, y: -2 });
      const universe = await start(world, { rule: "invasion", grid });
      for (const [cells, steps] of edits) {
        universe.paint(cells.map(([x, y, state]) => ({ x: BigInt(x), y: BigInt(y), state })));
        for (const [x, y, state] of cells) state ? world.set(key(x, y), state) : world.delete(key(x, y));
        expectToHold(universe, world);
        universe.advance(universe.generation + BigInt(steps));
        world = runReference(world, steps, { rule: invasion(), grid });
        expectToHold(universe, world);
      }
    });
    await fc.assert(property, { numRuns: 8 });
  });

  test("a snapshot restores the cells and the generation", async () => {
    const world = randomWorld(5, { x: -9, y: -9, width: 18, height: 18 });
    const universe = await start(world, { grid });
    universe.advance(7n);
    const snapshot = universe.snapshot();
    universe.advance(90n);
    universe.restore(snapshot);
    universe.advance(10n);
    expectToHold(universe, runReference(world, 10, { grid }));
  });

  test("digests follow the cells and their place", async () => {
    const digestsOf = async (rows, count) => {
      const universe = await start(picture(rows), { grid });
      return Array.from({ length: count }, (_, generation) => {
        universe.advance(BigInt(generation));
        return universe.digest();
      });
    };
    expect(new Set(await digestsOf(["OO", "OO"], 5)).size).toBe(1);
    expect(new Set(await digestsOf(["OOO"], 5)).size).toBe(2);
    expect(new Set(await digestsOf(GLIDER, 600)).size).toBe(600);
  });

  test("a raster loses no cell, and makes up no state, at any zoom", async () => {
    const world = randomWorld(9, { x: -30, y: -20, width: 60, height: 40, states: 4, density: 0.04 });
    const universe = await start(world, { rule: "invasion", grid });
    for (const zoom of [0, 1, 3, 6, 70]) {
      const dots = new Uint8Array(24 * 12).fill(9);
      universe.raster({ x: -12n << BigInt(zoom), y: -5n << BigInt(zoom), width: 24, height: 12, zoom }, dots);
      const allowed = Array.from(dots, () => []);
      for (const [at, state] of world) {
        const [x, y] = place(at);
        const [column, row] = [Math.floor(x / 2 ** zoom) + 12, Math.floor(y / 2 ** zoom) + 5];
        if (column >= 0 && column < 24 && row >= 0 && row < 12) allowed[row * 24 + column].push(state);
      }
      const isWrong = (state, dot) => (allowed[dot].length > 0 ? !allowed[dot].includes(state) : state !== 0);
      expect(dots.findIndex(isWrong)).toBe(-1);
    }
  });

  test("a deadline returns early, with progress", async () => {
    const universe = await start(picture(GLIDER), { grid });
    universe.advance(10n ** 15n, 0);
    expect(universe.generation).toBeGreaterThan(0n);
    expect(universe.generation).toBeLessThan(10n ** 15n);
  });
});

describe("a bounded grid in a cycle", () => {
  test("skips ahead to the right cells", async () => {
    const grid = { edge: "wrap", width: 23, height: 19 };
    const universe = await start(picture(GLIDER), { grid });
    universe.advance(4n * 23n * 19n * 10n ** 15n + 9n);
    expectToHold(universe, runReference(picture(GLIDER), 9, { grid }));
  });

  test("forgets the cycle when it is edited", async () => {
    const grid = { edge: "dead", width: 9, height: 9 };
    const universe = await start(picture(["OO", "OO"]), { grid });
    universe.advance(10n ** 12n);
    universe.restore({ generation: universe.generation, cells: cellsOf(picture(["OOO"])) });
    universe.advance(10n ** 12n + 1n);
    expectToHold(universe, picture(["O", "O", "O"], { x: 1, y: -1 }));
  });
});

test("a strip in a cycle skips ahead", async () => {
  const universe = await start(picture(["OOO"]), { grid: { edge: "wrap", width: Infinity, height: 20 } });
  universe.advance(10n ** 15n + 1n);
  expectToHold(universe, picture(["O", "O", "O"], { x: 1, y: -1 }));
});
