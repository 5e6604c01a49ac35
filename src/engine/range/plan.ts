// How to count a neighbourhood in few additions, whatever its size.
//
// A running sum along a direction replaces each cell by the total of itself and all before it on that line. A row
// of equal weights is then the difference of two running sums, its ends. Summing along a second direction does the
// same to those, and a square of any size comes down to its four corners. In general, the weights to apply to a
// running sum are the differences of the weights along its direction. The places where those are not 0 are `taps`.
//
// Sums may overflow freely: a count comes out right modulo the size of a lane, and the lane is wide enough to
// tell all possible counts apart.
import type { Offset } from "../../base/orientation.js";
import { type RangeTransition, type Weights, weightSums } from "../../rules/range/transition.js";

/** Taps that are added or subtracted, and whose total is then multiplied by one weight. */
export interface TapGroup {
  /** For the cells whose x + y is even, and odd. They differ only on a triangular grid. */
  readonly weights: readonly [even: number, odd: number];
  readonly added: Offset[];
  readonly subtracted: Offset[];
}

export type LaneBytes = 1 | 2 | 4;

export interface SumPlan {
  /** Of the running sums, which are taken one on top of another. */
  readonly directions: readonly Offset[];
  /** The first has the weight 1. There are others only if lanes are wider than a byte, which cannot be multiplied. */
  readonly groups: readonly TapGroup[];
  readonly laneBytes: LaneBytes;
  readonly lowestCount: number;
  readonly highestCount: number;
  /** About how many vector additions a cell takes. */
  readonly workPerCell: number;
}

/** No tap lies more cells than this outside the neighbourhood, and none below it. */
export const TAP_MARGIN = 4;

export const EAST = { dx: 1, dy: 0 };
export const SOUTH = { dx: 0, dy: 1 };
const SOUTH_EAST = { dx: 1, dy: 1 };
const SOUTH_WEST = { dx: -1, dy: 1 };

/** The directions that are tried for every neighbourhood, with those that each suits. */
const CANDIDATES: readonly (readonly Offset[])[] = [
  [], // small or irregular ones
  [SOUTH], // discs
  [EAST, SOUTH], // squares, crosses and hashes
  [SOUTH_EAST, SOUTH_WEST], // diamonds and saltires
  [EAST, SOUTH, SOUTH_EAST], // those of the hexagonal grid
  [EAST, SOUTH_EAST, SOUTH_WEST], // the triangular one
  [EAST, SOUTH, SOUTH_EAST, SOUTH_WEST], // stars
  [EAST, EAST, SOUTH, SOUTH], // the Gaussian one
  [
    { dx: 2, dy: 0 },
    { dx: 0, dy: 2 },
  ], // checkerboards
];

/** In additions of a vector. A sum along a row is dearer than one from row to row, as it works within vectors. */
const WORK = { alongRow: 8, acrossRows: 3, tap: 1, group: 4, span: 2, rest: 10 };

export function planFor(transitions: readonly RangeTransition[]): SumPlan {
  const [{ weights, stateWeights }] = transitions;
  const { positive, negative } = weightSums(weights);
  const [lightest, heaviest] = [Math.min(...stateWeights), Math.max(...stateWeights)];
  const lowestCount = positive * lightest + negative * heaviest;
  const highestCount = positive * heaviest + negative * lightest;

  const table = new TapTable(weights);
  const works = CANDIDATES.map((directions) => {
    const sums = directions.reduce((work, { dy }) => work + (dy === 0 ? WORK.alongRow : WORK.acrossRows), 0);
    return sums + WORK.tap * table.differentiate(directions);
  });
  const least = Math.min(...works);
  const directions = CANDIDATES[works.indexOf(least)];
  table.differentiate(directions);
  const groups = table.groups();

  const spread = highestCount - lowestCount;
  const laneBytes = spread < 2 ** 8 && groups.length === 1 ? 1 : spread < 2 ** 16 ? 2 : 4;
  const spans = Math.max(...transitions.map(({ birth, survival }) => birth.length + survival.length));
  const workPerVector = least + WORK.group * groups.length + WORK.span * spans + WORK.rest;
  return { directions, groups, laneBytes, lowestCount, highestCount, workPerCell: (workPerVector * laneBytes) / 16 };
}

/** The weights to apply to running sums, row by row with a margin: one table, or two on a triangular grid. */
class TapTable {
  private readonly width: number;
  private readonly tables: Int16Array[];

  constructor(private readonly weights: Weights) {
    this.width = 2 * (weights.reachX + TAP_MARGIN) + 1;
    const length = this.width * (2 * (weights.reachY + TAP_MARGIN) + 1);
    this.tables = Array.from({ length: weights.isTriangular ? 2 : 1 }, () => new Int16Array(length));
  }

  /** Fills the tables for sums along some directions, and gives the number of taps. */
  differentiate(directions: readonly Offset[]): number {
    const { reachX, reachY, values } = this.weights;
    const side = 2 * reachX + 1;
    let taps = 0;
    for (const [parity, table] of this.tables.entries()) {
      table.fill(0);
      for (let row = 0; row <= 2 * reachY; row++) {
        const start = (parity === 0 ? row : 2 * reachY - row) * side;
        table.set(values.subarray(start, start + side), (row + TAP_MARGIN) * this.width + TAP_MARGIN);
      }
      for (const { dx, dy } of directions) subtractAhead(table, dy * this.width + dx);
      taps += countNonZero(table);
    }
    return taps;
  }

  groups(): TapGroup[] {
    const [evens, odds = evens] = this.tables;
    const groups = new Map<string, TapGroup>([["1,1", { weights: [1, 1], added: [], subtracted: [] }]]);
    for (let index = 0; index < evens.length; index++) {
      const sign = Math.sign(evens[index] || odds[index]);
      if (sign === 0) continue;
      const dx = (index % this.width) - TAP_MARGIN - this.weights.reachX;
      const dy = Math.floor(index / this.width) - TAP_MARGIN - this.weights.reachY;
      // Taking a tap twice is cheaper than a group for the weight 2.
      const repeats = sign * evens[index] === 2 && sign * odds[index] === 2 ? 2 : 1;
      const weights = [(sign * evens[index]) / repeats, (sign * odds[index]) / repeats] as const;
      const group = groups.get(weights.join()) ?? { weights, added: [], subtracted: [] };
      groups.set(weights.join(), group);
      for (let repeat = 0; repeat < repeats; repeat++) (sign > 0 ? group.added : group.subtracted).push({ dx, dy });
    }
    return [...groups.values()];
  }
}

function subtractAhead(table: Int16Array, distance: number): void {
  for (let index = 0; index + distance < table.length; index++) table[index] -= table[index + distance];
}

function countNonZero(table: Int16Array): number {
  let count = 0;
  for (let index = 0; index < table.length; index++) if (table[index] !== 0) count++;
  return count;
}
