import fc from "fast-check";
import { expect, test } from "vitest";
import { sameCells } from "../../../src/cells/compare.js";
import { key, picture, place, runReference } from "../../support/reference.js";
import { RULES } from "../../support/rules.js";
import { expectAgreement, GRID_SHAPES, soupOn, startOn } from "../../support/universes.js";
import { cellsOf, patternOf, randomWorld } from "../../support/worlds.js";

const awkwardSize = fc.oneof(
  fc.tuple(fc.constantFrom(1, 2, 3, 31, 32, 33, 63, 64, 65, 127, 128, 129), fc.constantFrom(1, 2, 3, 15, 16, 17)),
  fc.tuple(fc.constantFrom(255, 256, 257, 383, 385), fc.constantFrom(1, 2)),
);

test.each(Object.keys(GRID_SHAPES))("both bounded engines agree with the reference on %s", async (name) => {
  const property = fc.asyncProperty(fc.constantFrom(...RULES), awkwardSize, fc.nat(), (rule, size, seed) => {
    const grid = GRID_SHAPES[name](...size);
    return expectAgreement(["grid", "tiles"], soupOn(grid, seed, rule.states), rule, grid, [1, 2], seed % 2);
  });
  await fc.assert(property, { numRuns: 10 });
});

test.each([4095, 4096, 4097])(
  "a row of %i cells, about one group of 32 vectors, is interleaved whole",
  async (width) => {
    const grid = { edge: "wrap", width, height: 1 };
    await expectAgreement(
      ["grid"],
      soupOn(grid, width, 4),
      RULES.find(({ id }) => id === "345/2/4"),
      grid,
      [1],
    );
  },
);

test("a torus stepped deep in bands agrees with the reference on the small torus that it repeats", async () => {
  const { id, step } = RULES.find((rule) => rule.id === "B03/S23");
  const small = { edge: "wrap", width: 8, height: 14 };
  const world = soupOn(small, 1, 2);
  const repeated = (cells) => {
    const copies = new Map();
    for (const [x, y] of [...cells.keys()].map(place)) {
      for (let copy = -500; copy <= 500; copy++) copies.set(key(x, y + 14 * copy), 1);
    }
    return copies;
  };
  const universe = await startOn(
    "grid",
    patternOf(repeated(world), { rule: id, grid: { ...small, height: 14 * 1001 } }),
  );
  universe.advance(37n);
  const expected = cellsOf(repeated(runReference(world, 37, { rule: step, grid: small })));
  expect(sameCells(universe.snapshot().cells, expected)).toBe(true);
});

test("a soup is judged active and a blinker is not, and judging changes no cell", async () => {
  const grid = { edge: "klein", width: 64, height: 40, twist: "x" };
  const blinker = await startOn("grid", patternOf(picture(["OOO"]), { grid }));
  expect(blinker.activeCells()).toBe(0);
  const pattern = patternOf(randomWorld(1, { x: -32, y: -20, width: 64, height: 40 }), { grid });
  const [judged, left] = [await startOn("grid", pattern), await startOn("grid", pattern)];
  expect(judged.activeCells()).toBeGreaterThanOrEqual(64 * 40);
  for (const universe of [judged, left]) universe.advance(5n);
  expect(sameCells(judged.snapshot().cells, left.snapshot().cells)).toBe(true);
});
