import type { Cells } from "../cells/cells.js";
import type { Legend, Size } from "../formats/format.js";
import type { PlainEdge } from "../pattern/grid.js";
import type { Rule } from "../rules/rule.js";

export type Source =
  /** A path, the name of a bundled pattern or a model, an apgcode, a named soup or RLE itself, tried in that order. */
  | { readonly kind: "name"; readonly name: string }
  /** A file's content. Messages call it by the label. Its rule table may be in the folder. */
  | { readonly kind: "bytes"; readonly bytes: Uint8Array; readonly label: string; readonly folder?: string }
  /** Under a model, its own start. */
  | { readonly kind: "soup" }
  /** The rule's own example. */
  | { readonly kind: "demo" }
  | { readonly kind: "cells"; readonly cells: Cells }
  | { readonly kind: "empty" };

/** Each of these overrides what the input says. */
export interface LoadOptions {
  /** A name, a rule string or the path of a .rule or .model file. The input's grid stays, unless this has a grid suffix. */
  readonly rule?: string;
  /** For an input that names no rule, in place of Conway's. */
  readonly defaultRule?: Rule;
  readonly size?: Size;
  readonly edge?: PlainEdge;
  readonly startGeneration?: bigint;
  /** The share of a soup's cells that are alive, from 0 to 1. The default is a half. */
  readonly density?: number;
  /** A whole number from 0 to 2^53 - 1. Without one, a soup or a rule with chance gets a random seed, and a note gives it. */
  readonly seed?: number;
  /** Values for some of a model's parameters. */
  readonly parameters?: Readonly<Record<string, number>>;
  readonly legend?: Legend;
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
  /** An image's pixels to a cell, each way; "auto" finds the grid of a screenshot. In text, its columns to a cell. */
  readonly cellSize?: number | "auto";
  /** For a grid that nothing else gives a size, in place of 100x100. A seed's soup never depends on it. */
  readonly defaultSize?: Size;
}

export const DEFAULT_DENSITY = 0.5;
