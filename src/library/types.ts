// The library's public types. They are a promise to every program that uses them, so they are spelt out
// here and share nothing with the types inside, which are free to change.

export interface Rule {
  /** The canonical string, with no grid suffix: "B3/S23", "345/2/4", "Invasion". */
  readonly id: string;
  /** The name of each state, by its number: "empty", "alive", "dying", "red", "wall", or what a table calls it. */
  readonly states: readonly string[];
  /** A model has these: the value of each parameter by its name and, if any of its lines has a chance, the seed. */
  readonly parameters?: Readonly<Record<string, number>>;
  readonly seed?: number;
}

/** x grows to the right and y downwards. */
export interface Cell {
  readonly x: bigint;
  readonly y: bigint;
  readonly state: number;
}

/** A cell as a program gives it. The state is 1 unless it is given. */
export type CellInput =
  { readonly x: bigint | number; readonly y: bigint | number; readonly state?: number } | readonly (bigint | number)[];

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

/**
 * Each gives a new pattern with the same rule, grid and generation, as the command line's option of that name
 * does. On a bounded grid, cells that would lie outside it are an error.
 */
export interface PatternOperations {
  /** The state of a cell; 0 if it is empty. */
  get(x: bigint | number, y: bigint | number): number;
  /** Whether the same states are in the same places. The rule, grid and generation play no part. */
  equals(other: Pattern): boolean;
  translate(dx: bigint | number, dy: bigint | number): Pattern;
  /** Turns clockwise. The top-left corner of the bounds stays. */
  rotate(degrees: 0 | 90 | 180 | 270): Pattern;
  /** Mirrors left and right ("x"), or top and bottom ("y"), within the bounds. */
  flip(axis: "x" | "y"): Pattern;
  /** Keeps only the cells in an area. */
  crop(area: Readonly<Record<keyof Bounds, bigint | number>>): Pattern;
  /** So many copies across and down. From one to the next is `spacing`, which by default is the size of the bounds. */
  tile(
    columns: bigint | number,
    rows: bigint | number,
    spacing?: Readonly<Record<"width" | "height", bigint | number>>,
  ): Pattern;
  /** Replaces the cells by those this many generations on. */
  advance(generations: bigint | number): Pattern;
  /** The cells of either. Where both have one, the other's state wins. */
  or(other: Pattern): Pattern;
  /** The cells that only one of the two has. */
  xor(other: Pattern): Pattern;
  /** This one's cells where the other has one too. */
  and(other: Pattern): Pattern;
  /** This one's cells where the other has none. */
  minus(other: Pattern): Pattern;
}

/** One generation of a pattern, with its rule and grid. It never changes. Only this library can make one. */
export interface Pattern extends PatternOperations {
  readonly name?: string;
  readonly author?: string;
  readonly comments: readonly string[];
  readonly rule: Rule;
  readonly grid: Grid;
  readonly generation: bigint;
  /** Walls and marks are not population. */
  readonly population: bigint;
  /** The smallest box around the non-empty cells; all 0 if there are none. */
  readonly bounds: Bounds;
  /** The non-empty cells, row by row. */
  cells(): Iterable<Cell>;
}

/** All but `onNote` do what the command line's option of that name does. */
export interface PatternOptions {
  /** A name, a rule string or the path of a .rule or .model file. */
  readonly rule?: string;
  /** Values for some of a model's parameters, as `--set` gives them: `{ infection: 0.1 }`. */
  readonly parameters?: Readonly<Record<string, number>>;
  /** The same seed gives the same soup, and the same run of a model, in every release. Without one, `onNote` is told the seed that was drawn. */
  readonly seed?: number;
  /** Folders to look for rule tables and models in. */
  readonly rulePath?: readonly string[];
  /** Keeps the marks of a History or Super rule. */
  readonly marks?: boolean;
  readonly size?: { readonly width: number; readonly height: number };
  readonly edge?: "infinite" | "dead" | "wrap" | "mirror" | "border";
  readonly startGeneration?: bigint | number;
  /** Is given each note and warning that the command line would print. */
  readonly onNote?: (message: string) => void;
}

export interface ReadOptions extends PatternOptions {
  /** The state, by number or name, of each character or CSS colour: `{ "@": 1, blue: "tree" }`. */
  readonly legend?: Readonly<Record<string, string | number>>;
  readonly invert?: boolean;
  readonly cellSize?: number | "auto";
}

export interface SoupOptions extends PatternOptions {
  readonly density?: number;
  /** A share for each species, such as [3, 2]. */
  readonly mix?: readonly number[];
}

export interface WriteOptions {
  /** Writes the rule's table after the RLE, so that it stands alone. */
  readonly embedRule?: boolean;
}

/** These change what a run costs, never its result. */
export interface UniverseOptions {
  readonly engine?: "auto" | "bitboard" | "hashlife";
  /** The most threads to use, the caller's included. The default is one for each core. */
  readonly threads?: number;
  /** In bytes. The default is the most there can be, 4 GiB. */
  readonly maxMemory?: number;
}

export interface AnalyzeOptions extends UniverseOptions {
  /** How many generations to search. The default is 100,000, or fewer for a very large pattern. */
  readonly generations?: bigint | number;
  /** Lists where each object of a census lies. */
  readonly objects?: boolean;
  /** Stops the analysis, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

export interface FindOptions {
  /** Nothing else may lie within this many cells of a match's cells. The default is 1; with 0, anything may touch. */
  readonly halo?: number;
  /** Tries only the phase and orientation that are given. */
  readonly exact?: boolean;
}

/** A match's bounds. What was looked for gives its cells if it is advanced, flipped, rotated and then moved there. */
export interface Match extends Bounds {
  readonly advance: number;
  readonly flip: "" | "x";
  readonly rotate: 0 | 90 | 180 | 270;
}

/** They come in reading order, each when it is asked for, so there may be more than an array could hold. */
export interface Matches extends Iterable<Match> {
  readonly count: bigint;
  /** The pattern that was searched, with `other` in place of each match. An empty one deletes them. */
  replace(other: Pattern): Promise<Pattern>;
}

interface AnswerOptions {
  /** About the centre of the box. */
  readonly symmetry?: "C2" | "C4" | "D2_+" | "D2_x" | "D4_+" | "D4_x" | "D8";
  /** The most cells at generation 0. */
  readonly maxPopulation?: number;
  readonly smallest?: boolean;
  /** The most answers to find; 1 by default. */
  readonly count?: number;
  /** After so many seconds, it gives up. */
  readonly time?: number;
  /** A SAT solver's program, or "builtin". The default is cadical or kissat, if one is installed. */
  readonly solver?: string;
  readonly signal?: AbortSignal;
  /** Is given each answer as it is found. */
  readonly onAnswer?: (answer: Pattern) => void;
}

/** Asks for a pattern that turns into `before`, under its rule and on its grid. */
export interface PredecessorOptions extends AnswerOptions {
  readonly before: Pattern;
  /** 1 by default. */
  readonly generations?: number;
  /** How far outside the box of `before` the answer may lie. The default is one more than the generations. */
  readonly margin?: number;
  /** Only the cells in that box must come out right. */
  readonly loose?: boolean;
}

/** Asks for a pattern on the plane that first returns after `period` generations, and stays in a box till then. */
export interface PeriodicOptions extends AnswerOptions, Pick<PatternOptions, "rule" | "rulePath"> {
  readonly period: number;
  readonly size: { readonly width: number; readonly height: number };
  readonly move?: { readonly dx: number; readonly dy: number };
}

export type SolveOptions = PredecessorOptions | PeriodicOptions;

export interface Solution {
  /** "none" is proved. After "gave-up" there may be more answers, or a smaller one. */
  readonly outcome: "found" | "none" | "gave-up";
  readonly answers: readonly Pattern[];
}

/** A pattern in motion. Only this library can make one. */
export interface Universe {
  readonly generation: bigint;
  /** Walls and marks are not population. */
  readonly population: bigint;
  /** The population of each species by its name; empty unless the rule has species. */
  readonly species: Readonly<Record<string, bigint>>;
  /** How many cells are in a state other than empty, given by its number or its name. */
  count(state: number | string): bigint;
  /** Runs this many generations, 1 by default, and returns when they are done. */
  step(generations?: bigint | number): void;
  /** Sets a cell, to state 1 by default. */
  set(x: bigint | number, y: bigint | number, state?: number): void;
  /** Combines a pattern of the same rule with the present generation, at the pattern's own coordinates. */
  place(pattern: Pattern, operation?: "or" | "xor" | "and" | "minus"): void;
  /** The present generation. */
  toPattern(): Pattern;
  /** Stops any threads, which never keep a program alive but do hold memory. Any later use is an error. */
  dispose(): void;
}

export type TextFormat = "rle" | "cells" | "life106" | "mc" | "json";
