import { fitsDensely, isBounded } from "../../pattern/grid.js";
import { ruleKey } from "../../rules/definition.js";
import type { Rule } from "../../rules/rule.js";
import { type Kernel, loadKernel } from "../compile/kernels.js";
import { chanceOf, type Engine, hasCircuit } from "../engine.js";
import { gridCost, windowCost, windowFor } from "./cost.js";

/** A model's kernel for chance is the same for most values of its parameters, so it is named by its structure. */
async function gridKernel(rule: Rule): Promise<Kernel> {
  const chance = chanceOf(rule);
  if (chance) {
    const { structureOf } = await import("./chance/layout.js");
    const name = `chance.${await ruleKey({ id: rule.id, source: structureOf(rule, chance) })}`;
    return loadKernel(name, async () => (await import("./chance/program.js")).chanceProgram.bind(null, rule, chance));
  }
  const name = `grid.${await ruleKey(rule)}`;
  return loadKernel(name, async () => (await import("./kernel/program.js")).gridProgram.bind(null, rule));
}

export const GRID_ENGINE: Engine = {
  name: "grid",
  option: "bitboard",
  supports: (rule, grid) =>
    (hasCircuit(rule) || chanceOf(rule) !== undefined) && isBounded(grid) && fitsDensely(grid.width, grid.height),
  stepCost: ({ rule, grid }) => gridCost(rule, grid).step,
  async load(rule) {
    const [{ GridUniverse }, kernel] = await Promise.all([import("./grid.js"), gridKernel(rule)]);
    return (grid, options) => new GridUniverse(rule, grid, kernel, options);
  },
};

export const WINDOW_ENGINE: Engine = {
  name: "window",
  option: "bitboard",
  supports: (rule, grid) =>
    (hasCircuit(rule) || chanceOf(rule)?.table.fillsEmptySpace === false) &&
    !isBounded(grid) &&
    fitsDensely(grid.width, grid.height),
  stepCost({ rule, grid, bounds }) {
    const window = windowFor(grid, bounds);
    return fitsDensely(window.width, window.height) ? windowCost(rule, grid, window).step : Infinity;
  },
  async load(rule) {
    const [{ WindowUniverse }, kernel] = await Promise.all([import("./window.js"), gridKernel(rule)]);
    return (grid, options) => new WindowUniverse(rule, grid, kernel, options);
  },
};
