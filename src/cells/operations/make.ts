import { maxOf } from "../../base/arithmetic.js";
import { bitPlanesFor } from "../blocks.js";
import { type Box, isEmpty } from "../box.js";
import { type Cells, eachCell } from "../cells.js";
import { TreeBuilder } from "../quadtree/builder.js";
import { checkLevel, LEAF_LEVEL, LEAF_WORDS, levelFor } from "../quadtree/nodes.js";
import { tileCountOf } from "../quadtree/tiles.js";
import { TreeCells } from "../quadtree/tree-cells.js";
import { NO_CELLS, TileBuilder } from "../tiles/builder.js";
import { combined } from "./combine.js";
import { cropped } from "./crop.js";
import { mapStates } from "./map-states.js";

/** Listed cells are gathered in squares of 2^33 a side, each of which fits one set of tiles. */
const PART_LEVEL = 33n;
const HALF_PART = 1n << (PART_LEVEL - 1n);
/** A filled area that needs more tiles than 8192×8192 cells do stays a tree. */
const MAX_FILLED_TILES = 2 ** 16;
/** Copies with more cells than this in all are made as a tree, in which they share their nodes. */
const MAX_COPIED_CELLS = 2 ** 22;

/** Cells from a list, in any order and any distance apart. If a place is listed twice, the later state wins. */
export function cellsFrom(list: Iterable<{ readonly x: bigint; readonly y: bigint; readonly state: number }>): Cells {
  const parts = new Map<string, { builder: TileBuilder; x: bigint; y: bigint }>();
  let first: { x: bigint; y: bigint } | undefined;
  for (const { x, y, state } of list) {
    first ??= { x, y };
    const [column, row] = [(x - first.x + HALF_PART) >> PART_LEVEL, (y - first.y + HALF_PART) >> PART_LEVEL];
    const key = column === 0n && row === 0n ? "" : `${column},${row}`;
    let part = parts.get(key);
    if (!part) {
      part = { builder: new TileBuilder(), x, y };
      parts.set(key, part);
    }
    part.builder.set(Number(x - part.x), Number(y - part.y), state);
  }
  return joined(Array.from(parts.values(), ({ builder, x, y }) => builder.build(x, y)));
}

/** The cells of all the parts. Each join copies its cells, so they are joined in halves and not in turn. */
export function joined(parts: readonly Cells[]): Cells {
  if (parts.length <= 1) return parts[0] ?? NO_CELLS;
  const half = parts.length >> 1;
  return combined(joined(parts.slice(0, half)), joined(parts.slice(half)), "or");
}

/** A rectangle of any size, all in one state. */
export function filled(area: Box, state: number): Cells {
  if (isEmpty(area) || state === 0) return NO_CELLS;
  const level = levelFor(maxOf(area.width, area.height));
  checkLevel(level);
  const builder = new TreeBuilder(bitPlanesFor(state));
  const leaf = new Int32Array(builder.bitPlanes * LEAF_WORDS).map((_, at) => -((state >> (at / LEAF_WORDS)) & 1));
  let root = builder.leaf(leaf, 0);
  for (let height = LEAF_LEVEL; height < level; height++) root = builder.branch(root, root, root, root);
  const cells = TreeCells.from(cropped(new TreeCells(builder.build({ root, level, x: area.x, y: area.y })), area));
  return tileCountOf(cells.tree) <= MAX_FILLED_TILES ? cells.toTiles() : cells;
}

/** So many copies across and down, each a step from the last. The first stays where it is, and later ones lie on top. */
export function tiled(cells: Cells, columns: bigint, rows: bigint, stepX: bigint, stepY: bigint): Cells {
  const repeated = (part: Cells, count: bigint, dx: bigint, dy: bigint): Cells => {
    if (count === 1n) return part;
    const half = repeated(part, count >> 1n, dx, dy);
    const even = combined(half, half.moved((count >> 1n) * dx, (count >> 1n) * dy), "or");
    return count & 1n ? combined(even, part.moved((count - 1n) * dx, (count - 1n) * dy), "or") : even;
  };
  const first = cells.population * columns * rows > MAX_COPIED_CELLS ? TreeCells.from(cells) : cells;
  return repeated(repeated(first, columns, stepX, 0n), rows, 0n, stepY);
}

/** The empty cells that are within a distance of some cell, along both axes. They are given in state 1. */
export function haloOf(cells: Cells, distance: number): Cells {
  const [reach, side] = [BigInt(distance), BigInt(2 * distance + 1)];
  const around = tiled(mapStates(cells, () => 1).moved(-reach, -reach), side, side, 1n, 1n);
  return combined(around, cells, "minus");
}

/** A copy of a shape for each of the cells `at`, moved by that cell's x and y. */
export function stamped(shape: Cells, at: Cells): Cells {
  if (shape.population === 0n) return NO_CELLS;
  if (shape.population * at.population <= MAX_COPIED_CELLS && isNear(shape) && isNear(at)) {
    const builder = new TileBuilder();
    const cells = [...eachCell(shape)];
    for (const [left, top] of eachCell(at)) for (const [x, y, state] of cells) builder.set(left + x, top + y, state);
    return builder.build(shape.bounds.x + at.bounds.x, shape.bounds.y + at.bounds.y);
  }
  // Otherwise whichever has more cells is never listed, but is moved once for each cell of the other.
  const listed = shape.population < at.population ? shape : at;
  const { x, y } = listed.bounds;
  const copyFor = (state: number) => (listed === shape ? mapStates(at, () => state) : shape);
  return joined(
    Array.from(eachCell(listed), ([dx, dy, state]) => copyFor(state).moved(x + BigInt(dx), y + BigInt(dy))),
  );
}

const isNear = ({ bounds }: Cells) => maxOf(bounds.width, bounds.height) < HALF_PART;
