// The tables from which the kernel works out a digest. Bit b of vector i is the cell at x = b·n + i, so its
// weight is the product of one for b and one for i. Each entry is two i32 values, one for each prime.
import type { Heap } from "../compile/wasm/heap.js";
import { addDigests, bitPlaneWeight, type Digest, multiplyAdd, remainderOf, weightAt } from "../cycles/digest.js";
import { BYTE_WEIGHTS, type GridLayout, VECTOR_BYTES } from "./layout.js";

/** Fills in BYTE_WEIGHTS, and a row at `address` with the weight of each vector in its place. */
export function writeWeights({ vectors, bitPlanes }: GridLayout, { words }: Heap, address: number): void {
  const write = (at: number, weight: Digest) => {
    words[at >>> 2] = remainderOf(weight, 0);
    words[(at >>> 2) + 1] = remainderOf(weight, 1);
  };

  const nextBit = weightAt(vectors, 0);
  for (let byte = 0, weight = weightAt(0, 0); byte < VECTOR_BYTES; byte++) {
    const sums = [0];
    for (let bit = 1; bit < 256; bit *= 2, weight = multiplyAdd(weight, nextBit)) {
      for (let below = 0; below < bit; below++) sums.push(addDigests(sums[below], weight));
    }
    for (let value = 1; value < 256; value++) write(BYTE_WEIGHTS + 8 * (VECTOR_BYTES * value + byte), sums[value]);
  }

  const nextVector = weightAt(1, 0);
  for (let bitPlane = 0; bitPlane < bitPlanes; bitPlane++) {
    for (let slot = 1, weight = bitPlaneWeight(bitPlane); slot <= vectors; slot++) {
      write(address + (slot * bitPlanes + bitPlane) * VECTOR_BYTES, weight);
      weight = multiplyAdd(weight, nextVector);
    }
  }
}
