// Shares out the address space when `ulimit -v` limits it, as clusters do. Address space is not memory: Node, each
// thread and each engine reserve far more than they use, and a reservation cannot grow later.
import fs from "node:fs";
import { availableParallelism } from "node:os";
import { isMainThread } from "node:worker_threads";

const MIB = 2 ** 20;
/** What Node reserves for itself. */
const NODE_BYTES = 896 * MIB;
/** An analysis holds up to five engines at once. The other shares are left for JavaScript's own objects. */
const SHARES_PER_THREAD = 8;
const LEAST_SHARE_BYTES = 64 * MIB;

/** Of the systems that Node runs on, only Linux is given such limits. */
const LIMITS_FILE = "/proc/self/limits";

/** In bytes; Infinity if there is none. */
export const ADDRESS_LIMIT = readLimit();

/** For a worker's `resourceLimits`. Without it, each thread reserves 512 MiB for compiled JavaScript. */
export const THREAD_LIMITS = { codeRangeSizeMb: 32 } as const;

const SPARE_BYTES = ADDRESS_LIMIT - NODE_BYTES;

/** How many threads to use: as many as were asked for, or one for each core, if there is room for them. */
export function threadCount(wanted?: number): number {
  if (ADDRESS_LIMIT === Infinity) return wanted ?? availableParallelism();
  const roomFor = Math.floor(SPARE_BYTES / (SHARES_PER_THREAD * LEAST_SHARE_BYTES));
  return Math.max(1, Math.min(wanted ?? Infinity, availableParallelism(), roomFor));
}

/** The most that one engine on this thread may reserve: a whole number of MiB, or Infinity. */
export function engineShareBytes(): number {
  const share = SPARE_BYTES / SHARES_PER_THREAD / (isMainThread ? 1 : threadCount());
  return Math.max(Math.floor(share / MIB) * MIB, LEAST_SHARE_BYTES);
}

function readLimit(): number {
  const limits = fs.existsSync(LIMITS_FILE) ? fs.readFileSync(LIMITS_FILE, "utf8") : "";
  return Number(/^Max address space +(\d+)/m.exec(limits)?.[1] ?? Infinity);
}
