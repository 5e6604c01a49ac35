import { expect, test } from "vitest";
import { PopulationLog } from "../../src/analysis/population-log.js";
import { bitCount } from "../../src/base/arithmetic.js";

function isLevel(populationAt) {
  const log = new PopulationLog();
  for (let age = 0; age < 4096; age++) log.add(populationAt(age));
  return log.isLevel();
}

test("a population of many periods is level, and a replicator's is not", () => {
  expect(isLevel((age) => 100 + (age % 7) + (age % 11) + (age % 13) + (age % 46))).toBe(true);
  expect(isLevel((age) => 100 + 12 * 2 ** bitCount(Math.floor(age / 12)))).toBe(false);
});
