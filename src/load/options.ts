import { demand } from "../base/error.js";
import { listOf } from "../base/text.js";
import type { Size } from "../formats/format.js";
import { PLAIN_EDGES, type PlainEdge } from "../pattern/grid.js";

export type Source =
  /** A path, the name of a bundled pattern, or an apgcode, tried in that order. */
  | { readonly kind: "name"; readonly name: string }
  /** A file's content. Messages call it by the label. */
  | { readonly kind: "bytes"; readonly bytes: Uint8Array; readonly label: string }
  | { readonly kind: "soup" }
  /** The rule's own example. */
  | { readonly kind: "demo" }
  | { readonly kind: "empty" };

/** Each of these overrides what the input says. */
export interface LoadOptions {
  /** A name or a rule string. The input's grid stays, unless this has a grid suffix. */
  readonly rule?: string;
  readonly size?: Size;
  readonly edge?: PlainEdge;
  readonly startGeneration?: bigint;
  /** The share of a soup's cells that are alive, from 0 to 1. The default is a half. */
  readonly density?: number;
  /** A whole number from 0 to 2^53 - 1. Without one, a soup gets a random seed, and a note gives it. */
  readonly seed?: number;
  /** Reads an image as light on dark. */
  readonly invert?: boolean;
  /** A soup's share for each species. The default is equal shares. */
  readonly mix?: readonly number[];
  /** Folders to look for rule tables in, before the pattern's folder and the working folder. */
  readonly rulePath?: readonly string[];
  /** Keeps the marks of a History or Super rule even where the run does not depend on them. */
  readonly marks?: boolean;
  /** In bytes. A file whose cells would plainly take more is refused before they are made. */
  readonly maxMemory?: number;
  /** An image's pixels to a cell, each way. */
  readonly cellSize?: number;
  /** For a grid that nothing else gives a size, in place of 100x100. A seed's soup never depends on it. */
  readonly defaultSize?: Size;
}

/** For callers of the library, whose values have not been through the command line's checks. */
export function checkLoadOptions({ size, edge, startGeneration, density, seed, cellSize }: LoadOptions): void {
  const isWhole = (value: number | undefined, least: number) =>
    value === undefined || (Number.isSafeInteger(value) && value >= least);
  demand(isWhole(size?.width, 1) && isWhole(size?.height, 1), "the size must be whole numbers of at least 1");
  demand(edge === undefined || PLAIN_EDGES.includes(edge), `the edge must be ${listOf(PLAIN_EDGES, "or")}`);
  demand((startGeneration ?? 0n) >= 0n, "the start generation must be at least 0");
  demand(density === undefined || (density >= 0 && density <= 1), "the density must be from 0 to 1");
  demand(isWhole(seed, 0), "the seed must be a whole number from 0 to 2^53 - 1");
  demand(isWhole(cellSize, 1), "the cell size must be a whole number of at least 1");
}
