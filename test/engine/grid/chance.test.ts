import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { EMPTY_BOX } from "../../../src/cells/box.js";
import { sameCells } from "../../../src/cells/compare.js";
import { createUniverse } from "../../../src/engine/create.js";
import { Tasks } from "../../../src/engine/threads/tasks.js";
import { gridBox } from "../../../src/pattern/grid.js";
import { soup } from "../../../src/pattern/soup.js";
import { drawOf } from "../../support/draws.js";
import { anyModel, epidemic, lookedUp, MOORE, referenceOf, ruleOf, tribes, voter } from "../../support/models.js";
import { key, PLANE, picture, runReference } from "../../support/reference.js";
import { expectAgreement, expectToHold, GRID_SHAPES, STRIPS, soupOn, startOn } from "../../support/universes.js";
import { listed, patternOf, randomWorld, worldOf } from "../../support/worlds.js";

afterEach(() => vi.restoreAllMocks());

const SEED = 2 ** 53 - 12345;
const CHANCES = [0.5, 0.3, 0.125, 0.07, 1e-3, 1];
const TORUS = { edge: "wrap", width: 37, height: 9 };

/** A cell moves on to the next state, more readily if no neighbour has done so. */
function cycle(states) {
  const line = (from, to) => ({ from: [from], to, counts: [[MOORE, [to]]], chance: (count) => (count ? 0.3 : 0.7) });
  return { states, lines: Array.from({ length: states }, (_, state) => line(state, (state + 1) % states)) };
}

describe.each([
  ["a circuit", ruleOf],
  ["a look-up", (model, seed) => lookedUp(ruleOf(model, seed))],
])("chance by %s", (_, make) => {
  const both = (model, seed = SEED) => ({ id: make(model, seed), step: referenceOf(model, seed) });
  const drawing = (options) => anyModel(CHANCES, options).filter((model) => ruleOf(model).hasChance);

  test.each(Object.entries(GRID_SHAPES))("agrees with the reference on %s", async (_, shape) => {
    for (const grid of [shape(1, 1), shape(7, 6), shape(131, 4)]) {
      await expectAgreement(["grid"], soupOn(grid, grid.width, 4), both(epidemic()), grid, [1, 3]);
    }
  });

  test("agrees with the reference at widths around a lane and a vector", async () => {
    for (const width of [2, 31, 32, 33, 63, 64, 65, 100, 127, 128, 129, 192, 193, 255, 256, 257, 1100]) {
      const grid = { edge: "wrap", width, height: 2 };
      await expectAgreement(["grid"], soupOn(grid, width, 4), both(epidemic()), grid, [3], 5);
    }
  });

  test("agrees with the reference at heights around those of a stack", async () => {
    for (const height of [31, 32, 33, 70]) {
      const grid = { edge: "wrap", width: 130, height };
      await expectAgreement(["grid"], soupOn(grid, height, 4), both(epidemic()), grid, [1]);
    }
  });

  test.each([PLANE, ...STRIPS])("agrees with the reference on %j", async (grid) => {
    const world = randomWorld(3, { x: -2, y: -2, width: 4, height: 4, states: 4, density: 1 });
    await expectAgreement(["window"], world, both(epidemic()), grid, [1, 12]);
  });

  test("agrees with the reference under random models", async () => {
    const property = fc.asyncProperty(drawing({ fills: true }), fc.maxSafeNat(), (model, seed) =>
      expectAgreement(["grid"], soupOn(TORUS, seed, model.states), both(model, seed), TORUS, [1, 2]),
    );
    await fc.assert(property, { numRuns: 15 });
  });

  test.each([
    ["a voter model", voter(5)],
    ["tribes", tribes(4, 0.9)],
    ["a cycle of 20 states", cycle(20)],
  ])("agrees with the reference under %s", async (_, model) => {
    await expectAgreement(["grid"], soupOn(TORUS, 1, model.states), both(model), TORUS, [1, 2]);
  });

  test.each([
    [-(2n ** 34n) + 7n, 2n ** 32n - 3n, 2n ** 32n - 2n],
    [10n ** 30n, -(2n ** 63n), 2n ** 64n - 1n],
  ])("draws by the true place and generation, at (%s, %s) from %s", async (dx, dy, generation) => {
    const world = randomWorld(5, { x: -40, y: -5, width: 80, height: 10, states: 4 });
    const { cells, ...rest } = patternOf(world, { rule: make(epidemic(), SEED), generation });
    const universe = await startOn("window", { ...rest, cells: cells.moved(dx, dy) });
    universe.advance(generation + 4n);
    const expected = runReference(world, 4, {
      rule: referenceOf(epidemic(), SEED, { dx, dy, generations: generation }),
    });
    expect(listed(worldOf(universe.snapshot().cells.moved(-dx, -dy)))).toBe(listed(expected));
  });

  test("is exact to the last bit of a threshold", async () => {
    const grid = { edge: "dead", width: 1, height: 1 };
    const draw = drawOf(SEED, 0, 0, 0);
    for (const threshold of [draw, draw + 1]) {
      const model = { states: 2, lines: [{ from: [0], to: 1, counts: [], chance: () => threshold / 2 ** 32 }] };
      const universe = await startOn("grid", patternOf(new Map(), { rule: make(model, SEED), grid }));
      universe.advance(1n);
      expect(universe.population).toBe(BigInt(threshold - draw));
    }
  });

  test("is frozen just when no draw could change a cell", async () => {
    const seen = new Set();
    const grids = fc.constantFrom(
      ...["dead edges", "a torus", "a cleared border"].map((name) => GRID_SHAPES[name](4, 3)),
      PLANE,
    );
    const property = fc.asyncProperty(drawing(), grids, async (model, grid) => {
      const universe = await startOn(
        grid === PLANE ? "window" : "grid",
        patternOf(new Map(), { rule: make(model), grid }),
      );
      for (let seed = 0; seed < 12; seed++) {
        const area = seed % 2 ? { x: -2, y: -1, width: 4, height: 3 } : { x: -1, y: 0, width: 2, height: 1 };
        const world = randomWorld(977 * seed, { ...area, states: model.states, density: seed / 8 });
        // Each draw that is the lowest to take some line, or to take none.
        const outcomes = (block) => {
          let sum = 0;
          const open = model.lines.filter(({ from, counts, chance }) => {
            if (!from.includes(block[4]) || sum >= 1) return false;
            const own = chance(
              ...counts.map(([at, states]) => at.filter((place) => states.includes(block[place])).length),
            );
            sum += own;
            return own > 0;
          });
          return open.find(({ to }) => to !== block[4])?.to ?? block[4];
        };
        const isFrozen = listed(runReference(world, 1, { rule: outcomes, grid })) === listed(world);
        universe.restore(patternOf(world));
        expect(universe.isFrozen()).toBe(isFrozen);
        expectToHold(universe, world);
        if (world.size > 0) seen.add(isFrozen);
      }
    });
    await fc.assert(property, { numRuns: 10 });
    expect(seen.size).toBe(2);
  });

  test.each([
    ["grid", TORUS],
    ["window", PLANE],
  ])("takes another seed and other parameters in the same %s", async (engine, grid) => {
    const world = soupOn(TORUS, 2, 4);
    const universe = await startOn(engine, patternOf(world, { rule: make(epidemic(), 1), grid }));
    universe.advance(3n);
    const model = epidemic({ infection: 0.37, recovery: 0.5 });
    const rule = make(model, 2);
    expect([universe.adopt(rule), universe.rule === rule]).toEqual([true, true]);
    expect(universe.adopt(make(voter(3), 2))).toBe(false);
    universe.restore(patternOf(world));
    universe.advance(3n);
    expectToHold(universe, runReference(world, 3, { rule: referenceOf(model, 2), grid }));
  });

  test.each([
    { edge: "wrap", width: 1000, height: 700 },
    { edge: "dead", width: 3001, height: 300 },
    { edge: "klein", width: 700, height: 500, twist: "y" },
  ])("gives the same cells on threads, on %j", async (grid) => {
    const rule = make(epidemic(), SEED);
    const pattern = { rule, grid, generation: 0n, cells: soup(gridBox(grid, EMPTY_BOX), rule, 0.4, 11) };
    const cells = [...Array(300).keys()].map((x) => ({ x: BigInt(x - 150), y: BigInt(x - 150), state: 2 }));
    const alone = await startOn("grid", pattern);
    alone.paint(cells);
    alone.advance(9n);
    // This thread claims no task, so the workers do them all.
    const sharedRounds = vi.spyOn(Tasks.prototype, "drain").mockImplementation(() => {});
    const shared = await startOn("grid", pattern, { threads: 3, lastGeneration: 10n ** 9n });
    shared.paint(cells);
    shared.advance(9n);
    expect(sharedRounds).toHaveBeenCalled();
    expect(sameCells(shared.snapshot().cells, alone.snapshot().cells)).toBe(true);
    for (const universe of [shared, alone]) universe.dispose();
    await setImmediate();
  });
});

test("a parameter that makes a line certain needs a new universe", async () => {
  const universe = await startOn("grid", patternOf(new Map(), { rule: ruleOf(epidemic()), grid: TORUS }));
  expect(universe.adopt(ruleOf(epidemic({ infection: 1 })))).toBe(false);
});

test("a large grid, stepped in bands, holds what the plane does", async () => {
  const world = randomWorld(1, { x: -30, y: -500, width: 60, height: 1000, states: 4 });
  const rule = ruleOf(epidemic(), SEED);
  const [plane, bounded] = await Promise.all(
    [PLANE, { edge: "dead", width: 3001, height: 1500 }].map((grid) =>
      createUniverse(patternOf(world, { rule, grid })),
    ),
  );
  for (const universe of [plane, bounded]) universe.advance(200n);
  expect(plane.bounds.width).toBeGreaterThan(100n);
  expect(sameCells(plane.snapshot().cells, bounded.snapshot().cells)).toBe(true);
});

test.each([0.001, 1])("empty space comes alive all over a large grid with a chance of %f", async (chance) => {
  const rule = ruleOf({ states: 2, lines: [{ from: [0], to: 1, counts: [[MOORE, [1]]], chance: () => chance }] }, 1);
  const grid = { edge: "dead", width: 2000, height: 1500 };
  const universe = await createUniverse(patternOf(picture(["O"]), { rule, grid }));
  universe.advance(1n);
  expect(Math.abs(Number(universe.population) - 3e6 * chance)).toBeLessThan(250);
  expect(universe.bounds.height).toBeGreaterThan(1490n);
  await expect(createUniverse(patternOf(new Map(), { rule }))).rejects.toThrow(/must be bounded.*--size/);
});

test("HashLife refuses chance", async () => {
  const pattern = patternOf(new Map([[key(0, 0), 1]]), { rule: ruleOf(epidemic()) });
  await expect(createUniverse(pattern, { engine: "hashlife" })).rejects.toThrow(/HashLife cannot run .* has chance/);
});

test("a voter model of twelve species agrees with the reference", async () => {
  const model = voter(12);
  await expectAgreement(
    ["grid"],
    soupOn(TORUS, 1, 13),
    { id: ruleOf(model, 4), step: referenceOf(model, 4) },
    TORUS,
    [2],
  );
});
