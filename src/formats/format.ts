import type { Box } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import type { Description, Pattern } from "../pattern/pattern.js";
import type { RulePlaces } from "../rules/find.js";
import type { Rule } from "../rules/rule.js";

/** The rule of a file that names none. */
export const DEFAULT_RULE = "B3/S23";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** What a file says, before its rule is interpreted and its cells are placed on a grid. */
export interface PatternFile extends Description {
  readonly cells: Cells;
  /** Whether the file fixes the cells' coordinates. If not, its top-left corner is at (0, 0). */
  readonly isPlaced: boolean;
  /** The size that the header or picture gives, which may be larger than the cells' bounds. */
  readonly size?: Size;
  /** Whether it is an image, whose size is that of its grid. */
  readonly isImage?: true;
  /** Whether an image has several colours for one state, as faint marks on its paper would give it. */
  readonly hasShades?: boolean;
  /** Whether it is a list of coordinates, which may have been taken for a grid until it was read. */
  readonly isList?: true;
  /** Whether a state that the rule lacks is only the colour of a live cell, as in MCell. */
  readonly coloursLiveCells?: true;
  /** As written, grid suffix and all. */
  readonly rule?: string;
  /** An `@RULE` table that follows the cells, and the number of its first line in the file. */
  readonly embeddedRule?: { readonly text: string; readonly firstLine: number };
  readonly generation?: bigint;
  readonly notes?: readonly string[];
  readonly warnings?: readonly string[];
  /** Where the file first uses its highest state, as "line 3, column 7". */
  readonly locateHighestState?: () => string;
}

/** For each symbol of a text picture, or CSS colour of an image, the number or name of its state. */
export type Legend = Readonly<Record<string, string | number>>;

export interface ReadOptions {
  /** The rule that the user chose, if any. It says which state a colour or a character stands for. */
  readonly rule?: Rule;
  /** Where to look for the table that the file names, when its symbols depend on it. */
  readonly rulePlaces?: RulePlaces;
  readonly legend?: Legend;
  /** Reads an image as light on dark. */
  readonly invert?: boolean;
  /** An image's pixels to a cell, each way; "auto" finds the grid of a screenshot. In text, its columns to a cell. */
  readonly cellSize?: number | "auto";
  /** In bytes. A small file that declares more cells than this holds is refused before the memory is taken. */
  readonly maxMemory?: number;
}

/** Its errors say where in the file the fault is; the caller adds the file's name. */
export type Reader = (bytes: Uint8Array, options: ReadOptions) => PatternFile | Promise<PatternFile>;

export interface WriteOptions {
  /** Only the cells in this area are written. */
  readonly view?: Box;
  /** Writes the rule's table, if it has one, after the cells. Only RLE has a place for it. */
  readonly embedRule?: boolean;
}

/** What the user should know about a file that was written. */
export interface Caveats {
  /** What the file loses. */
  readonly notes: readonly string[];
  /** What Golly would misread or refuse. */
  readonly warnings: readonly string[];
}

/** A file's content in pieces of modest size, made as they are asked for. */
export type Chunks = Iterable<string | Uint8Array>;

/** Writes one generation. It throws before the first chunk or not at all. */
export type Writer = (pattern: Pattern, options?: WriteOptions) => Chunks;
