// The tables from which the kernel works out a digest. Bit b of vector i is the cell at x = b·n + i, or in a plain row
// at b + 128·i - indent. So its weight is the product of one for b and one for i. A whole weight is two i32 values,
// one for each prime.
import type { Heap } from "../compile/wasm/heap.js";
import {
  addDigests,
  bitPlaneWeight,
  type Digest,
  multiplyAdd,
  PRIMES,
  remainderOf,
  weightAt,
} from "../cycles/digest.js";
import { BYTE_WEIGHTS, type GridLayout, HALF_WEIGHT_BITS, laneWeights, VECTOR_BITS, VECTOR_BYTES } from "./layout.js";

/** Fills in BYTE_WEIGHTS, `laneWeights`, and a row at `address` with the weight of each vector in its place. */
export function writeWeights({ vectors, bitPlanes, indent }: GridLayout, { words }: Heap, address: number): void {
  const write = (at: number, weight: Digest) => {
    words[at >>> 2] = remainderOf(weight, 0);
    words[(at >>> 2) + 1] = remainderOf(weight, 1);
  };

  const lanes = new Uint16Array(words.buffer, 0, address / 2);
  const writeLanes = (byte: number, bit: number, weight: Digest) => {
    for (let prime = 0; prime < PRIMES.length; prime++) {
      const remainder = remainderOf(weight, prime);
      lanes[laneWeights(bit, byte & 1, prime, 0) / 2 + (byte >> 1)] = remainder % 2 ** HALF_WEIGHT_BITS;
      lanes[laneWeights(bit, byte & 1, prime, 1) / 2 + (byte >> 1)] = remainder >> HALF_WEIGHT_BITS;
    }
  };

  const [nextBit, nextVector] = (indent === undefined ? [vectors, 1] : [1, VECTOR_BITS]).map((dx) => weightAt(dx, 0));
  for (let byte = 0, weight = weightAt(-(indent ?? 0), 0); byte < VECTOR_BYTES; byte++) {
    const sums = [0];
    for (let bit = 0; bit < 8; bit++, weight = multiplyAdd(weight, nextBit)) {
      writeLanes(byte, bit, weight);
      for (let below = 0; below < 1 << bit; below++) sums.push(addDigests(sums[below], weight));
    }
    for (let value = 1; value < 256; value++) write(BYTE_WEIGHTS + 8 * (VECTOR_BYTES * value + byte), sums[value]);
  }

  for (let bitPlane = 0; bitPlane < bitPlanes; bitPlane++) {
    for (let slot = 1, weight = bitPlaneWeight(bitPlane); slot <= vectors; slot++) {
      write(address + (slot * bitPlanes + bitPlane) * VECTOR_BYTES, weight);
      weight = multiplyAdd(weight, nextVector);
    }
  }
}
