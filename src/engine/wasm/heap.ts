import { LifeError } from "../../base/error.js";

const PAGE_BYTES = 2 ** 16;
export const MAX_HEAP_BYTES = 2 ** 32;

/** An engine's WebAssembly memory. It is shared, for threads. Pages cost nothing until they are touched. */
export class Heap {
  readonly memory: WebAssembly.Memory;
  /** Views of the whole memory, replaced when it grows. An address needs `>>>`, since it may pass 2^31. */
  bytes: Uint8Array;
  words: Int32Array;

  constructor() {
    this.memory = allocating(() => new WebAssembly.Memory({ initial: 1, maximum: 65536, shared: true }));
    this.bytes = new Uint8Array(this.memory.buffer);
    this.words = new Int32Array(this.memory.buffer);
  }

  /** Makes the memory at least this large. New memory is zero. */
  reserve(byteLength: number): void {
    const missing = byteLength - this.bytes.length;
    if (missing <= 0) return;
    allocating(() => this.memory.grow(Math.ceil(missing / PAGE_BYTES)));
    this.bytes = new Uint8Array(this.memory.buffer);
    this.words = new Int32Array(this.memory.buffer);
  }
}

/** Links a kernel to a memory. `Exports` describes the functions that its generator defines. */
export function instantiate<Exports>(module: WebAssembly.Module, memory: WebAssembly.Memory): Exports {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
}

export function outOfMemory(maxMemory: number): LifeError {
  const size = maxMemory < 2 ** 20 ? `${maxMemory} bytes` : `${Math.round(maxMemory / 2 ** 20)} MiB`;
  const advice = maxMemory < MAX_HEAP_BYTES ? "; raise --max-memory" : ", the most that an engine can use";
  return new LifeError("limit", `out of memory: the pattern needs more than ${size}${advice}`);
}

function allocating<Result>(allocate: () => Result): Result {
  try {
    return allocate();
  } catch (cause) {
    throw new LifeError("limit", "out of memory: the system would not give the engine any more", { cause });
  }
}
