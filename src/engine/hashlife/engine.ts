import { ruleKey } from "../../rules/definition.js";
import type { Rule } from "../../rules/rule.js";
import { type Kernel, loadKernel } from "../compile/kernels.js";
import { type Engine, hasCircuit } from "../engine.js";

const isTwoState = ({ transitions: [{ kind }] }: Rule): boolean => kind === "two-state";

/** A two-state rule has a kernel of its own. All other rules share one, which reads their diagram. */
async function hashlifeKernel(rule: Rule): Promise<Kernel> {
  return loadKernel(isTwoState(rule) ? `hashlife.${await ruleKey(rule)}` : "hashlife", async () => {
    const { hashlifeProgram } = await import("./kernel/step.js");
    const leaves = isTwoState(rule)
      ? (await import("./kernel/bit-leaves.js")).bitLeavesOf(rule)
      : (await import("./kernel/byte-leaves.js")).BYTE_LEAVES;
    return () => hashlifeProgram(leaves);
  });
}

export const HASHLIFE_ENGINE: Engine = {
  name: "hashlife",
  option: "hashlife",
  supports: (rule, grid) => grid.edge === "infinite" && (hasCircuit(rule) || rule.transitions[0].kind === "diagram"),
  async load(rule) {
    const [{ HashLifeUniverse }, kernel] = await Promise.all([import("./hashlife.js"), hashlifeKernel(rule)]);
    const leaves = isTwoState(rule)
      ? (await import("./leaves.js")).BIT_LEAVES
      : (await import("./byte-leaves.js")).byteLeaves(rule);
    return (_, options) => new HashLifeUniverse(rule, kernel, leaves, options);
  },
};
