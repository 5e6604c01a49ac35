// Cutting cells into clusters that are too far apart to affect each other.
import type { Stages } from "../../base/stages.js";
import type { Cells } from "../../cells/cells.js";
import type { Grid } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import { joinAcrossSeams } from "./seams.js";
import type { Place } from "./shape.js";
import { isJoined, isOnGrid } from "./topology.js";

/** In reading order. Where edges join, it lies in one piece on the grid's cover (see topology.ts). */
export type Cluster = readonly Place[];

/** Cells further apart than this, along either axis, are in no one cell's neighbourhood together. */
export function reachOf({ range }: Rule): number {
  return 2 * range;
}

/** Cells of one row, from `left` to `right`, each within reach of the next. `id` is its number among the sets. */
interface Span {
  readonly id: number;
  readonly left: number;
  right: number;
}

interface SpannedRow {
  readonly y: number;
  readonly runs: readonly number[];
  readonly spans: readonly Span[];
}

/** Two cells within `reach` of each other are in the same cluster. There is no answer if it would take too long. */
export function* clustersOf(cells: Cells, grid: Grid, reach: number): Stages<Cluster[] | undefined> {
  const clusters = yield* clustersOnPlane(cells, reach);
  if (!isJoined(grid)) return clusters;
  const [inner, atSeams]: Cluster[][] = [[], []];
  for (const cluster of clusters) {
    (cluster.some(({ x, y }) => !isOnGrid(grid, x, y, -reach)) ? atSeams : inner).push(cluster);
  }
  const joined = yield* joinAcrossSeams(atSeams.flat(), grid, reach);
  return joined && inner.concat(joined);
}

/** It works on spans and not on cells, so a rule of great range costs little more than Life. */
function* clustersOnPlane(cells: Cells, reach: number): Stages<Cluster[]> {
  const { bounds } = cells;
  const sets = new DisjointSets();
  const rows: SpannedRow[] = [];
  for (const { y, runs } of cells.rows(bounds)) {
    const spans = spansOf(runs, reach, sets);
    for (let above = rows.length - 1; above >= 0 && y - rows[above].y <= reach; above--) {
      joinSpans(rows[above].spans, spans, reach, sets);
    }
    rows.push({ y, runs, spans });
    yield;
  }

  const [left, top] = [Number(bounds.x), Number(bounds.y)];
  const clusters = new Map<number, Place[]>();
  for (const { y, runs, spans } of rows) {
    let run = 0;
    for (const { id, right } of spans) {
      const cluster = clusters.get(sets.find(id)) ?? [];
      if (cluster.length === 0) clusters.set(sets.find(id), cluster);
      for (; run < runs.length && runs[run] <= right; run += 3) {
        for (let x = runs[run]; x < runs[run] + runs[run + 1]; x++) cluster.push({ x: left + x, y: top + y });
      }
    }
    yield;
  }
  return [...clusters.values()];
}

function spansOf(runs: readonly number[], reach: number, sets: DisjointSets): Span[] {
  const spans: Span[] = [];
  for (let run = 0; run < runs.length; run += 3) {
    const [left, right] = [runs[run], runs[run] + runs[run + 1] - 1];
    const last = spans.at(-1);
    if (last && left - last.right <= reach) last.right = right;
    else spans.push({ id: sets.add(), left, right });
  }
  return spans;
}

function joinSpans(upper: readonly Span[], lower: readonly Span[], reach: number, sets: DisjointSets): void {
  let first = 0;
  for (const { id, left, right } of lower) {
    while (first < upper.length && upper[first].right < left - reach) first++;
    for (let at = first; at < upper.length && upper[at].left <= right + reach; at++) sets.join(upper[at].id, id);
  }
}

/** Union-find over the numbers from 0. */
export class DisjointSets {
  private readonly parents: number[] = [];

  /** Makes the next number a set of its own, and returns it. */
  add(): number {
    return this.parents.push(this.parents.length) - 1;
  }

  /** The number that stands for the whole set. */
  find(number: number): number {
    const { parents } = this;
    let at = number;
    for (; parents[at] !== at; at = parents[at]) parents[at] = parents[parents[at]];
    return at;
  }

  /** The joined set keeps the number that stood for the first. */
  join(first: number, second: number): void {
    this.parents[this.find(second)] = this.find(first);
  }
}
