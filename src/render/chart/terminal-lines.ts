// Draws a chart's lines in Braille characters, each of which is two dots wide and four high.
import type { Rect, Screen, Style } from "../screen.js";
import type { LineChart, Point } from "./chart.js";
import { bandOf, type Scale } from "./scales.js";

interface Look {
  readonly x: Scale;
  readonly y: Scale;
  readonly styles: readonly Style[];
  /** Where colour cannot tell the lines apart, letters along them do. */
  readonly hasLetters: boolean;
}

const BRAILLE_BLANK = 0x2800;
/** The bit of each dot, by its column and then its row. */
// biome-ignore format: a column to a line
const DOT_BITS = [
  [0x01, 0x02, 0x04, 0x40],
  [0x08, 0x10, 0x20, 0x80],
];
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const COLUMNS_BETWEEN_LETTERS = 24;
/** More would hide each other, and the lines. */
const MOST_BANDS = 3;

export const letterOf = (index: number): string => LETTERS[index % LETTERS.length];

/** What the spread is drawn in, if it is drawn. */
export function bandGlyphOf({ series, x }: LineChart): string | undefined {
  if (!series.some(({ points }) => points.some(({ high }) => high !== undefined))) return undefined;
  if (x.categories) return "│";
  return series.length <= MOST_BANDS ? "░" : undefined;
}

export function drawLines(screen: Screen, area: Rect, chart: LineChart, { x, y, styles, hasLetters }: Look): void {
  const { columns, rows } = area;
  if (columns < 1) return;
  const put = (column: number, row: number, glyph: string, style: Style) =>
    screen.put(area.column + column, area.row + row, glyph, style);
  const isJoined = !chart.x.categories;
  const count = chart.series.length;
  // Points of several series in one category stand side by side, if there is room.
  const hasRoom = !isJoined && 2 * x.at(0) * columns > count;
  const dotX = (value: number, index: number) =>
    Math.min(2 * columns - 1, Math.floor(x.at(value) * 2 * columns)) + (hasRoom ? 2 * (index - (count >> 1)) : 0);
  // The ends of the scale lie in the middle of the top and bottom rows, level with their ticks.
  const dotY = (at: number) => Math.round((1 - at) * 4 * (rows - 1) + 1.5);
  const pathOf = (index: number, heightOf: (point: Point) => number) => {
    const places = chart.series[index].points.map((point) => [dotX(point.x, index), dotY(heightOf(point))]);
    return dotsAlong(places, isJoined);
  };

  const bandGlyph = bandGlyphOf(chart);
  for (let index = 0; bandGlyph && index < count; index++) {
    const edgeOf = (side: number) => rowsByColumn(pathOf(index, (point) => bandOf(point, y)?.[side] ?? Number.NaN));
    const [lows, highs] = [edgeOf(0), edgeOf(1)];
    for (const [column, low] of lows) {
      for (let row = highs.get(column) ?? low; row <= low; row++) put(column, row, bandGlyph, styles[index]);
    }
  }

  const bits = new Uint8Array(columns * rows);
  const paths = chart.series.map((_, index) => pathOf(index, (point) => y.at(point.y)));
  for (const [index, dots] of paths.entries()) {
    for (const [across, down] of dots) {
      const [column, row] = [across >> 1, down >> 2];
      bits[row * columns + column] |= DOT_BITS[across & 1][down & 3];
      const braille = String.fromCharCode(BRAILLE_BLANK + bits[row * columns + column]);
      put(column, row, isJoined && dots.length > 1 ? braille : "●", styles[index]);
    }
  }
  if (!hasLetters) return;
  for (const [index, dots] of paths.entries()) {
    const offset = Math.floor(((index + 0.5) / paths.length) * COLUMNS_BETWEEN_LETTERS);
    for (const [column, row] of rowsByColumn(dots)) {
      const isMarked = !isJoined || dots.length === 1 || (columns - 1 - column) % COLUMNS_BETWEEN_LETTERS === offset;
      if (isMarked) put(column, row, letterOf(index), styles[index]);
    }
  }
}

/** The places that are numbers and, if they are joined, the dots on the way from each to the next. */
function dotsAlong(places: readonly number[][], isJoined: boolean): number[][] {
  const isShown = (place?: number[]) => place?.every(Number.isFinite);
  return places.flatMap((to, index) => {
    const from = places[index - 1];
    if (!isShown(to)) return [];
    if (!isJoined || !isShown(from)) return [to];
    const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    return Array.from({ length: steps }, (_, step) =>
      from.map((start, axis) => Math.round(start + ((to[axis] - start) * (step + 1)) / steps)),
    );
  });
}

/** For each column of characters that the dots cross, a row that they cross there. */
function rowsByColumn(dots: readonly number[][]): Map<number, number> {
  return new Map(dots.map(([across, down]) => [across >> 1, down >> 2]));
}
