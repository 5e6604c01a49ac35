// The public types of `search`, `odds` and `sweep`. They are spelt out, so that no change inside can alter them.
import type { Pattern } from "./types.js";

// biome-ignore format: grouped by kind
export type SoupSymmetry =
  | "C1" | "C2_1" | "C2_2" | "C2_4" | "C4_1" | "C4_4"
  | "D2_+1" | "D2_+2" | "D2_x" | "D4_+1" | "D4_+2" | "D4_+4" | "D4_x1" | "D4_x4" | "D8_1" | "D8_4";

/** What `search`, `odds` and `sweep` all take. */
export interface BatchOptions<Result> {
  /** A name, a rule string or the path of a `.rule` or `.model` file. */
  readonly rule?: string;
  /** Folders to look for rule tables in. */
  readonly rulePath?: readonly string[];
  /** Runs only the `index`-th of `count` equal parts, counted from 1. */
  readonly shard?: { readonly index: number; readonly count: number };
  /** It changes the cost, never the result. The default is one for each core. */
  readonly threads?: number;
  /** Once it is aborted, the threads stop and the promise rejects with its reason. */
  readonly signal?: AbortSignal;
  /** Is given the result so far, a few times a second. */
  readonly onProgress?: (soFar: Result) => void;
  /** Is given each note and warning about the pattern and the rule. */
  readonly onNote?: (message: string) => void;
}

export interface SearchOptions extends BatchOptions<SearchResult> {
  readonly soups: number;
  /** Values for some of a model's parameters. */
  readonly parameters?: Readonly<Record<string, number>>;
  /** The default is C1. */
  readonly symmetry?: SoupSymmetry;
  /** Soup n is named by the root followed by n. Without one, it is drawn at random. */
  readonly root?: string;
}

/** What `life search --format json` prints. Saved as JSON, it is a file for `life merge`. */
export interface SearchResult {
  readonly kind: string;
  readonly version: number;
  readonly rule: string;
  /** Only for a rule table or a model: the SHA-256 of its text. */
  readonly ruleDigest?: string;
  /** Only for a model. */
  readonly parameters?: Readonly<Record<string, number>>;
  readonly symmetry: SoupSymmetry;
  readonly root: string;
  /** The numbers of the soups that were run, each stretch from its first up to, but not including, its second. */
  readonly stretches: readonly (readonly [start: number, end: number])[];
  readonly soups: number;
  readonly objects: number;
  /** Most common first, then by code. The samples are the first ten soups that left the object. */
  readonly census: readonly {
    readonly apgcode: string;
    readonly name?: string;
    readonly count: number;
    readonly samples: readonly string[];
  }[];
  /** The ten soups that settle last. */
  readonly longest: readonly { readonly soup: string; readonly generation: number }[];
  /** Soups that are proved to grow for ever. The kind is gun, rake, puffer, grows or wick. */
  readonly growing: readonly { readonly soup: string; readonly kind: string; readonly period?: number }[];
  /** Soups that passed the work allowed for one, and the generation at which they did. */
  readonly undecided: readonly { readonly soup: string; readonly generation: number }[];
}

/** What `odds` and `sweep` both take. Each combination of the lists is a row, and the last list changes fastest. */
export interface ExperimentOptions<Result> extends BatchOptions<Result> {
  /** A pattern, or whatever `loadPattern` takes, such as a model. The default is a soup. */
  readonly pattern?: string | Pattern;
  /** How many for each row. */
  readonly runs: number;
  /** The first run's seed. The default is 1. */
  readonly seed?: number;
  /** For a soup, the default is 100x100. */
  readonly size?: { readonly width: number; readonly height: number };
  /** For a soup, the default is a torus. */
  readonly edge?: "infinite" | "dead" | "wrap" | "mirror" | "border";
  /** A value, or a list of them, for some of a model's parameters. */
  readonly parameters?: Readonly<Record<string, number | readonly number[]>>;
  /** For a soup, the defaults are 0.5 and equal shares. */
  readonly densities?: readonly number[];
  readonly mixes?: readonly (readonly number[])[];
  /** The most generations that a run lasts. The default is 10,000 for odds; for a sweep 100, or 100,000 with `until`. */
  readonly generations?: bigint | number;
}

export type OddsOptions<Species extends string = "red" | "blue"> = ExperimentOptions<OddsRow<Species>[]>;

export interface SweepOptions extends ExperimentOptions<SweepRow[]> {
  /** In place of `rule`: a list, in which an item may be a range such as "B3/S23..B38/S238". */
  readonly rules?: readonly string[];
  /** Each is a column's name, or like "worst=peak(sick)". The default is the default columns of `life stats`. */
  readonly measures?: readonly string[];
  /** "stable", "extinct", or a condition such as "sick == 0". */
  readonly until?: string;
  /** Gives a row for every so many generations. */
  readonly every?: bigint | number;
  /** Gives a row for each run, in place of means. */
  readonly each?: boolean;
}

/**
 * A row of `life sweep --format json`: its settings, `runs`, and for each measure NAME and NAME_sd, which are null
 * where they have no value. Saved as JSON, the array of rows is a file for `life merge`, which needs their `record`.
 */
export type SweepRow = Readonly<Record<string, number | null>> & {
  readonly rule?: string;
  readonly mix?: string;
  readonly record?: unknown;
};

/**
 * A row of `life odds --format json`. Saved as JSON, the array of them is a file for `life merge`.
 * Each species has a column, for the battles in which it was the one left. The first also has NAME_low and NAME_high,
 * the 95% Wilson interval of its share of the runs.
 */
export type OddsRow<Species extends string = "red" | "blue"> = OddsFigures &
  Readonly<Record<Species | `${Species}_low` | `${Species}_high`, number>>;

export interface OddsFigures {
  /** This and the mix are left out for a pattern, and for a model's own start. */
  readonly density: number;
  /** As "3:2". */
  readonly mix: string;
  readonly runs: number;
  /** All that were left went in the same generation. */
  readonly none: number;
  /** Two or more last, in a cycle. */
  readonly stalemate: number;
  /** The last generation came first. */
  readonly undecided: number;
  /** Of the battles that a species won, if there were any. */
  readonly median_generation: number | null;
  /** What `life merge` needs to add rows up. */
  readonly record: unknown;
}
