// Sends a command's data to stdout or a file, at the reader's pace.
import { fstatSync } from "node:fs";
import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import { checkExtension, extensionOf, formatOfFile, type NamedFormat } from "../../export/names.js";
import type { Chunks } from "../../formats/format.js";
import { statOf } from "../../load/read-input.js";
import type { Run } from "../../run/run.js";
import { TimeSlicer } from "../../run/time-slicer.js";
import type { Options } from "../options/options.js";
import { type ColourLevel, colourLevel } from "./colour.js";
import { endIfReaderLeft, note } from "./messages.js";
import { Progress } from "./progress.js";
import { isTerminal, STDOUT, write } from "./stdio.js";

/** Larger batches outlive garbage collections, and V8 answers that by growing its heap. */
const BATCH_CHARACTERS = 2 ** 12;

/** `%d`, or `%05d` for names that sort in order. */
export const GENERATION_MARK = /%(0\d{1,2})?d/g;

/** The file to write, or undefined for stdout. */
export function fileOf({ output }: Options): string | undefined {
  return output === "-" ? undefined : output;
}

/** For a command that writes one report, which is no pattern and has no one generation. */
export function checkReportFile(names: readonly (string | undefined)[], options: Options): void {
  const file = fileOf(options);
  if (file === undefined) return;
  if (file.match(GENERATION_MARK)) {
    throw new LifeError("usage", "%d is for life dump, which can write a file for each generation; leave it out here");
  }
  checkKeepsInputs(names, file);
}

/** For an output that holds no pattern. Files are compared by identity, so links and redirected stdin count. */
export function checkKeepsInputs(names: readonly (string | undefined)[], file: string): void {
  const target = statOf(file);
  const inputs = names.map((name) => (name === "-" ? fstatSync(0) : name === undefined ? undefined : statOf(name)));
  if (inputs.some((input) => input?.isFile() && input.ino === target?.ino && input.dev === target.dev)) {
    throw new LifeError("conflict", `${printable(file)} is the input itself, and would be lost; choose another -o`);
  }
}

export function isForTerminal(options: Options): boolean {
  return fileOf(options) === undefined && isTerminal(STDOUT);
}

/** A file gets colour only from `--color always`. */
export function outputColourLevel(options: Options): ColourLevel {
  return fileOf(options) !== undefined && options.color !== "always" ? 0 : colourLevel(options, isForTerminal(options));
}

export function hasColour(options: Options): boolean {
  return outputColourLevel(options) > 0;
}

/** `--format`, or else the output file's, or else the first. */
export function formatFor<Format extends NamedFormat>(options: Options, formats: readonly Format[]): Format {
  const file = fileOf(options) ?? "";
  if (extensionOf(file) === ".rule" && statOf(file)) {
    throw new LifeError("conflict", `${printable(file)} is a rule table, and would be lost; choose another -o`);
  }
  const chosen = formats.find(({ name }) => name === options.format) ?? formatOfFile(file, formats);
  if (chosen) return chosen;
  const [usual] = formats;
  const extension = printable(extensionOf(file));
  checkExtension(file, formats);
  if (extension && extension !== ".txt") {
    note(`${extension} is no known extension, so the format is ${usual.name}`, options);
  }
  return usual;
}

export async function print(data: string | Uint8Array): Promise<void> {
  try {
    await write(STDOUT, data);
  } catch (error) {
    endIfReaderLeft(error);
    throw (await import("../../export/safe-file.js")).cannotWrite("the output", error);
  }
}

/** Writes a file whole or not at all, even if a signal ends the program meanwhile. */
export async function save(file: string, content: Chunks | AsyncIterable<string | Uint8Array>): Promise<void> {
  try {
    await (await import("../../export/safe-file.js")).writeFile(file, content);
  } catch (error) {
    endIfReaderLeft((error as Error).cause);
    throw error;
  }
}

type Parts = Iterable<Chunks | Promise<Chunks>>;

/** Delivers a run's output, with a progress bar while it is slow in coming. */
export class RunOutput {
  private readonly progress: Progress;
  readonly slicer = new TimeSlicer({
    onPause: () => this.progress.update(this.run.fractionDone, `generation ${this.run.universe.generation}`),
  });

  constructor(
    private readonly run: Run,
    private readonly options: Options,
  ) {
    this.progress = new Progress(options);
  }

  send(chunks: Chunks, file?: string): Promise<void> {
    return this.sendEach([chunks], file);
  }

  /** Sends several parts as one output. A part may take time to be ready. */
  async sendEach(parts: Parts, file = fileOf(this.options)): Promise<void> {
    if (file !== undefined) return save(file, this.batches(parts));
    for await (const batch of this.batches(parts)) {
      if (isTerminal(STDOUT)) this.progress.clear();
      await print(batch);
    }
  }

  finish(): void {
    this.progress.clear();
  }

  /** Joins small pieces of text, but never holds one back for longer than a slice of work. */
  private async *batches(parts: Parts): AsyncGenerator<string | Uint8Array> {
    let text = "";
    try {
      for (const part of parts) {
        for (const chunk of part instanceof Promise ? await part : part) {
          const isText = typeof chunk === "string";
          if (isText) text += chunk;
          const { isPauseDue } = this.slicer;
          if (text && (isPauseDue || !isText || text.length >= BATCH_CHARACTERS)) {
            const batch = text;
            text = "";
            yield batch;
          }
          if (!isText) yield chunk;
          if (isPauseDue) await this.slicer.pause();
        }
      }
    } finally {
      // Rows that were made before a failure are still worth having.
      if (text) yield text;
    }
  }
}
