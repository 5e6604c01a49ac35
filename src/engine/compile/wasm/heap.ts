import { engineShareBytes } from "../../../base/address-space.js";
import { LifeError } from "../../../base/error.js";

const PAGE_BYTES = 2 ** 16;
const ADDRESSABLE_BYTES = 2 ** 32;
/** A shared memory reserves address space for its greatest size from the start. */
export const MAX_HEAP_BYTES = Math.min(ADDRESSABLE_BYTES, engineShareBytes());

/**
 * Only the garbage collector can free a memory, and shared ones do not prompt it to run. So those that have
 * been released are used again, if they are still there. They are kept apart by their `sparseBytes`.
 */
const released = new Map<number, WeakRef<WebAssembly.Memory>[]>();

/** An engine's WebAssembly memory. It is shared, for threads. Pages cost nothing until they are touched. */
export class Heap {
  readonly memory: WebAssembly.Memory;
  /** Views of the whole memory, replaced when it grows. An address needs `>>>`, since it may pass 2^31. */
  bytes: Uint8Array;
  words: Int32Array;

  /** What an earlier owner may have written to, and has not been zeroed yet. */
  private staleStart: number;
  private readonly staleEnd: number;
  private isReleased = false;

  /** The first `sparseBytes` are mostly never touched. The owner must tidy them itself before `release`. */
  constructor(private readonly sparseBytes = 0) {
    const spares = released.get(sparseBytes) ?? [];
    let used: WebAssembly.Memory | undefined;
    while (!used && spares.length > 0) used = spares.pop()?.deref();
    const maximum = MAX_HEAP_BYTES / PAGE_BYTES;
    this.memory = used ?? allocating(() => new WebAssembly.Memory({ initial: 1, maximum, shared: true }));
    this.bytes = new Uint8Array(this.memory.buffer);
    this.words = new Int32Array(this.memory.buffer);
    this.staleStart = sparseBytes;
    this.staleEnd = used ? this.bytes.length : 0;
    // A new memory has one page from the start, so a used one must too.
    this.reserve(PAGE_BYTES);
  }

  /** Makes at least this much memory usable. What was not usable before is zero. */
  reserve(byteLength: number): void {
    const end = Math.ceil(byteLength / PAGE_BYTES) * PAGE_BYTES;
    this.words.fill(0, this.staleStart / 4, Math.min(end, this.staleEnd) / 4);
    this.staleStart = Math.max(this.staleStart, end);
    if (end <= this.bytes.length) return;
    allocating(() => this.memory.grow((end - this.bytes.length) / PAGE_BYTES));
    this.bytes = new Uint8Array(this.memory.buffer);
    this.words = new Int32Array(this.memory.buffer);
  }

  /** Offers the memory to the next engine, after `tidy`. Doing it again does nothing. */
  release(tidy?: () => void): void {
    if (this.isReleased) return;
    this.isReleased = true;
    tidy?.();
    released.set(this.sparseBytes, [...(released.get(this.sparseBytes) ?? []), new WeakRef(this.memory)]);
  }
}

/** Links a kernel to a memory. `Exports` describes the functions that its generator defines. */
export function instantiate<Exports>(module: WebAssembly.Module, memory: WebAssembly.Memory): Exports {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
}

export function outOfMemory(maxMemory: number): LifeError {
  const most = Math.min(maxMemory, MAX_HEAP_BYTES);
  const size = most < 2 ** 20 ? `${most} bytes` : `${Math.round(most / 2 ** 20)} MiB`;
  const ceiling = most < ADDRESSABLE_BYTES ? "; raise `ulimit -v`" : ", the most that an engine can use";
  const advice = most < MAX_HEAP_BYTES ? "; raise --max-memory" : ceiling;
  return new LifeError("limit", `out of memory: the pattern needs more than ${size}${advice}`);
}

function allocating<Result>(allocate: () => Result): Result {
  try {
    return allocate();
  } catch (cause) {
    const advice = "raise `ulimit -v`, under which Node must be 20.15 or later and have --disable-wasm-trap-handler";
    throw new LifeError("limit", `out of memory: the system would give no more; ${advice}`, { cause });
  }
}
