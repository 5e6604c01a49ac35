import fc from "fast-check";
import { expect, test } from "vitest";
import { createUniverse } from "../../../src/engine/create.js";
import { RepeatFinder } from "../../../src/engine/cycles/repeats.js";
import { picture, runReference } from "../../support/reference.js";
import { RULES } from "../../support/rules.js";
import { listed, patternOf, randomWorld } from "../../support/worlds.js";

function firstRepeat(universe) {
  const finder = new RepeatFinder(universe);
  for (; ; universe.advance(universe.generation + 1n)) {
    const period = finder.observe();
    if (period) return [Number(universe.generation), Number(period)];
  }
}

test("the first repeat is the one that the reference finds", async () => {
  const grid = { edge: "wrap", width: 5, height: 4 };
  const rules = RULES.filter(({ id }) => ["B3/S23", "B03/S23", "Invasion", "/2/3"].includes(id));
  const property = fc.asyncProperty(fc.constantFrom(...rules), fc.nat(), async ({ id, step, states }, seed) => {
    let world = randomWorld(seed, { x: -2, y: -2, width: 5, height: 4, states });
    const found = firstRepeat(await createUniverse(patternOf(world, { rule: id, grid })));
    const seen = [];
    const look = () => `${id === "B03/S23" ? seen.length % 2 : ""} ${listed(world)}`;
    while (!seen.includes(look())) {
      seen.push(look());
      world = runReference(world, 1, { rule: step, grid, generation: seen.length - 1 });
    }
    expect(found).toEqual([seen.length, seen.length - seen.indexOf(look())]);
  });
  await fc.assert(property, { numRuns: 15 });
});

test("a long period outlasts the first table", async () => {
  const grid = { edge: "wrap", width: 31, height: 29 };
  const universe = await createUniverse(patternOf(picture([".O.", "..O", "OOO"]), { grid }));
  expect(firstRepeat(universe)).toEqual([4 * 31 * 29, 4 * 31 * 29]);
});

test("equal digests are not taken for equal cells", async () => {
  const universe = await createUniverse(patternOf(picture([".O.", "OOO"])), { engine: "bitboard" });
  universe.digest = () => 7;
  expect(firstRepeat(universe)).toEqual([11, 2]);
});

test("under chance, equal generations are a repeat only once nothing can change", async () => {
  const universe = await createUniverse(patternOf(picture(["11", "11"])), { lastGeneration: 20n });
  Object.assign(universe, { rule: { ...universe.rule, hasChance: true }, isFrozen: () => universe.generation >= 7n });
  expect(firstRepeat(universe)).toEqual([8, 1]);
});
