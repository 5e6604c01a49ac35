// Runs a job from the command line so that stopping it loses nothing.
import { LifeError } from "../../../base/error.js";
import { onEndingSignal } from "../../../base/signals.js";
import { counted, printable } from "../../../base/text.js";
import { statOf } from "../../../load/read-input.js";
import type { Job, Result } from "../../../search/job.js";
import { kindOf } from "../../../search/kinds.js";
import { checkSameSettings, type Labelled } from "../../../search/merge.js";
import { runJob } from "../../../search/pool.js";
import { isWithin, joined, lengthOf, type Stretch } from "../../../search/stretches.js";
import { note, warn } from "../../output/messages.js";
import { Progress } from "../../output/progress.js";
import type { SearchingOptions } from "./options.js";
import { amountOf, ResultOutput, reportCaveats } from "./result-output.js";

const CHECKPOINT_MS = 60_000;

/** Shows a job's progress on the terminal. */
export interface Display<Sum> {
  update(soFar: Sum, total: number): void;
  clear(): void | Promise<void>;
}

export interface JobRequest<Sum extends Result> {
  readonly job: Job<Sum>;
  readonly wanted: readonly Stretch[];
  /** An endless job can only be stopped, so what it has by then counts as complete. */
  readonly isEndless?: boolean;
  readonly earlier?: Labelled;
  /** By default, a progress bar. */
  readonly display?: Display<Sum>;
}

export async function runToOutput<Sum extends Result>(
  request: JobRequest<Sum>,
  options: SearchingOptions,
): Promise<void> {
  const { job, wanted, isEndless, earlier, display = progressBar(options) } = request;
  const total = lengthOf(wanted);
  const output = await ResultOutput.for<Sum>({ ...job.empty, stretches: joined(wanted) }, options);
  const keepsCheckpoints = output.file !== undefined && output.isResumable && statOf(output.file)?.isFile() !== false;
  let soFar = earlier ? resumed(earlier, job.empty, wanted, options) : job.empty;
  await output.check("go on from it with --resume");

  let saved: Result = soFar;
  const keep = async (isCheckpoint: boolean) => {
    const result = soFar;
    if (!keepsCheckpoints || result === saved) return;
    await output.write(result, { isCheckpoint }).then(
      (kept) => (saved = kept),
      (error) => warn(error.message),
    );
  };
  const keepUnfinished = async (mayPrint: boolean) => {
    const stopped = `stopped after ${lengthOf(soFar.stretches)} of ${counted(total, kindOf(soFar).unit)}`;
    await keep(false);
    if (soFar === job.empty) return;
    if (keepsCheckpoints) {
      const held = `${printable(output.file ?? "")} holds ${amountOf(saved)}`;
      if (saved !== job.empty) note(`stopped; ${held}, and --resume goes on from there`, options);
    } else if (isEndless || (mayPrint && output.file === undefined)) {
      if (!isEndless) note(stopped, options);
      await output.write(soFar);
    } else warn(`${stopped}, and nothing was kept; -o FILE.json keeps unfinished work`);
  };

  const timer = setInterval(() => keep(true), CHECKPOINT_MS);
  const stopping = new AbortController();
  const { signal } = stopping;
  const withdraw = onEndingSignal(async () => {
    stopping.abort();
    await display.clear();
    await keepUnfinished(true);
  });
  const onProgress = (result: Sum) => {
    soFar = result;
    if (!signal.aborted) display.update(result, total);
  };
  try {
    await runJob(job, wanted, { from: soFar, threads: options.threads, signal, onProgress }).finally(() =>
      display.clear(),
    );
    if (keepsCheckpoints) await output.write(soFar);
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
  if (signal.aborted) return;
  if (!keepsCheckpoints) await output.write(soFar);
  reportCaveats(soFar);
}

function resumed<Sum extends Result>(
  earlier: Labelled,
  empty: Sum,
  wanted: readonly Stretch[],
  options: SearchingOptions,
): Sum {
  checkSameSettings(earlier, { label: "this command", result: empty });
  const [label, { stretches }] = [printable(earlier.label), earlier.result];
  if (!isWithin(stretches, wanted)) {
    const kind = kindOf(empty);
    const spans = [kind.spanOf(earlier.result as Sum), wanted];
    const [held, asked] = spans.map(([first = [0, 0] as const]) => kind.describe(first, empty));
    const cause = `${label} holds the ${held}, and this command runs only the ${asked}`;
    throw new LifeError("conflict", `${cause}; give the options that made it, or another -o`);
  }
  note(`going on from the ${amountOf(earlier.result)} in ${label}`, options);
  return earlier.result as Sum;
}

function progressBar(options: SearchingOptions): Display<Result> {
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
