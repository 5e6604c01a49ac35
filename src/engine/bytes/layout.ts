// The byte engine's memory, in order:
//
//   scratch | the rule's diagram | tiles
//
// A tile is 32×32 cells, and exists only where there is, or lately was, something. It has two buffers, which
// hold even and odd steps in turn. A buffer is a byte for each cell, row by row, inside a halo one cell wide.
// The halo is a copy of the neighbouring tiles' nearest cells, so stepping a tile reads nothing outside it.
//
// A buffer also has a bit for each of its cells that is due to be stepped.
// Invariant: where a cell is not due, the other buffer already holds its next state.
// So a step writes only due cells, and a cell falls due only when it or a neighbour is written with another
// state than it had two generations before. Still and blinking cells cost nothing, and a tile with no due
// cell is asleep. A buffer of zeros keeps the invariant, since empty space stays empty.
//
// The ring of cells just outside a bounded grid is stored like any other cells, but is never stepped or
// read back. It holds copies of the cells that the grid's edges join it to.
import { TILE_SIDE } from "../../cells/tiles/tile-cells.js";

/** A word for each row of a tile, in which bit x stands for column x. */
export const MASK_BYTES = 4 * TILE_SIDE;
export const MAX_BIT_PLANES = 8;

/** Addresses through which the kernel and its driver pass data. */
export const Scratch = {
  /** What `step` and `write` have added to the population, as a signed word. The driver takes it and clears it. */
  populationChange: 0,
  /** How many cells they have set, changed or not, since the driver last cleared this. */
  cellsSet: 4,
  /** The cells that the last `step` or `write` changed. Only the rows that it named are valid. */
  changed: MASK_BYTES,
  /** The cells that `write` is to set. */
  chosen: 2 * MASK_BYTES,
  /** A tile's states as bit planes, for `write` and from `read`. */
  bitPlanes: 3 * MASK_BYTES,
} as const;

export const DIAGRAM = Scratch.bitPlanes + MAX_BIT_PLANES * MASK_BYTES;

export const ROW_BYTES = TILE_SIDE + 2;
/** Rows -2, -1, 32 and 33 of the due cells are never read. They save testing for a tile's top and bottom. */
const SPARE_ROWS_BYTES = 2 * 4;
const DUE_CELLS = 4 + SPARE_ROWS_BYTES;
const HALO = DUE_CELLS + MASK_BYTES + SPARE_ROWS_BYTES;

/** Offsets in a buffer. */
export const BufferField = {
  /** A bit for each row that has due cells. */
  dueRows: 0,
  dueCells: DUE_CELLS,
  /** The cell (-1, -1). */
  halo: HALO,
  /** The cell (0, 0). */
  cells: HALO + ROW_BYTES + 1,
} as const;

export const BUFFER_BYTES = HALO + ROW_BYTES * ROW_BYTES;
export const TILE_BYTES = 2 * BUFFER_BYTES;

/** Buffers are named by their addresses. Sets of columns and of rows are masks. */
export interface ByteKernel {
  /** Steps the due cells of some columns and rows into the tile's other buffer. Gives the rows that changed. */
  step(buffer: number, other: number, columns: number, rows: number): number;
  /** Sets the chosen cells of some rows to their states in the scratch bit planes. Gives the rows that changed. */
  write(buffer: number, other: number, rows: number): number;
  /** Sets a copy of a cell, at an x and y from -1 to 32. */
  writeCopy(buffer: number, x: number, y: number, state: number): void;
  /** Fills the scratch bit planes with the cells of some columns and rows. Gives 0 if they are all empty. */
  read(buffer: number, columns: number, rows: number): number;
  /** Gives 0 if a buffer is all empty, its halo too. */
  hasCells(buffer: number): number;
}
