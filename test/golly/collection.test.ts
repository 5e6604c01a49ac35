// Golly's own pattern collection: each file either agrees with bgolly, or is refused for its rule.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createUniverse } from "../../src/engine/create.js";
import { load } from "../../src/load/load.js";
import { folder } from "../support/cli.js";
import { bgolly, PATTERNS, shapeOf } from "./bgolly.js";

const STEPS = 64n;
/** Past this, only the population and the bounds are compared. */
const MOST_LISTED_CELLS = 5_000_000n;

const files = fs.readdirSync(PATTERNS, { recursive: true }).filter((name) => /\.(rle|mc|mcl|lif)(\.gz)?$/.test(name));
let agreed = 0;

test.each(files)("%s", async (name) => {
  const file = path.join(PATTERNS, name);
  const loaded = await load({ kind: "name", name: file }).catch((error) => error);
  if (loaded instanceof Error) return expect(loaded.message).toMatch(/cannot run the rule .* not supported/);

  const { pattern, format, notes } = loaded;
  const universe = await createUniverse(pattern);
  universe.advance(pattern.generation + STEPS);
  const { cells } = universe.snapshot();
  universe.dispose();

  const isHistory = notes.some((note) => note.includes("History"));
  const twoState = format === "mc" ? "HashLife" : "QuickLife";
  const algorithm = isHistory ? "RuleLoader" : pattern.rule.bitPlanes > 1 ? "Generations" : twoState;
  const output = path.join(folder(), algorithm === "QuickLife" ? "end.rle" : "end.mc");
  const population = bgolly(algorithm, file, pattern.generation + STEPS, output);
  const theirs = (await load({ kind: "name", name: output }, { edge: "infinite" })).pattern.cells;

  // bgolly counts a History rule's trails too.
  expect(cells.population).toBe(isHistory ? theirs.population : population);
  if (algorithm !== "QuickLife") expect(cells.bounds).toEqual(theirs.bounds);
  if (population <= MOST_LISTED_CELLS) expect(shapeOf(cells)).toBe(shapeOf(theirs));
  agreed++;
});

test("all in a supported rule were compared", () => {
  expect(agreed).toBeGreaterThanOrEqual(223);
});
