import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sameCells } from "../../../src/cells/compare.js";
import { PLANE, picture } from "../../support/reference.js";
import { RULES } from "../../support/rules.js";
import { expectAgreement, expectToHold, GLIDER, GRID_SHAPES, soupOn, startOn } from "../../support/universes.js";
import { patternOf, randomWorld, worldOf } from "../../support/worlds.js";

const start = (world, patternOptions, options) => startOn("tiles", patternOf(world, patternOptions), options);

describe("on the plane", () => {
  test.each(RULES)("tiles agree with the reference under $id", async (rule) => {
    const near = fc.integer({ min: -40, max: 20 });
    const corner = fc.oneof(
      near,
      near.map((offset) => offset - 2 ** 31),
    );
    const property = fc.asyncProperty(corner, corner, fc.nat(), (x, y, seed) => {
      const world = randomWorld(seed, { x, y, width: 14, height: 9, states: rule.states });
      return expectAgreement(["tiles"], world, rule, PLANE, [1, 4, 3], seed % 2);
    });
    await fc.assert(property, { numRuns: 2 });
  });

  test("tiles agree with the reference while they sleep, wake and are freed", async () => {
    await expectAgreement(["tiles"], picture([".OO", "OO.", ".O."]), RULES[0], PLANE, [101, 100]);
  });

  test("a glider flies in constant memory", async () => {
    const universe = await start(picture(GLIDER), {}, { maxMemory: 30_000 });
    universe.advance(400_000n);
    expectToHold(universe, picture(GLIDER, { x: 100_000, y: 100_000 }));
  });

  test("there is no work once everything has period 1 or 2", async () => {
    const universe = await start(picture(["OOO...OO", "......OO"]));
    universe.advance(10n ** 30n + 1n);
    expectToHold(universe, picture([".O......", ".O....OO", ".O....OO"], { y: -1 }));
  });
});

test.each([PLANE, { edge: "wrap", width: 700, height: 60 }])(
  "a pattern that outgrows its memory stops with a message, and its cells intact: $edge",
  async (grid) => {
    const options = { rule: "B1/S012345678", grid };
    const universe = await start(picture(["O"]), options, { maxMemory: 20_000 });
    expect(() => universe.advance(10_000n)).toThrow(/out of memory.*--max-memory/);
    const unlimited = await start(picture(["O"]), options);
    unlimited.advance(universe.generation);
    expectToHold(universe, worldOf(unlimited.snapshot().cells));
  },
);

describe.each(Object.keys(GRID_SHAPES))("on %s", (name) => {
  test("tiles agree with the dense engine while a soup settles, and is drawn on", async () => {
    const side = fc.integer({ min: 20, max: 100 });
    const rules = fc.constantFrom(...RULES.filter(({ id }) => ["B3/S23", "Immigration", "B03/S23"].includes(id)));
    const property = fc.asyncProperty(side, side, rules, fc.nat(), async (width, height, rule, seed) => {
      const grid = GRID_SHAPES[name](width, height);
      const pattern = patternOf(soupOn(grid, seed, rule.states), { rule: rule.id, grid });
      // The tiles line up with the cells' origin, so this varies where the edges fall within them.
      const [dx, dy] = [BigInt(seed % 32), BigInt(seed % 17)];
      const shifted = new Map(
        [...soupOn(grid, seed, rule.states)].map(([at, state]) => {
          const [x, y] = at.split(",").map(BigInt);
          return [`${x - dx},${y - dy}`, state];
        }),
      );
      const cells = patternOf(shifted).cells.moved(dx, dy);
      const [tiles, dense] = [await startOn("tiles", { ...pattern, cells }), await startOn("grid", pattern)];
      const corner = [0n, 1n, 2n].map((x) => ({
        x: x - BigInt(grid.width >> 1),
        y: -BigInt(grid.height >> 1),
        state: 1,
      }));
      for (const target of [7n, 300n, 1501n, 1600n]) {
        for (const universe of [tiles, dense]) universe.advance(target);
        expect(sameCells(tiles.snapshot().cells, dense.snapshot().cells)).toBe(true);
        expect([tiles.population, tiles.digest()]).toEqual([dense.population, dense.digest()]);
        for (const universe of [tiles, dense]) universe.paint(corner);
      }
      for (const universe of [tiles, dense]) universe.dispose();
    });
    await fc.assert(property, { numRuns: 4 });
  });

  test("the corners of the largest grid agree with the reference", async () => {
    const grid = GRID_SHAPES[name](2e9, 2e9);
    const corners = [-1e9, 1e9 - 5].flatMap((x, column) =>
      [-1e9, 1e9 - 5].flatMap((y, row) => [...randomWorld(1 + column + 2 * row, { x, y, width: 5, height: 5 })]),
    );
    await expectAgreement(["tiles"], new Map(corners), RULES[0], grid, [1, 12]);
  });
});

test("still lifes across a join cost nothing", async () => {
  const grid = { edge: "wrap", width: 1000, height: 1000 };
  const block = new Map([-500, 499].flatMap((x) => [-500, 499].map((y) => [`${x},${y}`, 1])));
  const universe = await start(block, { grid });
  universe.advance(10n ** 30n);
  expectToHold(universe, block);
});
