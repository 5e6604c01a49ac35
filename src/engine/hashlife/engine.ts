import type { Rule } from "../../rules/rule.js";
import { type Kernel, loadKernel } from "../compile/kernels.js";
import { type Engine, hasCircuit } from "../engine.js";

export function hashlifeKernel(rule: Rule): Promise<Kernel> {
  return loadKernel(`hashlife.${rule.id}`, async () => (await import("./kernel.js")).hashlifeProgram.bind(null, rule));
}

export const HASHLIFE_ENGINE: Engine = {
  name: "hashlife",
  option: "hashlife",
  supports: (rule, grid) => hasCircuit(rule) && rule.bitPlanes === 1 && grid.edge === "infinite",
  async load(rule) {
    const [{ HashLifeUniverse }, kernel] = await Promise.all([import("./hashlife.js"), hashlifeKernel(rule)]);
    return (_, options) => new HashLifeUniverse(rule, kernel, options);
  },
};
