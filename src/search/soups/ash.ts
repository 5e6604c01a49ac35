// Takes what is on a board apart, on bitmaps.
//
// The envelope is every cell that was alive during a window of generations. Its clusters are out of each other's
// reach, so in that window each ran just as it would have alone. Most clusters are a few common objects that lie
// close together, in one of very many ways. So a cluster is cut further if it can be: into islands that do not touch.
import { lowestBit } from "../../base/bits.js";
import { leftOf, type SoupBoard, topOf } from "../../engine/soups/board.js";
import { AWAKE, IN_USE, TILE_HEIGHT, TILE_WIDTH } from "../../engine/soups/layout.js";
import { wordOfRow } from "../../engine/tiles/layout.js";
import { envelopeCell, type KnownClusters } from "./known-clusters.js";
import { type Cluster, type Placed, REACH } from "./objects.js";

export class Ash {
  // Cell (left + x, top + y) is bit number `(y << rowShift) + x` of each bitmap. Taking a cluster clears its bits.
  private firstCells = new DataView(new ArrayBuffer(0));
  private envelope = this.firstCells;
  private left = 0;
  private top = 0;
  private rowShift = 0;
  private since = 0;
  /** The byte offsets of the 32-bit words of `firstCells` that are not 0. */
  private readonly words: number[] = [];
  private wordCount = 0;

  /** The bits that the last flood took, and the same cells as `envelopeCell` gives them. */
  private readonly bits: number[] = [];
  private readonly cells: number[] = [];

  constructor(
    private readonly board: SoupBoard,
    private readonly known: KnownClusters,
  ) {}

  /** Starts a window of this many generations with the board's present one, which must be even. */
  begin(window: number): void {
    this.layOut(window);
    this.since = this.board.generation;
    this.addGeneration();
  }

  /** Adds the board's present generation to the envelope. */
  addGeneration(): void {
    const { board, firstCells, envelope } = this;
    const { words, generation } = board;
    const [isFirst, stagger] = [generation === this.since, generation & 1];
    const rowBytes = 1 << (this.rowShift - 3);
    // A tile that sleeps holds just what it did two generations ago.
    const tiles = generation < this.since + 2 ? IN_USE : AWAKE[stagger];
    for (let index = board.sizeOf(tiles) - 1; index >= 0; index--) {
      const tile = board.tileOf(tiles, index);
      if (board.columnsOf(tile) === 0) continue;
      const first = board.firstWord(tile);
      let at = (topOf(tile) + stagger - this.top) * rowBytes + ((leftOf(tile) - this.left) >> 3);
      // Which rows are empty cannot be predicted, so all are drawn.
      for (let y = 0; y < TILE_HEIGHT; y++, at += rowBytes) {
        const row = words[first + wordOfRow(y)];
        if (stagger === 0) {
          envelope.setInt32(at, envelope.getInt32(at, true) | row, true);
        } else {
          envelope.setInt32(at, envelope.getInt32(at, true) | (row << 1), true);
          envelope.setInt32(at + 4, envelope.getInt32(at + 4, true) | (row >>> 31), true);
        }
        if (!isFirst) continue;
        firstCells.setInt32(at, row, true);
        this.words[this.wordCount] = at;
        this.wordCount += (row | (0 - row)) >>> 31;
      }
    }
  }

  /** Ends the window. Gives its clusters and islands, if every one of them repeats within it. */
  clusters(window: number): Placed[] | undefined {
    const { firstCells, known, cells } = this;
    const found: Placed[] = [];
    for (let index = 0; index < this.wordCount; index++) {
      const at = this.words[index];
      for (let word = firstCells.getInt32(at, true); word !== 0; word = firstCells.getInt32(at, true)) {
        const start = 8 * at + lowestBit(word);
        const count = this.flood(start, REACH);
        let cluster = known.find(cells, count);
        if (!cluster) {
          const whole = cells.slice(0, count);
          if (this.addIslands(count, found)) continue;
          cluster = known.learn(whole, window);
        }
        if (!cluster || cluster.object.phases.length > window) return undefined;
        found.push(this.placed(cluster, start));
      }
    }
    this.wordCount = 0;
    return found;
  }

  /** Adds the islands of the cluster that was last taken, if it has several and none needs another. */
  private addIslands(count: number, found: Placed[]): boolean {
    const { firstCells, envelope, known, cells } = this;
    const starts: number[] = [];
    for (let index = 0; index < count; index++) {
      setBit(envelope, this.bits[index]);
      if ((cells[index] & 1) === 0) continue;
      setBit(firstCells, this.bits[index]);
      starts.push(this.bits[index]);
    }
    const before = found.length;
    let isSound = true;
    for (const start of starts.sort((a, b) => a - b)) {
      if (((firstCells.getUint8(start >> 3) >> (start & 7)) & 1) === 0) continue;
      const size = this.flood(start, 1);
      const island = size < count ? known.island(cells, size) : undefined;
      if (island) found.push(this.placed(island, start));
      else isSound = false;
    }
    if (!isSound) found.length = before;
    return isSound;
  }

  private placed(cluster: Cluster, bit: number): Placed {
    const { rowShift, since } = this;
    return { cluster, x: this.left + (bit & ((1 << rowShift) - 1)), y: this.top + (bit >> rowShift), since };
  }

  /** Fits the bitmaps round the tiles in use, with room for all that can happen in the window. */
  private layOut(window: number): void {
    const { board } = this;
    let [left, top, right, bottom] = [2 ** 16, 2 ** 16, 0, 0];
    for (let index = board.sizeOf(IN_USE) - 1; index >= 0; index--) {
      const tile = board.tileOf(IN_USE, index);
      left = Math.min(left, leftOf(tile));
      right = Math.max(right, leftOf(tile));
      top = Math.min(top, topOf(tile));
      bottom = Math.max(bottom, topOf(tile));
    }
    const margin = TILE_WIDTH * Math.ceil((window + REACH + 1) / TILE_WIDTH);
    this.left = left - margin;
    this.top = top - margin;
    this.rowShift = 32 - Math.clz32(Math.max(0, right - left) + TILE_WIDTH + 2 * margin);
    const bytes = (Math.max(0, bottom - top) + TILE_HEIGHT + 1 + 2 * margin) << (this.rowShift - 3);
    // A window that failed has left bits behind.
    const wasAbandoned = this.wordCount > 0;
    if (bytes <= this.envelope.byteLength && !wasAbandoned) return;
    this.firstCells = new DataView(new ArrayBuffer(bytes));
    this.envelope = new DataView(new ArrayBuffer(bytes));
    this.wordCount = 0;
  }

  /** Takes all that steps of up to `reach` join to a bit out of the bitmaps. Gives how many cells that is. */
  private flood(start: number, reach: number): number {
    const { firstCells, envelope, bits, cells, rowShift } = this;
    const rowBytes = 1 << (rowShift - 3);
    const columnMask = (1 << rowShift) - 1;
    let count = 1;
    bits[0] = start;
    takeBit(envelope, start);
    for (let index = 0; index < count; index++) {
      const bit = bits[index];
      const dx = (bit & columnMask) - (start & columnMask);
      cells[index] = envelopeCell(dx, (bit >> rowShift) - (start >> rowShift), takeBit(firstCells, bit));

      const mask = ((2 << (2 * reach)) - 1) << ((bit - reach) & 7);
      const middle = (bit - reach) >> 3;
      for (let at = middle - reach * rowBytes; at <= middle + reach * rowBytes; at += rowBytes) {
        const row = envelope.getUint16(at, true);
        envelope.setUint16(at, row & ~mask, true);
        for (let rest = row & mask; rest !== 0; rest &= rest - 1) bits[count++] = 8 * at + lowestBit(rest);
      }
    }
    return count;
  }
}

function setBit(bitmap: DataView, bit: number): void {
  bitmap.setUint8(bit >> 3, bitmap.getUint8(bit >> 3) | (1 << (bit & 7)));
}

/** Clears a bit, and gives what it was. */
function takeBit(bitmap: DataView, bit: number): number {
  const byte = bitmap.getUint8(bit >> 3);
  bitmap.setUint8(bit >> 3, byte & ~(1 << (bit & 7)));
  return (byte >> (bit & 7)) & 1;
}
