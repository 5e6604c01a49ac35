import fc from "fast-check";
import { expect, test } from "vitest";
import { speciesCountsOf } from "../../../src/engine/universe.js";
import { generations, invasion, lifeLike, PLANE, picture } from "../../support/reference.js";
import { expectAgreement, startOn } from "../../support/universes.js";
import { patternOf, randomWorld } from "../../support/worlds.js";

const grid = { edge: "wrap", width: 19, height: 17 };
const area = { x: -9, y: -8, width: 19, height: 17 };

test("any totalistic rule, with any number of states, agrees with the reference", async () => {
  const counts = (least) => fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8].slice(least));
  const manyStates = fc.constantFrom(2, 2, 2, 3, 5, 8, 256);
  const property = fc.asyncProperty(counts(1), counts(0), manyStates, (birth, survival, states) => {
    const id = `B${birth.join("")}/S${survival.join("")}/C${states}`;
    const world = randomWorld(birth.length, { ...area, states, density: 0.6 });
    return expectAgreement(["grid"], world, { id, step: generations(lifeLike(birth, survival), states) }, grid, [1, 2]);
  });
  await fc.assert(property, { numRuns: 10 });
});

test.each([
  [1, 1],
  [2, 4],
  [3, 7],
  [5, 8],
])("invasion%i-%i agrees with the reference", async (least, most) => {
  const rule = { id: `invasion${least}-${most}`, step: invasion(least, most) };
  await expectAgreement(["grid"], randomWorld(least, { ...area, states: 3, density: 0.85 }), rule, grid, [1, 1]);
});

test.each([
  ["grid", grid],
  ["tiles", PLANE],
])("the %s engine counts three species, and only the states that are population", async (engine, grid) => {
  const pattern = patternOf(picture(["1223334444", "5555566666"], { x: -5 }), { rule: "B/S/C7", grid });
  const states = pattern.rule.states.map((state, index) => ({ ...state, isPopulation: index > 0 && index !== 5 }));
  const rule = { ...pattern.rule, source: "three species", states, species: [1, 3, 4] };
  const universe = await startOn(engine, { ...pattern, rule });
  expect([speciesCountsOf(universe), universe.population]).toEqual([[1n, 3n, 4n], 15n]);
  universe.advance(1n);
  expect([speciesCountsOf(universe), universe.population]).toEqual([[0n, 2n, 3n], 11n]);
});
