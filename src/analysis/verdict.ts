// What an analysis finds. The fields are those of `life analyze --format json`.

export interface Identity {
  readonly apgcode: string;
  readonly name?: string;
}

export interface CensusEntry extends Identity {
  readonly count: number;
}

export interface Periodic extends Identity {
  readonly kind: "still-life" | "oscillator" | "spaceship";
  readonly period: bigint;
  readonly dx: number;
  readonly dy: number;
}

export interface Firing {
  readonly kind: "gun";
  readonly period: bigint;
  readonly dx: 0;
  readonly dy: 0;
  readonly growth: number;
}

export interface Ending {
  readonly kind: "dies" | "settles";
  readonly generation: bigint;
  readonly population: bigint;
  /** For `settles`, unless what is left is too large to take apart. */
  readonly census?: readonly CensusEntry[];
}

/**
 * - `gens`: it reached the last generation asked for.
 * - `effort`: no last generation was given, and the pattern is too large to run to the default one.
 * - `growth`: it has grown far past anything that could be taken apart.
 * - `memory`: it outgrew the engine's memory.
 * - `gun`: it is proved to become a gun, though it does not start as one.
 */
export type StopReason = "gens" | "effort" | "growth" | "memory" | "gun";

export interface Undecided {
  readonly kind: "undecided";
  readonly seen: {
    readonly stoppedBy: StopReason;
    readonly generation: bigint;
    readonly population: bigint;
    /** If the population was repeating, or growing steadily by `growth` cells in this time. */
    readonly period?: number;
    readonly growth?: number;
  };
}

export type Verdict = Periodic | Firing | Ending | Undecided;

export interface SpeciesRecord {
  readonly name: string;
  readonly peak: bigint;
  /** Null if it survived, or was never there. */
  readonly extinctAt: bigint | null;
}

export type Analysis = Verdict & { readonly species?: readonly SpeciesRecord[] };
