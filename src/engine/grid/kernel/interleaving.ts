import { type Expression, isNonZero, op, select, typed } from "../../compile/wasm/expression.js";
import type { Body, Program } from "../../compile/wasm/program.js";
import { BLOCK_ADDRESS, VECTOR_BITS, VECTOR_BYTES } from "../layout.js";

import { shape } from "./shape.js";

export function defineInterleaving(program: Program, bitPlanes: number): void {
  const slotBytes = bitPlanes * VECTOR_BYTES;
  const blockVector = (index: Expression) => index.mul(VECTOR_BYTES).add(BLOCK_ADDRESS);

  // Swaps the off-diagonal quarters of the matrix, then those of each quarter, and so on down.
  program.define("transpose", [], (body) => {
    for (const [half, lowColumns] of [0x0000ffff, 0x00ff00ff, 0x0f0f0f0f, 0x33333333, 0x55555555].entries()) {
      const size = 16 >> half;
      body.for(0, 32, 2 * size, (start) =>
        body.for(blockVector(start), blockVector(start.add(size)), VECTOR_BYTES, (at) => {
          const [upper, lower] = [0, size * VECTOR_BYTES].map((offset) => body.let(at.load("v128", offset)));
          const differences = body.let(op("v128", "i32x4.shr_u", upper, size).xor(lower).and(lowColumns));
          body.store(at, upper.xor(op("v128", "i32x4.shl", differences, size)));
          body.store(at, lower.xor(differences), size * VECTOR_BYTES);
        }),
      );
    }
  });

  /** Visits each group of up to 32 vectors with two loops: over those vectors, and over the 128 stretches of cells. */
  function forEachGroup(body: Body, plain: Expression, visit: (group: Group) => void): void {
    const vectors = shape(body, "vectors");
    body.for(0, vectors, 32, (first) => {
      const remaining = body.let(vectors.sub(first));
      visit({
        forEachVector: (each) =>
          body.for(0, select(remaining.lt(32), remaining, 32), 1, (index) =>
            each(blockVector(index), body.let(first.add(index).add(1).mul(slotBytes))),
          ),
        forEachStretch: (each) =>
          body.for(0, VECTOR_BITS, 1, (bit) => {
            const x = body.let(bit.mul(vectors).add(first));
            each(blockVector(bit.and(31)).add(bit.shr(5).shl(2)), body.let(plain.add(x.shr(3))), x.and(7).toI64());
          }),
      });
    });
  }

  program.define("interleave", ["plain", "row"], (body, { plain, row }) => {
    forEachGroup(body, plain, ({ forEachStretch, forEachVector }) => {
      forEachStretch((inBlock, byte, bit) => body.store(inBlock, byte.load("i64").shr(bit).toI32()));
      body.do("call $transpose");
      forEachVector((inBlock, offset) => body.store(row.add(offset), inBlock.load("v128")));
    });
  });

  program.define("deinterleave", ["row", "plain"], (body, { row, plain }) => {
    const maskRow = shape(body, "maskRow");
    forEachGroup(body, plain, ({ forEachStretch, forEachVector }) => {
      body.for(0, 32, 1, (index) => body.store(blockVector(index), typed("v128", 0)));
      const seen = body.let(0, "v128");
      forEachVector((inBlock, offset) => {
        const cells = body.let(row.add(offset).load("v128").and(maskRow.add(offset).load("v128")));
        body.store(inBlock, cells);
        body.set(seen, seen.or(cells));
      });
      body.if(isNonZero(seen), () => {
        body.do("call $transpose");
        forEachStretch((inBlock, byte, bit) =>
          body.store(byte, byte.load("i64").or(inBlock.load("i32").toI64().shl(bit))),
        );
      });
    });
  });
}

interface Group {
  forEachVector(visit: (inBlock: Expression, offsetInRow: Expression) => void): void;
  forEachStretch(visit: (inBlock: Expression, plainByte: Expression, plainBit: Expression) => void): void;
}
