// Which cells a rectangle of characters shows. A character is twice as high as it is wide, so at zoom z
// a square cell is 2^z columns wide and 2^(z - 1) rows high:
//
//   1 and up   big cells, of whole characters
//   0          half blocks, 1×2 dots to a character
//   -1         braille, 2×4 dots to a character
//   below      braille, with 2^(-1 - z) cells along the side of a dot
import { type Box, contains, isEmpty } from "../../cells/box.js";
import type { Viewport } from "../../cells/cells.js";
import type { ScreenPlace, Size } from "../screen.js";

export const MAX_ZOOM = 3;
/** The furthest zoom at which a character shows only one cell. */
export const EXACT_ZOOM = 1;
export const HALF_BLOCK_ZOOM = 0;
export const BRAILLE_ZOOM = -1;
export const MIN_ZOOM = -1000;

export interface Point {
  readonly x: bigint;
  readonly y: bigint;
}

/** The point is the top-left cell. It lies at the corner of a dot, as a Viewport's does. */
export interface Camera extends Point {
  readonly zoom: number;
}

const cellsAcross = (columns: number, zoom: number): bigint => BigInt(columns) >> BigInt(zoom);
const cellsDown = (rows: number, zoom: number): bigint => BigInt(rows) >> BigInt(zoom - 1);
const dotZoom = (zoom: number): number => Math.max(0, BRAILLE_ZOOM - zoom);

/** Along the side of a dot. */
export function cellsPerDot(zoom: number): bigint {
  return 1n << BigInt(dotZoom(zoom));
}

/** The first cell that a character shows. */
export function cellAt({ x, y, zoom }: Camera, { column, row }: ScreenPlace): Point {
  return { x: x + cellsAcross(column, zoom), y: y + cellsDown(row, zoom) };
}

/** All the cells that a character shows. */
export function cellsAt(camera: Camera, place: ScreenPlace): Box {
  return {
    ...cellAt(camera, place),
    width: cellsAcross(1, camera.zoom) || 1n,
    height: cellsDown(1, camera.zoom) || 1n,
  };
}

/** The cell in the middle of those that a character shows. */
export function cellAmid(camera: Camera, place: ScreenPlace): Point {
  const { x, y } = cellAt(camera, place);
  return { x: x + cellsAcross(1, camera.zoom) / 2n, y: y + cellsDown(1, camera.zoom) / 2n };
}

/** The first character that shows a cell. */
export function placeOf({ x, y, zoom }: Camera, cell: Point): ScreenPlace {
  return { column: Number((cell.x - x) << BigInt(zoom)), row: Number((cell.y - y) << BigInt(zoom - 1)) };
}

/** The cells that are wholly in sight. */
export function areaIn({ x, y, zoom }: Camera, size: Size): Box {
  return { x, y, width: cellsAcross(size.columns, zoom), height: cellsDown(size.rows, zoom) };
}

/** The dots that cover every character, big cells that are cut off included. */
export function viewportOf({ x, y, zoom }: Camera, size: Size): Viewport {
  const columnsPerDot = 2 ** Math.max(zoom, BRAILLE_ZOOM);
  const width = Math.ceil(size.columns / columnsPerDot);
  return { x, y, width, height: Math.ceil((2 * size.rows) / columnsPerDot), zoom: dotZoom(zoom) };
}

export function middleOf(area: Box): Point {
  return { x: area.x + area.width / 2n, y: area.y + area.height / 2n };
}

/** A camera that shows `cell` in the character at `place`, as nearly as its dots allow. */
export function pinning(cell: Point, place: ScreenPlace, zoom: number): Camera {
  const offset = cellAmid({ x: 0n, y: 0n, zoom }, place);
  return aligned(cell.x - offset.x, cell.y - offset.y, zoom);
}

export function centredOn(cell: Point, size: Size, zoom: number): Camera {
  return aligned(cell.x - cellsAcross(size.columns, zoom) / 2n, cell.y - cellsDown(size.rows, zoom) / 2n, zoom);
}

/** The closest camera, up to the zoom `closest`, that shows all of an area. */
export function fitting(area: Box, size: Size, closest: number): Camera {
  for (let zoom = closest; ; zoom--) {
    const camera = centredOn(middleOf(area), size, zoom);
    if (isEmpty(area) || zoom <= MIN_ZOOM || contains(areaIn(camera, size), area)) return camera;
  }
}

/** Moves by a number of characters, or by one cell where that is further. */
export function panned(camera: Camera, columns: number, rows: number): Camera {
  const { x, y, zoom } = camera;
  const dx = cellsAcross(Math.abs(columns), zoom) || 1n;
  const dy = cellsDown(Math.abs(rows), zoom) || 1n;
  return { x: x + dx * BigInt(Math.sign(columns)), y: y + dy * BigInt(Math.sign(rows)), zoom };
}

/** As `--zoom` takes it: a cell's width in columns. */
export function spellZoom(zoom: number): string {
  return zoom >= 0 ? `${2 ** zoom}` : zoom >= -16 ? `1/${2 ** -zoom}` : `1/2^${-zoom}`;
}

function aligned(x: bigint, y: bigint, zoom: number): Camera {
  const shift = BigInt(dotZoom(zoom));
  const nearest = (value: bigint) => ((value + ((1n << shift) >> 1n)) >> shift) << shift;
  return { x: nearest(x), y: nearest(y), zoom };
}
