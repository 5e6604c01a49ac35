import { fitsDensely, isBounded } from "../../pattern/grid.js";
import { ruleKey } from "../../rules/definition.js";
import type { Rule } from "../../rules/rule.js";
import { type Kernel, loadKernel } from "../compile/kernels.js";
import { type Engine, hasCircuit } from "../engine.js";
import { gridCost, windowCost, windowFor } from "./cost.js";

async function gridKernel(rule: Rule): Promise<Kernel> {
  const name = `grid.${await ruleKey(rule)}`;
  return loadKernel(name, async () => (await import("./kernel/program.js")).gridProgram.bind(null, rule));
}

export const GRID_ENGINE: Engine = {
  name: "grid",
  option: "bitboard",
  supports: (rule, grid) => hasCircuit(rule) && isBounded(grid) && fitsDensely(grid.width, grid.height),
  stepCost: ({ rule, grid }) => gridCost(rule, grid).step,
  async load(rule) {
    const [{ GridUniverse }, kernel] = await Promise.all([import("./grid.js"), gridKernel(rule)]);
    return (grid, options) => new GridUniverse(rule, grid, kernel, options);
  },
};

export const WINDOW_ENGINE: Engine = {
  name: "window",
  option: "bitboard",
  supports: (rule, grid) => hasCircuit(rule) && !isBounded(grid) && fitsDensely(grid.width, grid.height),
  stepCost({ rule, grid, bounds }) {
    const window = windowFor(grid, bounds);
    return fitsDensely(window.width, window.height) ? windowCost(rule, grid, window).step : Infinity;
  },
  async load(rule) {
    const [{ WindowUniverse }, kernel] = await Promise.all([import("./window.js"), gridKernel(rule)]);
    return (grid, options) => new WindowUniverse(rule, grid, kernel, options);
  },
};
