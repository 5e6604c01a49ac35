import { type AnyResult, type Labelled, mergeResults, numberedThings } from "../../../search/merge.js";
import { lengthOf, remainderOf } from "../../../search/stretches.js";
import { checkKeepsInputs, checkReportFile, fileOf } from "../../output/destination.js";
import { warn } from "../../output/messages.js";
import { checkNothingIsLost, deliver, type Report } from "./checkpoints.js";
import { oddsReport } from "./odds-report.js";
import type { SearchingOptions } from "./options.js";
import { readResult } from "./result-files.js";
import { searchReport } from "./search-report.js";

export async function merge(names: string[], options: SearchingOptions): Promise<void> {
  checkReportFile([], options);
  const parts: Labelled<AnyResult>[] = [];
  for (const name of names) parts.push(await readResult(name));
  const result = mergeResults(parts);
  const report: Report<AnyResult> =
    result.kind === "search" ? searchReport(options) : oddsReport(result.settings, options);
  const file = fileOf(options);
  // A sum may replace one of its parts, since it holds all that the part did.
  if (file !== undefined && !report.isResumable) checkKeepsInputs(names, file);
  if (file !== undefined) await checkNothingIsLost(file, result, result.stretches, "merge it too");
  warnOfGaps(result);
  await deliver(report.textOf(result), options);
}

/** A gap is most likely a shard that was left out, or has not finished. */
function warnOfGaps(result: AnyResult): void {
  const { stretches } = result;
  if (stretches.length < 2) return;
  const gaps = remainderOf([stretches[0][0], stretches[stretches.length - 1][1]], stretches);
  const [start, end] = gaps[0];
  const others = gaps.length > 1 ? `, nor ${lengthOf(gaps.slice(1))} later ones` : "";
  warn(
    `no file holds the ${numberedThings(result)} ${start} to ${end - 1}${others}; is a shard missing or unfinished?`,
  );
}
