// The library's public types. They are a promise to every program that uses them, so they are spelt out
// here and share nothing with the types inside, which are free to change.

export interface Rule {
  /** The canonical string, with no grid suffix: "B3/S23", "345/2/4", "Invasion". */
  readonly id: string;
  /** The name of each state, by its number: "empty", "alive", "dying", "red", "blue" or "wall". */
  readonly states: readonly string[];
}

/** x grows to the right and y downwards. */
export interface Cell {
  readonly x: bigint;
  readonly y: bigint;
  readonly state: number;
}

export interface Bounds {
  readonly x: bigint;
  readonly y: bigint;
  readonly width: bigint;
  readonly height: bigint;
}

export interface Grid {
  /** "infinite", "dead", "wrap", "mirror", "border", "klein", "cross" or "sphere". */
  readonly edge: string;
  /** Infinity along an axis that has no end. */
  readonly width: number;
  readonly height: number;
}

/** One generation of a pattern, with its rule and grid. It never changes. Only this library can make one. */
export interface Pattern {
  readonly name?: string;
  readonly author?: string;
  readonly comments: readonly string[];
  readonly rule: Rule;
  readonly grid: Grid;
  readonly generation: bigint;
  /** Walls are not population. */
  readonly population: bigint;
  /** The smallest box around the non-empty cells; all 0 if there are none. */
  readonly bounds: Bounds;
  /** The non-empty cells, row by row. */
  cells(): Iterable<Cell>;
}

/** Each of the first six overrides what the input says, as the command line's option of that name does. */
export interface ReadOptions {
  readonly rule?: string;
  readonly size?: { readonly width: number; readonly height: number };
  readonly edge?: "infinite" | "dead" | "wrap" | "mirror" | "border";
  readonly startGeneration?: bigint | number;
  readonly invert?: boolean;
  readonly cellSize?: number;
  /** Is given each note and warning that the command line would print. */
  readonly onNote?: (message: string) => void;
}

/** These change what a run costs, never its result. */
export interface UniverseOptions {
  readonly engine?: "auto" | "bitboard" | "hashlife";
  /** The most threads to use, the caller's included. The default is one for each core. */
  readonly threads?: number;
  /** In bytes. The default is the most there can be, 4 GiB. */
  readonly maxMemory?: number;
}

/** A pattern in motion. Only this library can make one. */
export interface Universe {
  readonly generation: bigint;
  /** Walls are not population. */
  readonly population: bigint;
  /** The population of each species by its name; empty unless the rule has species. */
  readonly species: Readonly<Record<string, bigint>>;
  /** Runs this many generations, 1 by default, and returns when they are done. */
  step(generations?: bigint | number): void;
  /** The present generation. */
  toPattern(): Pattern;
  /** Stops any threads, which never keep a program alive but do hold memory. Any later use is an error. */
  dispose(): void;
}

export type TextFormat = "rle" | "cells" | "life106" | "mc" | "json";
