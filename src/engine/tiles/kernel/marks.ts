// Generates the scans for marked tiles.
import { type Expression, isNonZero, type Operand, op } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { MARKS_PER_SCAN } from "../layout.js";

const VECTORS_PER_SCAN = [0, 1, 2, 3];

interface Scan {
  /** The address of the marks, and which of their bits to look at. */
  readonly marks: number;
  readonly bit: number;
  readonly first: Operand;
  readonly end: Operand;
  /** Updates 16 marks that have been read. They are those of the tiles from `base + offset`. */
  update(marks: Expression, base: Expression, offset: number): void;
}

/** Visits the marked tiles of a range, in order. */
export function forEachMarked(body: Body, scan: Scan, visit: (tile: Expression) => void): void {
  body.for(scan.first, scan.end, MARKS_PER_SCAN, (base) => {
    const vectors = VECTORS_PER_SCAN.map((index) => body.let(base.load("v128", scan.marks + 16 * index)));
    const any = vectors.reduce((a, b) => a.or(b));
    body.if(isNonZero(any.and(0x01010101 << scan.bit)), () => {
      const sixteens = vectors.map((vector, index) => {
        scan.update(vector, base, 16 * index);
        const inTopBits = scan.bit === 7 ? vector : op("v128", "i32x4.shl", vector, 7 - scan.bit);
        return op("i32", "i8x16.bitmask", inTopBits)
          .toI64()
          .shl(16 * index);
      });
      const rest = body.let(sixteens.reduce((a, b) => a.or(b)));
      body.while(rest.ne(0), () => {
        const tile = body.let(base.add(rest.lowestBit().toI32()));
        body.set(rest, rest.and(rest.sub(1)));
        visit(tile);
      });
    });
  });
}
