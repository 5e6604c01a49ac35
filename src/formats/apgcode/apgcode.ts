// Catagolue's names for objects, such as `xq4_153`: a prefix, and a body in extended Wechsler format.
// The body cuts the picture into strips five cells high, parted by `z`. Each column of a strip is a digit
// in base 32, its top cell worth 1. `w` is two empty columns, `x` three, and `y` and a digit n are 4 + n.
import { LifeError } from "../../base/error.js";
import { quote } from "../../base/text.js";
import type { Cells } from "../../cells/cells.js";
import { TileBuilder } from "../../cells/tiles/builder.js";
import type { PatternFile } from "../format.js";
import { SourceText } from "../source-text.js";

export type Point = readonly [x: number, y: number];

const STRIP_HEIGHT = 5;
const LONGEST_GAP = 39;

/** Whether the text is meant as an apgcode, even one of the kinds that hold no picture. */
export function isApgcode(text: string): boolean {
  return /^(x[spq]\d+|yl\d+|zz|ov)_\w*$/i.test(text);
}

export function decodeApgcode(code: string): Cells {
  const refuse = (cause: string) => new LifeError("bad-pattern", `the apgcode ${quote(code)} ${cause}`);
  const [, kind, number, body] = /^x([spq])(\d+)_(.*)$/.exec(code.toLowerCase()) ?? [];
  if (!kind) throw refuse("holds no picture; only xs, xp and xq codes do");
  const builder = new TileBuilder();
  let [x, top] = [0, 0];
  for (const [item] of body.matchAll(/y[0-9a-z]|./g)) {
    const digit = Number.parseInt(item.slice(-1), 36);
    if (Number.isNaN(digit) || item === "y") throw refuse(`has a stray ${quote(item)}`);
    if (item.length === 2) x += 4 + digit;
    else if (item === "z") [x, top] = [0, top + STRIP_HEIGHT];
    else if (item === "w" || item === "x") x += item === "w" ? 2 : 3;
    else {
      for (let y = 0; y < STRIP_HEIGHT; y++) if ((digit >> y) & 1) builder.fill(x, top + y, 1, 1);
      x++;
    }
  }
  const cells = builder.build();
  if (body === "") throw refuse("has nothing after its _");
  if (kind === "s" && cells.population !== BigInt(number)) {
    throw refuse(`promises ${number} cells but draws ${cells.population}; check it for a typing error`);
  }
  return cells;
}

/** A file that holds an apgcode on its first line. */
export function readApgcode(bytes: Uint8Array): PatternFile {
  const text = new SourceText(bytes);
  const start = text.skipSpace(0);
  const end = text.lineEnd(start);
  const name = text.slice(start, end).trim();
  const next = text.skipSpace(end);
  const warnings = next < bytes.length ? [text.secondPattern(next)] : [];
  return { cells: decodeApgcode(name), isPlaced: false, name, comments: [], warnings };
}

/** The body of one phase as it lies, wherever that is. */
export function bodyOf(points: readonly Point[]): string {
  const left = points.reduce((least, point) => Math.min(least, point[0]), Infinity);
  const top = points.reduce((least, point) => Math.min(least, point[1]), Infinity);
  const strips: (number[] | undefined)[] = [];
  for (const point of points) {
    const y = point[1] - top;
    const index = Math.floor(y / STRIP_HEIGHT);
    strips[index] ??= [];
    strips[index][point[0] - left] |= 1 << (y % STRIP_HEIGHT);
  }
  return strips.map(stripOf).join("z");
}

/** The columns are a sparse array, and `forEach` passes over its holes. */
function stripOf(columns: readonly number[] = []): string {
  let text = "";
  let next = 0;
  columns.forEach((column, x) => {
    text += gapOf(x - next) + column.toString(32);
    next = x + 1;
  });
  return text;
}

function gapOf(columns: number): string {
  if (columns < 4) return ["", "0", "w", "x"][columns];
  const rest = columns % LONGEST_GAP;
  return "yz".repeat(Math.floor(columns / LONGEST_GAP)) + (rest < 4 ? gapOf(rest) : `y${(rest - 4).toString(36)}`);
}
