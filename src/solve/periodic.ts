// The problem of finding a still life, an oscillator or a spaceship in a box. The box's corner is (0, 0).
import { divisorsOf, minOf } from "../base/arithmetic.js";
import type { Offset, Orientation } from "../base/orientation.js";
import { box, contains, union } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import { sameCells } from "../cells/compare.js";
import { stateAt } from "../cells/operations/crop.js";
import { offsetOnceOriented, oriented } from "../cells/operations/orient.js";
import type { Universe } from "../engine/universe.js";
import type { Size } from "../formats/format.js";
import { PLANE } from "../pattern/grid.js";
import type { Rule } from "../rules/rule.js";
import { Formula } from "./formula.js";
import { cellsIn, Encoder, type Generation, holds, placesIn, widened } from "./generations.js";
import { type Problem, symmetriesOf } from "./problem.js";
import type { Symmetry } from "./symmetries.js";

export interface PeriodicOptions {
  /** It first returns after so many generations, all of which lie in the box. */
  readonly period: number;
  readonly size: Size;
  /** How far it has moved by then. */
  readonly move?: Offset;
  readonly symmetry?: Symmetry;
}

export function periodicProblem(rule: Rule, { period, size, move, symmetry }: PeriodicOptions): Problem {
  const { width, height } = size;
  const { dx, dy } = move ?? { dx: 0, dy: 0 };
  const area = { left: 0, top: 0, right: width, bottom: height };
  const stepped = widened(area, 1, PLANE);
  const formula = new Formula();
  const encoder = new Encoder(formula, rule, PLANE);
  encoder.checkRoom(stepped, period);

  const symmetries = symmetriesOf(symmetry, rule, PLANE);
  const first = encoder.unknown(area, symmetries.first, (x, y) => holds(area, x + dx, y + dy));
  /** Generation 0, moved by a fraction of the whole move. */
  const moved =
    (divisor: number): Generation =>
    (x, y) =>
      first(x - dx / divisor, y - dy / divisor);
  const between = Array.from({ length: period - 1 }, () => encoder.unknown(area, symmetries.later));
  const generations = [first, ...between, moved(1)];
  for (let step = 1; step < period; step++)
    encoder.step(generations[step - 1], generations[step], stepped, symmetries.later);
  // The move may break the symmetry, so the last step is made for every cell.
  encoder.step(generations[period - 1], moved(1), stepped, dx || dy ? undefined : symmetries.later);

  const places = placesIn(area);
  const literalsOf = (generation: Generation, where = places) => where.map((place) => generation(...place));
  formula.add(literalsOf(first));
  // A pattern that returned sooner would do so after a prime fraction of the period, and of the move.
  const primes = divisorsOf(period).filter((divisor) => divisorsOf(divisor).length === 2);
  for (const prime of primes.filter((each) => dx % each === 0 && dy % each === 0)) {
    formula.addDifference(literalsOf(generations[period / prime]), literalsOf(moved(prime)));
  }
  // Any answer can be slid towards the top-left corner, as far as its symmetry lets it. Asking for that spares a
  // solver from trying each pattern in every place.
  const [leftEdge, topEdge] = [placesIn({ ...area, right: 1 }), placesIn({ ...area, bottom: 1 })];
  const touched = { none: [leftEdge, topEdge], "D2_+": [topEdge], D2_x: [[...leftEdge, ...topEdge]] };
  for (const edge of touched[(symmetry ?? "none") as keyof typeof touched] ?? []) {
    formula.add(generations.flatMap((generation) => literalsOf(generation, edge)));
  }

  /** Where the formula would have a phase lie, in some orientation. `run` is that phase and its next period. */
  const placed = (run: Cells[], orientation: Orientation): Cells => {
    const cells = oriented(run[0], orientation);
    const { bounds } = cells;
    let [x, y] = offsetOnceOriented(run.map((each) => each.bounds).reduce(union), run[0].bounds, orientation);
    if (symmetry === "D2_x") x = y = minOf(x, y);
    else if (symmetry) x = (BigInt(width) - bounds.width) / 2n;
    if (symmetry && !symmetry.startsWith("D2")) y = (BigInt(height) - bounds.height) / 2n;
    return cells.moved(x - bounds.x, y - bounds.y);
  };

  return {
    rule,
    grid: PLANE,
    formula,
    firstCells: literalsOf(first),
    noneProves(limits) {
      const oscillator = period === 1 ? "still life" : `oscillator of period ${period}`;
      const what = dx || dy ? `spaceship of period ${period} that moves by ${dx},${dy}` : oscillator;
      return `under ${rule.id} no ${what}${limits} stays within ${width}x${height} cells`;
    },
    answerIn: (solution) => cellsIn(first, area, solution, { x: 0n, y: 0n }),
    isAnswer(universe) {
      const [start, ...later] = phasesOf(universe, period);
      const isBack = ({ bounds }: Cells, index: number) =>
        sameCells(start.moved(bounds.x - start.bounds.x, bounds.y - start.bounds.y), later[index]);
      return (
        start.population > 0n &&
        later.findIndex(isBack) === period - 1 &&
        sameCells(start.moved(BigInt(dx), BigInt(dy)), later[period - 1]) &&
        later.every(({ bounds }) => contains(box(0, 0, width, height), bounds))
      );
    },
    exclude(universe) {
      const phases = phasesOf(universe, 2 * period);
      for (let phase = 0; phase < period; phase++) {
        for (const orientation of rule.symmetries()) {
          const cells = placed(phases.slice(phase, phase + period + 1), orientation);
          if (!contains(box(0, 0, width, height), cells.bounds)) continue;
          formula.add(places.map(([x, y]) => (stateAt(cells, BigInt(x), BigInt(y)) ? -first(x, y) : first(x, y))));
        }
      }
    },
  };
}

/** The cells at generations 0 to `last`. */
function phasesOf(universe: Universe, last: number): Cells[] {
  return Array.from({ length: last + 1 }, (_, generation) => {
    universe.advance(BigInt(generation));
    return universe.snapshot().cells;
  });
}
