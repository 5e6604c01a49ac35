// The sizes of windows, and estimates for `auto` in milliseconds. A dense grid's cost goes by its size alone.
import type { Box } from "../../cells/box.js";
import type { Grid } from "../../pattern/grid.js";
import { type ChanceTransition, gatesIn } from "../../rules/counting/decisions.js";
import type { Rule } from "../../rules/rule.js";
import { chanceOf, circuitWeight } from "../engine.js";
import type { Cost } from "../universe.js";
import { layoutOf, VECTOR_BITS } from "./layout.js";

type Size = Pick<Grid, "width" | "height">;

/** On one thread. */
export const BYTES_STEPPED_PER_MS = 9e6;
const BYTES_HANDED_OVER_PER_MS = 4e4;
/** For each vector of cells under a rule with chance. */
const CHANCE_MS = { draws: 30e-6, gate: 0.1e-6, lookUp: 500e-6 };
/** A window has at least this share of the pattern's length, and this many cells, to spare at each end. */
const MARGIN_SHARE = 1 / 8;
const LEAST_FIRST_MARGIN = 64;

export function gridCost(rule: Rule, size: Size): Cost {
  const { height, stride, vectors } = layoutOf(rule, size);
  const chance = chanceOf(rule);
  const step = chance
    ? height * vectors * chanceCost(chance)
    : (height * stride * circuitWeight(rule)) / BYTES_STEPPED_PER_MS;
  return { step, handOver: (height * stride) / BYTES_HANDED_OVER_PER_MS };
}

/** For a vector. */
function chanceCost({ decisions }: ChanceTransition): number {
  return decisions ? CHANCE_MS.draws + gatesIn(decisions) * CHANCE_MS.gate : CHANCE_MS.lookUp;
}

/** The size of a window on an area of an infinite grid. */
export function windowFor(grid: Grid, area: Box): Size {
  const side = (finite: number, length: number) => {
    const needed = length + 2 * Math.max(LEAST_FIRST_MARGIN, length * MARGIN_SHARE);
    return finite === Infinity ? Math.ceil(needed / VECTOR_BITS) * VECTOR_BITS : finite;
  };
  return { width: side(grid.width, Number(area.width)), height: side(grid.height, Number(area.height)) };
}

/** A step bears its share of the next move to a new window, for a pattern that spreads at half the speed of light. */
export function windowCost(rule: Rule, grid: Grid, window: Size): Cost {
  const { step, handOver } = gridCost(rule, window);
  const length = Math.min(
    grid.width === Infinity ? window.width : Infinity,
    grid.height === Infinity ? window.height : Infinity,
  );
  return { step: step + handOver / (2 * Math.max(LEAST_FIRST_MARGIN, length * MARGIN_SHARE)), handOver };
}
