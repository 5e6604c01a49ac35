// The 17 neighbourhoods of Larger than Life, by the symbol that follows N in a rule.

import { type Offset, ORIENTATIONS, type Orientation, orient, UNCHANGED } from "../../base/orientation.js";
import { type Weights, weightOf } from "./transition.js";

export interface Neighbourhood {
  readonly name: string;
  /** What it takes in, for people. */
  readonly shape: string;
  /** The default is MAX_RANGE. */
  readonly maxRange?: number;
  /** Whether the middle cell counts, by its own weight, in every spelling of a rule. */
  readonly weighsMiddle?: boolean;
  /** How many hexadecimal digits may follow the symbol. The default is none. */
  digitCounts?(range: number): readonly number[];
  weights(range: number, digits: string): Weights;
}

export const MAX_RANGE = 500;

const { abs } = Math;

export const NEIGHBOURHOODS: Readonly<Record<string, Neighbourhood>> = {
  M: shaped("Moore", "a square", () => true),
  N: shaped("von Neumann", "a diamond", (x, y, range) => abs(x) + abs(y) <= range),
  C: shaped("circular", "a disc", (x, y, range) => x * x + y * y <= range * range + range),
  2: shaped("Euclidean", "a disc", (x, y, range) => x * x + y * y <= range * range),
  B: shaped("checkerboard", "the other colour of a chessboard", (x, y) => (x + y) % 2 !== 0),
  D: shaped("aligned checkerboard", "the cell's own colour of a chessboard", (x, y) => (x + y) % 2 === 0),
  "+": shaped("cross", "the cell's row and column", (x, y) => x === 0 || y === 0),
  X: shaped("saltire", "the cell's two diagonals", (x, y) => abs(x) === abs(y)),
  "*": shaped("star", "the cell's row, column and diagonals", (x, y) => x === 0 || y === 0 || abs(x) === abs(y)),
  "#": shaped("hash", "the rows and columns next to the cell's own", (x, y) => abs(x) === 1 || abs(y) === 1),
  H: shaped("hexagonal", "a hexagon, on a hexagonal grid", (x, y, range) => abs(x - y) <= range),
  A: shaped("asterisk", "six spokes, on a hexagonal grid", (x, y) => x === 0 || y === 0 || x === y),
  3: shaped(
    "tripod",
    "three spokes, on a hexagonal grid",
    (x, y) => (x === 0 && y <= 0) || (y === 0 && x <= 0) || (x === y && x >= 0),
  ),
  L: {
    name: "triangular",
    shape: "rings of touching cells, on a triangular grid",
    maxRange: 250,
    weights: (range) => ({
      ...tabulate(2 * range, range, (x, y) => abs(x) <= 2 * range - (y < 0 ? -y - 1 : y)),
      isTriangular: true,
    }),
  },
  G: {
    name: "Gaussian",
    shape: "a square whose cells weigh more towards the middle",
    maxRange: 50,
    weighsMiddle: true,
    weights: (range) => tabulate(range, range, (x, y) => (range + 1 - abs(x)) * (range + 1 - abs(y))),
  },
  W: {
    name: "weighted",
    shape: "a square with a weight for each cell",
    weighsMiddle: true,
    digitCounts: (range) => [cellsInSquare(range), 2 * cellsInSquare(range)],
    weights(range, digits) {
      const length = digits.length / cellsInSquare(range);
      const sign = 16 ** length / 2;
      return listed(range, (index) => {
        const value = Number.parseInt(digits.slice(index * length, (index + 1) * length), 16);
        return value < sign ? value : sign - value;
      });
    },
  },
  "@": {
    name: "custom",
    shape: "chosen cells of a square",
    digitCounts: (range) => [(cellsInSquare(range) - 1) / 4],
    weights(range, digits) {
      const middle = (cellsInSquare(range) - 1) / 2;
      const bitAt = (index: number) => (Number.parseInt(digits[index >> 2], 16) >> (3 - (index & 3))) & 1;
      return listed(range, (index) => (index === middle ? 0 : bitAt(index < middle ? index : index - 1)));
    },
  },
};

/** The middle cell is left in a shape that has it, since an engine sums a shape faster without a hole. */
function shaped(name: string, shape: string, has: (x: number, y: number, range: number) => boolean): Neighbourhood {
  return { name, shape, weights: (range) => tabulate(range, range, (x, y) => has(x, y, range)) };
}

function cellsInSquare(range: number): number {
  return (2 * range + 1) ** 2;
}

/** A square whose weights are given in reading order. */
function listed(range: number, weightAt: (index: number) => number): Weights {
  return tabulate(range, range, (x, y) => weightAt((y + range) * (2 * range + 1) + x + range));
}

function tabulate(reachX: number, reachY: number, weightAt: (x: number, y: number) => number | boolean): Weights {
  const values = new Int16Array((2 * reachX + 1) * (2 * reachY + 1));
  for (let y = -reachY, index = 0; y <= reachY; y++) {
    for (let x = -reachX; x <= reachX; x++) values[index++] = Number(weightAt(x, y));
  }
  return { reachX, reachY, values, isTriangular: false };
}

/** As `Rule.neighbourhood`. On a triangular grid it joins those of the cells that point up and down. */
export function offsetsOf(weights: Weights): Offset[] {
  const offsets: Offset[] = [];
  for (let dy = -weights.reachY; dy <= weights.reachY; dy++) {
    for (let dx = -weights.reachX; dx <= weights.reachX; dx++) {
      const isWeighed = weightOf(weights, dx, dy) !== 0 || (weights.isTriangular && weightOf(weights, dx, -dy) !== 0);
      if (isWeighed || (dx === 0 && dy === 0)) offsets.push({ dx, dy });
    }
  }
  return offsets;
}

/** As `Rule.symmetries`. On a triangular grid a turned pattern may land on cells that point the other way. */
export function symmetriesOf(weights: Weights): Orientation[] {
  if (weights.isTriangular) return [UNCHANGED];
  return ORIENTATIONS.filter((orientation) => {
    for (let dy = -weights.reachY; dy <= weights.reachY; dy++) {
      for (let dx = -weights.reachX; dx <= weights.reachX; dx++) {
        const [x, y] = orient(orientation, dx, dy);
        if (weightOf(weights, x, y) !== weightOf(weights, dx, dy)) return false;
      }
    }
    return true;
  });
}
