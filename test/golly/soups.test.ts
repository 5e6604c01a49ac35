// Every rule family on every grid, cell for cell. Golly opens the files that life writes.
import path from "node:path";
import { expect, test } from "vitest";
import { cellsFrom } from "../../src/cells/operations/make.js";
import { createUniverse } from "../../src/engine/create.js";
import { load } from "../../src/load/load.js";
import { savePattern } from "../../src/player/document/files/saver.js";
import { lettersFor } from "../../src/rules/lookup/hensel.js";
import { folder, ROOT } from "../support/cli.js";
import { randomTable, seededChoices, TABLE_KINDS } from "../support/rule-tables.js";
import { randomMap } from "../support/rules.js";
import { algorithmFor, bgolly, HAS_SUPER, nonEmptyCount, shapeOf, TABLES } from "./bgolly.js";

const SHIPPED = path.join(ROOT, "golly-rules");

const RULES = [
  ...["B3/S23", "B36/S125", "B3678/S34678", "B2/S", "B2/S013V", "B245/S3H", "W30", "W110"],
  ...["B2-a/S12", "B3/S2-i34q", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"],
  ...["B03/S23", "B0123478/S01234678", "B013/S2V", "B01/S24V", "B024/S36H", "B02-a3i/S1e23"],
  ...[randomMap(3).id, randomMap(4, { withB0: true }).id, "MAPFgQS6AmyTcc2gV0jmKQ7cA", "MAPFmhogA"],
  ...["/2/3", "345/2/4", "2/13/21", "12/2/5V", "34/24/3H", "2-a3/3-c4q/6", "MAPFgQS6AmyTcc2gV0jmKQ7cA/4"],
  ...["WireWorld", "Langtons-Ant", "Langtons-Loops", "JvN29", "Nobili32", "Hutton32", "LifeHistory"],
];
const NEWER_RULES = [
  "LifeSuper",
  "LifeInvestigator",
  "B2-a4i/S12kSuper",
  "B24/S34HSuper",
  "B13/S2VInvestigator",
  "B0134/S238History",
];

// biome-ignore format: a line for each kind
const GRIDS = [
  "", ":P41,30", ":T41,30", ":T130,17",
  ":T41+5,30", ":T41,30-2",
  ":K40*,30", ":K40*+1,30", ":K41,30*", ":K41,30*+1", ":C41,30", ":S30",
  ":T0,30", ":T41,0", ":P0,30", ":P41,0",
];

/** Every state turns up, but state 1 is the most common, so that the rule has something to work on. */
function soupOfAllStates({ grid, rule }, seed) {
  const below = seededChoices(seed);
  const [width, height] = [grid.width, grid.height].map((side) => (side === Infinity ? 30 : side));
  const cells = Array.from({ length: width * height }, (_, index) => ({
    x: BigInt((index % width) - (width >> 1)),
    y: BigInt(Math.floor(index / width) - (height >> 1)),
    state: below(5) < 3 ? Number(below(3) === 0) : below(rule.states.length),
  }));
  return cellsFrom(cells);
}

/** bgolly takes its table from `tables`. So does life, unless the rule is built in. */
async function expectAgreement(rule, seed, generation, { tables = TABLES, rulePath = [] } = {}) {
  const [start, end] = ["start.rle", "end.rle"].map((name) => path.join(folder(), name));
  const empty = (await load({ kind: "empty" }, { rule, rulePath, marks: true })).pattern;
  const pattern = { ...empty, cells: soupOfAllStates(empty, seed) };
  await savePattern(start, pattern);
  const universe = await createUniverse(pattern);
  universe.advance(BigInt(generation));
  const { cells } = universe.snapshot();
  universe.dispose();

  expect(nonEmptyCount(cells, pattern.rule), rule).toBe(
    bgolly(algorithmFor(pattern.rule), start, generation, end, tables),
  );
  const theirs = (await load({ kind: "name", name: end }, { edge: "infinite", rulePath, marks: true })).pattern;
  expect(shapeOf(cells), rule).toBe(shapeOf(theirs.cells));
}

async function expectAgreementOnEveryGrid(rule, places) {
  for (const [seed, grid] of GRIDS.entries()) await expectAgreement(rule + grid, seed, 24 + (seed % 2), places);
}

test.each(RULES)("%s on every grid", (rule) => expectAgreementOnEveryGrid(rule));

test.runIf(HAS_SUPER).each(NEWER_RULES)("%s on every grid", (rule) => expectAgreementOnEveryGrid(rule));

test.each(["Invasion", "Invasion2-4", "Immigration"])("the table that we ship for %s, on every grid", (rule) =>
  expectAgreementOnEveryGrid(rule, { tables: SHIPPED }),
);

test.each(["R5,C0,M1,S34..58,B34..45,NM", "R2,C4,M0,S3..6,B4..5,NN", "R3,C0,M1,S12..22,B11..15,NC"])(
  "%s",
  async (rule) => {
    for (const [seed, grid] of ["", ":P41,30", ":T41,30"].entries()) await expectAgreement(rule + grid, seed, 5);
  },
);

test.each(["JvN29", "Nobili32", "Hutton32"])("a large soup under %s, before its signals die out", (rule) =>
  expectAgreement(`${rule}:T700,700`, 1, 2),
);

test.each(TABLE_KINDS)("a random table: $neighbourhood, $symmetry", async (kind) => {
  const { rule, text } = await randomTable(5, kind);
  const tables = folder({ [`${rule.id}.rule`]: text });
  await expectAgreement(`${rule.id}:T60,60`, 1, 3, { tables, rulePath: [tables] });
});

test.each([1, 2, 3, 4, 5, 6, 7])("each of Hensel's letters for %i neighbours", async (count) => {
  for (const letter of lettersFor(count))
    await expectAgreement(`B${count}${letter}/S${count}-${letter}:T200,200`, count, 1);
});
