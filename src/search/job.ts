// A job is numbered work whose results add up, so that threads, shards and interruptions never show in them.
import type { NamedFormat } from "../export/names.js";
import type { ChartOptions } from "../render/chart/chart.js";
import type { Stretch } from "./stretches.js";

/** What has been found so far. Only results with equal settings can be added. */
export interface Result {
  /** Its row of JOB_KINDS. */
  readonly kind: string;
  readonly settings: object;
  readonly stretches: readonly Stretch[];
}

/** Plain data, which is sent to each thread. */
export interface Job<Sum extends Result, Setup = unknown> {
  /** The result of no work. */
  readonly empty: Sum;
  /** What a thread needs besides the settings. */
  readonly setup: Setup;
}

export type Runner<Sum> = (stretch: Stretch, hint?: number) => Sum | Promise<Sum>;

export type Writer<Sum> = (result: Sum) => string | Uint8Array | Promise<string | Uint8Array>;

/** How a result is to be written. */
export interface Style {
  readonly format: string;
  readonly columns?: readonly string[];
  readonly hasHeader: boolean;
  readonly chartOptions: ChartOptions;
  /** In place of a heat map. */
  readonly wantsLines?: boolean;
}

export interface JobKind<Sum extends Result, Setup = unknown> {
  /** What one number of a stretch stands for, such as "soup". */
  readonly unit: string;
  /** A stretch in words, such as "soups 0 to 19". */
  describe(stretch: Stretch, result: Sum): string;
  /** What a job that gave this result, which is not empty, would cover if nothing were missing. */
  spanOf(result: Sum): Stretch[];
  /** Sets a thread up to run batches. */
  runnerFor(job: Job<Sum, Setup>): Promise<Runner<Sum>>;
  /** A figure from the result so far that lets a batch skip work. It never changes the sum. */
  hintOf?(soFar: Sum): number;
  add(sum: Sum, other: Sum): Sum;
  /** What `--format json` writes and the library gives. */
  toJson(result: Sum): unknown;
  /** Refuses a result that is damaged. */
  fromJson(json: unknown): Sum;
  /** The first is the default. */
  readonly formats: readonly NamedFormat[];
  /** Refuses, before any work, a style that does not fit the settings. */
  writerFor(settings: Sum["settings"], style: Style): Promise<Writer<Sum>>;
  /** What a reader of the result should be warned of, and whether some run never met its end. */
  caveatsOf?(result: Sum): { readonly warnings: readonly string[]; readonly missedItsEnd: boolean };
}

export const SEARCH_FORMATS = [
  { name: "text", extensions: [".txt"] },
  { name: "json", extensions: [".json"] },
  { name: "apg", extensions: [".apg"] },
] as const;
