// A soup's ash is many copies of few shapes, so each is run alone only once.
import { isMoving, type ListedCell } from "../../analysis/objects/shape.js";
import type { Cluster, ClusterProver } from "./objects.js";

/** All are forgotten when they hold more cells than this, over all their phases. It keeps a search's memory flat. */
const MOST_CELLS = 2 ** 16;
const ROW = 2 ** 15;

/** A cell of an envelope, from where the envelope was found. `isFirst` is 1 if it is alive as the window opens. */
export function envelopeCell(dx: number, dy: number, isFirst: number): number {
  return 2 * (dy * ROW + dx) + isFirst;
}

function listed(cell: number): ListedCell {
  const y = Math.round((cell >> 1) / ROW) | 0;
  return { x: (cell >> 1) - y * ROW, y, state: 1 };
}

interface Known {
  readonly envelope: readonly number[];
  /** None if it did not repeat in the time that it was given. */
  readonly cluster?: Cluster;
}

/** Clusters by their envelopes. An envelope is the first `count` of a list of cells. */
export class KnownClusters {
  private readonly byHash = new Map<number, Known>();
  private cellCount = 0;

  constructor(private readonly prover: ClusterProver) {}

  /** The cluster that made an envelope, if it repeats within `longestPeriod` when it is alone, and keeps to that envelope. */
  cluster(cells: readonly number[], count: number, longestPeriod: number): Cluster | undefined {
    const cluster = this.find(cells, count)?.cluster ?? this.learn(cells.slice(0, count), longestPeriod).cluster;
    return cluster && cluster.object.phases.length <= longestPeriod ? cluster : undefined;
  }

  /**
   * An envelope that touches no other is changed by them only in that they may prevent a birth beside it. So an island
   * that keeps to its envelope when alone runs just as it does among the others. If each has a period of 1 or 2, every
   * combination of their phases has been seen, and they do so for ever.
   */
  island(cells: readonly number[], count: number): Cluster | undefined {
    const { cluster } = this.find(cells, count) ?? this.learn(cells.slice(0, count), 2);
    return cluster && cluster.object.phases.length <= 2 && !isMoving(cluster.object) ? cluster : undefined;
  }

  private find(cells: readonly number[], count: number): Known | undefined {
    const known = this.byHash.get(hashOf(cells, count));
    if (known?.envelope.length !== count) return undefined;
    for (let at = 0; at < count; at++) if (known.envelope[at] !== cells[at]) return undefined;
    return known;
  }

  private learn(envelope: readonly number[], longestPeriod: number): Known {
    const first = envelope.filter((cell) => cell & 1).map(listed);
    const cluster = this.prover.prove(first, longestPeriod);
    const places = new Set(envelope.map((cell) => cell | 1));
    const phases = cluster?.object.phases ?? [];
    const keepsToEnvelope = phases.every((phase) => phase.every(({ x, y }) => places.has(envelopeCell(x, y, 1))));
    const known = { envelope, cluster: keepsToEnvelope ? cluster : undefined };
    if (this.cellCount > MOST_CELLS) {
      this.byHash.clear();
      this.cellCount = 0;
    }
    this.byHash.set(hashOf(envelope, envelope.length), known);
    this.cellCount += Math.max(envelope.length, first.length * phases.length);
    return known;
  }
}

/** It is small enough to be a key that takes no memory of its own. */
function hashOf(cells: readonly number[], count: number): number {
  let hash = 0;
  for (let at = 0; at < count; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ cells[at], 0x9e3779b1);
  return hash >> 2;
}
