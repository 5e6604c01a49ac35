// The entry point of a job's threads. A thread serves one job, so it sets up once, from its first task.
import { workerData } from "node:worker_threads";
import { LifeError } from "../base/error.js";
import type { Job, Result, Runner } from "./job.js";
import { kindOf } from "./kinds.js";
import type { Reply, Task } from "./pool.js";

let run: Runner<Result> | undefined;

export async function runBatch({ batch, hint }: Task): Promise<Reply<Result>> {
  const job: Job<Result> = workerData;
  const kind = kindOf(job.empty);
  try {
    run ??= await kind.runnerFor(job);
    let result = job.empty;
    for (const stretch of batch) result = kind.add(result, await run(stretch, hint));
    return { result };
  } catch (error) {
    if (error instanceof LifeError) return { code: error.code, message: error.message };
    throw error;
  }
}
