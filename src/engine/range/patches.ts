// Which tiles share a patch. A patch needs a border as wide as the range, so at a large range it pays to have
// one for several tiles.
import type { Area, Tile } from "./board.js";

/** Some tiles, and the box around their pending parts. */
export interface Patch extends Area {
  readonly tiles: readonly Tile[];
}

export interface PatchSizes {
  readonly tileSide: number;
  /** The most that a patch's box may measure each way: a tile's side, or more. */
  readonly maxSide: number;
  readonly reachX: number;
  readonly reachY: number;
}

/** A box that is no more than this many times its pending parts is not worth splitting. */
const NEARLY_FULL = 1.25;

/** Halves the tiles' box again and again, and keeps each box whole if that takes fewer cells than its halves do. */
export function patchesFor(tiles: readonly Tile[], sizes: PatchSizes): Patch[] {
  const { tileSide, maxSide, reachX, reachY } = sizes;
  if (maxSide === tileSide || tiles.length <= 1) return tiles.map((tile) => patchOf(tile, tileSide));
  const whole = patchAround(tiles, tileSide);
  const fits = Math.max(whole.right - whole.left, whole.bottom - whole.top) <= maxSide;
  const pendingCells = tiles.reduce((cells, { pending }) => cells + pending.width * pending.height, 0);
  if (fits && cellsIn(whole, 0, 0) <= NEARLY_FULL * pendingCells) return [whole];
  const parts = halves(tiles).flatMap((half) => patchesFor(half, sizes));
  const cellsInParts = parts.reduce((cells, part) => cells + cellsIn(part, reachX, reachY), 0);
  return fits && cellsIn(whole, reachX, reachY) <= cellsInParts ? [whole] : parts;
}

function cellsIn({ left, top, right, bottom }: Patch, borderX: number, borderY: number): number {
  return (right - left + 2 * borderX) * (bottom - top + 2 * borderY);
}

/** Splits two or more tiles across the middle of their longer way. */
function halves(tiles: readonly Tile[]): Tile[][] {
  const [across, down] = (["column", "row"] as const).map((way) => {
    const first = tiles.reduce((least, tile) => Math.min(least, tile[way]), Infinity);
    const last = tiles.reduce((most, tile) => Math.max(most, tile[way]), -Infinity);
    return { way, length: last - first, middle: (first + last) / 2 };
  });
  const { way, middle } = across.length >= down.length ? across : down;
  return [tiles.filter((tile) => tile[way] <= middle), tiles.filter((tile) => tile[way] > middle)];
}

function patchOf(tile: Tile, side: number): Patch {
  const { left, top, right, bottom } = tile.pending;
  const x = tile.column * side;
  const y = tile.row * side;
  return { tiles: [tile], left: x + left, top: y + top, right: x + right, bottom: y + bottom };
}

function patchAround(tiles: readonly Tile[], side: number): Patch {
  let { left, top, right, bottom } = patchOf(tiles[0], side);
  for (const tile of tiles) {
    const part = patchOf(tile, side);
    left = Math.min(left, part.left);
    top = Math.min(top, part.top);
    right = Math.max(right, part.right);
    bottom = Math.max(bottom, part.bottom);
  }
  return { tiles, left, top, right, bottom };
}
