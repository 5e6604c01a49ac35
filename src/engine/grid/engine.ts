import { fitsDensely, isBounded } from "../../pattern/grid.js";
import { ruleKey } from "../../rules/definition.js";
import type { Rule } from "../../rules/rule.js";
import { loadKernel } from "../compile/kernels.js";
import { chanceOf, type Engine, hasCircuit } from "../engine.js";
import { gridCost, windowCost, windowFor } from "./cost.js";
import { type GridCode, GridUniverse } from "./grid.js";

/** A model's kernel for chance is the same for most values of its parameters, so it is named by its structure. */
async function gridCode(rule: Rule): Promise<GridCode> {
  const chance = chanceOf(rule);
  if (chance) {
    const { ChanceMemory, structureOf } = await import("./chance/chance.js");
    const name = `chance.${await ruleKey({ id: rule.id, source: structureOf(rule, chance) })}`;
    const generator = async () => (await import("./chance/program.js")).chanceProgram.bind(null, rule, chance);
    return { kernel: await loadKernel(name, generator), ChanceMemory };
  }
  const name = `grid.${await ruleKey(rule)}`;
  const generator = async () => (await import("./kernel/program.js")).gridProgram.bind(null, rule);
  return { kernel: await loadKernel(name, generator) };
}

export const GRID_ENGINE: Engine = {
  name: "grid",
  option: "bitboard",
  supports: (rule, grid) =>
    (hasCircuit(rule) || chanceOf(rule) !== undefined) && isBounded(grid) && fitsDensely(grid.width, grid.height),
  stepCost: ({ rule, grid }) => gridCost(rule, grid).step,
  async load(rule) {
    const code = await gridCode(rule);
    return (grid, options) => new GridUniverse(rule, grid, code, options);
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
    const [{ WindowUniverse }, code] = await Promise.all([import("./window.js"), gridCode(rule)]);
    return (grid, options) => new WindowUniverse(rule, grid, code, options);
  },
};
