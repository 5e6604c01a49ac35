import type { Cells } from "../cells/cells.js";
import { createUniverse } from "../engine/create.js";
import type { EngineOptions } from "../engine/universe.js";
import type { Pattern } from "../pattern/pattern.js";
import { type SliceOptions, TimeSlicer } from "./time-slicer.js";

export interface AdvanceOptions extends EngineOptions, Omit<SliceOptions, "onPause"> {
  /** Is told, in each pause, how many generations have been run. */
  readonly onProgress?: (generations: bigint) => unknown;
}

/** A pattern's cells some generations on. */
export async function cellsAfter(pattern: Pattern, generations: bigint, options: AdvanceOptions = {}): Promise<Cells> {
  const lastGeneration = pattern.generation + generations;
  const universe = await createUniverse(pattern, { ...options, lastGeneration });
  const onPause = () => options.onProgress?.(universe.generation - pattern.generation);
  try {
    await new TimeSlicer({ ...options, onPause }).advance(universe, lastGeneration);
    return universe.snapshot().cells;
  } finally {
    universe.dispose();
  }
}
