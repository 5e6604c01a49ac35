// Generates the functions that digest a board's rows. weights.ts fills in the tables that they read.
import { packedDigest, shrunk } from "../../compile/remainders.js";
import { type Expression, isNonZero, op, typed } from "../../compile/wasm/expression.js";
import type { Body, Program } from "../../compile/wasm/program.js";
import { PRIMES, ROW_BASE, remainderOf } from "../../cycles/digest.js";
import { BYTE_WEIGHTS, HALF_WEIGHT_BITS, laneWeights, VECTOR_BYTES } from "../layout.js";
import { bitPlaneOffsets, shape } from "./shape.js";

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
const ZERO = typed("i32", 0);

export function defineDigest(program: Program, bitPlanes: number, isInterleaved: boolean): void {
  const slotBytes = bitPlanes * VECTOR_BYTES;

  // Takes the rows from the last up, by Horner's rule, and an interleaved row's vectors eight at a time if it can.
  program.define("digest", ["first", "count", "weights"], (body, { first, count, weights }) => {
    const [stride, maskRow] = [shape(body, "stride"), shape(body, "maskRow")];
    const pastEights = body.let(isInterleaved ? shape(body, "vectors").and(-8).add(1).mul(slotBytes) : slotBytes);
    const sums = PRIMES.map(() => body.let(0, "i64"));
    const add = (offset: Expression, bitPlane: number, terms: Expression[]) =>
      sums.forEach((sum, which) => {
        const weight = weights.add(offset).load("i32", bitPlane + 4 * which);
        body.set(sum, shrunk(sum, which).add(terms[which].mul(weight.toI64())));
      });

    body.for(0, count, 1, (done) => {
      const row = body.let(first.add(count.sub(done).sub(1).mul(stride)));
      for (const [which, sum] of sums.entries()) body.set(sum, sum.mul(remainderOf(ROW_BASE, which)));
      if (isInterleaved)
        body.for(slotBytes, pastEights, 8 * slotBytes, (offset) => {
          for (const bitPlane of bitPlaneOffsets(bitPlanes)) {
            const cells = (at: number) =>
              row
                .add(offset)
                .load("v128", at + bitPlane)
                .and(maskRow.add(offset).load("v128", at));
            add(
              offset,
              bitPlane,
              sumOfEight(
                body,
                EIGHT.map((slot) => body.let(cells(slot * slotBytes))),
              ),
            );
          }
        });
      body.for(pastEights, stride.sub(slotBytes), slotBytes, (offset) => {
        for (const bitPlane of bitPlaneOffsets(bitPlanes)) {
          const cells = (at: number) =>
            row
              .add(offset)
              .load("i64", at + bitPlane)
              .and(maskRow.add(offset).load("i64", at));
          add(
            offset,
            bitPlane,
            sumOfOne(
              body,
              [0, 8].map((half) => body.let(cells(half))),
            ),
          );
        }
      });
      for (const [which, sum] of sums.entries()) body.set(sum, sum.rem(PRIMES[which]));
    });
    return packedDigest(sums);
  });

  program.define("digestInto", ["first", "count", "weights", "result"], (body, { first, count, weights, result }) => {
    body.store(result, op("i64", "call $digest", first, count, weights));
  });
}

/** Looks up each byte of a vector's two halves. The sum has 30 bits for each prime. */
function sumOfOne(body: Body, halves: Expression[]): Expression[] {
  const sum = body.let(0, "i64");
  halves.forEach((cells, half) => {
    const lookUps = EIGHT.map((byte) => {
      const times128 = byte === 0 ? cells.shl(7) : cells.shr(8 * byte - 7);
      return times128
        .toI32()
        .and(128 * 255)
        .load("i64", BYTE_WEIGHTS + 8 * (8 * half + byte));
    });
    body.if(cells.ne(0), () => body.set(sum, total([sum, ...lookUps])));
  });
  return [sum.and(0xffffffff), sum.shr(32)];
}

/**
 * Transposed, each byte of eight vectors holds eight cells side by side, and so is the sum of 2^x over them already.
 * The bytes are multiplied by each half of their weights in 16-bit lanes. The sum has 36 bits for each prime.
 */
function sumOfEight(body: Body, vectors: Expression[]): Expression[] {
  for (const [size, lowColumns] of [
    [4, 0x0f0f0f0f],
    [2, 0x33333333],
    [1, 0x55555555],
  ]) {
    for (const index of EIGHT.filter((index) => (index & size) === 0)) {
      const [upper, lower] = [vectors[index], vectors[index + size]];
      const differences = body.let(op("v128", "i32x4.shr_u", upper, size).xor(lower).and(lowColumns));
      body.set(upper, upper.xor(op("v128", "i32x4.shl", differences, size)));
      body.set(lower, lower.xor(differences));
    }
  }

  const lanes = PRIMES.map(() => [0, 1].map(() => body.let(0, "v128")));
  const addProducts = (bytes: Expression, bit: number, parity: number) =>
    lanes.forEach((halves, which) => {
      halves.forEach((sum, half) => {
        const weights = ZERO.load("v128", laneWeights(bit, parity, which, half));
        body.set(sum, op("v128", "i32x4.add", sum, op("v128", "i32x4.dot_i16x8_s", bytes, weights)));
      });
    });
  vectors.forEach((vector, bit) => {
    // Without a branch, the compiler loads all the weights first, and runs out of registers.
    body.if(isNonZero(vector), () => {
      addProducts(body.let(vector.and(0x00ff00ff)), bit, 0);
      addProducts(body.let(op("v128", "i16x8.shr_u", vector, 8)), bit, 1);
    });
  });
  return lanes.map((halves, which) => {
    const [low, high] = halves.map((sum) =>
      total([0, 1, 2, 3].map((lane) => op("i32", `i32x4.extract_lane ${lane}`, sum))).toI64(),
    );
    return shrunk(body.let(low.add(high.shl(HALF_WEIGHT_BITS))), which);
  });
}

function total(terms: Expression[]): Expression {
  return terms.reduce((a, b) => a.add(b));
}
