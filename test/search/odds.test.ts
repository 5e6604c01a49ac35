import { expect, test } from "vitest";
import { createUniverse } from "../../src/engine/create.js";
import { speciesCountsOf } from "../../src/engine/universe.js";
import { randomSoup } from "../../src/load/soups.js";
import { parseRule } from "../../src/rules/parse.js";
import { runBattle } from "../../src/search/odds/battle.js";
import { addOdds } from "../../src/search/odds/result.js";
import { oddsRows, wilsonInterval } from "../../src/search/odds/rows.js";
import { immigration, invasion, runReference } from "../support/reference.js";
import { listed, worldOf } from "../support/worlds.js";

function battleIn(universe, start, last) {
  universe.restore(start);
  return runBattle(universe, start, last);
}

/** A battle on the plain stepper, looked at in every generation. */
function plainBattle({ cells, grid }, rule, last) {
  const seen = new Set();
  let world = worldOf(cells);
  for (let generation = 0; generation <= last; generation++) {
    const left = new Set(world.values());
    if (left.size < 2) return { outcome: left.has(1) ? "red" : left.has(2) ? "blue" : "none", generation };
    if (seen.size === seen.add(listed(world)).size) return { outcome: "stalemate", generation };
    world = runReference(world, 1, { rule, grid });
  }
  return { outcome: "undecided", generation: last };
}

test("a battle ends as it does on the plain stepper, wherever its last generation falls", async () => {
  const outcomes = new Set();
  for (const [id, step, side, edge, density] of [
    ["invasion", invasion(), 12, "wrap", 0.5],
    ["invasion", invasion(), 3, "dead", 0.3],
    ["immigration", immigration, 12, "wrap", 0.4],
    ["immigration", immigration, 9, "mirror", 0.4],
  ]) {
    const soupOf = (seed) =>
      randomSoup({ rule: parseRule(id) }, { size: { width: side, height: side }, edge, density }, seed).pattern;
    const universe = await createUniverse(soupOf(0), { threads: 1, engine: "bitboard" });
    for (let seed = 1; seed <= 25; seed++) {
      const end = plainBattle(soupOf(seed), step, 400);
      for (const last of [end.generation - 1, end.generation, end.generation + 1, 400].filter(
        (at) => at >= 0 && at <= 400,
      )) {
        const expected = last < end.generation ? "undecided" : end.outcome;
        expect(battleIn(universe, soupOf(seed), BigInt(last)), `${id} ${edge} seed ${seed} to ${last}`).toEqual(
          /red|blue/.test(expected) ? { winner: expected === "red" ? 0 : 1, generation: end.generation } : expected,
        );
        outcomes.add(expected);
      }
    }
    universe.dispose();
  }
  expect(outcomes.size).toBe(5);
});

test("a win long after the start is replayed to its very generation", async () => {
  const soupOf = (seed) =>
    randomSoup({ rule: parseRule("invasion") }, { size: { width: 64, height: 64 } }, seed).pattern;
  const universe = await createUniverse(soupOf(0), { threads: 1, engine: "bitboard" });
  for (const seed of [2, 3, 4, 5]) {
    const { generation } = battleIn(universe, soupOf(seed), 10_000n);
    expect(generation).toBeGreaterThan(256);
    universe.restore(soupOf(seed));
    universe.advance(BigInt(generation - 1));
    expect(speciesCountsOf(universe)).not.toContain(0n);
    universe.advance(BigInt(generation));
    expect(speciesCountsOf(universe)).toContain(0n);
  }
  universe.dispose();
});

// From Newcombe, "Two-sided confidence intervals for the single proportion", 1998.
test.each([
  [81, 263, [0.2553, 0.3662]],
  [15, 148, [0.0624, 0.1605]],
  [0, 20, [0, 0.1611]],
  [1, 29, [0.0061, 0.1718]],
])("the Wilson interval of %i in %i", (wins, runs, interval) => {
  expect(wilsonInterval(wins, runs)).toEqual(interval);
});

test("the median of a sum is the lower of its middle two, and null without a win", () => {
  const resultOf = (start, generations) => ({
    settings: { lists: ["density", "mix"], species: ["red", "blue"], rows: [{ density: 0.5, mix: "1:1" }] },
    stretches: [[start, start + 3]],
    tallies: [
      {
        outcomes: [generations.length, 0, 0, 3 - generations.length, 0],
        winsAt: new Map(generations.map((at) => [at, 1])),
      },
    ],
  });
  const medianOf = (result) => oddsRows(result)[0].at(-1);
  expect(medianOf(addOdds(resultOf(0, [100, 9, 20]), resultOf(3, [30])))).toBe(20);
  expect(medianOf(addOdds(resultOf(0, [100, 9, 20]), resultOf(3, [100, 30])))).toBe(30);
  expect(medianOf(resultOf(0, []))).toBeNull();
});
