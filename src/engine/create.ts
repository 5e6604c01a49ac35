import { availableParallelism } from "node:os";
import { LifeError } from "../base/error.js";
import { TileCells } from "../cells/tiles/tile-cells.js";
import { describeGrid } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { hashlifeKernel } from "./hashlife/engine.js";
import { ENGINES } from "./registry.js";
import { tileKernel } from "./tiles/engine.js";
import type { EngineOptions, Universe } from "./universe.js";

export async function createUniverse(pattern: Pattern, options: EngineOptions = {}): Promise<Universe> {
  if (options.engine === "hashlife") checkHashLifeCanRun(pattern);
  const threads = options.threads ?? availableParallelism();
  const universe = await emptyUniverse(pattern, { ...options, threads });
  try {
    universe.restore(pattern);
  } catch (error) {
    throw options.engine === "bitboard" && isForHashLife(pattern, error) ? adviseHashLife(error) : error;
  }
  return universe;
}

async function emptyUniverse({ rule, grid }: Pattern, options: EngineOptions): Promise<Universe> {
  const { engine: wanted = "auto" } = options;
  const engines = ENGINES.filter((engine) => engine.supports(rule, grid) && [engine.option, "auto"].includes(wanted));
  if (engines.length === 0) throw new LifeError("conflict", `no engine runs ${rule.id} on a ${describeGrid(grid)}`);
  if (engines.length === 1 || engines[0].name !== "tiles") return (await engines[0].load(rule))(grid, options);
  const kernels = { tiles: await tileKernel(rule), hashlife: await hashlifeKernel(rule) };
  return new (await import("./auto/auto.js")).AutoUniverse(rule, kernels, options);
}

function checkHashLifeCanRun({ rule, grid }: Pattern): void {
  const refuse = (reason: string) => new LifeError("conflict", `HashLife ${reason}; use --engine auto or bitboard`);
  if (rule.bitPlanes > 1) throw refuse(`runs only two-state rules, and ${rule.id} has ${rule.states.length} states`);
  if (grid.edge !== "infinite") throw refuse(`runs only on the infinite plane, and this grid is ${describeGrid(grid)}`);
}

/** Whether the bitboard has refused a tree that HashLife would not have to expand. */
function isForHashLife({ rule, grid, cells }: Pattern, error: unknown): error is LifeError {
  const isTooLarge = error instanceof LifeError && error.code === "limit";
  return isTooLarge && rule.bitPlanes === 1 && grid.edge === "infinite" && !(cells instanceof TileCells);
}

function adviseHashLife(cause: LifeError): LifeError {
  const advice = "the bitboard engine has to expand a macrocell; use --engine auto or hashlife";
  return new LifeError("limit", `${cause.message}\n${advice}`, { cause });
}
