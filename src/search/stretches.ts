// Soups and runs are numbered, and every result says which numbers it covers.
import { demand } from "../base/error.js";

/** The numbers from `start` up to, but not including, `end`. */
export type Stretch = readonly [start: number, end: number];

/** The `index`-th of `count` equal parts, counted from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export function shardOf([start, end]: Stretch, { index, count }: Shard = { index: 1, count: 1 }): Stretch {
  const boundary = (parts: number) => start + Number((BigInt(end - start) * BigInt(parts)) / BigInt(count));
  return [boundary(index - 1), boundary(index)];
}

export function lengthOf(stretches: readonly Stretch[]): number {
  return stretches.reduce((sum, [start, end]) => sum + end - start, 0);
}

/** Stretches that do not overlap, in order and with those that touch made one. */
export function joined(stretches: readonly Stretch[]): Stretch[] {
  const result: [number, number][] = [];
  for (const [start, end] of [...stretches].sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last?.[1] === start) last[1] = end;
    else if (start < end) result.push([start, end]);
  }
  return result;
}

/** What one ordered list leaves of another. */
export function remainderOf(some: readonly Stretch[], taken: readonly Stretch[]): Stretch[] {
  const left: Stretch[] = [];
  let next = 0;
  for (let [start, end] of some) {
    while (taken[next]?.[1] <= start) next++;
    for (let at = next; taken[at]?.[0] < end; start = taken[at++][1]) left.push([start, taken[at][0]]);
    left.push([start, end]);
  }
  return left.filter(([start, end]) => start < end);
}

/** The first stretch that two ordered lists share. */
export function overlapOf(some: readonly Stretch[], others: readonly Stretch[]): Stretch | undefined {
  return remainderOf(some, remainderOf(some, others))[0];
}

export function isWithin(some: readonly Stretch[], others: readonly Stretch[]): boolean {
  return remainderOf(some, others).length === 0;
}

/** From the first number of a result that has any, to its last. */
export function spanOf({ stretches }: { readonly stretches: readonly Stretch[] }): Stretch[] {
  return [[stretches[0][0], stretches[stretches.length - 1][1]]];
}

export function seedsOf(runs: number, firstSeed = 1): Stretch {
  const limit = `the seeds must stay under ${Number.MAX_SAFE_INTEGER}; start from a lower one`;
  demand(Number.isSafeInteger(firstSeed + runs), limit);
  return [firstSeed, firstSeed + runs];
}
