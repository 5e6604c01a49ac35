// Generates the parts of the tile kernel that deal with a grid's edges.
import { type Expression, op, select, typed, vectorOf } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { EVOLVING_AREA, TILE, TILE_HEIGHT, TILE_WIDTH } from "../layout.js";

/** Fills in a new tile's masks and `isAtEdge`. */
export function measureAgainstEdges(body: Body, record: Expression): void {
  const [across, down] = [
    { field: TILE.column, side: TILE_WIDTH, area: EVOLVING_AREA },
    { field: TILE.row, side: TILE_HEIGHT, area: EVOLVING_AREA + 16 },
  ].map(({ field, side, area }) => {
    const corner = body.let(record.load("i32", field).toSignedI64().mul(side));
    const [start, end] = [0, 8].map((offset) =>
      body.let(
        typed("i32", area + offset)
          .load("i64")
          .sub(corner),
      ),
    );
    const bitsBelow = (limit: Expression) => {
      const count = select(limit.ltSigned(0), typed("i64", 0), select(limit.lt(side), limit, side));
      return typed("i64", 1).shl(count).sub(1).toI32();
    };
    return {
      masks: [0, 1].map((stagger) => bitsBelow(end.sub(stagger)).and(bitsBelow(start.sub(stagger)).xor(-1))),
      // The two buffers span one cell more than a side.
      isAtEdge: start
        .ltSigned(0)
        .eq(0)
        .or(end.ltSigned(side + 2)),
    };
  });
  for (const [buffer, mask] of across.masks.entries()) body.store(record, mask, TILE.columnMask(buffer));
  body.store(record, down.masks[0].or(down.masks[1].shl(16)), TILE.rowMasks);
  body.storeByte(record, across.isAtEdge.or(down.isAtEdge), TILE.isAtEdge);
}

/** The cells that evolve, in each of the four vectors of a buffer. */
export function evolvingCells(body: Body, record: Expression, buffer: number): Expression[] {
  const [columns, rows] = [TILE.columnMask(buffer), TILE.rowMasks].map((field) =>
    body.let(op("v128", "i32x4.splat", record.load("i32", field))),
  );
  return [0, 1, 2, 3].map((index) => {
    const rowBits = vectorOf([0, 4, 8, 12].map((row) => 1 << (16 * buffer + row + index)));
    return body.let(op("v128", "i32x4.eq", rows.and(rowBits), rowBits).and(columns));
  });
}
