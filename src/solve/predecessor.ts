// The problem of finding a pattern that turns into a given one.

import { UNCHANGED } from "../base/orientation.js";
import { counted } from "../base/text.js";
import type { Cells } from "../cells/cells.js";
import { sameCells } from "../cells/compare.js";
import { cropped, stateAt } from "../cells/operations/crop.js";
import { describeGrid, gridBox, isBounded } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { FALSE, Formula, TRUE } from "./formula.js";
import { type Area, cellsIn, Encoder, type Generation, placesIn, widened } from "./generations.js";
import { type Problem, symmetriesOf } from "./problem.js";
import type { Symmetry } from "./symmetries.js";

export interface PredecessorOptions {
  /** How many steps lead to the target; 1 by default. */
  readonly generations?: number;
  /** Where the grid is infinite: how far outside the target's box the answer may lie. By default, one more than the steps. */
  readonly margin?: number;
  /** Whether only the cells in the target's box must come out right. */
  readonly loose?: boolean;
  readonly symmetry?: Symmetry;
}

export function predecessorProblem(target: Pattern, options: PredecessorOptions): Problem {
  const { generations = 1, margin = generations + 1, loose, symmetry } = options;
  const { rule, grid } = target;
  const { bounds } = target.cells;
  const corner = gridBox(grid, bounds);
  const [left, top] = [Number(bounds.x - corner.x), Number(bounds.y - corner.y)];
  const box: Area = { left, top, right: left + Number(bounds.width), bottom: top + Number(bounds.height) };
  /** Cells spread by one each step. If only the box matters, so do only the cells that can still reach it. */
  const areaAt = (step: number) => widened(box, Math.min(margin + step, loose ? generations - step : Infinity), grid);
  const known =
    (cells: Cells): Generation =>
    (x, y) =>
      stateAt(cells, corner.x + BigInt(x), corner.y + BigInt(y)) ? TRUE : FALSE;

  const formula = new Formula();
  const encoder = new Encoder(formula, rule, grid);
  encoder.checkRoom(widened(box, loose ? generations : margin + generations, grid), generations);
  const symmetries = symmetriesOf(symmetry, rule, grid);
  const first = encoder.unknown(areaAt(0), symmetries.first);
  let last = first;
  for (let step = 1; step < generations; step++) {
    const next = encoder.unknown(areaAt(step), symmetries.later);
    encoder.step(last, next, areaAt(step), symmetries.later);
    last = next;
  }
  encoder.step(last, known(target.cells), loose ? box : areaAt(generations), [UNCHANGED]);

  const places = placesIn(areaAt(0));
  return {
    rule,
    grid,
    formula,
    firstCells: places.map((place) => first(...place)),
    noneProves(limits) {
      const what = generations === 1 ? "parent" : `predecessor ${generations} generations back`;
      const isEverywhere = isBounded(grid) || (loose && margin >= generations);
      const where = isEverywhere
        ? `anywhere on the ${describeGrid(grid)}`
        : `within ${counted(margin, "cell")} of its box`;
      const proved = `under ${rule.id} the pattern has no ${what}${limits} ${where}`;
      if (!isEverywhere) return `${proved}; a larger --margin${loose ? "" : ", or --loose,"} may find one`;
      return generations === 1 && !limits ? `${proved}, so it is a Garden of Eden` : proved;
    },
    answerIn: (solution) => cellsIn(first, areaAt(0), solution, corner),
    isAnswer(universe) {
      universe.advance(BigInt(generations));
      const { cells } = universe.snapshot();
      return sameCells(loose ? cropped(cells, bounds) : cells, target.cells);
    },
    exclude(universe) {
      const answer = known(universe.snapshot().cells);
      formula.add(places.map((place) => (answer(...place) === TRUE ? -first(...place) : first(...place))));
    },
  };
}
