import type { Rule } from "../rules/rule.js";
import type { Box } from "./box.js";
import type { TileCells } from "./tiles/tile-cells.js";
import type { Row, Viewport } from "./viewport.js";

export { areaOf, locateDot, type Row, type Viewport } from "./viewport.js";

/** The cells of one generation. Never changed once made, so they can be kept and shared freely. */
export interface Cells {
  /** The smallest box around the non-empty cells; all 0 if there are none. */
  readonly bounds: Box;
  /** How many cells are not empty, walls and marks included. */
  readonly population: bigint;
  readonly highestState: number;
  /** About how much memory keeping these cells takes. */
  readonly byteSize: number;
  /** How many cells are in a state other than 0. The first call counts every state, so further ones cost nothing. */
  count(state: number): bigint;
  /** The non-empty rows of an area, from the top. The area is under 2^53 cells a side. */
  rows(area: Box): Iterable<Row>;
  /** Fills `dots`, row by row: 0 where a dot's square is empty, else the state of one of its cells. */
  raster(viewport: Viewport, dots: Uint8Array): void;
  /** The same cells elsewhere, at no cost. */
  moved(dx: bigint, dy: bigint): Cells;
  /** The same cells as bit planes. Throws a `limit` error, before taking the memory, if there are too many. */
  toTiles(): TileCells;
}

/** The widest empty margin that a search may ask for around a match. */
export const MAX_HALO = 1000;

/** Each non-empty cell in reading order, measured from the corner of the bounds. */
export function* eachCell(cells: Cells): Generator<[x: number, y: number, state: number]> {
  for (const { y, runs } of cells.rows(cells.bounds)) {
    for (let run = 0; run < runs.length; run += 3) {
      for (let x = runs[run]; x < runs[run] + runs[run + 1]; x++) yield [x, y, runs[run + 2]];
    }
  }
}

/** Every row of an area, empty ones too, as a state for each cell. The one array is reused. */
export function* denseRows(cells: Cells, area: Box): Generator<Uint8Array> {
  const states = new Uint8Array(Number(area.width));
  let next = 0;
  for (const { y, runs } of cells.rows(area)) {
    for (states.fill(0); next < y; next++) yield states;
    for (let run = 0; run < runs.length; run += 3) {
      for (let x = runs[run]; x < runs[run] + runs[run + 1]; x++) states[x] = runs[run + 2];
    }
    yield states;
    next++;
  }
  for (states.fill(0); next < area.height; next++) yield states;
}

/** The non-empty cells, less those that the rule does not count, such as walls and marks. */
export function populationOf(rule: Rule, cells: Cells): bigint {
  if (countsEveryState(rule)) return cells.population;
  return rule.states.reduce((sum, { isPopulation }, state) => (isPopulation ? sum + cells.count(state) : sum), 0n);
}

/** Whether every non-empty cell is population. */
export function countsEveryState(rule: Rule): boolean {
  return rule.states.findLastIndex(({ isPopulation }) => !isPopulation) <= 0;
}
