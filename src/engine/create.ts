import { availableParallelism } from "node:os";
import { isBounded } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { GridUniverse } from "./bitboard/grid.js";
import { PlaneUniverse } from "./bitboard/plane.js";
import { StripUniverse } from "./bitboard/strip.js";
import { type Kernels, kernelsFor } from "./kernels.js";
import type { EngineOptions, Universe } from "./universe.js";

export async function createUniverse(pattern: Pattern, options: EngineOptions = {}): Promise<Universe> {
  const threads = options.threads ?? availableParallelism();
  const universe = emptyUniverse(pattern, await kernelsFor(pattern.rule), { ...options, threads });
  universe.restore(pattern);
  return universe;
}

function emptyUniverse({ rule, grid }: Pattern, kernels: Kernels, options: EngineOptions): Universe {
  if (isBounded(grid)) return new GridUniverse(rule, grid, kernels, options);
  if (grid.edge !== "infinite") return new StripUniverse(rule, grid, kernels, options);
  return new PlaneUniverse(rule, kernels, options);
}
