/** A set of neighbour counts, as spans in rising order that do not touch. Both ends of a span are in it. */
export type Counts = readonly Span[];
export type Span = readonly [least: number, most: number];

/** The counts that are in any of some spans. A span whose ends are the wrong way round is empty. */
export function countsIn(spans: readonly Span[]): Counts {
  const joined: [number, number][] = [];
  for (const [least, most] of spans.filter(([least, most]) => least <= most).sort(([a], [b]) => a - b)) {
    const last = joined.at(-1);
    if (last && least <= last[1] + 1) last[1] = Math.max(last[1], most);
    else joined.push([least, most]);
  }
  return joined;
}

export function includes(counts: Counts, count: number): boolean {
  return counts.some(([least, most]) => least <= count && count <= most);
}

export function shifted(counts: Counts, by: number): Counts {
  return counts.map(([least, most]) => [least + by, most + by]);
}

export function within(counts: Counts, lowest: number, highest: number): Counts {
  return countsIn(counts.map(([least, most]) => [Math.max(least, lowest), Math.min(most, highest)]));
}

/** The counts from 0 to `size` that are not in the set. */
export function complement(counts: Counts, size: number): Counts {
  const starts = [0, ...counts.map(([, most]) => most + 1)];
  const gaps = starts.map((start, index): Span => [start, (counts[index]?.[0] ?? Infinity) - 1]);
  return within(gaps, 0, size);
}

/** For each count of live cells from 0 to `size`, that of the others. */
export function reflected(counts: Counts, size: number): Counts {
  return countsIn(within(counts, 0, size).map(([least, most]) => [size - most, size - least]));
}
