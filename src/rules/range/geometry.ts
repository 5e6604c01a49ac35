import { type Offset, ORIENTATIONS, type Orientation, orient, UNCHANGED } from "../../base/orientation.js";
import { type Weights, weightOf } from "./transition.js";

/** As `Rule.neighbourhood`. On a triangular grid it joins those of the cells that point up and down. */
export function offsetsOf(weights: Weights): Offset[] {
  const offsets: Offset[] = [];
  for (let dy = -weights.reachY; dy <= weights.reachY; dy++) {
    for (let dx = -weights.reachX; dx <= weights.reachX; dx++) {
      const isWeighed = weightOf(weights, dx, dy) !== 0 || (weights.isTriangular && weightOf(weights, dx, -dy) !== 0);
      if (isWeighed || (dx === 0 && dy === 0)) offsets.push({ dx, dy });
    }
  }
  return offsets;
}

/** As `Rule.symmetries`. On a triangular grid a turned pattern may land on cells that point the other way. */
export function symmetriesOf(weights: Weights): Orientation[] {
  if (weights.isTriangular) return [UNCHANGED];
  return ORIENTATIONS.filter((orientation) => {
    for (let dy = -weights.reachY; dy <= weights.reachY; dy++) {
      for (let dx = -weights.reachX; dx <= weights.reachX; dx++) {
        const [x, y] = orient(orientation, dx, dy);
        if (weightOf(weights, x, y) !== weightOf(weights, dx, dy)) return false;
      }
    }
    return true;
  });
}
