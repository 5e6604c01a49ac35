import { LifeError } from "../base/error.js";
import { type Box, box } from "../cells/box.js";

/** The edges that `--edge` can ask for. The others come only from a grid suffix. */
export const PLAIN_EDGES = ["infinite", "dead", "wrap", "mirror", "border"] as const;
export type PlainEdge = (typeof PLAIN_EDGES)[number];
export type Edge = PlainEdge | "klein" | "cross" | "sphere";

export interface Grid {
  readonly edge: Edge;
  /** Both are Infinity on the plane. One is on a strip, whose edge is `dead` or `wrap`. */
  readonly width: number;
  readonly height: number;
  /** On a torus or Klein bottle: how far the top and bottom slide where they join, or the left and right. */
  readonly shiftX?: number;
  readonly shiftY?: number;
  /** On a Klein bottle: the coordinate that is reversed across a join. */
  readonly twist?: "x" | "y";
}

export const PLANE: Grid = { edge: "infinite", width: Infinity, height: Infinity };

/** As in Golly. */
const MAX_SIDE = 2_000_000_000;
const MAX_DENSE_SIDE = 2 ** 20;
const MAX_DENSE_AREA = 2 ** 32;

/** Whether the grid is finite both ways. */
export function isBounded(grid: Grid): boolean {
  return Number.isFinite(grid.width) && Number.isFinite(grid.height);
}

/** Whether the cells beyond an edge are some of the grid's own, as on a torus or in a mirror. */
export function hasJoinedEdges({ edge }: Grid): boolean {
  return edge !== "infinite" && edge !== "dead" && edge !== "border";
}

/** The grid's cells. Along an axis where it is infinite, the box spans what `fallback` does. */
export function gridBox(grid: Grid, fallback: Box): Box {
  const [x, width] = Number.isFinite(grid.width) ? centred(grid.width) : [fallback.x, fallback.width];
  const [y, height] = Number.isFinite(grid.height) ? centred(grid.height) : [fallback.y, fallback.height];
  return box(x, y, width, height);
}

function centred(length: number): [start: number, length: number] {
  return [-Math.floor(length / 2), length];
}

export function checkGridSize(width: number, height: number): void {
  if ([width, height].every((side) => side <= MAX_SIDE || side === Infinity)) return;
  throw new LifeError("limit", `a ${sizeOf(width, height)} grid is too large; the limit is ${MAX_SIDE} cells a side`);
}

/** Whether every cell of a rectangle can be held in memory. An infinite side counts as one cell. */
export function fitsDensely(width: number, height: number): boolean {
  const [across, down] = [width, height].map((side) => (Number.isFinite(side) ? side : 1));
  return Math.max(across, down) <= MAX_DENSE_SIDE && across * down <= MAX_DENSE_AREA;
}

/** For something that fills a rectangle, such as a "soup". */
export function checkDenseSize(width: number, height: number, noun: string): void {
  if (fitsDensely(width, height)) return;
  const limit = `${MAX_DENSE_SIDE} cells a side and 65536x65536 in all`;
  throw new LifeError("limit", `a ${sizeOf(width, height)} ${noun} is too large; the limit is ${limit}`);
}

const EDGE_NOUNS: Record<Edge, string> = {
  infinite: "infinite plane",
  dead: "dead edges",
  wrap: "torus",
  mirror: "mirror edges",
  border: "cleared border",
  klein: "Klein bottle",
  cross: "cross-surface",
  sphere: "sphere",
};

/** A few words for people: "infinite plane", "100x80 torus". */
export function describeGrid({ edge, width, height, shiftX, shiftY }: Grid): string {
  if (edge === "infinite") return EDGE_NOUNS.infinite;
  return `${sizeOf(width, height)} ${shiftX || shiftY ? "shifted " : ""}${EDGE_NOUNS[edge]}`;
}

function sizeOf(width: number, height: number): string {
  return `${width}x${height}`.replaceAll("Infinity", "∞");
}

/**
 * The cell of a bounded grid that stands in for (x, y), which lies one step outside it; undefined where
 * the outside is empty. Here coordinates count from the grid's top-left cell.
 */
export function cellBeyondEdge(grid: Grid, x: number, y: number): [x: number, y: number] | undefined {
  const { width, height, shiftX = 0, shiftY = 0 } = grid;
  const across = Math.floor(x / width);
  const down = Math.floor(y / height);
  const nearest: [number, number] = [x - across, y - down];
  const wrapped = (column: number, row: number): [number, number] => [modulo(column, width), modulo(row, height)];
  switch (grid.edge) {
    case "mirror":
      return nearest;
    case "wrap":
      return wrapped(x + down * shiftX, y + across * shiftY);
    case "klein":
      if (grid.twist === "x") return wrapped(down ? width - 1 - shiftX - x : x, y);
      return wrapped(x, across ? height - 1 - shiftY - y : y);
    case "cross":
      return across && down ? nearest : wrapped(down ? width - 1 - x : x, across ? height - 1 - y : y);
    case "sphere":
      return across && down ? nearest : [nearest[1], nearest[0]];
    default:
      return undefined;
  }
}

export function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}
