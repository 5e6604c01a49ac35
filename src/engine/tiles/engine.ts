import { ruleKey } from "../../rules/definition.js";
import type { Rule } from "../../rules/rule.js";
import { type Kernel, loadKernel } from "../compile/kernels.js";
import { type Engine, hasCircuit } from "../engine.js";
import { stepCost } from "./cost.js";
import { MAX_TILE_COUNT, TILE_HEIGHT, TILE_WIDTH } from "./layout.js";
import { TileUniverse } from "./tiles.js";

async function tileKernel(rule: Rule, hasEdges: boolean): Promise<Kernel> {
  const name = `${hasEdges ? "edged-tiles" : "tiles"}.${MAX_TILE_COUNT}.${await ruleKey(rule)}`;
  return loadKernel(name, async () => (await import("./kernel/program.js")).tileProgram.bind(null, rule, hasEdges));
}

/** The plane has a kernel of its own, which need not look out for edges. */
function tileEngine(hasEdges: boolean): Engine {
  return {
    name: "tiles",
    option: "bitboard",
    supports: (rule, { edge }) => hasCircuit(rule) && (edge !== "infinite") === hasEdges,
    stepCost: ({ rule, grid, activeCells }) => stepCost(rule, grid, activeCells / (TILE_WIDTH * TILE_HEIGHT)),
    async load(rule) {
      const kernel = await tileKernel(rule, hasEdges);
      return (grid, options) => new TileUniverse(rule, grid, kernel, options);
    },
  };
}

export const TILE_ENGINE = tileEngine(false);
export const EDGED_TILE_ENGINE = tileEngine(true);
