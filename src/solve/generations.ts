// Generations of a pattern that is not known yet: a literal for each cell, and clauses that make each follow the last.
import { LifeError } from "../base/error.js";
import { type Orientation, orient, UNCHANGED } from "../base/orientation.js";
import type { Box } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import { TileBuilder } from "../cells/tiles/builder.js";
import { cellBeyondEdge, type Grid, hasJoinedEdges, modulo } from "../pattern/grid.js";
import { bitAt } from "../rules/lookup/table.js";
import type { Rule } from "../rules/rule.js";
import { coverOf } from "./cover.js";
import { type Assignment, checkSize, FALSE, type Formula, type Literal } from "./formula.js";

/** The literal that says that a cell is alive. Coordinates count from the problem's corner: a bounded grid's own. */
export type Generation = (x: number, y: number) => Literal;

/** `right` and `bottom` are just outside it. */
export interface Area {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export const sizeOf = ({ left, top, right, bottom }: Area) => ({ width: right - left, height: bottom - top });

export function holds({ left, top, right, bottom }: Area, x: number, y: number): boolean {
  return x >= left && x < right && y >= top && y < bottom;
}

export function placesIn({ left, top, right, bottom }: Area): [x: number, y: number][] {
  const places: [number, number][] = [];
  for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) places.push([x, y]);
  return places;
}

/** An area with a margin, as far as the grid goes. */
export function widened({ left, top, right, bottom }: Area, margin: number, { width, height }: Grid): Area {
  const along = (start: number, end: number, length: number) =>
    length === Infinity ? [start - margin, end + margin] : [0, length];
  const [[newLeft, newRight], [newTop, newBottom]] = [along(left, right, width), along(top, bottom, height)];
  return { left: newLeft, top: newTop, right: newRight, bottom: newBottom };
}

/** The live cells of a generation, in a solution. */
export function cellsIn(generation: Generation, area: Area, isTrue: Assignment, corner: Pick<Box, "x" | "y">): Cells {
  const builder = new TileBuilder();
  for (const [x, y] of placesIn(area)) if (isTrue(generation(x, y))) builder.set(x, y, 1);
  return builder.build(corner.x, corner.y);
}

const BLOCK = placesIn({ left: -1, top: -1, right: 2, bottom: 2 });

/** Writes the generations of one rule and grid into a formula. */
export class Encoder {
  /** A step's clauses for one cell. A term is 1 more than a place in BLOCK, or 10 for the next state; or minus that. */
  private readonly clauses: number[][];

  constructor(
    readonly formula: Formula,
    rule: Rule,
    private readonly grid: Grid,
  ) {
    const [transition] = rule.transitions;
    if (transition.kind !== "two-state" || rule.background !== "never") {
      const needs = "a two-state rule on the 3x3 neighbourhood, without B0 or chance";
      throw new LifeError("conflict", `solve needs ${needs}, and ${rule.id} is not one`);
    }
    this.clauses = coverOf(transition.table).map(({ mask, bits, next }) => [
      ...BLOCK.flatMap(([dx, dy], index) =>
        mask & bitAt(dx, dy) ? [(bits & bitAt(dx, dy) ? -1 : 1) * (index + 1)] : [],
      ),
      (next ? 1 : -1) * (BLOCK.length + 1),
    ]);
  }

  /** Refuses a problem that steps an area so many times, if its formula would be too large. */
  checkRoom(area: Area, steps: number): void {
    const { width, height } = sizeOf(area);
    checkSize(width * height * steps * this.clauses.length, "use a smaller area or fewer generations");
  }

  /** Unknown cells in an area, and none outside it. Those that the symmetry maps to each other share a variable. */
  unknown(area: Area, symmetry: readonly Orientation[], mayLive = (_x: number, _y: number) => true): Generation {
    const { width, height } = sizeOf(area);
    if (width !== height && symmetry.some(({ swapsAxes }) => swapsAxes)) {
      throw new LifeError("conflict", `that symmetry needs a square box, and this one is ${width}x${height}`);
    }
    const literals = new Int32Array(width * height);
    const indexOf = (x: number, y: number) => (y - area.top) * width + x - area.left;
    for (const place of placesIn(area)) {
      if (literals[indexOf(...place)] !== 0) continue;
      const images = imagesOf(place, area, symmetry);
      const literal = images.every((image) => mayLive(...image)) ? this.formula.newVariable() : FALSE;
      for (const image of images) literals[indexOf(...image)] = literal;
    }
    return (x, y) => (holds(area, x, y) ? literals[indexOf(x, y)] : FALSE);
  }

  /** Makes one generation follow from another within an area. If both have a symmetry, one cell stands for its images. */
  step(from: Generation, to: Generation, area: Area, symmetry: readonly Orientation[] = [UNCHANGED]): void {
    const { formula, grid } = this;
    const inside = { left: 1, top: 1, right: grid.width - 1, bottom: grid.height - 1 };
    for (const [x, y] of placesIn(area)) {
      if (imagesOf([x, y], area, symmetry).some((image) => (image[1] - y || image[0] - x) < 0)) continue;
      if (grid.edge === "border" && !holds(inside, x, y)) {
        formula.add([-to(x, y)]);
        continue;
      }
      const cells = [...BLOCK.map(([dx, dy]) => this.cellAt(from, x + dx, y + dy)), to(x, y)];
      for (const clause of this.clauses)
        formula.add(clause.map((term) => (term > 0 ? cells[term - 1] : -cells[-term - 1])));
    }
  }

  /** A cell that may lie one step beyond an edge. */
  private cellAt(generation: Generation, x: number, y: number): Literal {
    const { grid } = this;
    const { width, height } = grid;
    if (!hasJoinedEdges(grid)) return generation(x, y);
    if (width === Infinity) return generation(x, modulo(y, height));
    if (height === Infinity) return generation(modulo(x, width), y);
    const isOnGrid = x >= 0 && x < width && y >= 0 && y < height;
    return generation(...((isOnGrid ? undefined : cellBeyondEdge(grid, x, y)) ?? [x, y]));
  }
}

/** Where a cell goes as its area turns about its centre. */
function imagesOf([x, y]: [number, number], area: Area, symmetry: readonly Orientation[]): [number, number][] {
  const [centreX, centreY] = [(area.left + area.right - 1) / 2, (area.top + area.bottom - 1) / 2];
  return symmetry.map((orientation) => {
    const [dx, dy] = orient(orientation, x - centreX, y - centreY);
    return [centreX + dx, centreY + dy];
  });
}
