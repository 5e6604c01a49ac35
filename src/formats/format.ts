import type { Box } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import type { Description, Pattern } from "../pattern/pattern.js";
import type { Rule } from "../rules/rule.js";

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
  /** As written, grid suffix and all. */
  readonly rule?: string;
  readonly generation?: bigint;
  readonly notes?: readonly string[];
  readonly warnings?: readonly string[];
  /** Where the file first uses its highest state, as "line 3, column 7". */
  readonly locateHighestState?: () => string;
}

/** How to turn an image's pixels into cells. Text formats need none of it. */
export interface ImageOptions {
  /** If absent, the colours may suggest one. */
  readonly rule?: Rule;
  /** Reads light on dark. */
  readonly invert?: boolean;
  /** Pixels to a cell, each way. */
  readonly cellSize?: number;
}

/** Its errors say where in the file the fault is; the caller adds the file's name. */
export type Reader = (bytes: Uint8Array, options: ImageOptions) => PatternFile;

/** A file's content in pieces of modest size, made as they are asked for. */
export type Chunks = Iterable<string | Uint8Array>;

/** Writes one generation, or only its cells within `view`. It throws before the first chunk or not at all. */
export type Writer = (pattern: Pattern, view?: Box) => Chunks;
