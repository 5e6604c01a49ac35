import type { Rule } from "../../rules/rule.js";
import { type Kernel, loadKernel } from "../compile/kernels.js";
import { type Engine, hasCircuit } from "../engine.js";

export function tileKernel(rule: Rule): Promise<Kernel> {
  return loadKernel(`tiles.${rule.id}`, async () => (await import("./kernel.js")).tileProgram.bind(null, rule));
}

export const TILE_ENGINE: Engine = {
  name: "tiles",
  option: "bitboard",
  supports: (rule, grid) => hasCircuit(rule) && grid.edge === "infinite",
  async load(rule) {
    const [{ TileUniverse }, kernel] = await Promise.all([import("./tiles.js"), tileKernel(rule)]);
    return (_, options) => new TileUniverse(rule, kernel, options);
  },
};
