// Soups and battles are numbered, and every result says which numbers it covers.

/** The numbers from `start` up to, but not including, `end`. */
export type Stretch = readonly [start: number, end: number];

/** The `index`-th of `count` equal parts, counted from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export function shardOf([start, end]: Stretch, { index, count }: Shard): Stretch {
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

/** The first stretch that two ordered lists share. */
export function overlapOf(some: readonly Stretch[], others: readonly Stretch[]): Stretch | undefined {
  for (const [start, end] of some) {
    const other = others.find(([otherStart, otherEnd]) => otherStart < end && start < otherEnd);
    if (other) return [Math.max(start, other[0]), Math.min(end, other[1])];
  }
  return undefined;
}

/** What an ordered list leaves of a stretch. */
export function remainderOf([start, end]: Stretch, taken: readonly Stretch[]): Stretch[] {
  const starts = [start, ...taken.map((stretch) => Math.max(start, stretch[1]))];
  const ends = [...taken.map((stretch) => Math.min(end, stretch[0])), end];
  return starts.map((first, index): Stretch => [first, ends[index]]).filter((gap) => gap[0] < gap[1]);
}

export function isWithin(some: readonly Stretch[], others: readonly Stretch[]): boolean {
  return some.every(([start, end]) => others.some(([first, last]) => start >= first && end <= last));
}
