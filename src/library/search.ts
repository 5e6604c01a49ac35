// `search`, `odds` and `sweep`. Their code is imported only when one is called.
import * as v from "valibot";
import { demand } from "../base/error.js";
import { dumpFormatNamed } from "../export/dump-formats.js";
import type { Source } from "../load/options.js";
import { PLAIN_EDGES } from "../pattern/grid.js";
import { SOUP_SYMMETRIES } from "../pattern/soup-symmetries.js";
import type { Job, Result } from "../search/job.js";
import type { List } from "../search/lists.js";
import type { Request } from "../search/starts.js";
import { type Stretch, seedsOf, shardOf } from "../search/stretches.js";
import {
  arrayOf,
  between,
  type Check,
  check,
  checkOptions,
  either,
  ofType,
  oneOf,
  recordOf,
  SIGNAL,
  SIZE,
  whole,
  wholeBetween,
} from "./checks.js";
import { unwrap } from "./pattern.js";
import type {
  BatchOptions,
  ExperimentOptions,
  OddsOptions,
  OddsRow,
  SearchOptions,
  SearchResult,
  SweepOptions,
  SweepRow,
} from "./search-types.js";

const COUNT = wholeBetween(1);

const SHARD: Check = [
  v.pipe(
    v.object({ index: COUNT[0], count: COUNT[0] }),
    v.check(({ index, count }) => Number(index) <= Number(count)),
  ),
  "like { index: 2, count: 8 }, with an index from 1 to the count",
];

const BATCH_CHECKS = {
  rule: ofType("string"),
  rulePath: arrayOf(ofType("string")),
  shard: SHARD,
  threads: wholeBetween(1, 1024),
  signal: SIGNAL,
  onProgress: ofType("function"),
  onNote: ofType("function"),
};

const NUMBER: Check = [v.pipe(v.number(), v.finite()), "a number"];

const EXPERIMENT_CHECKS = {
  ...BATCH_CHECKS,
  pattern: either(ofType("string"), [v.object({}), "a pattern"]),
  runs: COUNT,
  seed: wholeBetween(0),
  size: SIZE,
  edge: oneOf(PLAIN_EDGES),
  parameters: recordOf("{ infection: [0.1, 0.2], recovery: 0.5 }", either(NUMBER, arrayOf(NUMBER))),
  densities: arrayOf(between(0, 1)),
  mixes: arrayOf(arrayOf(between(0, Number.MAX_SAFE_INTEGER))),
  generations: whole(0),
};

/** Runs soups to their end and counts what they leave, as `life search` does. The default rule is Life. */
export async function search(options: SearchOptions): Promise<SearchResult> {
  checkOptions(options, {
    ...BATCH_CHECKS,
    parameters: recordOf("{ least: 2 }", NUMBER),
    soups: COUNT,
    symmetry: oneOf(SOUP_SYMMETRIES),
    root: ofType("string"),
  });
  check("soups", options.soups, COUNT);
  if (options.shard) check("the root of a shard", options.root, ofType("string"));
  const { randomRoot, searchJob } = await import("../search/soups/search.js");
  const { symmetry = "C1", root = randomRoot() } = options;
  const job = await searchJob({ ...options, onWarning: options.onNote }, symmetry, root);
  return run(job, [shardOf([0, options.soups], options.shard)], options);
}

/** Runs battles and counts who wins, as `life odds` does. The default rule is invasion. */
export async function odds<Species extends string = "red" | "blue">(
  options: OddsOptions<Species>,
): Promise<OddsRow<Species>[]> {
  checkOptions(options, EXPERIMENT_CHECKS);
  check("runs", options.runs, COUNT);
  const { oddsJob } = await import("../search/odds/job.js");
  const job = await oddsJob(await requestOf(options));
  return run(job, [shardOf(seedsOf(options.runs, options.seed), options.shard)], options);
}

/** Runs a start many times for each combination of some settings, and measures the runs, as `life sweep` does. */
export async function sweep(options: SweepOptions): Promise<SweepRow[]> {
  const texts = arrayOf(ofType("string"));
  checkOptions(options, {
    ...EXPERIMENT_CHECKS,
    rules: texts,
    measures: texts,
    until: ofType("string"),
    every: whole(1),
    each: ofType("boolean"),
  });
  check("runs", options.runs, COUNT);
  demand(options.rule === undefined || !options.rules, "give either rule or rules, not both");
  const { sweepJob, sweepStretches } = await import("../search/sweep/job.js");
  const every = options.every === undefined ? undefined : BigInt(options.every);
  const job = await sweepJob({ ...options, ...(await requestOf(options)), every });
  return run(job, sweepStretches(job, seedsOf(options.runs, options.seed), options.shard), options);
}

async function requestOf(options: ExperimentOptions<never>): Promise<Request> {
  const { pattern, rule, rulePath, size, edge, generations } = options;
  // The lists come in the order of the options, as on the command line.
  const lists = Object.entries(options).flatMap(([key, values]): List[] => {
    if (key === "parameters") {
      return Object.entries(options.parameters ?? {}).map(([name, some]) => ({
        option: "set",
        name,
        values: [some].flat(),
      }));
    }
    const option = ({ rules: "rule", densities: "density", mixes: "mix" } as const)[key];
    return option && values ? [{ option, values }] : [];
  });
  return {
    origin: { source: await sourceOf(pattern), options: { rule, rulePath, size, edge } },
    lists,
    onLoaded(first) {
      for (const message of [...first.notes, ...first.warnings]) options.onNote?.(message);
      return generations === undefined ? undefined : first.pattern.generation + BigInt(generations);
    },
  };
}

/** A pattern goes to the threads as a file that stands alone. */
async function sourceOf(pattern: ExperimentOptions<never>["pattern"]): Promise<Source> {
  if (typeof pattern !== "object") return (await import("../search/starts.js")).sourceNamed(pattern);
  const write = await dumpFormatNamed("rle").writer();
  const chunks = await write(unwrap(pattern).inner, { embedRule: true });
  return { kind: "bytes", bytes: Buffer.concat(Array.from(chunks, (chunk) => Buffer.from(chunk))), label: "pattern" };
}

async function run<Sum extends Result, Shown>(
  job: Job<Sum>,
  wanted: readonly Stretch[],
  { threads, signal, onProgress }: BatchOptions<Shown>,
): Promise<Shown> {
  const [{ runJob }, { kindOf }] = await Promise.all([import("../search/pool.js"), import("../search/kinds.js")]);
  const shown = (result: Sum) => kindOf(result).toJson(result) as Shown;
  const options = { threads, signal, onProgress: onProgress && ((soFar: Sum) => onProgress(shown(soFar))) };
  return shown(await runJob(job, wanted, options));
}
