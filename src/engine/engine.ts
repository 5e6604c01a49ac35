import type { Box } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import { type Combination, combined } from "../cells/operations/combine.js";
import { cropped } from "../cells/operations/crop.js";
import { type Grid, gridBox } from "../pattern/grid.js";
import { type ChanceTransition, gatesIn } from "../rules/counting/decisions.js";
import type { Rule } from "../rules/rule.js";
import type { EngineOptions, Snapshot, Universe } from "./universe.js";

/** Makes a universe of one rule. It is empty until `restore`. */
export type UniverseMaker = (grid: Grid, options: EngineOptions) => Universe;

/** What the time for a generation depends on. */
export interface Workload {
  readonly rule: Rule;
  readonly grid: Grid;
  /** A box that holds the cells. */
  readonly bounds: Box;
  /** As `Universe.activeCells`. */
  readonly activeCells: number;
}

/** A row of the table in registry.ts. Every job reads all the rows, so a row imports its code only in `load`. */
export interface Engine {
  /** As the player shows it. */
  readonly name: string;
  /** The value of `--engine` that asks for it. Any engine that steps one generation after another is a `bitboard`. */
  readonly option: "bitboard" | "hashlife";
  supports(rule: Rule, grid: Grid): boolean;
  /** What `Cost.step` would be. `auto` changes among the engines that give one as a pattern thins or spreads. */
  readonly stepCost?: (workload: Workload) => number;
  /** Imports the engine's code, and finds its kernel for a rule that it supports. */
  load(rule: Rule): Promise<UniverseMaker>;
}

export interface LoadedEngine extends Engine {
  readonly make: UniverseMaker;
}

/** Puts a snapshot in a new universe. If it does not fit, the universe is disposed of. */
export function filled(universe: Universe, start: Snapshot): Universe {
  try {
    universe.restore(start);
  } catch (error) {
    universe.dispose();
    throw error;
  }
  return universe;
}

/** Whether the rule's transitions compile to boolean circuits. */
export function hasCircuit({ transitions: [{ kind }] }: Rule): boolean {
  return kind === "two-state" || kind === "generations" || kind === "counts";
}

/** The rule's transition, if it is of the kind that can draw. */
export function chanceOf({ transitions: [transition] }: Rule): ChanceTransition | undefined {
  return transition.kind === "chance" ? transition : undefined;
}

/** About how many times as long as a rule string's, on as many bit planes, the rule's circuit takes. */
export function circuitWeight({ transitions: [transition], bitPlanes }: Rule): number {
  if (transition.kind !== "counts") return 1;
  // Fitted to models of 2 to 12 tribes. The first hundred gates work in registers, and the rest do not.
  return Math.max(1, (gatesIn(transition.decisions) - 100) / (10 * bitPlanes));
}

/**
 * Combines cells with those of a universe, at its present generation. Any that lie outside the grid are
 * ignored. If the result is past a limit, the universe is left as it was.
 */
export function paste(universe: Universe, cells: Cells, operation: Combination = "or"): void {
  const before = universe.snapshot();
  const after = combined(before.cells, cropped(cells, gridBox(universe.grid, cells.bounds)), operation);
  try {
    universe.restore({ generation: before.generation, cells: after });
  } catch (error) {
    universe.restore(before);
    throw error;
  }
}
