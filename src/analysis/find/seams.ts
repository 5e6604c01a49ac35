// Matches near the edges of a grid whose edges join. They are few, so each is checked cell by cell.
import { maxOf } from "../../base/arithmetic.js";
import { type Box, box } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { combined } from "../../cells/operations/combine.js";
import { cleared, cropped } from "../../cells/operations/crop.js";
import { cellsFrom } from "../../cells/operations/make.js";
import { anchorColumnOf, type Probes, probesOf } from "../../cells/operations/match.js";
import { type Grid, gridBox } from "../../pattern/grid.js";
import { type Place, shapeOf } from "../objects/shape.js";
import { coverReaderOf, foldOf, isOnGrid, isTwisted } from "../objects/topology.js";
import type { Variant } from "./variants.js";

/**
 * Given the corners of each variant's matches as they are on the plane, those on the grid. A match that lies across a
 * seam is given where its corner is on the grid. Across a twisted seam there may be no such place, and then its
 * corner is just outside.
 */
export function acrossSeams(
  cells: Cells,
  grid: Grid,
  variants: readonly Variant[],
  halo: number,
  onPlane: readonly Cells[],
): Cells[] {
  const span =
    halo +
    Number(variants.flatMap(({ cells: { bounds } }) => [bounds.width, bounds.height]).reduce((a, b) => maxOf(a, b)));
  // On so small a grid, two matches with different corners may be the same cells, wherever they lie.
  const depth = 2 * span > Math.min(grid.width, grid.height) ? Infinity : span;
  const inner = insetBy(depth, grid, cells.bounds);
  // Along an infinite axis, coordinates count from the pattern's corner, so that they are exact as numbers.
  const [left, top] = [grid.width === Infinity ? cells.bounds.x : 0n, grid.height === Infinity ? cells.bounds.y : 0n];
  const border = cleared(cells, insetBy(2 * depth, grid, cells.bounds)).moved(-left, -top);
  const [nearEdges, stateAt] = [shapeOf(border), coverReaderOf(border, grid)];
  const fold = foldOf(grid);

  /** A quick first test, by the first `length` numbers of the probes, which rules out nearly every anchor. */
  const hasCellsAt = (probes: Probes, length: number, x: number, y: number): boolean => {
    for (let at = 0; at < length; at += 3)
      if (stateAt(x + probes[at], y + probes[at + 1]) !== probes[at + 2]) return false;
    return true;
  };

  /** For an anchor that passes it, text that names the match's cells on the grid; undefined if it is no match. */
  const cellsOfMatch = (probes: Probes, x: number, y: number): string | undefined => {
    const own = new Set<string>();
    for (let at = 0; at < probes.length; at += 3) {
      const [across, down] = [x + probes[at], y + probes[at + 1]];
      if (stateAt(across, down) === 0) continue;
      const place = String(fold(across, down));
      // The halo may reach round to the match's own cells, but two of those cannot be one cell of the grid.
      if (own.has(place) !== (probes[at + 2] === 0)) return undefined;
      own.add(place);
    }
    return [...own].sort().join(" ");
  };

  const matches = new Map<string, Place & { variant: number }>();
  for (const [variant, { cells: wanted, parity }] of variants.entries()) {
    const probes = probesOf(wanted, halo);
    const ownLength = 3 * Number(wanted.population);
    const anchorColumn = Number(anchorColumnOf(wanted));
    // Any match has its anchor on a torus. Beyond a twisted seam it is mirrored, so there each of its cells is tried.
    const tried = isTwisted(grid) ? ownLength : 3;
    for (const cell of nearEdges) {
      for (let at = 0; at < tried; at += 3) {
        if (!hasCellsAt(probes, ownLength, cell.x - probes[at], cell.y - probes[at + 1])) continue;
        const corner = { x: cell.x - probes[at] - anchorColumn, y: cell.y - probes[at + 1] };
        if (isOnGrid(grid, corner.x, corner.y, -depth)) continue;
        if (parity !== undefined && Number((BigInt(corner.x + corner.y) + left + top) & 1n) !== parity) continue;
        const key = cellsOfMatch(probes, corner.x + anchorColumn, corner.y);
        if (key === undefined) continue;
        const [x, y] = isTwisted(grid) ? [corner.x, corner.y] : fold(corner.x, corner.y);
        const known = matches.get(key);
        if (!known || (isOnGrid(grid, x, y) && !isOnGrid(grid, known.x, known.y))) matches.set(key, { x, y, variant });
      }
    }
  }

  const corners = variants.map((): { x: bigint; y: bigint; state: number }[] => []);
  for (const { x, y, variant } of matches.values())
    corners[variant].push({ x: left + BigInt(x), y: top + BigInt(y), state: 1 });
  return onPlane.map((found, variant) => combined(cropped(found, inner), cellsFrom(corners[variant]), "or"));
}

/** The grid without so many cells along each of its edges. Along an infinite axis it spans `bounds`. */
function insetBy(depth: number, grid: Grid, bounds: Box): Box {
  if (depth === Infinity) return box(0, 0, 0, 0);
  const { x, y, width, height } = gridBox(grid, bounds);
  const [across, down] = [grid.width, grid.height].map((side) => BigInt(side === Infinity ? 0 : depth));
  return box(x + across, y + down, width - 2n * across, height - 2n * down);
}
