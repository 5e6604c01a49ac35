// A sweep as `--format json` writes it: an array of rows. The first row of each combination has a `record` of what
// adding it up needs, and the first of all has the settings there too.
import * as v from "valibot";
import { objectOf } from "../../export/rows.js";
import { countCombinations, MOST_COMBINATIONS } from "../lists.js";
import {
  COLOURS,
  COUNT,
  check,
  matching,
  NAME,
  parsed,
  RULE_FIELDS,
  STORED_VERSION,
  STRETCHES,
  TEXT,
} from "../stored.js";
import { lengthOf } from "../stretches.js";
import { addSweeps, blockOf, NO_RUNS, type SweepResult, seedsByCombination, stretchOf, type Tally } from "./result.js";
import { rowsByCombination, sweepColumns } from "./rows.js";
import { MOST_SHIFT, NO_SUMS, scatterOf } from "./sums.js";

const GENERATION = matching(/^\d{1,400}$/);
const WHOLE = v.pipe(
  matching(/^-?\d{1,1400}$/),
  v.transform((digits) => BigInt(digits)),
);

const SETTINGS = v.object({
  ...RULE_FIELDS,
  start: TEXT,
  grid: TEXT,
  lists: v.array(v.object({ name: NAME, values: v.pipe(v.array(v.union([v.number(), TEXT])), v.nonEmpty()) })),
  measures: v.array(v.object({ name: NAME, formula: TEXT })),
  firstGeneration: GENERATION,
  gens: GENERATION,
  isOpenEnded: v.boolean(),
  until: v.optional(TEXT),
  every: v.optional(matching(/^[1-9]\d{0,400}$/)),
  each: v.boolean(),
  colours: COLOURS,
  hasUsualMeasures: v.optional(v.boolean()),
});

/** The sums are text, since other programs would round such numbers. Null stands for no values at all. */
const SUMS = v.pipe(
  v.nullable(v.strictTuple([COUNT, WHOLE, WHOLE, v.pipe(COUNT, v.maxValue(MOST_SHIFT)), v.number(), v.number()])),
  v.transform((stored) => {
    if (!stored) return NO_SUMS;
    const [count, sum, squares, shift, least, most] = stored;
    return { count, sum, squares, shift, least, most };
  }),
  v.check((sums) => scatterOf(sums) >= 0n),
);

const RECORD = v.object({
  combination: COUNT,
  seeds: STRETCHES,
  unfinished: COUNT,
  sums: v.array(v.array(SUMS)),
  runs: v.array(v.object({ seed: COUNT, values: v.pipe(v.array(v.array(v.nullable(v.number()))), v.nonEmpty()) })),
});

export function sweepToJson(result: SweepResult): object[] {
  const columns = sweepColumns(result.settings);
  const seeds = seedsByCombination(result);
  const [first = { record: recordOf(0, [], NO_RUNS) }, ...others] = rowsByCombination(result).flatMap(
    (rows, combination) =>
      rows.map((row, index): { record?: object } => ({
        ...objectOf(columns, row),
        ...(index === 0 && {
          record: recordOf(combination, seeds[combination], result.tallies.get(combination) ?? NO_RUNS),
        }),
      })),
  );
  const record = { kind: "life sweep", version: STORED_VERSION, ...result.settings, ...first.record };
  return [{ ...first, record }, ...others];
}

function recordOf(combination: number, seeds: SweepResult["stretches"], { unfinished, sums, runs }: Tally): object {
  const stored = sums.map((row) =>
    row.map(({ count, sum, squares, shift, least, most }) =>
      count ? [count, `${sum}`, `${squares}`, shift, least, most] : null,
    ),
  );
  return { combination, seeds, unfinished, sums: stored, runs };
}

export function sweepFromJson(json: unknown): SweepResult {
  const rows = parsed(v.array(v.object({ record: v.optional(v.unknown()) })), json);
  const settings = parsed(SETTINGS, rows[0].record);
  const combinations = countCombinations(settings.lists);
  check(combinations <= MOST_COMBINATIONS, "lists");
  check(BigInt(settings.gens) >= BigInt(settings.firstGeneration), "gens");
  const records = rows.flatMap(({ record }) => (record === undefined ? [] : [parsed(RECORD, record)]));
  check(
    new Set(records.map(({ combination }) => combination)).size === records.length,
    "rows, of which one is there twice",
  );

  for (const { combination, seeds, unfinished, sums, runs } of records) {
    const count = lengthOf(seeds);
    check(combination < combinations && seeds.every(([, end]) => end < blockOf(settings)), "seeds");
    const isCounted = settings.each
      ? runs.length === count && sums.length === 0
      : sums.length > 0 === count > 0 && runs.length === 0;
    check(isCounted && unfinished <= count && sums.flat().every((each) => each.count <= count), "number of runs");
    const courses = [sums, ...runs.map(({ values }) => values)];
    check(
      courses.flat().every(({ length }) => length === settings.measures.length),
      "measures",
    );
  }
  const empty: SweepResult = { kind: "sweep", settings, stretches: [], tallies: new Map() };
  return addSweeps(empty, {
    ...empty,
    stretches: records.flatMap(({ combination, seeds }) => seeds.map((some) => stretchOf(settings, combination, some))),
    tallies: new Map(records.map((record) => [record.combination, record])),
  });
}
