import { dirname } from "node:path";
import { analyzePattern } from "../../analysis/analyze.js";
import { sentencesOf } from "../../analysis/sentences.js";
import type { Analysis } from "../../analysis/verdict.js";
import { LifeError } from "../../base/error.js";
import { jsonOf, printable } from "../../base/text.js";
import { type Loaded, load } from "../../load/load.js";
import type { Source } from "../../load/options.js";
import { readAll, readPath, statOf } from "../../load/read-input.js";
import type { Pattern } from "../../pattern/pattern.js";
import { SEARCH_SPAN } from "../../run/until.js";
import { checkPatternOptions, loadArgument, loadOptionsOf, wantsSoup, withChanges } from "../input.js";
import type { Options } from "../options/options.js";
import { checkReportFile, fileOf, formatFor } from "../output/destination.js";
import { note, report, reportFailure } from "../output/messages.js";
import { Progress } from "../output/progress.js";
import { isTerminal, print, STDOUT, save } from "../output/send.js";
import { lastGenerationOf } from "../running.js";

/** A pattern to analyze. */
interface Subject {
  /** What text and messages call it. */
  readonly label: string;
  /** What JSON says of where it came from. `line` and `pattern` are for --each. */
  readonly origin: { readonly file: string | null; readonly line?: number; readonly pattern?: string };
  load(): Promise<Loaded>;
}

const asJson = ({ origin }: Subject, analysis: Analysis) => `${jsonOf({ ...origin, ...analysis })}\n`;
const asText = ({ label }: Subject, analysis: Analysis) => `${label}: ${sentencesOf(analysis).join("\n  ")}\n`;

const FORMATS = [
  { name: "text", extensions: [".txt"], write: asText },
  { name: "json", extensions: [".json"], write: asJson },
  { name: "jsonl", extensions: [".jsonl", ".ndjson"], write: asJson },
];

export async function analyze(names: string[], options: Options): Promise<void> {
  checkPatternOptions(names[0], options);
  checkReportFile(names, options);
  if (options.each && names.length === 0) {
    throw new LifeError("usage", "--each needs a file of patterns; to read standard input, name it as -");
  }
  const reports = reportsOn(names, formatFor(options, FORMATS).write, options);
  const file = fileOf(options);
  if (file !== undefined) return save(file, unlessEmpty(reports, file));
  for await (const text of reports) await print(text);
  const isRead = isTerminal(STDOUT) && options.format === undefined && !process.exitCode;
  if (isRead) note("life analyze --help explains these words", options);
}

/** A pattern that fails is reported, which sets the exit status, and the rest go on. */
async function* reportsOn(names: readonly string[], write: typeof asText, options: Options) {
  const isOneOfMany = names.length > 1 || options.each === true;
  for (const name of names.length > 0 ? names : [undefined]) {
    for await (const subject of subjectsOf(name, options)) {
      try {
        const loaded = await subject.load();
        report(loaded, options);
        const analysis = await analysisOf(loaded.pattern, options);
        if (options.objects && ("emits" in analysis || "sources" in analysis)) {
          note(`${subject.label} keeps adding objects, so --objects has no list for it`, options);
        }
        yield write(subject, analysis);
      } catch (error) {
        // What is wrong with the command line is wrong for every pattern.
        if (error instanceof LifeError && (error.code === "usage" || error.code === "bad-rule")) throw error;
        reportFailure(isOneOfMany ? withLabel(error, subject.label) : error);
      }
    }
  }
}

function withLabel(error: unknown, label: string): unknown {
  const needsLabel = error instanceof LifeError && error.code !== "not-found" && !error.message.startsWith(label);
  return needsLabel ? new LifeError(error.code, `${label}: ${error.message}`) : error;
}

/** The pattern that an argument names or, with --each, every pattern in its file. */
async function* subjectsOf(name: string | undefined, options: Options): AsyncGenerator<Subject> {
  const label = printable(name === "-" ? "standard input" : (name ?? (wantsSoup(options) ? "the soup" : "the demo")));
  const whole = { label, origin: { file: name ?? null }, load: () => loadArgument(name, options) };
  try {
    const bytes = options.each && name !== undefined && (await contentOf(name, label));
    yield* bytes ? piecesOf(bytes, name, label, options) : [whole];
  } catch (error) {
    reportFailure(withLabel(error, label));
  }
}

/** There is none for an argument that names no file, such as an apgcode. */
async function contentOf(name: string, label: string): Promise<Uint8Array | undefined> {
  if (name === "-") return readAll(process.stdin, label);
  const stats = statOf(name);
  return stats && !stats.isDirectory() ? readPath(name, stats) : undefined;
}

async function* piecesOf(
  bytes: Uint8Array,
  file: string,
  fileLabel: string,
  options: Options,
): AsyncGenerator<Subject> {
  const { splitPatterns } = await import("../../formats/split.js");
  for (const piece of await splitPatterns(bytes)) {
    const pattern = piece.kind === "name" ? piece.name : undefined;
    const label = printable(pattern ?? `${fileLabel}, the pattern at line ${piece.line}`);
    const source: Source = piece.kind === "name" ? piece : { ...piece, label, folder: dirname(file) };
    const loadPiece = async () => {
      const loaded = await load(source, loadOptionsOf(options)).catch((error) => {
        // A misspelt name is a fault of the file here, and not of the command line.
        if (!(error instanceof LifeError && error.code === "usage")) throw error;
        throw new LifeError("bad-pattern", `${label} (${fileLabel}, line ${piece.line}): ${error.message}`);
      });
      return withChanges(loaded, options);
    };
    yield { label, origin: { file, line: piece.line, pattern }, load: loadPiece };
  }
}

async function analysisOf(pattern: Pattern, options: Options): Promise<Analysis> {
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
  for await (const text of reports) {
    isEmpty = false;
    yield text;
  }
  if (isEmpty) throw new LifeError("bad-pattern", `nothing was analyzed, so ${printable(file)} was not written`);
}
