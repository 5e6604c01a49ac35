// Wraps an inner pattern in the public type, so that nothing else of it can come to be relied on.
import { LifeError } from "../base/error.js";
import { FLIPS, type Orientation, ROTATIONS, UNCHANGED } from "../base/orientation.js";
import { type Box, box, contains } from "../cells/box.js";
import { type Cells, eachCell, populationOf } from "../cells/cells.js";
import { sameCells } from "../cells/compare.js";
import { type Combination, combined } from "../cells/operations/combine.js";
import { cropped, stateAt } from "../cells/operations/crop.js";
import { tiled } from "../cells/operations/make.js";
import { oriented } from "../cells/operations/orient.js";
import type { UniverseStarter } from "../engine/create.js";
import { writtenArea } from "../formats/written-area.js";
import { fitToGrid } from "../load/placement.js";
import { describeGrid, type Grid, gridBox } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Rule } from "../rules/rule.js";
import { asymmetryNote, checkSameBackground, checkSameRule } from "../run/changes.js";
import { check, like, oneOf, whole, wholeNumber } from "./checks.js";
import type * as Public from "./types.js";

/** What a pattern passes on to those that are made from it. */
export interface PatternContext {
  /** The engines are loaded with the pattern, so that `advance` need not be awaited. */
  readonly startUniverse: UniverseStarter;
  readonly onNote?: (message: string) => void;
}

const AREA = like("{ x: 0, y: 0, width: 8, height: 6 }", { x: whole(), y: whole(), width: whole(0), height: whole(0) });

const SPACING = like("{ width: 8, height: 6 }", { width: whole(1), height: whole(1) });

const wrapped = new WeakMap<Public.Pattern, { inner: Pattern; context: PatternContext }>();

export function publicRule({ id, states, parameters, seed }: Rule): Public.Rule {
  return { id, states: states.map(({ name }) => name), ...(parameters && { parameters: { ...parameters }, seed }) };
}

export function publicPattern(inner: Pattern, context: PatternContext): Public.Pattern {
  const { name, author, comments, rule, grid, generation, cells } = inner;
  const pattern: Public.Pattern = Object.freeze({
    name,
    author,
    comments: [...comments],
    rule: publicRule(rule),
    grid: { edge: grid.edge, width: grid.width, height: grid.height },
    generation,
    population: populationOf(rule, cells),
    bounds: { ...cells.bounds },
    *cells() {
      const corner = writtenArea(cells, undefined, "a list of cells");
      for (const [x, y, state] of eachCell(cells)) yield { x: corner.x + BigInt(x), y: corner.y + BigInt(y), state };
    },
    ...operationsOn(inner, context),
  });
  wrapped.set(pattern, { inner, context });
  return pattern;
}

export function unwrap(pattern: Public.Pattern): { inner: Pattern; context: PatternContext } {
  const found = wrapped.get(pattern);
  if (!found) throw new LifeError("usage", "a pattern must come from this library; was it awaited?");
  return found;
}

/** For cells whose place the caller has chosen, and which therefore must not be moved or cropped. */
export function checkOnGrid(area: Box, grid: Grid): void {
  const room = gridBox(grid, area);
  if (contains(room, area)) return;
  const cause = `${area.width}x${area.height} cells at ${area.x},${area.y} do not lie on the grid`;
  throw new LifeError("conflict", `${cause} (${describeGrid(grid)}), whose corner is at ${room.x},${room.y}`);
}

function operationsOn(inner: Pattern, context: PatternContext): Public.PatternOperations {
  const { rule, grid, generation, cells } = inner;
  const withCells = (changed: Cells, base = inner) => {
    checkOnGrid(changed.bounds, grid);
    return publicPattern({ ...base, cells: changed }, context);
  };
  const turned = (orientation: Orientation) => {
    const notes = [asymmetryNote(rule, orientation)].filter((note) => note !== undefined);
    const changed = fitToGrid(oriented(cells, orientation), grid, notes);
    for (const note of notes) context.onNote?.(note);
    return withCells(changed);
  };
  const combining = (operation: Combination) => (part: Public.Pattern) => {
    const other = unwrap(part).inner;
    checkSameRule(rule, other.rule, "read them with the same rule option");
    checkSameBackground(rule, generation - other.generation, "both generations must be even, or both odd");
    return withCells(combined(cells, other.cells, operation), { rule, grid, generation, cells, comments: [] });
  };
  return {
    get: (x, y) => stateAt(cells, wholeNumber("x", x), wholeNumber("y", y)),
    equals: (other) => sameCells(cells, unwrap(other).inner.cells),
    translate: (dx, dy) => withCells(cells.moved(wholeNumber("dx", dx), wholeNumber("dy", dy))),
    rotate(degrees) {
      check("a turn", degrees, oneOf([0, 90, 180, 270]));
      return turned(degrees === 0 ? UNCHANGED : ROTATIONS[degrees]);
    },
    flip(axis) {
      check("the axis", axis, oneOf(["x", "y"]));
      return turned(FLIPS[axis]);
    },
    crop(area) {
      check("the area", area, AREA);
      return withCells(cropped(cells, box(area.x, area.y, area.width, area.height)));
    },
    tile(columns, rows, spacing) {
      const [across, down] = [wholeNumber("the columns", columns, 1), wholeNumber("the rows", rows, 1)];
      if (spacing !== undefined) check("the spacing", spacing, SPACING);
      const { width, height } = spacing ?? cells.bounds;
      return withCells(tiled(cells, across, down, BigInt(width), BigInt(height)));
    },
    advance(count) {
      const generations = wholeNumber("the generations", count, 0);
      checkSameBackground(rule, generations, "advance it by an even number");
      const universe = context.startUniverse(inner);
      try {
        universe.advance(generation + generations);
        return withCells(universe.snapshot().cells);
      } finally {
        universe.dispose();
      }
    },
    or: combining("or"),
    xor: combining("xor"),
    and: combining("and"),
    minus: combining("minus"),
  };
}
