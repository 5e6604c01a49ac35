import type { Stages } from "../base/stages.js";
import type { Box } from "../cells/box.js";
import type { Cells, Viewport } from "../cells/cells.js";
import type { Grid } from "../pattern/grid.js";
import type { Rule } from "../rules/rule.js";
import type { Digest } from "./cycles/digest.js";

/** A moment that any universe with the same rule and grid can be put back to. A Pattern is one. */
export interface Snapshot {
  readonly generation: bigint;
  readonly cells: Cells;
}

export interface Cell {
  readonly x: bigint;
  readonly y: bigint;
  readonly state: number;
}

/** What an engine's work costs just now, in milliseconds on a typical core. Within a factor of two will do. */
export interface Cost {
  /** Of one generation. */
  readonly step: number;
  /** Of handing the cells to another engine. */
  readonly handOver: number;
}

/** A pattern in motion: all that the rest of the program knows of an engine. */
export interface Universe {
  /** The name of the engine that is running it. */
  readonly engine: string;
  readonly rule: Rule;
  readonly grid: Grid;
  readonly generation: bigint;
  /** The cells in states that are `isPopulation`. */
  readonly population: bigint;
  /** The smallest box around the non-empty cells; all 0 if there are none. */
  readonly bounds: Box;
  /** Helps `auto` to choose. Without it, `auto` goes by the clock and the population. */
  readonly cost?: Cost;
  /** For `auto`: about how many cells lie near one that is neither still nor of period 2. It may take a step's time. */
  activeCells?(): number;
  /** How many cells are in a state other than 0. It is quickest for the rule's reported states. */
  count(state: number): bigint;
  /** Under a rule with chance: whether no cell can change, whatever is drawn. */
  isFrozen?(): boolean;
  /**
   * Goes on under the same model with another seed or other parameters, if that needs nothing compiled.
   * If it gives false, nothing has changed, and the rule needs a new universe.
   */
  adopt?(rule: Rule): boolean;
  /**
   * Steps towards generation `target`. Given a `deadline` on the clock of `performance.now()`, it returns
   * soon after that, at whichever generation it has reached; calling it again goes on with the work.
   */
  advance(target: bigint, deadline?: number): void;
  /** As `Cells.raster`. */
  raster(viewport: Viewport, dots: Uint8Array): void;
  /** Sets cells, in order. Those outside the grid are ignored. */
  paint(cells: Iterable<Cell>): void;
  /** Equal to `digestOf(snapshot().cells)`. It may be asked for at every generation, so it should be quicker. */
  digest(): Digest;
  snapshot(): Snapshot;
  restore(snapshot: Snapshot): void;
  /** `restore`, for a universe that is still empty. Nothing else may be called until the stages are done. */
  restoreInStages?(snapshot: Snapshot): Stages;
  /** Stops any threads. The universe must not be used again. */
  dispose(): void;
}

/** The population of each of the rule's species, in order. */
export function speciesCountsOf(universe: Pick<Universe, "rule" | "count">): bigint[] {
  return universe.rule.species.map((state) => universe.count(state));
}

export const ENGINE_OPTIONS = ["auto", "bitboard", "hashlife"] as const;

/** These change what a run costs, never its result. */
export interface EngineOptions {
  readonly engine?: (typeof ENGINE_OPTIONS)[number];
  /** The most threads to use, the caller's included. The default is the number of cores available. */
  readonly threads?: number;
  /** In bytes, for the engine's cells and tables. The default is the most there can be, 4 GiB. */
  readonly maxMemory?: number;
  /** The last generation that will be asked for, if that is known. It guides `auto`, and a short job loads one engine. */
  readonly lastGeneration?: bigint;
}
