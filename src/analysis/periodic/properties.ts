// What a periodic pattern does in one period: its mod, heat, rotor and stator, and its population's extremes.
import { divisorsOf } from "../../base/arithmetic.js";
import type { Cells } from "../../cells/cells.js";
import { sameCells } from "../../cells/compare.js";
import { combined } from "../../cells/operations/combine.js";
import { mapStates } from "../../cells/operations/map-states.js";
import { oriented } from "../../cells/operations/orient.js";
import { populationOf } from "../../cells/population.js";
import { NO_CELLS } from "../../cells/tiles/builder.js";
import type { Rule } from "../../rules/rule.js";
import { cellsOf, isListable, type Shape, shapeOf } from "../objects/shape.js";
import { cutOpen } from "../objects/topology.js";
import type { Moment, Simulator } from "../simulator.js";
import type { Periodic, Properties } from "../verdict.js";
import { RuleRange } from "./rule-range.js";

/** The longest period that is measured, and the most cells, summed over its generations. */
const MAX_MEASURED_PERIOD = 2 ** 16;
const MAX_MEASURED_CELLS = 2 ** 28;

/** `phases`, if they are known, are the pattern's generations with each laid out in one piece. */
export async function measure(
  simulator: Simulator,
  start: Moment,
  period: number,
  kind: Periodic["kind"],
  phases?: readonly Shape[],
): Promise<Properties> {
  const { rule, grid, budget } = simulator;
  const isTooLong = period > MAX_MEASURED_PERIOD || period * Number(start.cells.population) > MAX_MEASURED_CELLS;
  if (isTooLong || !isListable(start.cells)) return {};

  const range = RuleRange.under(rule, grid);
  let [minPopulation, maxPopulation, changeCount] = [Infinity, 0, 0];
  let [before, changed, rotor]: Cells[] = [start.cells, start.cells, NO_CELLS];
  if (period > 1 || kind === "spaceship") await simulator.load(start);
  for (let age = 1; age <= period; age++) {
    const after = kind === "still-life" ? before : await simulator.cellsAt(age);
    // Only around the cells that changed last can a cell have a neighbourhood that it has not had yet.
    if (range) await budget.complete(range.observe(before, after, changed));
    changed = changesBetween(before, after, rule);
    changeCount += Number(changed.population);
    if (kind === "oscillator") rotor = combined(rotor, changed, "or");
    const population = Number(populationOf(rule, after));
    minPopulation = Math.min(minPopulation, population);
    maxPopulation = Math.max(maxPopulation, population);
    before = after;
  }

  const mod = await modOf(simulator, start, period, phases);
  const activity = kind === "oscillator" && activityOf(start.cells, rotor, rule);
  return { mod, heat: changeCount / period, minPopulation, maxPopulation, ...activity, ...range?.extremes() };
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
