import { analyzePattern } from "../../analysis/analyze.js";
import { sentencesOf } from "../../analysis/sentences.js";
import type { Analysis } from "../../analysis/verdict.js";
import { LifeError } from "../../base/error.js";
import { jsonOf } from "../../base/json.js";
import { printable } from "../../base/text.js";
import { SEARCH_SPAN } from "../../run/until.js";
import { checkPatternOptions, lastGenerationOf, loadAndReport, wantsSoup } from "../job.js";
import type { Options } from "../options/options.js";
import { reportFailure } from "../output/messages.js";
import { checkReportFile, chooseFormat, fileOf, print, save } from "../output/output.js";
import { Progress } from "../output/progress.js";

const EXTENSIONS = { text: [".txt"], json: [".json"], jsonl: [".jsonl", ".ndjson"] };

export async function analyze(names: string[], options: Options): Promise<void> {
  checkPatternOptions(names[0], options);
  checkReportFile(names, options);
  const reports = reportsOn(names.length > 0 ? names : [undefined], chooseFormat(options, EXTENSIONS), options);
  const file = fileOf(options);
  if (file !== undefined) return save(file, unlessEmpty(reports, file));
  for await (const report of reports) await print(report);
}

/** A pattern that fails is reported, which sets the exit status, and the rest go on. */
async function* reportsOn(names: readonly (string | undefined)[], format: keyof typeof EXTENSIONS, options: Options) {
  for (const name of names) {
    const label = printable(name === "-" ? "standard input" : (name ?? (wantsSoup(options) ? "the soup" : "the demo")));
    try {
      const analysis = await analysisOf(name, options);
      yield format !== "text"
        ? `${jsonOf({ file: name ?? null, ...analysis })}\n`
        : `${label}: ${sentencesOf(analysis).join("\n  ")}\n`;
    } catch (error) {
      const needsLabel =
        names.length > 1 &&
        error instanceof LifeError &&
        error.code !== "not-found" &&
        !error.message.startsWith(label);
      reportFailure(needsLabel ? new LifeError(error.code, `${label}: ${error.message}`) : error);
    }
  }
}

async function analysisOf(name: string | undefined, options: Options): Promise<Analysis> {
  const pattern = await loadAndReport(name, options);
  const lastGeneration = lastGenerationOf(pattern, options);
  const span = Number(lastGeneration === undefined ? SEARCH_SPAN : lastGeneration - pattern.generation);
  const progress = new Progress(options);
  const onProgress = (generation: bigint) =>
    progress.update(Number(generation - pattern.generation) / (span || 1), `generation ${generation}`);
  try {
    return await analyzePattern(pattern, { ...options, lastGeneration, onProgress });
  } finally {
    progress.clear();
  }
}

/** A file is not replaced when every pattern has failed. */
async function* unlessEmpty(reports: AsyncIterable<string>, file: string) {
  let isEmpty = true;
  for await (const report of reports) {
    isEmpty = false;
    yield report;
  }
  if (isEmpty) throw new LifeError("bad-pattern", `nothing was analyzed, so ${printable(file)} was not written`);
}
