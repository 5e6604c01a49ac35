// Reading an area of a quadtree in order, at a cost that follows what is in the area.
import { lowBits, lowestBit } from "../../base/arithmetic.js";
import { type Box, intersection, isEmpty } from "../box.js";
import type { Row } from "../viewport.js";
import { childOf, LEAF_LEVEL, LEAF_SIDE, nodeAt, occupiedRow, type Quadtree, squareOf, stateAt } from "./nodes.js";

/** The non-empty nodes of one level that lie side by side. */
export interface Band {
  readonly row: number;
  /** Pairs of column and node, left to right. */
  readonly nodes: readonly number[];
}

/** The squares of one level that touch an area. Columns and rows count from the square whose corner is (x, y). */
export interface Bands {
  readonly x: bigint;
  readonly y: bigint;
  /** From the top. */
  readonly bands: Iterable<Band>;
}

/** The level is at most the tree's, and the area is under 2^50 of its squares a side. */
export function bandsOf(tree: Quadtree, area: Box, level: number): Bands {
  const part = intersection(area, squareOf(tree));
  if (isEmpty(part)) return { x: area.x, y: area.y, bands: [] };
  const shift = BigInt(level);
  const left = (part.x - tree.x) >> shift;
  const top = (part.y - tree.y) >> shift;
  const columns = Number(((part.x + part.width - 1n - tree.x) >> shift) - left) + 1;
  const rows = Number(((part.y + part.height - 1n - tree.y) >> shift) - top) + 1;

  // Four nodes as large as the area are enough to cover it. Within them, coordinates are small enough for numbers.
  let depth = 0;
  while (2 ** depth < Math.max(columns, rows)) depth++;
  const [firstColumn, firstRow] = [left, top].map((start) => -Number(BigInt.asUintN(depth, start)));
  const pending = [1, 0].map((down) => ({
    depth,
    row: firstRow + down * 2 ** depth,
    nodes: [0, 1].flatMap((across) => {
      const column = firstColumn + across * 2 ** depth;
      const node = nodeAt(
        tree,
        level + depth,
        (left >> BigInt(depth)) + BigInt(across),
        (top >> BigInt(depth)) + BigInt(down),
      );
      return node !== 0 && column < columns ? [column, node] : [];
    }),
  }));

  function* split(): Iterable<Band> {
    for (let band = pending.pop(); band; band = pending.pop()) {
      if (band.nodes.length === 0 || band.row >= rows || band.row + 2 ** band.depth <= 0) continue;
      if (band.depth === 0) {
        yield band;
        continue;
      }
      const half = 2 ** (band.depth - 1);
      for (let south = 1; south >= 0; south--) {
        const nodes: number[] = [];
        for (let index = 0; index < band.nodes.length; index += 2) {
          for (let east = 0; east < 2; east++) {
            const column = band.nodes[index] + east * half;
            const child = childOf(tree, band.nodes[index + 1], 2 * south + east);
            if (child !== 0 && column < columns && column + half > 0) nodes.push(column, child);
          }
        }
        pending.push({ depth: band.depth - 1, row: band.row + south * half, nodes });
      }
    }
  }
  return { x: tree.x + (left << shift), y: tree.y + (top << shift), bands: split() };
}

/** As `Cells.rows`. */
export function* rowsOf(tree: Quadtree, area: Box): Iterable<Row> {
  const { x: cornerX, y: cornerY, bands } = bandsOf(tree, area, LEAF_LEVEL);
  const [left, top] = [Number(cornerX - area.x), Number(cornerY - area.y)];
  const [width, height] = [Number(area.width), Number(area.height)];
  for (const { row, nodes } of bands) {
    for (let line = 0; line < LEAF_SIDE; line++) {
      const y = top + row * LEAF_SIDE + line;
      if (y < 0 || y >= height) continue;
      const runs: number[] = [];
      for (let index = 0; index < nodes.length; index += 2) {
        const x = left + nodes[index] * LEAF_SIDE;
        const leaf = nodes[index + 1];
        for (let cells = occupiedRow(tree, leaf, line) & visibleColumns(x, width); cells !== 0; cells &= cells - 1) {
          const bit = lowestBit(cells);
          const state = tree.bitPlanes === 1 ? 1 : stateAt(tree, leaf, bit, line);
          const last = runs.length - 3;
          if (last >= 0 && runs[last] + runs[last + 1] === x + bit && runs[last + 2] === state) runs[last + 1]++;
          else runs.push(x + bit, 1, state);
        }
      }
      if (runs.length > 0) yield { y, runs };
    }
  }
}

/** The columns of a leaf that starts at x which lie from 0 up to `width`. The leaf touches that span. */
export function visibleColumns(x: number, width: number): number {
  return lowBits(width - x) & ~lowBits(Math.max(-x, 0));
}
