import type { RangeTransition } from "../../rules/range/transition.js";

/**
 * How many cells past a pattern's bounding box a birth can be, to the sides and up or down. A cell out there has
 * only part of its neighbourhood on the pattern, so under most rules this is well short of the range.
 */
export function growthOf(transitions: readonly RangeTransition[]): { x: number; y: number } {
  const [{ weights, stateWeights }] = transitions;
  const { reachX, reachY, values } = weights;
  const [lightest, heaviest] = [Math.min(...stateWeights), Math.max(...stateWeights)];
  const leastBirth = Math.min(...transitions.map(({ birth }) => birth[0]?.[0] ?? Infinity));

  // The most that each column and each row of the neighbourhood can add to a count.
  const [columns, rows] = [new Float64Array(2 * reachX + 1), new Float64Array(2 * reachY + 1)];
  for (let row = 0, index = 0; row < rows.length; row++) {
    for (let column = 0; column < columns.length; column++, index++) {
      const most = values[index] * (values[index] > 0 ? heaviest : lightest);
      columns[column] += most;
      rows[row] += most;
    }
  }
  const furthestBirth = (lines: Float64Array, reach: number): number => {
    let [before, after] = [0, 0];
    for (let distance = reach; distance > 0; distance--) {
      before += lines[reach - distance];
      after += lines[reach + distance];
      if (Math.max(before, after) >= leastBirth) return distance;
    }
    return 0;
  };
  return { x: furthestBirth(columns, reachX), y: furthestBirth(rows, reachY) };
}
