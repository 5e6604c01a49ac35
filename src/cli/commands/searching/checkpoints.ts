// Runs a search or a series of battles so that stopping it loses nothing.
import { demand, LifeError } from "../../../base/error.js";
import { onEndingSignal } from "../../../base/signals.js";
import { counted, printable } from "../../../base/text.js";
import { checkWritable, writeFile } from "../../../export/safe-file.js";
import { statOf } from "../../../load/read-input.js";
import { type Job, runJob } from "../../../search/job.js";
import {
  type AnyResult,
  checkSameSettings,
  differenceOf,
  type Labelled,
  numberedThings,
} from "../../../search/merge.js";
import { lengthOf, type Stretch, shardOf } from "../../../search/stretches.js";
import { checkReportFile, fileOf } from "../../output/destination.js";
import { note, warn } from "../../output/messages.js";
import { print, save } from "../../output/send.js";
import type { SearchingOptions } from "./options.js";
import { readResult } from "./result-files.js";

const CHECKPOINT_MS = 60_000;

/** How a result is written, as the options ask. */
export interface Report<Sum> {
  /** Whether `life merge` and `--resume` can read it back. */
  readonly isResumable: boolean;
  textOf(result: Sum): string;
}

/** Shows a job's progress on the terminal. */
export interface Display<Sum> {
  update(soFar: Sum, total: number): void;
  clear(): void | Promise<void>;
}

export interface Plan<Sum extends AnyResult> {
  readonly job: Job<Sum>;
  /** Before any `--shard`. */
  readonly whole: Stretch;
  /** An endless job can only be stopped, so what it has by then counts as complete. */
  readonly isEndless?: boolean;
  readonly earlier?: Labelled<AnyResult>;
  readonly report: Report<Sum>;
  readonly display: Display<Sum>;
}

/** Checks the output file before any work, and gives the result that `--resume` goes on from. */
export async function prepareOutput(
  report: Report<never>,
  options: SearchingOptions,
): Promise<Labelled<AnyResult> | undefined> {
  const file = fileOf(options);
  demand(
    !options.resume || (file !== undefined && report.isResumable),
    `--resume needs -o FILE.json${options.columns ? ", and no --columns" : ""}`,
  );
  if (file === undefined) return undefined;
  checkReportFile([], options);
  checkWritable(file);
  return options.resume && statOf(file) ? readResult(file) : undefined;
}

export async function runToReport<Sum extends AnyResult>(plan: Plan<Sum>, options: SearchingOptions): Promise<void> {
  const { job, report, display } = plan;
  const wanted = options.shard ? shardOf(plan.whole, options.shard) : plan.whole;
  const file = fileOf(options);
  const keepsCheckpoints = file !== undefined && report.isResumable && statOf(file)?.isFile() !== false;
  let soFar = startOf(plan, wanted, options);
  const saved =
    file === undefined ? 0 : await checkNothingIsLost(file, job.empty, [wanted], "go on from it with --resume");
  const checkpoints = keepsCheckpoints ? new Checkpoints(file, report, saved) : undefined;

  const timer = setInterval(() => checkpoints?.saveOrWarn(soFar), CHECKPOINT_MS);
  const stopping = new AbortController();
  const { signal } = stopping;
  const keepUnfinished = async (mayPrint: boolean) => {
    const done = lengthOf(soFar.stretches);
    const stopped = `stopped after ${done} of ${amountOf(lengthOf([wanted]), soFar)}`;
    if (checkpoints) {
      await checkpoints.saveOrWarn(soFar);
      const held = `${printable(checkpoints.file)} holds ${amountOf(checkpoints.saved, soFar)}`;
      if (checkpoints.saved > 0) note(`stopped; ${held}, and --resume goes on from there`, options);
    } else if (done > 0 && (plan.isEndless || (mayPrint && file === undefined))) {
      if (!plan.isEndless) note(stopped, options);
      await deliver(report.textOf(soFar), options);
    } else if (done > 0) {
      warn(`${stopped}, and nothing was kept; -o FILE.json keeps unfinished work`);
    }
  };
  const withdraw = onEndingSignal(async () => {
    stopping.abort();
    await display.clear();
    await keepUnfinished(true);
  });
  const onProgress = (result: Sum) => {
    soFar = result;
    if (!signal.aborted) display.update(result, lengthOf([wanted]));
  };

  try {
    await runJob(job, wanted, { from: soFar, threads: options.threads, signal, onProgress }).finally(() =>
      display.clear(),
    );
    await checkpoints?.save(soFar);
  } catch (error) {
    if (!signal.aborted) {
      await keepUnfinished(false);
      throw error;
    }
  } finally {
    clearInterval(timer);
    withdraw();
  }
  // After a signal, its handler has done the writing.
  if (!checkpoints && !signal.aborted) await deliver(report.textOf(soFar), options);
}

export async function deliver(text: string, options: SearchingOptions): Promise<void> {
  const file = fileOf(options);
  await (file === undefined ? print(text) : save(file, [text], { mayReplace: async () => true }));
}

function startOf<Sum extends AnyResult>({ job, earlier }: Plan<Sum>, wanted: Stretch, options: SearchingOptions): Sum {
  if (!earlier) return job.empty;
  checkSameSettings(earlier, { label: "this command", result: job.empty });
  const { stretches } = earlier.result;
  if (!isWithin(stretches, [wanted])) {
    const [held, asked] = [stretches, [wanted]].map((some) => `${some[0][0]} to ${some[some.length - 1][1] - 1}`);
    const cause = `holds the ${numberedThings(earlier.result)} ${held}, and this command runs only ${asked}`;
    throw new LifeError(
      "conflict",
      `${printable(earlier.label)} ${cause}; give the options that made it, or another -o`,
    );
  }
  note(`going on from the ${amountOf(lengthOf(stretches), earlier.result)} in ${printable(earlier.label)}`, options);
  return earlier.result as Sum;
}

function amountOf(count: number, { kind }: AnyResult): string {
  return counted(count, kind === "search" ? "soup" : "run");
}

/** Refuses a file whose result would not be part of `sum` once that covers `wanted`. Gives how much it holds. */
export async function checkNothingIsLost(
  file: string,
  sum: AnyResult,
  wanted: readonly Stretch[],
  advice: string,
): Promise<number> {
  if (!statOf(file)?.isFile()) return 0;
  const { result } = await readResult(file).catch(() => ({ result: undefined }));
  if (!result) return 0;
  const held = lengthOf(result.stretches);
  if (held === 0 || (!differenceOf(result, sum) && isWithin(result.stretches, wanted))) return held;
  const cause = `${printable(file)} holds ${amountOf(held, result)} that this command would lose`;
  throw new LifeError("conflict", `${cause}; ${advice}, remove it, or choose another -o`);
}

function isWithin(stretches: readonly Stretch[], wanted: readonly Stretch[]): boolean {
  return stretches.every(([start, end]) => wanted.some(([first, last]) => start >= first && end <= last));
}

/** Writes a job's file, one write at a time. */
class Checkpoints<Sum extends AnyResult> {
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    readonly file: string,
    private readonly report: Report<Sum>,
    /** How many soups or battles the file holds. */
    public saved: number,
  ) {}

  save(result: Sum): Promise<void> {
    const written = this.writing.then(async () => {
      await writeFile(this.file, [this.report.textOf(result)], { flush: true, mayReplace: async () => true });
      this.saved = lengthOf(result.stretches);
    });
    this.writing = written.catch(() => {});
    return written;
  }

  /** Unfinished work never replaces more of the same, so forgetting `--resume` costs only time. */
  async saveOrWarn(result: Sum): Promise<void> {
    await this.writing;
    if (lengthOf(result.stretches) > this.saved) await this.save(result).catch((error) => warn(error.message));
  }
}
