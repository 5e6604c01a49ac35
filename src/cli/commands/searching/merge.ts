import type { Result } from "../../../search/job.js";
import { kindOf } from "../../../search/kinds.js";
import { type Labelled, mergeResults } from "../../../search/merge.js";
import { lengthOf, remainderOf } from "../../../search/stretches.js";
import { checkKeepsInputs } from "../../output/destination.js";
import { warn } from "../../output/messages.js";
import type { SearchingOptions } from "./options.js";
import { ResultOutput, readResult, reportCaveats } from "./result-output.js";

export async function merge(names: string[], options: SearchingOptions): Promise<void> {
  const parts: Labelled[] = [];
  for (const name of names) parts.push(await readResult(name));
  const result = mergeResults(parts);
  const output = await ResultOutput.for(result, options);
  // A sum may replace one of its parts, since it holds all that the part did.
  if (output.file !== undefined && !output.isResumable) checkKeepsInputs(names, output.file);
  await output.check("merge it too");
  warnOfGaps(result);
  await output.write(result);
  reportCaveats(result);
}

/** A gap is most likely a shard that was left out, or has not finished. */
function warnOfGaps(result: Result): void {
  const { stretches } = result;
  const [gap, ...later] = stretches.length > 0 ? remainderOf(kindOf(result).spanOf(result), stretches) : [];
  if (!gap) return;
  const others = later.length > 0 ? `, nor ${lengthOf(later)} later ones` : "";
  warn(`no file holds the ${kindOf(result).describe(gap, result)}${others}; is a shard missing or unfinished?`);
}
