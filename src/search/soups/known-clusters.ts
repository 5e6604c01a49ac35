// A soup's ash is many copies of few shapes, so each is run alone only once.
import { isMoving, type ListedCell } from "../../analysis/objects/shape.js";
import type { Cluster, ClusterProver } from "./objects.js";

/** All are forgotten when they hold more cells than this, over all their phases. It keeps a search's memory flat. */
const MOST_CELLS = 2 ** 16;
const ROW = 2 ** 15;

/** A cell of a trail, from where the trail was found. `isFirst` is 1 if it is alive as the window opens. */
export function trailCell(dx: number, dy: number, isFirst: number): number {
  return 2 * (dy * ROW + dx) + isFirst;
}

function listed(cell: number): ListedCell {
  const y = Math.round((cell >> 1) / ROW) | 0;
  return { x: (cell >> 1) - y * ROW, y, state: 1 };
}

/** Clusters by their trails. A trail is the first `count` of a list of cells. */
export class KnownClusters {
  private readonly byHash = new Map<number, { trail: readonly number[]; cluster: Cluster }>();
  private cellCount = 0;

  constructor(private readonly prover: ClusterProver) {}

  find(cells: readonly number[], count: number): Cluster | undefined {
    const known = this.byHash.get(hashOf(cells, count));
    if (known?.trail.length !== count) return undefined;
    for (let at = 0; at < count; at++) if (known.trail[at] !== cells[at]) return undefined;
    return known.cluster;
  }

  /** The cluster that made a trail, if it repeats within `longestPeriod` when it is alone, and keeps to that trail. */
  learn(trail: readonly number[], longestPeriod: number): Cluster | undefined {
    const first = trail.filter((cell) => cell & 1).map(listed);
    const cluster = this.prover.prove(first, longestPeriod);
    const places = new Set(trail.map((cell) => cell | 1));
    const keepsToTrail = cluster?.object.phases.every((phase) =>
      phase.every(({ x, y }) => places.has(trailCell(x, y, 1))),
    );
    if (!cluster || !keepsToTrail) return undefined;
    if (this.cellCount > MOST_CELLS) {
      this.byHash.clear();
      this.cellCount = 0;
    }
    this.byHash.set(hashOf(trail, trail.length), { trail, cluster });
    this.cellCount += first.length * cluster.object.phases.length;
    return cluster;
  }

  /**
   * A trail that touches no other is changed by them only in that they may prevent a birth beside it. So an island
   * that keeps to its trail when alone runs just as it does among the others. If each has a period of 1 or 2, every
   * combination of their phases has been seen, and they do so for ever.
   */
  island(cells: readonly number[], count: number): Cluster | undefined {
    const island = this.find(cells, count) ?? this.learn(cells.slice(0, count), 2);
    return island && island.object.phases.length <= 2 && !isMoving(island.object) ? island : undefined;
  }
}

/** It is small enough to be a key that takes no memory of its own. */
function hashOf(cells: readonly number[], count: number): number {
  let hash = 0;
  for (let at = 0; at < count; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ cells[at], 0x9e3779b1);
  return hash >> 2;
}
