// What a periodic pattern does in one period: its mod, heat, rotor and stator, and its population's extremes.
import { divisorsOf } from "../../base/arithmetic.js";
import { type Cells, populationOf } from "../../cells/cells.js";
import { sameCells } from "../../cells/compare.js";
import { combined } from "../../cells/operations/combine.js";
import { mapStates } from "../../cells/operations/map-states.js";
import { oriented } from "../../cells/operations/orient.js";
import { NO_CELLS } from "../../cells/tiles/builder.js";
import type { Grid } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import { type PeriodicObject, shapeAt } from "../objects/periodic-object.js";
import { cellsOf, isListable, type Shape, shapeOf } from "../objects/shape.js";
import { cutOpen, folded } from "../objects/topology.js";
import type { Moment, Simulator } from "../simulator.js";
import type { PeriodicVerdict, Properties } from "../verdict.js";
import { RuleRange } from "./rule-range.js";

/** The longest period that is measured, and the most cells, summed over its generations. */
const MAX_MEASURED_PERIOD = 2 ** 16;
const MAX_MEASURED_CELLS = 2 ** 28;

/** What may be known of a periodic pattern already. */
export interface Known {
  /** Its generations, each laid out in one piece. */
  readonly phases?: readonly Shape[];
  /** The objects that it is made of, which never meet. */
  readonly objects?: readonly PeriodicObject[];
}

export async function measure(
  simulator: Simulator,
  start: Moment,
  period: number,
  kind: PeriodicVerdict["kind"],
  { phases, objects }: Known,
): Promise<Properties> {
  const { rule, grid, budget } = simulator;
  const isTooLong = period > MAX_MEASURED_PERIOD || period * Number(start.cells.population) > MAX_MEASURED_CELLS;
  if (isTooLong || !isListable(start.cells)) return {};

  const range = RuleRange.under(rule, grid);
  const populations = new Float64Array(period);
  let changeCount = 0;
  let rotor = NO_CELLS;
  for (const [ownPeriod, cells] of objects
    ? cellsByPeriod(objects, start.age, grid)
    : new Map([[period, start.cells]])) {
    let [before, changed] = [cells, cells];
    if (kind !== "still-life") await simulator.load({ ...start, cells });
    for (let age = 1; age <= ownPeriod; age++) {
      const after = kind === "still-life" ? before : await simulator.cellsAt(age);
      // Only around the cells that changed last can a cell have a neighbourhood that it has not had yet.
      if (range) await budget.complete(range.observe(before, changed));
      changed = changesBetween(before, after, rule);
      changeCount += (Number(changed.population) * period) / ownPeriod;
      if (kind === "oscillator") rotor = combined(rotor, changed, "or");
      const population = Number(populationOf(rule, after));
      for (let step = age - 1; step < period; step += ownPeriod) populations[step] += population;
      before = after;
    }
  }

  populations.sort();
  const extremes = { minPopulation: populations[0], maxPopulation: populations[period - 1] };
  const mod = await modOf(simulator, start, period, phases);
  const activity = kind === "oscillator" && activityOf(start.cells, rotor, rule);
  return { mod, heat: changeCount / period, ...extremes, ...activity, ...range?.extremes() };
}

/** The objects of each period are run alone, since their common period may be far longer than any of theirs. */
function cellsByPeriod(objects: readonly PeriodicObject[], age: number, grid: Grid): Map<number, Cells> {
  const periods = new Set(objects.map(({ phases }) => phases.length));
  return new Map(
    Array.from(periods, (period) => {
      const shape = objects.filter(({ phases }) => phases.length === period).flatMap((object) => shapeAt(object, age));
      return [period, cellsOf(folded(shape, grid))];
    }),
  );
}

/** The places whose states differ. */
function changesBetween(before: Cells, after: Cells, { bitPlanes }: Rule): Cells {
  let changes = NO_CELLS;
  for (let bit = 0; bit < bitPlanes; bit++) {
    const [was, is] = [before, after].map((cells) => mapStates(cells, (state) => (state >> bit) & 1));
    changes = combined(changes, combined(was, is, "xor"), "or");
  }
  return changes;
}

function activityOf(start: Cells, changing: Cells, rule: Rule): Properties {
  const rotor = Number(changing.population);
  const stator = Number(populationOf(rule, combined(start, changing, "minus")));
  return { rotor, stator, volatility: rotor / (rotor + stator) };
}

/** The first generation that is the start again, turned or mirrored in a way that the rule treats alike. */
async function modOf(simulator: Simulator, start: Moment, period: number, phases?: readonly Shape[]): Promise<number> {
  const { rule, grid } = simulator;
  const orientations = rule.symmetries();
  if (orientations.length === 1) return period;
  const inOnePiece = (cells: Cells) => (grid.edge === "wrap" ? cellsOf(cutOpen([shapeOf(cells)], grid)[0]) : cells);
  const atOrigin = (cells: Cells) => cells.moved(-cells.bounds.x, -cells.bounds.y);
  const ages = divisorsOf(period).filter((age) => age < period && age % rule.transitions.length === 0);
  let images: Cells[] | undefined;
  if (!phases && ages.length > 0) await simulator.load(start);
  for (const age of ages) {
    const cells = phases ? cellsOf(phases[age]) : await simulator.cellsAt(age);
    if (cells.population !== start.cells.population) continue;
    if (!images) {
      const first = inOnePiece(phases ? cellsOf(phases[0]) : start.cells);
      images = orientations.map((orientation) => atOrigin(oriented(first, orientation)));
    }
    const phase = atOrigin(inOnePiece(cells));
    if (images.some((image) => sameCells(image, phase))) return age;
  }
  return period;
}
