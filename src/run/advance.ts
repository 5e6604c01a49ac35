import type { Cells } from "../cells/cells.js";
import { createUniverse } from "../engine/create.js";
import type { EngineOptions } from "../engine/universe.js";
import type { Pattern } from "../pattern/pattern.js";
import { type SliceOptions, TimeSlicer } from "./time-slicer.js";

/** A pattern's cells some generations on. */
export async function cellsAfter(
  pattern: Pattern,
  generations: bigint,
  options: EngineOptions & SliceOptions = {},
): Promise<Cells> {
  const universe = await createUniverse(pattern, options);
  try {
    await new TimeSlicer(options).advance(universe, pattern.generation + generations);
    return universe.snapshot().cells;
  } finally {
    universe.dispose();
  }
}
