// `life odds` and `life sweep`, which run one start many times for each of some settings.
import { oddsJob } from "../../../search/odds/job.js";
import { type Request, sourceNamed } from "../../../search/starts.js";
import { seedsOf, shardOf } from "../../../search/stretches.js";
import { sweepJob, sweepStretches } from "../../../search/sweep/job.js";
import { checkPatternOptions, loadOptionsOf, sourceOf } from "../../input.js";
import { checkReportFile } from "../../output/destination.js";
import { report } from "../../output/messages.js";
import { lastGenerationOf } from "../../running.js";
import { DEFAULT_RUNS, type SearchingOptions } from "./options.js";
import { earlierResult } from "./result-output.js";
import { runToOutput } from "./run-job.js";

export async function odds(name: string | undefined, options: SearchingOptions): Promise<void> {
  const job = await oddsJob(await requestOf(name, options));
  const wanted = [shardOf(seedsOf(options.runs ?? DEFAULT_RUNS.odds, options.seed), options.shard)];
  await runToOutput({ job, wanted, earlier: await earlierResult(options) }, options);
}

export async function sweep(name: string | undefined, options: SearchingOptions): Promise<void> {
  // For a sweep, --rule and --rules are collected in `lists`, so `rules` must stay unset.
  const request = await requestOf(name, { ...options, rules: undefined });
  const job = await sweepJob({ ...options, ...request, measures: options.measure });
  const wanted = sweepStretches(job, seedsOf(options.runs ?? DEFAULT_RUNS.sweep, options.seed), options.shard);
  await runToOutput({ job, wanted, earlier: await earlierResult(options) }, options);
}

async function requestOf(name: string | undefined, options: SearchingOptions): Promise<Request> {
  const { lists = [], rules } = options;
  checkPatternOptions(undefined, options);
  checkReportFile([name, rules, ...lists.flatMap((list) => (list.option === "rule" ? list.values : []))], options);
  const source = await (name === "-" ? sourceOf(name, options) : sourceNamed(name));
  return {
    origin: { source, options: loadOptionsOf(options) },
    lists,
    onLoaded(first) {
      report(first, options);
      return lastGenerationOf(first.pattern, options);
    },
  };
}
