// What an analysis finds. The fields are those of `life analyze --format json`. The library exports these types, so
// this file imports nothing, and a field may be added but never changed.

export interface Identity {
  readonly apgcode: string;
  /** Only for a well-known object. */
  readonly name?: string;
}

export interface CensusEntry extends Identity {
  readonly count: number;
}

/** How a pattern is changed to give some cells: it is run so many generations, mirrored, and then turned clockwise. */
export interface Placement {
  readonly advance: number;
  /** "x" mirrors left and right. */
  readonly flip: "" | "x";
  readonly rotate: 0 | 90 | 180 | 270;
}

/** One object of a census, by the top-left corner of its bounding box. It is placed from its code, unless oversized. */
export interface PlacedObject extends Partial<Placement> {
  readonly apgcode: string;
  readonly x: bigint;
  readonly y: bigint;
}

export interface Census {
  /** Most common first. It is left out if the pattern is too large to take apart. */
  readonly census?: readonly CensusEntry[];
  /** In reading order; only if they were asked for. */
  readonly objects?: readonly PlacedObject[];
}

/** What a periodic pattern does in one period. All are left out if it is too large to measure. */
export interface Properties {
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
  /** The range of rules, B0 aside, in which it runs just the same: totalistic ones if its own is, or else isotropic. */
  readonly minRule?: string;
  readonly maxRule?: string;
  /** The same among isotropic rules, under a totalistic rule too. */
  readonly minIsotropicRule?: string;
  readonly maxIsotropicRule?: string;
}

/** A pattern that repeats from its start. It has a census if it is too large for a code, or with `objects`. */
export interface PeriodicVerdict extends Identity, Properties, Census {
  readonly kind: "still-life" | "oscillator" | "spaceship";
  readonly period: bigint;
  readonly dx: number;
  readonly dy: number;
}

/** Something that repeats, and adds objects as it does. A gun stays; a rake moves, and adds only ships. */
export interface SourceVerdict {
  readonly kind: "gun" | "rake" | "puffer";
  readonly period: bigint;
  readonly dx: number;
  readonly dy: number;
  /** The cells gained in a period; their mean, if what is added is not always in the same phase. */
  readonly growth: number;
  /** The objects that a period adds. */
  readonly emits: readonly CensusEntry[];
}

/** Sources that move at different velocities. Those that move together count as one. */
export interface GrowingVerdict {
  readonly kind: "grows";
  readonly sources: readonly SourceVerdict[];
}

/** `generation` is the first that is made only of the final objects. Only `settles` has a census. */
export interface EndingVerdict extends Census {
  readonly kind: "dies" | "settles";
  readonly generation: bigint;
  readonly population: bigint;
  /** In place of a census, under a model that has chance or in which empty space comes alive. It is 1 if nothing can change. */
  readonly period?: bigint;
}

/**
 * - `gens`: it reached the last generation asked for.
 * - `effort`: no last generation was given, and the pattern is too large to run to the default one.
 * - `growth`: it has grown far past anything that could be taken apart.
 * - `memory`: it outgrew the engine's memory, or the size that the engine can run.
 * - `wick`: it is proved to grow for ever, but what it adds could not be cut into separate objects.
 */
export type StopReason = "gens" | "effort" | "growth" | "memory" | "wick";

export interface UndecidedVerdict {
  readonly kind: "undecided";
  readonly seen: {
    readonly stoppedBy: StopReason;
    readonly generation: bigint;
    readonly population: bigint;
    /** If the population was repeating, or growing steadily by `growth` cells in this time. The cells may take longer. */
    readonly period?: number;
    readonly growth?: number;
  };
}

export type Verdict = PeriodicVerdict | SourceVerdict | GrowingVerdict | EndingVerdict | UndecidedVerdict;

export interface SpeciesRecord {
  readonly name: string;
  readonly peak: bigint;
  /** Null if it survived, or was never there. */
  readonly extinctAt: bigint | null;
}

/** Tell them apart by `kind`. More kinds may come. */
export type Analysis = Verdict & {
  /** Under a rule with species, over the generations that were run. */
  readonly species?: readonly SpeciesRecord[];
};
