import { loadKernel } from "../compile/kernels.js";
import type { Engine } from "../engine.js";

/** It takes every grid, so that it can say why it refuses some. One kernel serves all rules. */
export const RANGE_ENGINE: Engine = {
  name: "range",
  option: "bitboard",
  supports: (rule) => rule.transitions[0].kind === "range",
  async load(rule) {
    const kernel = await loadKernel("range", async () => (await import("./kernel/kernel.js")).rangeProgram);
    const { RangeUniverse } = await import("./range.js");
    return (grid, options) => new RangeUniverse(rule, grid, kernel, options);
  },
};
