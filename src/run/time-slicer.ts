import { setImmediate } from "node:timers/promises";
import type { Universe } from "../engine/universe.js";

/** Short enough for signals, output and progress bars to seem prompt. */
export const USUAL_SLICE_MS = 50;

export interface SliceOptions {
  readonly sliceMs?: number;
  /** Once it is aborted, the next pause throws its reason. */
  readonly signal?: AbortSignal;
  /** Is called in each pause, as to show progress. */
  readonly onPause?: () => unknown;
}

/** Cuts long work into slices of time, and lets the event loop turn between them. */
export class TimeSlicer {
  /** When this slice ends, on the clock of `performance.now()`. */
  deadline = 0;

  constructor(private readonly options: SliceOptions = {}) {
    this.startSlice();
  }

  get isPauseDue(): boolean {
    return performance.now() >= this.deadline;
  }

  /** For a caller that has let the event loop turn by itself. */
  startSlice(): void {
    this.deadline = performance.now() + (this.options.sliceMs ?? USUAL_SLICE_MS);
  }

  async pause(): Promise<void> {
    await setImmediate();
    this.options.signal?.throwIfAborted();
    await this.options.onPause?.();
    this.startSlice();
  }

  /** Takes a universe to a generation, with a pause after each slice. */
  async advance(universe: Universe, target: bigint): Promise<void> {
    while (universe.generation < target) {
      universe.advance(target, this.deadline);
      if (this.isPauseDue) await this.pause();
    }
  }
}
