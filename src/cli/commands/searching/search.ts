import { demand } from "../../../base/error.js";
import type { SearchSettings } from "../../../search/soups/result.js";
import { ENDLESS, randomRoot, searchJob } from "../../../search/soups/search.js";
import { shardOf } from "../../../search/stretches.js";
import { rulePathOf } from "../../input.js";
import { note, warn } from "../../output/messages.js";
import { LiveSearch } from "./live-search.js";
import type { SearchingOptions } from "./options.js";
import { earlierResult } from "./result-output.js";
import { runToOutput } from "./run-job.js";

export async function search(options: SearchingOptions): Promise<void> {
  const { soups, shard } = options;
  demand(!shard || soups !== undefined, "--shard needs --soups, the number that all the shards run together");
  const earlier = await earlierResult(options);
  const saved = earlier?.result.kind === "search" ? (earlier.result.settings as SearchSettings) : undefined;

  const choice = {
    rule: options.rules ?? saved?.rule,
    parameters: options.set ?? saved?.parameters,
    rulePath: rulePathOf(options),
    onWarning: warn,
  };
  const givenRoot = options.root ?? saved?.root;
  demand(!shard || givenRoot !== undefined, "--shard needs --root, so that all the shards share one series of soups");
  const root = givenRoot ?? randomRoot();
  const job = await searchJob(choice, options.symmetry ?? saved?.symmetry ?? "C1", root);
  if (givenRoot === undefined) note(`the soups are random; --root ${root} repeats them`, options);
  if (soups === undefined) note("with no --soups, this runs until Ctrl-C, and then gives its result", options);

  const display = new LiveSearch(options, earlier?.result.stretches ?? []);
  const isEndless = soups === undefined;
  await runToOutput({ job, wanted: [shardOf([0, soups ?? ENDLESS], shard)], isEndless, earlier, display }, options);
}
