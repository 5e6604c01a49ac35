// What `analyze` finds. The fields are those of `life analyze --format json`. Like types.ts, these are spelt
// out apart from the types inside.
import type { UniverseOptions } from "./types.js";

export interface AnalyzeOptions extends UniverseOptions {
  /** How many generations to search. The default is 100,000, or fewer for a very large pattern. */
  readonly generations?: bigint | number;
  /** Lists where each object of a census lies. */
  readonly objects?: boolean;
  /** Stops the analysis, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface CensusEntry {
  readonly apgcode: string;
  /** Only for a well-known object. */
  readonly name?: string;
  readonly count: number;
}

export interface Census {
  /** Most common first. It is left out if the pattern is too large to take apart. */
  readonly census?: readonly CensusEntry[];
  /** By the top-left corner of each; only if they were asked for. */
  readonly objects?: readonly { readonly apgcode: string; readonly x: bigint; readonly y: bigint }[];
}

/** A pattern that repeats from its start. The optional figures are left out where they do not apply or it is too large. */
export interface PeriodicVerdict extends Census {
  readonly kind: "still-life" | "oscillator" | "spaceship";
  readonly period: bigint;
  readonly dx: number;
  readonly dy: number;
  readonly apgcode: string;
  readonly name?: string;
  /** The first return up to turns and mirror images too. */
  readonly mod?: number;
  /** The mean number of cells that change in a generation. */
  readonly heat?: number;
  readonly minPopulation?: number;
  readonly maxPopulation?: number;
  /** Of an oscillator: how many cells change, how many are always alive, and the first's share of both. */
  readonly rotor?: number;
  readonly stator?: number;
  readonly volatility?: number;
  /** Under a totalistic rule: the range of rules, B0 aside, in which it runs just the same. */
  readonly minRule?: string;
  readonly maxRule?: string;
}

/** A gun stays and fires ships; a rake moves and leaves only ships; a puffer moves and leaves anything else. */
export interface SourceVerdict {
  readonly kind: "gun" | "rake" | "puffer";
  readonly period: bigint;
  readonly dx: number;
  readonly dy: number;
  /** The cells gained in a period. */
  readonly growth: number;
  /** The objects that a period adds. */
  readonly emits: readonly CensusEntry[];
}

export interface GrowingVerdict {
  readonly kind: "grows";
  readonly sources: readonly SourceVerdict[];
}

/** `generation` is the first that is made only of the final objects. Only `settles` has a census. */
export interface EndingVerdict extends Census {
  readonly kind: "dies" | "settles";
  readonly generation: bigint;
  readonly population: bigint;
}

export interface UndecidedVerdict {
  readonly kind: "undecided";
  /** Where the search stopped, and why. */
  readonly seen: { readonly stoppedBy: string; readonly generation: bigint; readonly population: bigint };
}

/** Tell them apart by `kind`. More kinds may come. */
export type Verdict = (PeriodicVerdict | SourceVerdict | GrowingVerdict | EndingVerdict | UndecidedVerdict) & {
  /** Under a species rule, over the generations that were run. */
  readonly species?: readonly { readonly name: string; readonly peak: bigint; readonly extinctAt: bigint | null }[];
};
