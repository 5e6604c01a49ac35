import type { Cells } from "../../cells/cells.js";
import { combined } from "../../cells/operations/combine.js";
import { createUniverse } from "../../engine/create.js";
import type { Pattern } from "../../pattern/pattern.js";
import { type SliceOptions, TimeSlicer } from "../../run/time-slicer.js";

/** A glider crosses 60 cells in this time. */
const GENERATIONS = 240n;
/** A larger envelope would be slow to make, and too crowded to aim by. */
const MOST_CELLS = 20_000n;

/** Every cell that a pattern occupies in its next generations: for a gun, the lane of its ships. */
export async function envelopeOf(pattern: Pattern, options: SliceOptions): Promise<Cells | undefined> {
  if (pattern.cells.population > MOST_CELLS) return undefined;
  const slicer = new TimeSlicer(options);
  const universe = await createUniverse(pattern, { threads: 1 });
  try {
    let envelope = pattern.cells;
    while (universe.generation < pattern.generation + GENERATIONS && envelope.population <= MOST_CELLS) {
      await slicer.advance(universe, universe.generation + 1n);
      envelope = combined(envelope, universe.snapshot().cells, "or");
    }
    return envelope;
  } finally {
    universe.dispose();
  }
}
