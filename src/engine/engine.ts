import type { Grid } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Rule } from "../rules/rule.js";
import type { EngineOptions, Universe } from "./universe.js";

/** Makes a universe of one rule. It is empty until `restore`. */
export type UniverseMaker = (grid: Grid, options: EngineOptions) => Universe;

/** A row of the table in registry.ts. Every job reads all the rows, so a row imports its code only in `load`. */
export interface Engine {
  /** As the player shows it. */
  readonly name: string;
  /** The value of `--engine` that asks for it. Any engine that steps one generation after another is a `bitboard`. */
  readonly option: "bitboard" | "hashlife";
  supports(rule: Rule, grid: Grid): boolean;
  /** A quick guess at `Cost.step`, by which `auto` picks an engine to start on. */
  stepCost?(pattern: Pick<Pattern, "rule" | "grid" | "cells">): number;
  /** Imports the engine's code, and finds its kernel for a rule that it supports. */
  load(rule: Rule): Promise<UniverseMaker>;
}

/** Whether the rule's transitions compile to boolean circuits. */
export function hasCircuit({ transitions: [{ kind }] }: Rule): boolean {
  return kind === "two-state" || kind === "generations" || kind === "invasion" || kind === "immigration";
}
