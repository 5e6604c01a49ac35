// The program of each of a ThreadPool's threads.
import { workerData } from "node:worker_threads";
import { FAILED, Tasks, UNCLAIMED, type Work } from "./tasks.js";

const { work, control, thread } = workerData as { work: Work; control: SharedArrayBuffer; thread: number };

try {
  const tasks = new Tasks(work, control, thread);
  while (tasks.awaitChange(UNCLAIMED, 0)) tasks.drain();
} finally {
  // The main thread may be waiting for this one's task, and so deaf to events.
  Atomics.store(new Int32Array(control), FAILED, 1);
}
