// Every pattern in Golly's own collection agrees with bgolly.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createUniverse } from "../../src/engine/create.js";
import { load } from "../../src/load/load.js";
import { folder } from "../support/cli.js";
import { algorithmFor, bgolly, nonEmptyCount, PATTERNS, shapeOf, TABLES } from "./bgolly.js";

const STEPS = 64n;
/** Past this, only the population and the bounds are compared. */
const MOST_LISTED_CELLS = 5_000_000n;

const files = fs.readdirSync(PATTERNS, { recursive: true }).filter((name) => /\.(rle|mc|mcl|lif)(\.gz)?$/.test(name));

test("the collection is there", () => {
  expect(files).not.toEqual([]);
});

test.each(files)("%s", async (name) => {
  const file = path.join(PATTERNS, name);
  const { pattern, format, embedsRule } = await load({ kind: "name", name: file }, { marks: true, rulePath: [TABLES] });
  const universe = await createUniverse(pattern);
  universe.advance(pattern.generation + STEPS);
  const { cells } = universe.snapshot();
  universe.dispose();

  const algorithm = algorithmFor(pattern.rule, format);
  const keepsPosition = algorithm !== "QuickLife" && algorithm !== "Larger than Life";
  const output = path.join(folder(), keepsPosition ? "end.mc" : "end.rle");
  const tables = embedsRule ? folder({ [`${pattern.rule.id}.rule`]: pattern.rule.source }) : TABLES;
  const population = bgolly(algorithm, file, pattern.generation + STEPS, output, tables);
  const theirs = (await load({ kind: "name", name: output }, { edge: "infinite", marks: true, rulePath: [tables] }))
    .pattern.cells;

  expect(nonEmptyCount(cells, pattern.rule)).toBe(population);
  if (keepsPosition) expect(cells.bounds).toEqual(theirs.bounds);
  if (population <= MOST_LISTED_CELLS) expect(shapeOf(cells)).toBe(shapeOf(theirs));
});
