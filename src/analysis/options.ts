import type { EngineOptions } from "../engine/universe.js";
import type { SliceOptions } from "../run/time-slicer.js";
import type { IdentifierOptions } from "./census/identify.js";

export interface AnalysisOptions extends EngineOptions, IdentifierOptions, Pick<SliceOptions, "signal" | "sliceMs"> {
  /** The last generation to run to. Without it the run is of SEARCH_SPAN generations, or fewer if they are costly. */
  readonly lastGeneration?: bigint;
  /** The work allowed, in the units of budget.ts. By default it is a few seconds' worth, or any with `lastGeneration`. */
  readonly allowance?: number;
  /** Whether to say where each object of a census lies. */
  readonly objects?: boolean;
  /** Awaited after each slice of time, with the generation that the run has reached. */
  readonly onProgress?: (generation: bigint) => Promise<void> | void;
}
