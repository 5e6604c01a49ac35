// Reads and writes the files of results, so that no write loses a result: neither the file's, nor the job's own.
import path from "node:path";
import { demand, LifeError } from "../../../base/error.js";
import { counted, jsonOf, listOf, printable } from "../../../base/text.js";
import type { NamedFormat } from "../../../export/names.js";
import { checkWritable } from "../../../export/safe-file.js";
import { holdsResult } from "../../../export/saved-results.js";
import { unpacked } from "../../../formats/readers.js";
import { labelled, readAll, readPath, statOf } from "../../../load/read-input.js";
import type { Result, Writer } from "../../../search/job.js";
import { kindOf } from "../../../search/kinds.js";
import { differenceOf, type Labelled, parseResults } from "../../../search/merge.js";
import { isWithin, lengthOf } from "../../../search/stretches.js";
import { checkReportFile, fileOf, formatFor } from "../../output/destination.js";
import { EXIT, warn } from "../../output/messages.js";
import { print, save } from "../../output/send.js";
import { chartOptionsOf, tableFormatFor } from "../../output/tables.js";
import type { SearchingOptions } from "./options.js";

/** Reads the JSON result, or the sum of those, in a file, or in standard input. */
export async function readResult(name: string): Promise<Labelled> {
  const label = name === "-" ? "standard input" : name;
  const stats = name === "-" ? undefined : statOf(name);
  if (name !== "-" && !stats) throw labelled(new LifeError("not-found", "there is no such file"), label);
  const bytes = stats ? await readPath(name, stats) : await readAll(process.stdin, label);
  try {
    return { label, result: parseResults(new TextDecoder().decode(await unpacked(bytes))) };
  } catch (error) {
    throw labelled(error, label);
  }
}

/** The result that `--resume` goes on from, if there is one. */
export async function earlierResult(options: SearchingOptions): Promise<Labelled | undefined> {
  const file = fileOf(options);
  demand(!options.resume || file !== undefined, "--resume needs -o FILE.json");
  return options.resume && file !== undefined && statOf(file) ? readResult(file) : undefined;
}

export function amountOf(result: Result): string {
  return counted(lengthOf(result.stretches), kindOf(result).unit);
}

export function reportCaveats(result: Result): void {
  const { warnings = [], missedItsEnd = false } = kindOf(result).caveatsOf?.(result) ?? {};
  for (const warning of warnings) warn(warning);
  if (missedItsEnd) process.exitCode ??= EXIT.endNotReached;
}

/** Where a job's result goes, as the options ask. */
export class ResultOutput<Sum extends Result> {
  private writing: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly whole: Sum,
    /** Undefined for stdout. It changes if another job takes the file. */
    public file: string | undefined,
    /** Whether `life merge` and `--resume` can read it back. */
    readonly isResumable: boolean,
    private readonly contentOf: Writer<Sum>,
  ) {}

  /** `whole` has the job's settings, and the stretches that it will cover in the end. */
  static async for<Sum extends Result>(whole: Sum, options: SearchingOptions): Promise<ResultOutput<Sum>> {
    const kind = kindOf(whole);
    const { columns, header: hasHeader = true, lines: wantsLines } = options;
    const format = formatOf(whole.kind, kind.formats, options);
    const isResumable = format === "json" && !columns;
    demand(!options.resume || isResumable, `--resume needs -o FILE.json${columns ? ", and no --columns" : ""}`);
    checkReportFile([], options);
    const writer = isResumable
      ? (result: Sum) => storedText(kind.toJson(result))
      : await kind.writerFor(whole.settings, {
          format,
          columns,
          hasHeader,
          wantsLines,
          chartOptions: chartOptionsOf(options),
        });
    return new ResultOutput(whole, fileOf(options), isResumable, writer);
  }

  /** Refuses, before any work, a file that cannot be written or that holds what this job will not. */
  async check(advice: string): Promise<void> {
    if (this.file === undefined) return;
    checkWritable(this.file);
    if (!(await holdsResult(this.file))) return;
    const { result: held } = await readResult(this.file);
    if (isPartOf(held, this.whole)) return;
    const cause = `${printable(this.file)} holds ${amountOf(held)} that this command would lose`;
    throw new LifeError("conflict", `${cause}; ${advice}, remove it, or choose another -o`);
  }

  /**
   * Writes one at a time, in order. Gives the result, or else the other part of the job that its file has kept.
   * A checkpoint may be left unwritten for that, since a later write will hold both.
   */
  write(result: Sum, { isCheckpoint = false } = {}): Promise<Result> {
    const written = this.writing.then(async () => {
      if (this.file !== undefined) return this.save(this.file, result, isCheckpoint);
      await print(await this.contentOf(result));
      return result;
    });
    this.writing = written.catch(() => {});
    return written;
  }

  private async save(file: string, result: Sum, isCheckpoint: boolean): Promise<Result> {
    let kept: Result | undefined = result;
    const mayReplace = async () => {
      const held = (await readResult(file).catch(() => undefined))?.result;
      if (held && isPartOf(held, result)) return true;
      // A file that holds more of this very job, as when --resume was forgotten, simply stays.
      const stays = held && (isPartOf(result, held) || (isCheckpoint && isPartOf(held, this.whole)));
      kept = stays && this.isResumable ? held : undefined;
      return false;
    };
    await save(file, [await this.contentOf(result)], { flush: true, mayReplace });
    if (kept) return kept;
    this.file = freeNameBeside(file);
    warn(`${printable(file)} holds the work of another job, so this one's result goes to ${printable(this.file)}`);
    process.exitCode = EXIT.failed;
    return this.save(this.file, result, isCheckpoint);
  }
}

function formatOf(command: string, formats: readonly NamedFormat[], options: SearchingOptions): string {
  const names = formats.map(({ name }) => name);
  const asked = options.plot ? "chart" : (options.format ?? names[0]);
  demand(
    names.includes(asked),
    `life ${command} writes ${listOf(names, "or")}, not ${options.plot ? "a chart" : asked}`,
  );
  return names.includes("chart") ? tableFormatFor(options) : formatFor(options, formats).name;
}

/** A list has a line for each row. */
function storedText(json: unknown): string {
  return Array.isArray(json) ? `[\n${json.map((row) => `  ${jsonOf(row)}`).join(",\n")}\n]\n` : `${jsonOf(json)}\n`;
}

function isPartOf(part: Result, whole: Result): boolean {
  return part.stretches.length === 0 || (!differenceOf(part, whole) && isWithin(part.stretches, whole.stretches));
}

/** For mine.json: mine.2.json, or else mine.3.json, and so on. */
function freeNameBeside(file: string): string {
  for (let number = 2; ; number++) {
    const name = path.join(path.dirname(file), path.basename(file).replace(/(\.[^.]+(\.gz)?)?$/i, `.${number}$&`));
    if (!statOf(name)) return name;
  }
}
