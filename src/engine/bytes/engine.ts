import { loadKernel } from "../compile/kernels.js";
import type { Engine } from "../engine.js";

export const BYTE_ENGINE: Engine = {
  name: "bytes",
  option: "bitboard",
  supports: ({ transitions: [{ kind }] }) => kind === "diagram",
  async load(rule) {
    const [{ ByteUniverse }, { diagramOf }, kernel] = await Promise.all([
      import("./bytes.js"),
      import("./diagram-of.js"),
      loadKernel("bytes", async () => (await import("./kernel.js")).byteProgram),
    ]);
    return (grid, options) => new ByteUniverse(rule, diagramOf(rule), grid, kernel, options);
  },
};
