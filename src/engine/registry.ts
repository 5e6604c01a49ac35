import { loadKernel } from "./compile/kernels.js";
import type { Engine } from "./engine.js";
import { GRID_ENGINE, WINDOW_ENGINE } from "./grid/engine.js";
import { HASHLIFE_ENGINE } from "./hashlife/engine.js";
import { EDGED_TILE_ENGINE, TILE_ENGINE } from "./tiles/engine.js";

export const BYTE_ENGINE: Engine = {
  name: "bytes",
  option: "bitboard",
  supports: ({ transitions: [{ kind }] }) => kind === "diagram",
  async load(rule) {
    const [{ ByteUniverse }, { diagramOf }, kernel] = await Promise.all([
      import("./bytes/bytes.js"),
      import("./bytes/diagram-of.js"),
      loadKernel("bytes", async () => (await import("./bytes/kernel.js")).byteProgram),
    ]);
    return (grid, options) => new ByteUniverse(rule, diagramOf(rule), grid, kernel, options);
  },
};

/** It takes every grid, so that it can say why it refuses some. One kernel serves all rules. */
export const RANGE_ENGINE: Engine = {
  name: "range",
  option: "bitboard",
  supports: (rule) => rule.transitions[0].kind === "range",
  async load(rule) {
    const kernel = await loadKernel("range", async () => (await import("./range/kernel/kernel.js")).rangeProgram);
    const { RangeUniverse } = await import("./range/range.js");
    return (grid, options) => new RangeUniverse(rule, grid, kernel, options);
  },
};

/** Of the engines that support a job, `auto` starts on the first, unless the estimates favour another. */
export const ENGINES: Engine[] = [
  GRID_ENGINE,
  WINDOW_ENGINE,
  TILE_ENGINE,
  EDGED_TILE_ENGINE,
  BYTE_ENGINE,
  RANGE_ENGINE,
  HASHLIFE_ENGINE,
];
