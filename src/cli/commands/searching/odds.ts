import { oddsJob, seedsOf } from "../../../search/odds/odds.js";
import { checkPatternOptions, rulePathOf } from "../../input.js";
import { DEFAULT_RUNS, type SearchingOptions } from "./options.js";
import { earlierResult } from "./result-output.js";
import { runToOutput } from "./run-job.js";

export async function odds(options: SearchingOptions): Promise<void> {
  checkPatternOptions(undefined, options);
  const generations = options.gens && Number(options.gens.count);
  const job = await oddsJob({ ...options, rule: options.rules, rulePath: rulePathOf(options), generations });
  const whole = seedsOf(options.runs ?? DEFAULT_RUNS, options.seed);
  await runToOutput({ job, whole, earlier: await earlierResult(options) }, options);
}
