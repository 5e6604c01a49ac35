// Choosing a grid from the input and the options, and putting the cells on it.
import { maxOf } from "../base/arithmetic.js";
import { LifeError } from "../base/error.js";
import { contains, isEmpty } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import type { PatternFile, Size } from "../formats/format.js";
import { checkGridSize, type Grid, gridBox, PLANE } from "../pattern/grid.js";
import { withLeastShift } from "../pattern/grid-suffix.js";
import type { LoadOptions } from "./options.js";
import type { RuleSpec } from "./rule-spec.js";

export const DEFAULT_SIZE: Size = { width: 100, height: 100 };

/**
 * `--size` and `--edge` each replace their own half of the given grid. `fallback` is asked for the
 * length of any side that needs one and has none.
 */
export function chooseGrid(given: Grid, { size, edge }: LoadOptions, fallback: () => Size): Grid {
  if (edge === "infinite") return PLANE;
  if (!edge && !size) return given;
  const shape = edge ? { edge } : given.edge === "infinite" ? { edge: "dead" as const } : given;
  // These two edges allow a strip, so a side that is infinite may stay so.
  const keepsSides = given.edge !== "infinite" && (shape.edge === "dead" || shape.edge === "wrap");
  const { width, height } = size ?? (keepsSides ? given : finiteSize(given, fallback()));
  checkGridSize(width, height);
  if (shape.edge === "sphere" && width !== height) {
    throw new LifeError("conflict", `a sphere is square, not ${width}x${height}; change --size, or add --edge`);
  }
  return withLeastShift({ ...shape, width, height });
}

/** A suffix's grid. Like Golly, it enlarges a side that is less than twice a Larger than Life rule's range. */
export function gridWithRoom({ rule, grid }: RuleSpec, notes: string[] = []): Grid | undefined {
  const least = 2 * rule.range;
  if (!grid || rule.range === 1 || Math.min(grid.width, grid.height) >= least) return grid;
  notes.push(`the rule looks ${rule.range} cells away, so its grid was enlarged to at least ${least} cells a side`);
  return { ...grid, width: Math.max(grid.width, least), height: Math.max(grid.height, least) };
}

/** The grid's size, with `fallback` standing in along any axis where it is infinite. */
export function finiteSize({ width, height }: Grid, fallback: Size): Size {
  return {
    width: width === Infinity ? fallback.width : width,
    height: height === Infinity ? fallback.height : height,
  };
}

/** The default size, grown to hold the file's pattern. */
export function sizeToHold(file: PatternFile, least: Size): Size {
  const { width, height } = file.isPlaced ? file.cells.bounds : extentOf(file);
  return { width: Math.max(least.width, Number(width)), height: Math.max(least.height, Number(height)) };
}

/** The size in an unplaced file's header or picture, grown to hold its data. */
function extentOf({ cells: { bounds }, size }: PatternFile): { width: bigint; height: bigint } {
  return {
    width: maxOf(BigInt(size?.width ?? 0), bounds.x + bounds.width),
    height: maxOf(BigInt(size?.height ?? 0), bounds.y + bounds.height),
  };
}

/** Where the file's cells go on the grid. They are never cropped. */
export function place(file: PatternFile, grid: Grid, notes: string[]): Cells {
  if (grid.edge === "infinite" || isEmpty(file.cells.bounds)) return file.cells;
  const extent = extentOf(file);
  const cells = file.isPlaced ? file.cells : file.cells.moved(-(extent.width / 2n), -(extent.height / 2n));
  return fitToGrid(cells, grid, notes);
}

/** Cells that lie outside a grid are centred on it. If they are too wide or too tall for it, that is an error. */
export function fitToGrid(cells: Cells, grid: Grid, notes: string[]): Cells {
  const { bounds } = cells;
  const room = gridBox(grid, bounds);
  if (contains(room, bounds)) return cells;

  const gridSize = `${grid.width}x${grid.height}`.replace("Infinity", "∞");
  if (bounds.width > room.width || bounds.height > room.height) {
    const size = `${bounds.width}x${bounds.height}`;
    const advice = "give a larger --size, or --edge infinite";
    throw new LifeError("conflict", `the pattern is ${size} and does not fit a ${gridSize} grid; ${advice}`);
  }
  notes.push(`the pattern lay outside the ${gridSize} grid, so it was centred`);
  const dx = grid.width === Infinity ? 0n : -(bounds.width / 2n) - bounds.x;
  const dy = grid.height === Infinity ? 0n : -(bounds.height / 2n) - bounds.y;
  return cells.moved(dx, dy);
}
