// Takes what is on a plane apart, on bitmaps.
//
// The trail is every cell that was alive during a window of generations. Its clusters are out of each other's
// reach, so in that window each ran just as it would have alone.
import { lowestBit } from "../../base/bits.js";
import { wordOfRow } from "../../engine/tiles/layout.js";
import { type Cluster, type ClusterProver, type Placed, REACH } from "./objects.js";
import { IN_USE, TILE_HEIGHT, TILE_WIDTH } from "./plane/layout.js";
import { leftOf, type SoupPlane, topOf } from "./plane/plane.js";

/** The bits of one row that are in reach of a cell. */
const REACH_MASK = (1 << (2 * REACH + 1)) - 1;
/** The remembered clusters are forgotten when they hold more cells than this, over all their phases. */
const MOST_REMEMBERED_CELLS = 2 ** 17;

export class Ash {
  // Cell (left + x, top + y) is bit number `(y << rowShift) + x` of each bitmap. Taking a cluster clears its bits.
  private firstCells = new DataView(new ArrayBuffer(0));
  private trail = this.firstCells;
  private left = 0;
  private top = 0;
  private rowShift = 0;
  private since = 0;
  /** The byte offsets of the 32-bit words of `firstCells` that are not 0. */
  private words: number[] = [];

  private readonly unvisited: number[] = [];
  /** The first cells of the cluster last found, each as `dy * 2^16 + dx` from the one that it was found by. */
  private readonly offsets: number[] = [];
  /** By a hash of their offsets. */
  private readonly remembered = new Map<number, { offsets: readonly number[]; cluster: Cluster }>();
  private rememberedCells = 0;

  constructor(
    private readonly plane: SoupPlane,
    private readonly prover: ClusterProver,
  ) {}

  /** Starts a window of this many generations with the plane's present one, which must be even. */
  begin(window: number): void {
    this.layOut(window);
    this.since = this.plane.generation;
    this.addGeneration();
  }

  /** Adds the plane's present generation to the trail. */
  addGeneration(): void {
    const { plane, firstCells, trail } = this;
    const { words, generation } = plane;
    const [isFirst, stagger] = [generation === this.since, generation & 1];
    const rowBytes = 1 << (this.rowShift - 3);
    for (let index = plane.sizeOf(IN_USE) - 1; index >= 0; index--) {
      const tile = plane.tileOf(IN_USE, index);
      const first = plane.firstWord(tile);
      let at = (topOf(tile) + stagger - this.top) * rowBytes + ((leftOf(tile) - this.left) >> 3);
      for (let y = 0; y < TILE_HEIGHT; y++, at += rowBytes) {
        const row = words[first + wordOfRow(y)];
        if (row === 0) continue;
        trail.setInt32(at, trail.getInt32(at, true) | (row << stagger), true);
        if (row < 0 && stagger) trail.setUint8(at + 4, trail.getUint8(at + 4) | 1);
        if (!isFirst) continue;
        firstCells.setInt32(at, row, true);
        this.words.push(at);
      }
    }
  }

  /** Ends the window. Gives its clusters, if every one of them repeats within it. */
  clusters(window: number): Placed[] | undefined {
    const { firstCells, rowShift, since } = this;
    let found: Placed[] | undefined = [];
    for (const at of this.words) {
      for (let word = firstCells.getInt32(at, true); word !== 0; word = firstCells.getInt32(at, true)) {
        const start = 8 * at + lowestBit(word);
        const cellCount = this.flood(start);
        if (!found) continue;
        const cluster = this.clusterOf(cellCount, window);
        const [x, y] = [this.left + (start & ((1 << rowShift) - 1)), this.top + (start >> rowShift)];
        if (cluster && cluster.object.phases.length <= window) found.push({ cluster, x, y, since });
        else found = undefined;
      }
    }
    this.words = [];
    return found;
  }

  /** Fits the bitmaps round the tiles in use, with room for all that can happen in the window. */
  private layOut(window: number): void {
    const { plane } = this;
    let [left, top, right, bottom] = [2 ** 16, 2 ** 16, 0, 0];
    for (let index = plane.sizeOf(IN_USE) - 1; index >= 0; index--) {
      const tile = plane.tileOf(IN_USE, index);
      left = Math.min(left, leftOf(tile));
      right = Math.max(right, leftOf(tile));
      top = Math.min(top, topOf(tile));
      bottom = Math.max(bottom, topOf(tile));
    }
    const margin = TILE_WIDTH * Math.ceil((window + REACH + 1) / TILE_WIDTH);
    this.left = left - margin;
    this.top = top - margin;
    this.rowShift = 32 - Math.clz32(Math.max(0, right - left) + TILE_WIDTH + 2 * margin);
    const bytes = (Math.max(0, bottom - top) + TILE_HEIGHT + 2 * margin) << (this.rowShift - 3);
    const wasAbandoned = this.words.length > 0;
    if (bytes <= this.trail.byteLength && !wasAbandoned) return;
    this.firstCells = new DataView(new ArrayBuffer(bytes));
    this.trail = new DataView(new ArrayBuffer(bytes));
    this.words = [];
  }

  /** Takes the cluster that holds a bit out of the bitmaps and into `offsets`. Gives the number of its first cells. */
  private flood(start: number): number {
    const { firstCells, trail, unvisited, offsets, rowShift } = this;
    const [rowBytes, columnMask] = [1 << (rowShift - 3), (1 << rowShift) - 1];
    const origin = ((start >> rowShift) << 16) + (start & columnMask);
    let [unvisitedCount, cellCount] = [1, 0];
    trail.setUint8(start >> 3, trail.getUint8(start >> 3) & ~(1 << (start & 7)));
    unvisited[0] = start;
    while (unvisitedCount > 0) {
      const bit = unvisited[--unvisitedCount];
      const byte = firstCells.getUint8(bit >> 3);
      firstCells.setUint8(bit >> 3, byte & ~(1 << (bit & 7)));
      offsets[cellCount] = ((bit >> rowShift) << 16) + (bit & columnMask) - origin;
      cellCount += (byte >> (bit & 7)) & 1;

      const mask = REACH_MASK << ((bit - REACH) & 7);
      const middle = (bit - REACH) >> 3;
      for (let at = middle - REACH * rowBytes; at <= middle + REACH * rowBytes; at += rowBytes) {
        const row = trail.getUint16(at, true);
        trail.setUint16(at, row & ~mask, true);
        for (let rest = row & mask; rest !== 0; rest &= rest - 1)
          unvisited[unvisitedCount++] = 8 * at + lowestBit(rest);
      }
    }
    return cellCount;
  }

  private clusterOf(cellCount: number, longestPeriod: number): Cluster | undefined {
    const { offsets, remembered } = this;
    let hash = 0;
    for (let at = 0; at < cellCount; at++) hash = Math.imul(hash ^ offsets[at] ^ (hash >>> 15), 0x9e3779b1) + 1;
    const key = hash >> 2;
    const known = remembered.get(key);
    if (known?.offsets.length === cellCount) {
      let at = 0;
      while (at < cellCount && known.offsets[at] === offsets[at]) at++;
      if (at === cellCount) return known.cluster;
    }
    return this.learn(key, offsets.slice(0, cellCount), longestPeriod);
  }

  private learn(key: number, offsets: readonly number[], longestPeriod: number): Cluster | undefined {
    const shape = offsets.map((offset) => ({ x: (offset << 16) >> 16, y: (offset + 2 ** 15) >> 16, state: 1 }));
    const cluster = this.prover.prove(shape, longestPeriod);
    if (!cluster) return undefined;
    if (this.rememberedCells > MOST_REMEMBERED_CELLS) {
      this.remembered.clear();
      this.rememberedCells = 0;
    }
    this.remembered.set(key, { offsets, cluster });
    this.rememberedCells += offsets.length * cluster.object.phases.length;
    return cluster;
  }
}
