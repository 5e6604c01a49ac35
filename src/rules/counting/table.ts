// What a model compiles to: for each state, and each neighbourhood that it can tell apart, the states that it may
// become and their chances.

import { LifeError } from "../../base/error.js";
import type { Offset } from "../../base/orientation.js";
import { type Combinations, combinationsOf, type Feature, RING } from "./combinations.js";

/** A draw is a whole number below this, so a threshold of this much is a certainty. */
export const CERTAIN = 2 ** 32;

/** Over all behaviours. Counting 12 states among 8 neighbours gives 125,970 combinations, and 16 give 735,471. */
export const MOST_COMBINATIONS = 2 ** 21;
const MOST_THRESHOLDS = 2 ** 24;

/** What the cells in some states do. States that follow the same lines of a model should share one. */
export interface Behaviour {
  readonly states: readonly number[];
  /** All that `chances` depends on. */
  readonly features: readonly Feature[];
  /** The state that each line leads to, in the order that the lines are read. */
  readonly targets: readonly number[];
  /**
   * Sets the chance of each line in `chances`, which starts as zeros, given the value of each feature. It is called once
   * for each combination that can occur. Chances count only until they add up to 1, so 1 takes all that is left.
   */
  chances(values: Uint8Array, chances: Float64Array): void;
}

export interface TabulatedBehaviour extends Omit<Behaviour, "chances"> {
  readonly combinations: Combinations;
  /**
   * For each combination, a threshold for each line: the chances so far, times 2^32, rounded. A cell takes the first
   * line whose threshold is above its draw. If there is none, it stays as it is.
   */
  readonly thresholds: Float64Array;
}

export interface CountTable {
  readonly states: number;
  /** A state is in at most one. A state that is in none never changes. */
  readonly behaviours: readonly TabulatedBehaviour[];
  /** Whether any threshold is neither 0 nor CERTAIN. */
  readonly hasChance: boolean;
  /** Whether an empty cell among empty neighbours can come alive. */
  readonly fillsEmptySpace: boolean;
}

export function countTableOf(states: number, behaviours: readonly Behaviour[]): CountTable {
  const listed = new Map<string, Combinations | undefined>();
  let [combinationsLeft, thresholdsLeft] = [MOST_COMBINATIONS, MOST_THRESHOLDS];
  const sized = behaviours.map((behaviour) => {
    const key = JSON.stringify(behaviour.features);
    const most = Math.min(combinationsLeft, thresholdsLeft / behaviour.targets.length);
    const combinations = listed.get(key) ?? combinationsOf(behaviour.features, states, most);
    if (!combinations || combinations.count > most) throw tooLarge();
    listed.set(key, combinations);
    combinationsLeft -= combinations.count;
    thresholdsLeft -= combinations.count * behaviour.targets.length;
    return { behaviour, combinations };
  });

  const tabulated = sized.map(({ behaviour, combinations }) => tabulate(behaviour, combinations));
  const ofEmpty = tabulated.find((behaviour) => behaviour.states.includes(0));
  return {
    states,
    behaviours: tabulated,
    hasChance: tabulated.some(({ thresholds }) => thresholds.some((value) => value !== 0 && value !== CERTAIN)),
    fillsEmptySpace: ofEmpty !== undefined && canLeave(ofEmpty, 0, 0),
  };
}

/** Whether a cell in a state has any chance of becoming another, under a combination. */
export function canLeave({ targets, thresholds }: TabulatedBehaviour, state: number, combination: number): boolean {
  const first = combination * targets.length;
  return targets.some(
    (target, line) => target !== state && thresholds[first + line] > (line === 0 ? 0 : thresholds[first + line - 1]),
  );
}

/** In a table without chance: where a combination leads, or undefined if no line is taken. */
export function targetOf(behaviour: TabulatedBehaviour, combination: number): number | undefined {
  const { targets, thresholds } = behaviour;
  return targets.find((_, line) => thresholds[combination * targets.length + line] > 0);
}

/** In a table without chance: the next state of a cell, given the state at each offset from it. */
export function nextStateIn({ behaviours }: CountTable, stateAt: (offset: Offset) => number): number {
  const state = stateAt({ dx: 0, dy: 0 });
  const behaviour = behaviours.find(({ states }) => states.includes(state));
  return (behaviour && targetOf(behaviour, combinationAt(behaviour, stateAt))) ?? state;
}

export function combinationAt({ combinations }: TabulatedBehaviour, stateAt: (offset: Offset) => number): number {
  return combinations.readings.reduce(
    (at, { columnOf, columns, next }, place) => next[at * columns + columnOf[stateAt(RING[place])]],
    0,
  );
}

function tabulate(behaviour: Behaviour, combinations: Combinations): TabulatedBehaviour {
  const { states, features, targets } = behaviour;
  const thresholds = new Float64Array(combinations.count * targets.length);
  const [values, chances] = [new Uint8Array(features.length), new Float64Array(targets.length)];
  for (let combination = 0; combination < combinations.count; combination++) {
    for (let f = 0; f < values.length; f++) values[f] = combinations.values[combination * values.length + f];
    behaviour.chances(values, chances.fill(0));
    for (let line = 0, sum = 0; line < targets.length; line++) {
      sum += chances[line];
      thresholds[combination * targets.length + line] = Math.round(Math.min(sum, 1) * CERTAIN);
    }
  }
  return { states, features, targets, combinations, thresholds };
}

function tooLarge(): LifeError {
  const limit = "the limit is about 2 million, or 16 states that are all counted at once";
  const advice = "let each state's lines count fewer states, or use `neighbours von-neumann`";
  return new LifeError("limit", `the model tells too many neighbourhoods apart; ${limit}\n${advice}`);
}
