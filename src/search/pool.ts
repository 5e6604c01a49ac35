// Shares numbered work out among threads, in batches.
import { THREAD_LIMITS, threadCount } from "../base/address-space.js";
import { LifeError, type LifeErrorCode } from "../base/error.js";
import { packageFile } from "../base/files.js";
import type { Job, Result } from "./job.js";
import { kindOf } from "./kinds.js";
import { lengthOf, remainderOf, type Stretch } from "./stretches.js";

export interface Task {
  readonly batch: readonly Stretch[];
  readonly hint?: number;
}

/** A thread's answer. An error loses its class on the way between threads, so it is sent as data. */
export type Reply<Sum> = { readonly result: Sum } | { readonly code: LifeErrorCode; readonly message: string };

export interface JobOptions<Sum> {
  /** An earlier result to go on from. */
  readonly from?: Sum;
  readonly threads?: number;
  /** Once it is aborted, the job rejects with its reason. */
  readonly signal?: AbortSignal;
  /** Is given the result so far whenever it grows. That has no gaps but those of `from`. */
  readonly onProgress?: (soFar: Sum) => void;
}

/** Long enough to hide the cost of a message, and short enough that little is lost to Ctrl-C. */
const BATCH_MS = 200;
const FASTEST_GROWTH = 8;
/** Each thread has its next batch waiting when it finishes one. */
const BATCHES_PER_THREAD = 2;
/** Left to itself, V8 gives a long job's short-lived objects ever more room, which gains it nothing. */
const RESOURCE_LIMITS = { ...THREAD_LIMITS, maxYoungGenerationSizeMb: 12 };

export async function runJob<Sum extends Result>(
  job: Job<Sum>,
  wanted: readonly Stretch[],
  options: JobOptions<Sum>,
): Promise<Sum> {
  const { from = job.empty, signal, onProgress } = options;
  signal?.throwIfAborted();
  const remaining = remainderOf(wanted, from.stretches);
  const threads = Math.min(threadCount(options.threads), lengthOf(remaining));
  if (threads === 0) return from;
  const { Piscina } = await import("piscina");
  const filename = packageFile("dist/js/search-worker.js");
  const pool = new Piscina({
    filename,
    name: "runBatch",
    workerData: job,
    minThreads: threads,
    maxThreads: threads,
    execArgv: [],
    resourceLimits: RESOURCE_LIMITS,
  });

  const kind = kindOf(from);
  let sum = from;
  /** The batches that have been handed out and not yet added. They are added in order. */
  const batches: { result?: Sum }[] = [];
  let isOver = false;

  const runBatches = async () => {
    for (let size = 1; remaining.length > 0; ) {
      // Batches shrink towards the end, so that the threads finish together.
      const fairShare = Math.ceil(lengthOf(remaining) / (BATCHES_PER_THREAD * threads));
      const stretches = takeFirst(remaining, Math.min(size, fairShare));
      const batch: { result?: Sum } = {};
      batches.push(batch);
      const started = performance.now();
      const reply: Reply<Sum> = await pool
        .run({ batch: stretches, hint: kind.hintOf?.(sum) } satisfies Task)
        .catch((error) => Promise.reject(failureOf(error)));
      if (isOver) return;
      if ("code" in reply) throw new LifeError(reply.code, reply.message);
      const growth = (BATCHES_PER_THREAD * BATCH_MS) / (performance.now() - started);
      size = Math.ceil(lengthOf(stretches) * Math.min(growth, FASTEST_GROWTH));

      batch.result = reply.result;
      if (batch !== batches[0]) continue;
      for (; batches[0]?.result; batches.shift()) sum = kind.add(sum, batches[0].result);
      onProgress?.(sum);
    }
  };

  let stop = () => {};
  try {
    await new Promise((resolve, reject) => {
      stop = () => reject(signal?.reason);
      signal?.throwIfAborted();
      signal?.addEventListener("abort", stop);
      pool.on("error", (error) => reject(failureOf(error)));
      Promise.all(Array.from({ length: BATCHES_PER_THREAD * threads }, runBatches)).then(resolve, reject);
    });
    return sum;
  } finally {
    isOver = true;
    signal?.removeEventListener("abort", stop);
    await pool.destroy();
  }
}

/** Removes up to `size` numbers from the start of a list of stretches. */
function takeFirst(stretches: Stretch[], size: number): Stretch[] {
  const taken: Stretch[] = [];
  for (let room = size; room > 0 && stretches.length > 0; ) {
    const [start, end] = stretches[0];
    const cut = start + Math.min(room, end - start);
    taken.push([start, cut]);
    room -= cut - start;
    if (cut === end) stretches.shift();
    else stretches[0] = [cut, end];
  }
  return taken;
}

function failureOf(cause: unknown): LifeError {
  return new LifeError("system", `a worker thread failed: ${String((cause as Error)?.message).split("\n")[0]}`, {
    cause,
  });
}
