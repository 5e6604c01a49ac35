import { isBounded } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import { type Kernel, loadKernel } from "../compile/kernels.js";
import { type Engine, hasCircuit } from "../engine.js";

export function gridKernel(rule: Rule): Promise<Kernel> {
  return loadKernel(`grid.${rule.id}`, async () => (await import("./kernel.js")).gridProgram.bind(null, rule));
}

export const GRID_ENGINE: Engine = {
  name: "grid",
  option: "bitboard",
  supports: (rule, grid) => hasCircuit(rule) && isBounded(grid),
  async load(rule) {
    const [{ GridUniverse }, kernel] = await Promise.all([import("./grid.js"), gridKernel(rule)]);
    return (grid, options) => new GridUniverse(rule, grid, kernel, options);
  },
};

export const STRIP_ENGINE: Engine = {
  name: "strip",
  option: "bitboard",
  supports: (rule, grid) => hasCircuit(rule) && !isBounded(grid) && grid.edge !== "infinite",
  async load(rule) {
    const [{ StripUniverse }, kernel] = await Promise.all([import("./strip.js"), gridKernel(rule)]);
    return (grid, options) => new StripUniverse(rule, grid, kernel, options);
  },
};
