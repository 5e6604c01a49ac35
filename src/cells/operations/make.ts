import { maxOf } from "../../base/arithmetic.js";
import { bitPlanesFor } from "../blocks.js";
import { type Box, isEmpty } from "../box.js";
import type { Cells } from "../cells.js";
import { TreeBuilder } from "../quadtree/builder.js";
import { checkLevel, LEAF_LEVEL, LEAF_WORDS, levelFor } from "../quadtree/nodes.js";
import { tileCountOf } from "../quadtree/tiles.js";
import { TreeCells } from "../quadtree/tree-cells.js";
import { NO_CELLS, TileBuilder } from "../tiles/builder.js";
import { combined } from "./combine.js";
import { cropped } from "./crop.js";

/** Listed cells are gathered in squares of 2^33 a side, each of which fits one set of tiles. */
const PART_LEVEL = 33n;
const HALF_PART = 1n << (PART_LEVEL - 1n);
/** A filled area that needs more tiles than 8192×8192 cells do stays a tree. */
const MAX_FILLED_TILES = 2 ** 16;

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

/** Each join copies its cells, so the parts are joined in halves and not one after another. */
function joined(parts: readonly Cells[]): Cells {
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
