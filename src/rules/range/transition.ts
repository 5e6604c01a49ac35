import type { Counts } from "./counts.js";

/** How much each cell around one adds to its count. */
export interface Weights {
  /** How far the neighbourhood reaches to each side, and up and down. */
  readonly reachX: number;
  readonly reachY: number;
  /** Row by row from the top left, the middle cell included. See `weightOf`. */
  readonly values: Int16Array;
  /**
   * On a triangular grid, the rows are taken bottom to top for each cell whose x + y is odd. Along a bounded
   * axis that coordinate counts from the grid's first cell, as in Golly.
   */
  readonly isTriangular: boolean;
}

/**
 * A step of a Larger than Life rule. A cell's count is the sum, over its neighbourhood, of each place's weight
 * times the weight of the state that is there. A cell that is neither born nor survives ages to the next state,
 * and from the last to 0. An empty cell's state has the weight 0, and a count of 0 is never a birth.
 */
export interface RangeTransition {
  readonly kind: "range";
  readonly weights: Weights;
  /** One for each state. */
  readonly stateWeights: readonly number[];
  /** The counts at which state 0 becomes 1. */
  readonly birth: Counts;
  /** The counts at which state 1 stays 1. */
  readonly survival: Counts;
}

export function weightOf({ reachX, reachY, values }: Weights, dx: number, dy: number): number {
  if (Math.abs(dx) > reachX || Math.abs(dy) > reachY) return 0;
  return values[(dy + reachY) * (2 * reachX + 1) + dx + reachX];
}

/** The sum of the weights that are above 0, and that of those below. */
export function weightSums({ values }: Weights): { positive: number; negative: number } {
  let [positive, negative] = [0, 0];
  for (let index = 0; index < values.length; index++) {
    if (values[index] > 0) positive += values[index];
    else negative += values[index];
  }
  return { positive, negative };
}
