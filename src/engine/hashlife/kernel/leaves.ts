import type { Expression } from "../../compile/wasm/expression.js";
import type { Body, Program } from "../../compile/wasm/program.js";
import type { Four } from "./table.js";

/** The part of HashLife's kernel that depends on how a leaf holds its cells. */
export interface LeafKernel {
  readonly level: number;
  /** How many 64-bit words at the start of its record hold a leaf's cells. */
  readonly words: number;
  /** The leaf in the middle of four, after `generations`: a variable, from 0 to half a leaf's side. */
  step(body: Body, leaves: Four, generations: Expression): Expression;
  population(body: Body, leaf: Expression): Expression;
  /** Defines `fromBitPlanes`, and `toBitPlanes` unless leaves can be read in place (see `HashLifeKernel`). */
  defineConversions(program: Program): void;
}
