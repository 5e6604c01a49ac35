// Every rule family on every grid, cell for cell. Golly opens the files that life writes.
import path from "node:path";
import { describe, expect, test } from "vitest";
import { box } from "../../src/cells/box.js";
import { createUniverse } from "../../src/engine/create.js";
import { savePattern } from "../../src/export/save.js";
import { load } from "../../src/load/load.js";
import { soup } from "../../src/pattern/soup.js";
import { lettersFor } from "../../src/rules/lookup/hensel.js";
import { folder } from "../support/cli.js";
import { randomMap } from "../support/rules.js";
import { bgolly, shapeOf } from "./bgolly.js";

const RULES = {
  QuickLife: [
    ...["B3/S23", "B36/S125", "B3678/S34678", "B2/S", "B2/S013V", "B245/S3H", "W30", "W110"],
    ...["B2-a/S12", "B3/S2-i34q", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"],
    ...["B03/S23", "B0123478/S01234678", "B013/S2V", "B01/S24V", "B024/S36H", "B02-a3i/S1e23"],
    ...[randomMap(3).id, randomMap(4, { withB0: true }).id, "MAPFgQS6AmyTcc2gV0jmKQ7cA", "MAPFmhogA"],
  ],
  Generations: ["/2/3", "345/2/4", "2/13/21", "12/2/5V", "34/24/3H", "2-a3/3-c4q/6", "MAPFgQS6AmyTcc2gV0jmKQ7cA/4"],
  RuleLoader: ["Invasion", "Invasion2-4"],
};

// biome-ignore format: a line for each kind
const GRIDS = [
  "", ":P41,30", ":T41,30", ":T130,17",
  ":T41+5,30", ":T41,30-2",
  ":K40*,30", ":K40*+1,30", ":K41,30*", ":K41,30*+1", ":C41,30", ":S30",
  ":T0,30", ":T41,0", ":P0,30", ":P41,0",
];

async function expectAgreement(algorithm, rule, seed, generation) {
  const [start, end] = ["start.rle", "end.rle"].map((name) => path.join(folder(), name));
  const { pattern } = await load({ kind: "empty" }, { rule });
  const [width, height] = [pattern.grid.width, pattern.grid.height].map((side) => (side === Infinity ? 30 : side));
  const cells = soup(box(-(width >> 1), -(height >> 1), width, height), pattern.rule, 0.4, seed);
  await savePattern(start, { ...pattern, cells });
  const universe = await createUniverse({ ...pattern, cells });
  universe.advance(BigInt(generation));

  expect(universe.population, rule).toBe(bgolly(algorithm, start, generation, end));
  const theirs = (await load({ kind: "name", name: end }, { edge: "infinite" })).pattern;
  expect(shapeOf(universe.snapshot().cells), rule).toBe(shapeOf(theirs.cells));
}

describe.each(Object.keys(RULES))("%s", (algorithm) => {
  test.each(RULES[algorithm])("%s on every grid", async (rule) => {
    for (const [seed, grid] of GRIDS.entries()) await expectAgreement(algorithm, rule + grid, seed, 24 + (seed % 2));
  });
});

test.each([1, 2, 3, 4, 5, 6, 7])("each of Hensel's letters for %i neighbours", async (count) => {
  for (const letter of lettersFor(count)) {
    await expectAgreement("QuickLife", `B${count}${letter}/S${count}-${letter}:T200,200`, count, 1);
  }
});
