// Proofs and the census take objects out of a pattern, and run them elsewhere amid empty space. That shows nothing under
// chance, or where empty space comes alive. Then the run as a whole is watched, until it is sure to repeat.
import { createUniverse } from "../engine/create.js";
import { RepeatFinder } from "../engine/cycles/repeats.js";
import type { Universe } from "../engine/universe.js";
import type { Pattern } from "../pattern/pattern.js";
import { isModelRule } from "../rules/model/model.js";
import { mayRepeat, type Rule } from "../rules/rule.js";
import { SEARCH_SPAN } from "../run/until.js";
import { type AnalysisOptions, budgetFor } from "./analyzer.js";
import type { Budget } from "./budget.js";
import { SpeciesLog } from "./population-log.js";
import { stepCost } from "./simulator.js";
import type { Analysis, Verdict } from "./verdict.js";

/** A step with chance costs about this many times one without. */
const COST_OF_CHANCE = 4;
/** Finding the bounds that a step's cost depends on may itself cost a step. */
const STEPS_BETWEEN_COSTINGS = 64n;

export function hasSeparateObjects(rule: Rule): boolean {
  return mayRepeat(rule) && !(isModelRule(rule) && rule.table.fillsEmptySpace);
}

export async function analyzeWholeRun(pattern: Pattern, options: AnalysisOptions): Promise<Analysis> {
  const { engine, threads, maxMemory, lastGeneration = pattern.generation + SEARCH_SPAN } = options;
  options.signal?.throwIfAborted();
  const universe = await createUniverse(pattern, { engine, threads, maxMemory });
  const species = new SpeciesLog(pattern.rule);
  try {
    const verdict = await endOf(universe, lastGeneration, budgetFor(universe, options), species);
    return species.records.length > 0 ? { ...verdict, species: species.records } : verdict;
  } finally {
    universe.dispose();
  }
}

async function endOf(universe: Universe, last: bigint, budget: Budget, species: SpeciesLog): Promise<Verdict> {
  const repeats = new RepeatFinder(universe);
  let emptySince = universe.generation;
  for (let cost = 0; ; await budget.advance(universe, universe.generation + 1n)) {
    const { generation, population } = universe;
    species.observe(universe);
    if (population > 0n) emptySince = generation + 1n;
    const period = repeats.observe();
    if (period !== undefined) {
      if (emptySince <= generation - period) return { kind: "dies", generation: emptySince, population };
      return { kind: "settles", generation: generation - period, population, period };
    }
    if (generation >= last || budget.isSpent) {
      return { kind: "undecided", seen: { stoppedBy: generation >= last ? "gens" : "effort", generation, population } };
    }
    if (cost === 0 || generation % STEPS_BETWEEN_COSTINGS === 0n) cost = COST_OF_CHANCE * stepCost(universe, universe);
    budget.spend(cost);
  }
}
