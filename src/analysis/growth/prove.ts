// Proving that a pattern grows steadily for ever: fit a model, find how far it must be checked, and check it.
import { LISTING_COST } from "../budget.js";
import { isListable, isMadeOf } from "../objects/shape.js";
import { folded } from "../objects/topology.js";
import { type Moment, type Simulator, stepCost } from "../simulator.js";
import { fitModel } from "./fit.js";
import { type Horizon, horizonOf } from "./horizon.js";
import { cellCountAt, type GrowthModel, predict } from "./model.js";

/**
 * The cells may take this many times as long to repeat as the population does: a glider's population never
 * changes, and a gun or a switch engine may come back turned or mirrored. The likeliest come first.
 */
const PERIOD_MULTIPLES = [1, 2, 4, 3, 8, 12];
/** The most work that a check may take. Where HashLife runs it may be more, as the pattern is then at its most regular. */
const MAX_RUNNING_COST = 2 ** 34;
const MAX_HASHLIFE_COST = 2 ** 38;
const MAX_CHECKED_CELLS = 2 ** 25;

export interface ProvedGrowth {
  readonly model: GrowthModel;
  /** The pattern at step 0. */
  readonly start: Moment;
  /** The pattern at a step so late that bodies with different velocities have parted for good. */
  readonly late: Moment;
}

/** `trendPeriod` is the period of the population's growth. */
export async function proveGrowth(
  simulator: Simulator,
  start: Moment,
  trendPeriod: number,
): Promise<ProvedGrowth | undefined> {
  const { rule, grid } = simulator;
  if (!isListable(start.cells)) return undefined;
  for (const period of PERIOD_MULTIPLES.map((multiple) => multiple * trendPeriod)) {
    const model = period % rule.transitions.length === 0 && (await fitModel(simulator, start, period));
    if (!model) continue;
    const horizon = horizonOf(model, rule, grid);
    const late =
      horizon && isAffordable(simulator, model, start, horizon) && (await check(simulator, model, start, horizon));
    return late ? { model, start, late } : undefined;
  }
  return undefined;
}

function isAffordable(simulator: Simulator, model: GrowthModel, start: Moment, { firstStep, lastStep }: Horizon) {
  const lastCount = cellCountAt(model, lastStep);
  if (!(lastCount * (lastStep - firstStep + 1) <= MAX_CHECKED_CELLS)) return false;
  const meanPopulation = (BigInt(lastCount) + start.cells.population) / 2n;
  const cost = stepCost(simulator, { population: meanPopulation, bounds: start.cells.bounds });
  const suitsHashLife = simulator.grid.edge === "infinite" && simulator.rule.range === 1;
  return lastStep * model.period * cost <= (suitsHashLife ? MAX_HASHLIFE_COST : MAX_RUNNING_COST);
}

/** Runs the pattern through the horizon, and returns it as it is there if the model was right. */
async function check(simulator: Simulator, model: GrowthModel, start: Moment, { firstStep, lastStep }: Horizon) {
  let moment = start;
  await simulator.load(start);
  // The steps before the horizon are no part of the proof. A few are checked, to give up early on a wrong model.
  for (
    let step = Math.min(8, firstStep);
    step <= lastStep;
    step = step < firstStep ? Math.min(4 * step, firstStep) : step + 1
  ) {
    const age = model.age + step * model.period;
    moment = { age, cells: await simulator.cellsAt(age) };
    if (moment.cells.population !== BigInt(cellCountAt(model, step)) || !isListable(moment.cells)) return undefined;
    simulator.budget.spend(cellCountAt(model, step) * LISTING_COST);
    if (!isMadeOf(moment.cells, folded(predict(model, step), simulator.grid))) return undefined;
  }
  return moment;
}
