// Generates the parts of the tile kernel that deal with a grid's edges.
import { type Expression, op, select, typed, vectorOf } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { EVOLVING_AREA, TILE, TILE_HEIGHT, TILE_WIDTH } from "../layout.js";

/** For each axis, where the grid's evolving cells start and end, as signed i64 distances from a tile's corner. */
function spansFrom(body: Body, record: Expression): { start: Expression; end: Expression; side: number }[] {
  return [
    { field: TILE.column, side: TILE_WIDTH, area: EVOLVING_AREA },
    { field: TILE.row, side: TILE_HEIGHT, area: EVOLVING_AREA + 16 },
  ].map(({ field, side, area }) => {
    const corner = body.let(record.load("i32", field).toSignedI64().mul(side));
    const [start, end] = [area, area + 8].map((address) => body.let(typed("i32", address).load("i64").sub(corner)));
    return { start, end, side };
  });
}

/** Whether a tile reaches the grid's outermost cells. Its buffers are staggered, so together they span one cell more. */
export function reachesAnEdge(body: Body, record: Expression): Expression {
  return spansFrom(body, record)
    .map(({ start, end, side }) =>
      start
        .ltSigned(0)
        .eq(0)
        .or(end.ltSigned(side + 2)),
    )
    .reduce((a, b) => a.or(b));
}

/** A mask of the evolving cells, for each of a buffer's four vectors. An `inset` of 1 leaves out the grid's outermost. */
export function evolvingCells(body: Body, record: Expression, buffer: number, inset = 0): Expression[] {
  const [columns, rows] = spansFrom(body, record).map(({ start, end, side }) => {
    const bitsBelow = (distance: Expression) => {
      const limit = body.let(distance.sub(buffer));
      const count = select(limit.ltSigned(0), typed("i64", 0), select(limit.lt(side), limit, side));
      return typed("i64", 1).shl(count).sub(1).toI32();
    };
    return body.let(op("v128", "i32x4.splat", bitsBelow(end.sub(inset)).and(bitsBelow(start.add(inset)).xor(-1))));
  });
  return [0, 1, 2, 3].map((index) => {
    const rowBits = vectorOf([0, 4, 8, 12].map((row) => 1 << (row + index)));
    return body.let(op("v128", "i32x4.eq", rows.and(rowBits), rowBits).and(columns));
  });
}
