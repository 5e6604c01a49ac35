import { Worker } from "node:worker_threads";
import { THREAD_LIMITS } from "../../base/address-space.js";
import { LifeError } from "../../base/error.js";
import { packageFile } from "../../base/files.js";
import { CONTROL_BYTES, FAILED, Tasks, UNCLAIMED, UNFINISHED, type Work } from "./tasks.js";

/** A thread takes tens of milliseconds to start, so it is started only for work that will outlast that. */
const WORTHWHILE_MS = 100;
/**
 * A thread that dies silently is given up on after this many waits. Waits are counted, not timed, so that a
 * process that was suspended does not give up when it resumes.
 */
const WAIT_MS = 100;
const MOST_WAITS = 300;

/** The threads that step one universe. The caller's thread works too, and never waits for the others to start. */
export class ThreadPool {
  private readonly control = new SharedArrayBuffer(CONTROL_BYTES);
  private readonly workers: Worker[] = [];
  private tasks?: Tasks;
  private doneMs = 0;
  private failure?: Error;

  constructor(
    private readonly work: Work,
    private readonly threads: number,
  ) {}

  /** How many threads have been started, the caller's included. */
  get size(): number {
    return this.workers.length + 1;
  }

  /**
   * Tells of work that could be shared, in milliseconds for one thread: what has been done since the last call,
   * and what lies ahead. The more there is in all, the more threads start.
   */
  expect(doneMs: number, aheadMs: number): void {
    this.doneMs += doneMs;
    while (this.size < this.threads && this.doneMs + aheadMs >= WORTHWHILE_MS * this.size) {
      const workerData = { work: this.work, control: this.control, thread: this.size };
      const worker = new Worker(packageFile("dist/js/worker.js"), {
        workerData,
        execArgv: [],
        resourceLimits: THREAD_LIMITS,
      });
      worker.on("error", (error) => {
        this.failure = error;
      });
      worker.unref();
      this.workers.push(worker);
    }
  }

  /** Does tasks 0 to `count - 1`, and returns when all are finished. */
  run(count: number, round: readonly number[]): void {
    this.tasks ??= new Tasks(this.work, this.control, 0);
    const { tasks } = this;
    const { signals } = tasks;
    tasks.round.set(round);
    Atomics.store(signals, UNFINISHED, count);
    Atomics.store(signals, UNCLAIMED, count << 16);
    if (this.size > 1) Atomics.notify(signals, UNCLAIMED, count - 1);
    tasks.drain();

    for (let waits = 0; ; ) {
      if (this.failure || Atomics.load(signals, FAILED) || waits === MOST_WAITS) {
        const what = waits === MOST_WAITS ? "stopped answering" : "failed";
        throw new LifeError("system", `a worker thread ${what}; try --threads 1`, { cause: this.failure });
      }
      const unfinished = Atomics.load(signals, UNFINISHED);
      if (unfinished === 0) return;
      if (!tasks.awaitChange(UNFINISHED, unfinished, WAIT_MS)) waits++;
    }
  }

  stop(): void {
    for (const worker of this.workers.splice(0)) void worker.terminate();
  }
}
