import { oddsJob, seedsOf } from "../../../search/odds/odds.js";
import type { OddsResult } from "../../../search/odds/result.js";
import { lengthOf } from "../../../search/stretches.js";
import { checkPatternOptions, rulePathOf } from "../../input.js";
import { Progress } from "../../output/progress.js";
import { type Display, prepareOutput, runToReport } from "./checkpoints.js";
import { oddsReport } from "./odds-report.js";
import { DEFAULT_RUNS, type SearchingOptions } from "./options.js";

export async function odds(options: SearchingOptions): Promise<void> {
  checkPatternOptions(undefined, options);
  const generations = options.gens && Number(options.gens.count);
  const job = await oddsJob({ ...options, rule: options.rules, rulePath: rulePathOf(options), generations });
  const whole = seedsOf(options.runs ?? DEFAULT_RUNS, options.seed);
  const report = oddsReport(job.empty.settings, options);
  const earlier = await prepareOutput(report, options);
  await runToReport({ job, whole, earlier, report, display: progressBar(options) }, options);
}

function progressBar(options: SearchingOptions): Display<OddsResult> {
  const progress = new Progress(options);
  // The bar takes a moment to appear, and must not do so twice, or after it has been cleared.
  let updating = Promise.resolve();
  return {
    update({ stretches }, total) {
      const done = lengthOf(stretches);
      updating = updating.then(() => progress.update(done / total, `${done} of ${total} runs`));
    },
    clear: () => updating.then(() => progress.clear()),
  };
}
