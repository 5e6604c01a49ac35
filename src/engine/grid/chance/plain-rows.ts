// The functions that depend on the order of a row's cells, for plain rows. See ../layout.ts.
import { type Expression, typed } from "../../compile/wasm/expression.js";
import type { Body, Program } from "../../compile/wasm/program.js";
import { bitPlaneOffsets, shape } from "../kernel/shape.js";
import { VECTOR_BYTES } from "../layout.js";

export function definePlainRows(program: Program, bitPlanes: number): void {
  const slotBytes = bitPlanes * VECTOR_BYTES;

  program.define("closeRows", ["first", "count"], (body, { first, count }) => {
    const stride = shape(body, "stride");
    const isOpen = body.let(shape(body, "sidesAreOpen").toI64());
    for (const side of ["west", "east"] as const) {
      const [source, target] = [shape(body, `${side}Source`), shape(body, `${side}Target`)].map((position) => ({
        word: body.let(position.shr(6).shl(3)),
        bit: body.let(position.toI64()),
      }));
      const kept = body.let(typed("i64", 1).shl(target.bit).xor(-1));
      body.for(first, first.add(count.mul(stride)), stride, (row) => {
        const [from, to] = [source, target].map(({ word }) => body.let(row.add(word)));
        for (const bitPlane of bitPlaneOffsets(bitPlanes)) {
          const cell = from.load("i64", bitPlane).shr(source.bit).and(isOpen);
          body.store(to, to.load("i64", bitPlane).and(kept).or(cell.shl(target.bit)), bitPlane);
        }
      });
    }
  });

  /** Visits each lane's offset in the row, with the address of the 64 plain bits whose last 32 it holds but for the indent. */
  function forEachLane(body: Body, plain: Expression, visit: (offset: Expression, pair: Expression) => void): void {
    body.for(0, shape(body, "vectors").mul(VECTOR_BYTES), 4, (byte) => {
      const offset = body.let(byte.shr(4).add(1).mul(slotBytes).add(byte.and(15)));
      visit(offset, body.let(plain.add(byte).sub(4)));
    });
  }
  const bitsBefore = (body: Body) => body.let(typed("i64", 32).sub(shape(body, "indent").toI64()));

  program.define("interleave", ["plain", "row"], (body, { plain, row }) => {
    const skipped = bitsBefore(body);
    forEachLane(body, plain, (offset, pair) => body.store(row.add(offset), pair.load("i64").shr(skipped).toI32()));
  });

  program.define("deinterleave", ["row", "plain"], (body, { row, plain }) => {
    const [skipped, maskRow] = [bitsBefore(body), shape(body, "maskRow")];
    forEachLane(body, plain, (offset, pair) => {
      const cells = body.let(row.add(offset).load("i32").and(maskRow.add(offset).load("i32")));
      body.if(cells, () => body.store(pair, pair.load("i64").or(cells.toI64().shl(skipped))));
    });
  });
}
