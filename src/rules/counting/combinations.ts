// Lists the values that some counts of neighbours can take together, without listing every neighbourhood.
import type { Offset } from "../../base/orientation.js";

/** How many of some neighbours are in some states. A test of one neighbour is a count that is 0 or 1. */
export interface Feature {
  readonly neighbours: readonly Offset[];
  readonly states: readonly number[];
}

/** The eight neighbours, in the order that they are read. */
export const RING: readonly Offset[] = [-1, 0, 1].flatMap((dy) =>
  (dy === 0 ? [-1, 1] : [-1, 0, 1]).map((dx) => ({ dx, dy })),
);

/** What one neighbour adds to the counts so far. States that add the same share a column. */
export interface Reading {
  readonly columnOf: Uint8Array;
  readonly columns: number;
  readonly next: Uint32Array;
}

/**
 * Every combination of values that some neighbourhood gives. A cell's is found by reading its neighbours in turn:
 *
 *   let at = 0;
 *   for (const [place, { columnOf, columns, next }] of readings.entries())
 *     at = next[at * columns + columnOf[stateAt(RING[place])]];
 *
 * Combination 0 is that of empty space.
 */
export interface Combinations {
  readonly count: number;
  /** The value of feature f in combination c is `values[c * features.length + f]`. */
  readonly values: Uint8Array;
  readonly readings: readonly Reading[];
}

/** Gives undefined as soon as it is plain that there are more than `most`. */
export function combinationsOf(features: readonly Feature[], states: number, most: number): Combinations | undefined {
  // A combination is a number with a hexadecimal digit for each feature, so counting a neighbour is one addition.
  let sums = [0n];
  const readings: Reading[] = [];
  for (const offset of RING) {
    const added = Array.from({ length: states }, (_, state) => addedBy(features, offset, state));
    const distinct = [...new Set(added)];
    if (sums.length * distinct.length > 16 * most) return undefined;
    const next = new Uint32Array(sums.length * distinct.length);
    const places = new Map<string, number>();
    const later: bigint[] = [];
    let entry = 0;
    for (const sum of sums) {
      for (const step of distinct) {
        // A Map hashes only the low 64 bits of a bigint.
        const key = (sum + step).toString(16);
        const place = places.get(key) ?? later.push(sum + step) - 1;
        places.set(key, place);
        next[entry++] = place;
      }
      if (later.length > most) return undefined;
    }
    readings.push({ columnOf: Uint8Array.from(added, (sum) => distinct.indexOf(sum)), columns: distinct.length, next });
    sums = later;
  }

  const values = new Uint8Array(sums.length * features.length);
  sums.forEach((sum, combination) => {
    const digits = sum.toString(16).padStart(features.length, "0");
    for (let f = 0; f < features.length; f++) values[combination * features.length + f] = Number(digits[f]);
  });
  return { count: sums.length, values, readings };
}

export function isCounted({ neighbours }: Feature, { dx, dy }: Offset): boolean {
  return neighbours.some((other) => other.dx === dx && other.dy === dy);
}

function addedBy(features: readonly Feature[], offset: Offset, state: number): bigint {
  const adds = (feature: Feature) => isCounted(feature, offset) && feature.states.includes(state);
  return features.reduce((sum, feature) => 16n * sum + (adds(feature) ? 1n : 0n), 0n);
}
