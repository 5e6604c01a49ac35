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

/** How many different counts there can be before a neighbour is read. */
export function nodesIn({ columns, next }: Reading): number {
  return next.length / columns;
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

const DIGITS_PER_WORD = 8;
/** A bound on memory. Counts of separate states never pass it, since only 8 neighbours can be the last one read. */
const MOST_LINKS_PER_COMBINATION = 8;

/** Gives undefined as soon as it is plain that there are more than `most`. */
export function combinationsOf(features: readonly Feature[], states: number, most: number): Combinations | undefined {
  const width = Math.ceil(features.length / DIGITS_PER_WORD);
  const nothing = new Uint32Array(width);
  let sums = new SumSet(width);
  sums.add(nothing, 0, nothing, 0);
  const readings: Reading[] = [];
  /** For each sum, the first link of the last reading that led to it. */
  let origins = new Uint32Array(1);
  for (const [place, offset] of RING.entries()) {
    const added = new SumSet(width);
    const columnOf = new Uint8Array(states).map((_, state) =>
      added.add(addedBy(features, offset, state), 0, nothing, 0),
    );
    const columns = added.size;
    if (sums.size * columns > MOST_LINKS_PER_COMBINATION * most) return undefined;
    const next = new Uint32Array(sums.size * columns);
    const laterOrigins = new Uint32Array(next.length);
    const later = new SumSet(width);
    // If this neighbour is counted as the last was, the two can change places. Most links then repeat an earlier one.
    const isAlike = place > 0 && features.every((each) => isCounted(each, offset) === isCounted(each, RING[place - 1]));
    const last = isAlike ? readings[place - 1].next : undefined;
    for (let sum = 0, link = 0; sum < sums.size; sum++) {
      const lastColumn = last ? origins[sum] % columns : 0;
      for (let column = 0; column < columns; column++, link++) {
        if (last && column < lastColumn) {
          next[link] = next[last[origins[sum] - lastColumn + column] * columns + lastColumn];
        } else {
          laterOrigins[later.size] = link;
          next[link] = later.add(sums.words, sum, added.words, column);
        }
      }
      if (later.size > most) return undefined;
    }
    readings.push({ columnOf, columns, next });
    [sums, origins] = [later, laterOrigins];
  }

  const values = new Uint8Array(sums.size * features.length);
  for (let sum = 0, at = 0; sum < sums.size; sum++) {
    for (let f = 0; f < features.length; f++)
      values[at++] = (sums.words[sum * width + Math.floor(f / DIGITS_PER_WORD)] >>> (4 * (f % DIGITS_PER_WORD))) & 15;
  }
  return { count: sums.size, values, readings };
}

export function isCounted({ neighbours }: Feature, { dx, dy }: Offset): boolean {
  return neighbours.some((other) => other.dx === dx && other.dy === dy);
}

function addedBy(features: readonly Feature[], offset: Offset, state: number): Uint32Array {
  const words = new Uint32Array(Math.ceil(features.length / DIGITS_PER_WORD));
  for (const [f, feature] of features.entries()) {
    if (isCounted(feature, offset) && feature.states.includes(state))
      words[Math.floor(f / DIGITS_PER_WORD)] |= 1 << (4 * (f % DIGITS_PER_WORD));
  }
  return words;
}

/**
 * Numbers the distinct sums that it is given. A sum is `width` words with a hexadecimal digit for each feature, so
 * counting a neighbour is an addition. There can be millions, which would take a Map many seconds.
 */
class SumSet {
  size = 0;
  words: Uint32Array;
  /** A hash table with linear probing, at most half full: a sum's number plus 1, or 0. */
  private slots = new Uint32Array(16);

  constructor(private readonly width: number) {
    this.words = new Uint32Array(width * this.slots.length);
  }

  /** The number of sum `a` of one array plus sum `b` of another. */
  add(first: Uint32Array, a: number, second: Uint32Array, b: number): number {
    if (2 * this.size >= this.slots.length) this.grow();
    const { width, words, size } = this;
    for (let at = 0; at < width; at++) words[size * width + at] = first[a * width + at] + second[b * width + at];
    const slot = this.slotOf(size);
    this.slots[slot] ||= ++this.size;
    return this.slots[slot] - 1;
  }

  private slotOf(sum: number): number {
    const { width, words, slots } = this;
    let hash = 0;
    for (let at = 0; at < width; at++) hash = Math.imul((hash >>> 15) ^ hash ^ words[sum * width + at], 0x9e3779b1);
    for (let slot = hash >>> (Math.clz32(slots.length) + 1); ; slot = (slot + 1) & (slots.length - 1)) {
      if (slots[slot] === 0) return slot;
      let at = 0;
      while (at < width && words[(slots[slot] - 1) * width + at] === words[sum * width + at]) at++;
      if (at === width) return slot;
    }
  }

  private grow(): void {
    const words = new Uint32Array(this.width * this.slots.length);
    words.set(this.words.subarray(0, this.width * this.size));
    this.words = words;
    this.slots = new Uint32Array(2 * this.slots.length);
    for (let sum = 0; sum < this.size; sum++) this.slots[this.slotOf(sum)] = sum + 1;
  }
}
