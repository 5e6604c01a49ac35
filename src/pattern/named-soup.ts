// Catagolue's soups. A text's SHA-256 is a 16×16 square of cells, and a symmetry says how copies of it are laid out.
import { createHash } from "node:crypto";
import { LifeError } from "../base/error.js";
import { quote } from "../base/text.js";
import type { Cells } from "../cells/cells.js";
import { TileBuilder } from "../cells/tiles/builder.js";
import { SOUP_SYMMETRIES, type SoupSymmetry } from "./soup-symmetries.js";

const SQUARE_SIDE = 16;
/** Every soup lies within a square of this side, centred on the origin. */
export const SOUP_SIDE = 2 * SQUARE_SIDE;

/** A word for each row from the top; bit 0 is the leftmost cell. */
type Square = number[];
type Quadrant = (square: Square) => Square;

const plain: Quadrant = (square) => square;
const transposed: Quadrant = (square) =>
  square.map((_, y) => square.reduce((row, column, x) => row | (((column >> y) & 1) << x), 0));
const upper: Quadrant = (square) => mirroredInDiagonal(square.map((row, y) => row & (-1 << y)));
const lower: Quadrant = (square) => mirroredInDiagonal(square.map((row, y) => row & ((2 << y) - 1)));

function mirroredInDiagonal(triangle: Square): Square {
  return transposed(triangle).map((row, y) => row | triangle[y]);
}

type Quadrants = readonly [own: Quadrant, mirroredInX?: Quadrant, mirroredInY?: Quadrant, mirroredInBoth?: Quadrant];

interface Layout {
  readonly quadrants: Quadrants;
  /** The mirrors take x to a − x and y to b − y. With 0 they run through cells, and with −1 between them. */
  readonly mirrors: readonly [a: number, b: number];
}

const C2: Quadrants = [plain, undefined, undefined, plain];
const C4: Quadrants = [plain, transposed, transposed, plain];
const D2_PLUS: Quadrants = [plain, undefined, plain];
const D4_PLUS: Quadrants = [plain, plain, plain, plain];
const D4_CROSS: Quadrants = [upper, lower, lower, upper];
const D8: Quadrants = [upper, upper, upper, upper];

const LAYOUTS: Record<SoupSymmetry, Layout> = {
  C1: { quadrants: [plain], mirrors: [0, 0] },
  C2_1: { quadrants: C2, mirrors: [0, 0] },
  C2_2: { quadrants: C2, mirrors: [-1, 0] },
  C2_4: { quadrants: C2, mirrors: [-1, -1] },
  C4_1: { quadrants: C4, mirrors: [0, 0] },
  C4_4: { quadrants: C4, mirrors: [-1, -1] },
  "D2_+1": { quadrants: D2_PLUS, mirrors: [0, 0] },
  "D2_+2": { quadrants: D2_PLUS, mirrors: [0, -1] },
  D2_x: { quadrants: [upper], mirrors: [0, 0] },
  "D4_+1": { quadrants: D4_PLUS, mirrors: [0, 0] },
  "D4_+2": { quadrants: D4_PLUS, mirrors: [-1, 0] },
  "D4_+4": { quadrants: D4_PLUS, mirrors: [-1, -1] },
  D4_x1: { quadrants: D4_CROSS, mirrors: [0, 0] },
  D4_x4: { quadrants: D4_CROSS, mirrors: [-1, -1] },
  D8_1: { quadrants: D8, mirrors: [0, 0] },
  D8_4: { quadrants: D8, mirrors: [-1, -1] },
};

/** The symmetry that a name stands for, in any letter case. */
export function parseSymmetry(name: string): SoupSymmetry {
  const symmetry = SOUP_SYMMETRIES.find((known) => known.toLowerCase() === name.toLowerCase());
  if (symmetry) return symmetry;
  throw new LifeError("usage", `unknown symmetry ${quote(name)}; use one of ${SOUP_SYMMETRIES.join(", ")}`);
}

/** The soup `soup:SYMMETRY/TEXT`. */
export function namedSoup(symmetry: string, text: string): Cells {
  const rows = new Int32Array(SOUP_SIDE);
  drawSoup(parseSymmetry(symmetry), text, rows);
  const builder = new TileBuilder();
  const offset = builder.tile(0, 0);
  builder.bitPlane(0).set(rows, offset);
  return builder.build(BigInt(-SQUARE_SIDE), BigInt(-SQUARE_SIDE));
}

/** Fills SOUP_SIDE rows, so that cell (x, y) is bit x + 16 of `rows[y + 16]`. */
export function drawSoup(symmetry: SoupSymmetry, text: string, rows: Int32Array): void {
  const { quadrants, mirrors } = LAYOUTS[symmetry];
  const digest = createHash("sha256").update(text).digest();
  const square: Square = [];
  for (let y = 0; y < SQUARE_SIDE; y++) square.push(reversed((digest[2 * y] << 8) | digest[2 * y + 1]));
  rows.fill(0);
  quadrants.forEach((quadrant, index) => {
    quadrant?.(square).forEach((row, y) => {
      const word = index & 1 ? reversed(row) << (1 + mirrors[0]) : row << SQUARE_SIDE;
      rows[SQUARE_SIDE + (index & 2 ? mirrors[1] - y : y)] |= word;
    });
  });
}

/** Sixteen bits in the opposite order. */
function reversed(row: number): number {
  const bytes = ((row >> 8) & 0xff) | ((row & 0xff) << 8);
  const nibbles = ((bytes >> 4) & 0x0f0f) | ((bytes & 0x0f0f) << 4);
  const pairs = ((nibbles >> 2) & 0x3333) | ((nibbles & 0x3333) << 2);
  return ((pairs >> 1) & 0x5555) | ((pairs & 0x5555) << 1);
}
