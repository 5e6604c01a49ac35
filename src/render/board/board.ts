// Cells as characters, at any zoom.
import { maxOf, minOf } from "../../base/arithmetic.js";
import type { Box } from "../../cells/box.js";
import { areaOf, type Cells, type Viewport } from "../../cells/cells.js";
import { type Grid, gridBox } from "../../pattern/grid.js";
import { isModelRule } from "../../rules/model/model.js";
import { holds, type Rect, type Screen } from "../screen.js";
import { type Camera, EXACT_ZOOM, HALF_BLOCK_ZOOM, type Point, placeOf, viewportOf } from "./camera.js";
import { type Character, GHOST, HIGHLIGHTED, isInk, OUTSIDE, type Shades } from "./shades.js";

export interface Scene {
  readonly cells: Pick<Cells, "raster">;
  readonly grid: Grid;
  readonly camera: Camera;
  /** Drawn over the cells, in the pointer's colour. */
  readonly ghost?: Cells;
  /** Drawn behind the cells, as the selection is. */
  readonly highlighted?: Cells;
  readonly cursor?: Point;
  readonly selection?: Box;
  /** Set while the selected cells are being moved. */
  readonly hidesSelected?: boolean;
}

/** A shade for each dot of a viewport, row by row. */
interface Dots {
  readonly shades: Uint16Array;
  readonly width: number;
}

/** The dots or characters that an area reaches into. It may run a little past those in sight. */
interface Extent {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

type Painter = (column: number, row: number) => Character;

/** Braille numbers its dots down the left, then down the right, with the bottom pair last. Here they go row by row. */
const BRAILLE_BITS = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
const BRAILLE_BLANK = 0x2800;

/** Fills a rectangle of the screen. Returns whether any cell is in sight. */
export function drawBoard(screen: Screen, rect: Rect, scene: Scene, shades: Shades): boolean {
  const { camera } = scene;
  const viewport = viewportOf(camera, rect);
  const states = new Uint8Array(viewport.width * viewport.height);
  scene.cells.raster(viewport, states);
  const extent = extentOf(gridBox(scene.grid, areaOf(viewport)), viewport);
  const dots = shadeDots(states, scene, extent, viewport);

  const paint = painterFor(camera, dots, shades);
  for (let row = 0; row < rect.rows; row++) {
    for (let column = 0; column < rect.columns; column++) {
      const { glyph, style } = paint(column, row);
      screen.put(rect.column + column, rect.row + row, glyph, style);
    }
  }
  if (shades.needsFrame) drawFrame(screen, rect, inCharacters(extent, camera.zoom), shades);
  if (scene.cursor) drawCursor(screen, rect, camera, scene.cursor, dots, shades);
  return states.some((state) => state !== 0);
}

function extentOf(area: Box, viewport: Viewport): Extent {
  const margin = 16;
  const shift = BigInt(viewport.zoom);
  const dotOf = (distance: bigint, count: number) =>
    Number(maxOf(BigInt(-margin), minOf(distance >> shift, BigInt(count + margin))));
  return {
    left: dotOf(area.x - viewport.x, viewport.width),
    right: dotOf(area.x + area.width - 1n - viewport.x, viewport.width) + 1,
    top: dotOf(area.y - viewport.y, viewport.height),
    bottom: dotOf(area.y + area.height - 1n - viewport.y, viewport.height) + 1,
  };
}

function shadeDots(states: Uint8Array, scene: Scene, grid: Extent, viewport: Viewport): Dots {
  const { width, height } = viewport;
  const shades = new Uint16Array(states.length).fill(OUTSIDE);
  const eachRowOf = ({ left, right, top, bottom }: Extent, visit: (start: number, end: number) => void) => {
    const [first, last] = [Math.max(left, 0), Math.min(right, width)];
    for (let y = Math.max(top, 0); y < Math.min(bottom, height) && first < last; y++)
      visit(y * width + first, y * width + last);
  };
  eachRowOf(grid, (start, end) => shades.set(states.subarray(start, end), start));
  if (scene.selection) {
    eachRowOf(extentOf(scene.selection, viewport), (start, end) => {
      for (let at = start; at < end; at++) if (shades[at] === 0 || scene.hidesSelected) shades[at] = HIGHLIGHTED;
    });
  }
  const eachDotOf = (cells: Cells | undefined, visit: (at: number) => void) => {
    if (!cells) return;
    const dots = new Uint8Array(states.length);
    cells.raster(viewport, dots);
    for (let at = 0; at < dots.length; at++) if (dots[at] !== 0) visit(at);
  };
  eachDotOf(scene.highlighted, (at) => {
    shades[at] ||= HIGHLIGHTED;
  });
  eachDotOf(scene.ghost, (at) => {
    shades[at] = GHOST;
  });
  return { shades, width };
}

function painterFor(camera: Camera, dots: Dots, shades: Shades): Painter {
  if (camera.zoom >= EXACT_ZOOM) return bigCells(camera, dots, shades);
  return camera.zoom === HALF_BLOCK_ZOOM ? halfBlocks(dots, shades) : braille(dots, shades);
}

function bigCells({ x, y, zoom }: Camera, dots: Dots, shades: Shades): Painter {
  const parity = Number((x + y) & 1n);
  return (column, row) => {
    const across = column >> zoom;
    const down = row >> (zoom - 1);
    const isCorner = across << zoom === column && down << (zoom - 1) === row;
    return shades.whole(dots.shades[down * dots.width + across], (parity + across + down) % 2 === 1, isCorner);
  };
}

function halfBlocks(dots: Dots, shades: Shades): Painter {
  return (column, row) => {
    const at = 2 * row * dots.width + column;
    return shades.stacked(dots.shades[at], dots.shades[at + dots.width]);
  };
}

/** A character has one colour: the ghost's, or else the winner of a majority vote among its dots. */
function braille(dots: Dots, shades: Shades): Painter {
  const showsColours = isModelRule(shades.rule) && shades.rule.states.length > 2;
  /** Of a square of four dots, which must hold some ink. */
  const inkAt = (at: number) =>
    [0, 1, dots.width, dots.width + 1].map((step) => dots.shades[at + step]).find(isInk) ?? 0;
  return (column, row) => {
    let [bits, lit, outside, leader, lead, paper] = [0, 0, 0, 0, 0, 0];
    for (let dot = 0; dot < BRAILLE_BITS.length; dot++) {
      const shade = dots.shades[(4 * row + (dot >> 1)) * dots.width + 2 * column + (dot & 1)];
      if (shade === OUTSIDE) outside++;
      if (shade === HIGHLIGHTED) paper = HIGHLIGHTED;
      if (!isInk(shade)) continue;
      bits |= BRAILLE_BITS[dot];
      lit++;
      if (lead === 0 || shade === GHOST) leader = shade;
      lead += shade === leader || leader === GHOST ? 1 : -1;
    }
    if (lit === 0)
      return outside === BRAILLE_BITS.length ? shades.stacked(OUTSIDE, OUTSIDE) : shades.stacked(paper, paper);
    if (shades.usesLetters) return shades.letter(leader, lit > BRAILLE_BITS.length / 2);
    // A model often fills its grid. Dots that are nearly all lit show no shape, so half blocks show two colours instead.
    if (showsColours && lit > BRAILLE_BITS.length / 2 && leader !== GHOST) {
      const at = 4 * row * dots.width + 2 * column;
      return shades.stacked(inkAt(at), inkAt(at + 2 * dots.width));
    }
    return { glyph: String.fromCharCode(BRAILLE_BLANK + bits), style: shades.style(leader, paper) };
  };
}

function inCharacters({ left, right, top, bottom }: Extent, zoom: number): Extent {
  const columnsPerDot = 2 ** Math.max(zoom, -1);
  return {
    left: Math.floor(left * columnsPerDot),
    right: Math.ceil(right * columnsPerDot),
    top: Math.floor((top * columnsPerDot) / 2),
    bottom: Math.ceil((bottom * columnsPerDot) / 2),
  };
}

function drawFrame(screen: Screen, rect: Rect, { left, right, top, bottom }: Extent, shades: Shades): void {
  const put = (column: number, row: number, glyph: string) => {
    const place = { column: rect.column + column, row: rect.row + row };
    if (holds(rect, place)) screen.put(place.column, place.row, glyph, shades.faint);
  };
  for (let column = left; column < right; column++) for (const row of [top - 1, bottom]) put(column, row, "─");
  for (let row = top; row < bottom; row++) for (const column of [left - 1, right]) put(column, row, "│");
  put(left - 1, top - 1, "┌");
  put(right, top - 1, "┐");
  put(left - 1, bottom, "└");
  put(right, bottom, "┘");
}

/** Brackets around an empty cell, a live cell drawn narrow, or a cross where a character holds several cells. */
function drawCursor(screen: Screen, rect: Rect, camera: Camera, cursor: Point, dots: Dots, shades: Shades): void {
  const corner = placeOf(camera, cursor);
  if (!holds({ ...rect, column: 0, row: 0 }, corner)) return;
  const { palette } = shades;
  const [left, top] = [rect.column + corner.column, rect.row + corner.row];
  if (camera.zoom < EXACT_ZOOM) {
    screen.put(left, top, "+", palette.style(palette.theme.pointer, palette.theme.empty, "inverse"));
    return;
  }
  const shade = dots.shades[Number(cursor.y - camera.y) * dots.width + Number(cursor.x - camera.x)];
  const isEmpty = !isInk(shade);
  const [first, middle, last] = isEmpty ? "[ ]" : "▐█▌";
  const style = isEmpty
    ? palette.style(
        palette.theme.pointer,
        shade === HIGHLIGHTED ? palette.theme.highlight : palette.theme.empty,
        "bold",
      )
    : shades.style(shade, GHOST);
  const columns = 2 ** camera.zoom;
  for (let row = top; row < top + columns / 2; row++) {
    for (let column = left; column < left + columns; column++) {
      const glyph = column === left ? first : column === left + columns - 1 ? last : middle;
      if (holds(rect, { column, row })) screen.put(column, row, glyph, style);
    }
  }
}
