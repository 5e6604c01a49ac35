import type { Box } from "../pattern/box.js";
import type { Cells } from "../pattern/cells.js";
import type { Description, Pattern } from "../pattern/pattern.js";

/** What a file says, before its rule is interpreted and its cells are placed on a grid. */
export interface PatternFile extends Description {
  readonly cells: Cells;
  /** Whether the file fixes the cells' coordinates. If not, its top-left corner is at (0, 0). */
  readonly isPlaced: boolean;
  /** The size that the header or picture gives, which may be larger than the cells' bounds. */
  readonly size?: { readonly width: number; readonly height: number };
  /** As written, grid suffix and all. */
  readonly rule?: string;
  readonly generation?: bigint;
}

/** A file's content in pieces of modest size, made as they are asked for. */
export type Chunks = Iterable<string | Uint8Array>;

/** Writes one generation, or only its cells within `view`. It throws before the first chunk or not at all. */
export type Writer = (pattern: Pattern, view?: Box) => Chunks;
