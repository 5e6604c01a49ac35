// How threads share a round of work. A round is some numbered tasks and a few arguments. Each thread claims
// a task at a time, so one that starts late or loses its core delays nobody for longer than a task.
import { instantiate } from "../compile/wasm/heap.js";
import { type BandSetup, digestBand, STEP, stepBand } from "../grid/bands.js";
import type { GridKernel } from "../grid/layout.js";
import type { TileKernel } from "../tiles/layout.js";

/** What a thread needs to take part. */
export type Work = { readonly module: WebAssembly.Module; readonly memory: WebAssembly.Memory } & (
  | { readonly kind: "grid"; readonly setup: BandSetup }
  | { readonly kind: "tiles" }
);

export type TileRound = [buffer: number, tilesPerTask: number];

/** Indexes of the shared signals, a cache line apart. UNCLAIMED is a range: its first task, plus its end × 2^16. */
export const UNCLAIMED = 0;
export const UNFINISHED = 16;
export const FAILED = 32;
const SIGNAL_BYTES = 192;
const MOST_ARGUMENTS = 8;
export const CONTROL_BYTES = SIGNAL_BYTES + MOST_ARGUMENTS * Float64Array.BYTES_PER_ELEMENT;

/** Tens of microseconds: longer than most waits, but short enough not to starve a thread that shares the core. */
const SPINS = 8000;

/** One thread's side of the shared control block. Thread 0 is the one that sets the rounds. */
export class Tasks {
  readonly signals: Int32Array;
  readonly round: Float64Array;
  readonly perform: (task: number) => void;

  constructor(
    work: Work,
    control: SharedArrayBuffer,
    private readonly thread: number,
  ) {
    this.signals = new Int32Array(control, 0, SIGNAL_BYTES / Int32Array.BYTES_PER_ELEMENT);
    const round = new Float64Array(control, SIGNAL_BYTES);
    const kernel = instantiate<GridKernel & TileKernel>(work.module, work.memory);
    this.round = round;
    this.perform =
      work.kind === "grid"
        ? (task) => (round[0] === STEP ? stepBand : digestBand)(kernel, work.setup, round, task, thread)
        : (task) => kernel.stepTiles(round[0], task * round[1], (task + 1) * round[1]);
  }

  /** Does tasks until none is unclaimed. A round's arguments stay put until its last task is finished. */
  drain(): void {
    const { signals } = this;
    for (let range = Atomics.load(signals, UNCLAIMED); range !== 0; range = Atomics.load(signals, UNCLAIMED)) {
      const [first, end] = [range & 0xffff, range >>> 16];
      // Working from opposite ends keeps the same cells in the same core's cache from round to round.
      const fromFront = this.thread % 2 === 0;
      const rest = end - first === 1 ? 0 : fromFront ? range + 1 : range - 0x10000;
      if (Atomics.compareExchange(signals, UNCLAIMED, range, rest) !== range) continue;
      this.perform(fromFront ? first : end - 1);
      if (Atomics.sub(signals, UNFINISHED, 1) === 1 && this.thread !== 0) Atomics.notify(signals, UNFINISHED);
    }
  }

  /** Waits for a signal to leave a value, spinning briefly before it sleeps. False if the time ran out. */
  awaitChange(signal: number, value: number, timeoutMs = Infinity): boolean {
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(this.signals, signal) !== value) return true;
    return Atomics.wait(this.signals, signal, value, timeoutMs) !== "timed-out";
  }
}
