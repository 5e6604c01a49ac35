// `search` and `odds`. Their code is imported only when one is called.
import * as v from "valibot";
import { PLAIN_EDGES } from "../pattern/grid.js";
import { SOUP_SYMMETRIES } from "../pattern/soup-symmetries.js";
import type { Job, Result } from "../search/job.js";
import { type Stretch, shardOf } from "../search/stretches.js";
import {
  arrayOf,
  between,
  type Check,
  check,
  checkOptions,
  ofType,
  oneOf,
  SIGNAL,
  SIZE,
  wholeBetween,
} from "./checks.js";
import type { BatchOptions, OddsOptions, OddsRow, SearchOptions, SearchResult } from "./search-types.js";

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
};

/** Runs soups to their end and counts what they leave, as `life search` does. The default rule is Life. */
export async function search(options: SearchOptions): Promise<SearchResult> {
  checkOptions(options, { ...BATCH_CHECKS, soups: COUNT, symmetry: oneOf(SOUP_SYMMETRIES), root: ofType("string") });
  check("soups", options.soups, COUNT);
  if (options.shard) check("the root of a shard", options.root, ofType("string"));
  const { randomRoot, searchJob } = await import("../search/soups/search.js");
  const { symmetry = "C1", root = randomRoot() } = options;
  return run(await searchJob(options, symmetry, root), [0, options.soups], options);
}

/** Runs battles and counts who wins, as `life odds` does. The default rule is invasion. */
export async function odds<Species extends string = "red" | "blue">(
  options: OddsOptions<Species>,
): Promise<OddsRow<Species>[]> {
  checkOptions(options, {
    ...BATCH_CHECKS,
    runs: COUNT,
    seed: wholeBetween(0),
    size: SIZE,
    edge: oneOf(PLAIN_EDGES),
    densities: arrayOf(between(0, 1)),
    mixes: arrayOf(arrayOf(between(0, Number.MAX_SAFE_INTEGER))),
    generations: wholeBetween(0),
  });
  check("runs", options.runs, COUNT);
  const { oddsJob, seedsOf } = await import("../search/odds/odds.js");
  return run(await oddsJob(options), seedsOf(options.runs, options.seed), options);
}

async function run<Sum extends Result, Shown>(
  job: Job<Sum>,
  whole: Stretch,
  { shard, threads, signal, onProgress }: BatchOptions<Shown>,
): Promise<Shown> {
  const [{ runJob }, { kindOf }] = await Promise.all([import("../search/pool.js"), import("../search/kinds.js")]);
  const shown = (result: Sum) => kindOf(result).toJson(result) as Shown;
  const options = { threads, signal, onProgress: onProgress && ((soFar: Sum) => onProgress(shown(soFar))) };
  return shown(await runJob(job, shard ? shardOf(whole, shard) : whole, options));
}
