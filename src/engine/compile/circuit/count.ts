import { type Case, decide, valuesOf } from "./decide.js";
import type { Gates, Signal } from "./gates.js";

/** Whether the cell at an offset from the one being stepped is of the kind being counted. */
export type CellTest = (dx: number, dy: number) => Signal;

/**
 * How many of eight neighbours are set, as `ones + 2 × twos`. The twos, 0 to 4, arrive on four wires and
 * are not added up in binary, since most rules can be decided from fewer gates than that takes.
 */
export interface Count {
  readonly ones: Signal;
  readonly twosAreOdd: Signal;
  /** Set for 3 or 4 twos and clear for 0 or 1. For 2 it may be either. */
  readonly twosMayBeMany: Signal;
  readonly twosAreMany: Signal;
  readonly twosAreFour: Signal;
}

/**
 * Sums each row, then the three sums. A row's sum is the same gates whether it lies above or below, and
 * begins with the sum that it needs as the middle row, so a kernel that steps a column pays for it once.
 */
export function countNeighbours(gates: Gates, cell: CellTest): Count {
  const [above, below] = [-1, 1].map((dy) => addThree(gates, cell(-1, dy), cell(1, dy), cell(0, dy)));
  const beside = addTwo(gates, cell(-1, 0), cell(1, 0));
  const ones = addThree(gates, above.sum, below.sum, beside.sum);
  const outer = addTwo(gates, above.carry, below.carry);
  const inner = addTwo(gates, beside.carry, ones.carry);
  const twosMayBeMany = gates.or(outer.carry, inner.carry);
  return {
    ones: ones.sum,
    twosAreOdd: gates.xor(outer.sum, inner.sum),
    twosMayBeMany,
    twosAreMany: gates.or(twosMayBeMany, gates.and(outer.sum, inner.sum)),
    twosAreFour: gates.and(outer.carry, inner.carry),
  };
}

/** The signal that `resultFor` gives for the count and the centre; undefined marks what cannot occur. */
export function byCount(
  gates: Gates,
  count: Count,
  centre: Signal,
  resultFor: (neighbours: number, centre: 0 | 1) => Signal | undefined,
): Signal {
  const { twosAreFour, twosAreOdd, twosAreMany, twosMayBeMany, ones } = count;
  const cases: Case[] = [];
  for (let neighbours = 0; neighbours <= 8; neighbours++) {
    const twos = neighbours >> 1;
    for (const isSet of [0, 1] as const) {
      const result = resultFor(neighbours, isSet);
      if (result === undefined) continue;
      for (const mayBeMany of twos === 2 ? [false, true] : [twos > 2]) {
        cases.push({ values: valuesOf([twos === 4, twos & 1, twos >= 2, mayBeMany, neighbours & 1, isSet]), result });
      }
    }
  }
  return decide(gates, [twosAreFour, twosAreOdd, twosAreMany, twosMayBeMany, ones, centre], cases);
}

function addTwo(gates: Gates, a: Signal, b: Signal): { sum: Signal; carry: Signal } {
  return { sum: gates.xor(a, b), carry: gates.and(a, b) };
}

function addThree(gates: Gates, a: Signal, b: Signal, c: Signal): { sum: Signal; carry: Signal } {
  const first = addTwo(gates, a, b);
  const second = addTwo(gates, first.sum, c);
  return { sum: second.sum, carry: gates.or(first.carry, second.carry) };
}
