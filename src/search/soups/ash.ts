// Takes what is on a board apart, on bitmaps.
//
// The envelope is every cell that was alive during a window of generations. Its clusters are out of each other's
// reach, so in that window each ran just as it would have alone. Most clusters are a few common objects that lie
// close together, in one of very many ways. So the envelope is cut into islands that do not touch, and a cluster is
// taken whole only if one of its islands needs the others, moves, or has a period over 2.
import { lowestBit } from "../../base/arithmetic.js";
import { leftOf, type SoupBoard, topOf } from "../../engine/soups/board.js";
import { AWAKE, IN_USE, TILE_HEIGHT, TILE_WIDTH } from "../../engine/soups/layout.js";
import { wordOfRow } from "../../engine/tiles/layout.js";
import { envelopeCell, type KnownClusters } from "./known-clusters.js";
import { type Cluster, type Placed, REACH } from "./objects.js";

export class Ash {
  // Cell (left + x, top + y) is bit number `(y << rowShift) + x` of each bitmap. A flood clears the envelope's bits.
  private firstCells = new DataView(new ArrayBuffer(0));
  private envelope = this.firstCells;
  private left = 0;
  private top = 0;
  private rowShift = 0;
  private since = 0;
  /** The byte offsets of the 32-bit words of `firstCells` that are not 0. */
  private readonly words: number[] = [];
  private wordCount = 0;

  /** The bits that floods have taken since the window ended. */
  private readonly bits: number[] = [];
  private bitCount = 0;
  /** What the last flood took, as `envelopeCell` gives it. */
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
    const { firstCells, envelope, known, cells, words } = this;
    const islands: Placed[] = [];
    const otherStarts: number[] = [];
    this.bitCount = 0;
    for (let index = 0; index < this.wordCount; index++) {
      const at = words[index];
      const word = firstCells.getInt32(at, true);
      for (let rest = word & envelope.getInt32(at, true); rest !== 0; rest &= envelope.getInt32(at, true)) {
        const start = 8 * at + lowestBit(rest);
        const island = known.island(cells, this.flood(start, 1));
        if (island) islands.push(this.placed(island, start));
        else otherStarts.push(start);
      }
    }
    const found = otherStarts.length === 0 ? islands : this.withWholeClusters(islands, otherStarts, window);
    for (; this.wordCount > 0; this.wordCount--) firstCells.setInt32(words[this.wordCount - 1], 0);
    return found;
  }

  /** The whole cluster at each start, and the islands that are in none of those. */
  private withWholeClusters(islands: Placed[], starts: number[], window: number): Placed[] | undefined {
    const { envelope, known, cells } = this;
    const bits = this.bits.slice(0, this.bitCount);
    for (const bit of bits) setBit(envelope, bit);
    try {
      const found: Placed[] = [];
      for (const start of starts) {
        if (!bitAt(envelope, start)) continue;
        const cluster = known.cluster(cells, this.flood(start, REACH), window);
        if (!cluster) return undefined;
        found.push(this.placed(cluster, start));
      }
      return found.concat(
        islands.filter(({ x, y }) => bitAt(envelope, ((y - this.top) << this.rowShift) + x - this.left)),
      );
    } finally {
      for (const bit of bits) clearBit(envelope, bit);
    }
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
    // A window that was never ended has left bits behind.
    const wasAbandoned = this.wordCount > 0;
    if (bytes <= this.envelope.byteLength && !wasAbandoned) return;
    this.firstCells = new DataView(new ArrayBuffer(bytes));
    this.envelope = new DataView(new ArrayBuffer(bytes));
    this.wordCount = 0;
  }

  /** Takes all that steps of up to `reach` join to a bit out of the envelope. Gives how many cells that is. */
  private flood(start: number, reach: number): number {
    const { firstCells, envelope, bits, cells, rowShift, bitCount: first } = this;
    const rowBytes = 1 << (rowShift - 3);
    const columnMask = (1 << rowShift) - 1;
    let end = first;
    bits[end++] = start;
    clearBit(envelope, start);
    for (let index = first; index < end; index++) {
      const bit = bits[index];
      const dx = (bit & columnMask) - (start & columnMask);
      cells[index - first] = envelopeCell(dx, (bit >> rowShift) - (start >> rowShift), bitAt(firstCells, bit));

      const mask = ((2 << (2 * reach)) - 1) << ((bit - reach) & 7);
      const middle = (bit - reach) >> 3;
      for (let at = middle - reach * rowBytes; at <= middle + reach * rowBytes; at += rowBytes) {
        const row = envelope.getUint16(at, true);
        envelope.setUint16(at, row & ~mask, true);
        for (let rest = row & mask; rest !== 0; rest &= rest - 1) bits[end++] = 8 * at + lowestBit(rest);
      }
    }
    this.bitCount = end;
    return end - first;
  }
}

function bitAt(bitmap: DataView, bit: number): number {
  return (bitmap.getUint8(bit >> 3) >> (bit & 7)) & 1;
}

function setBit(bitmap: DataView, bit: number): void {
  bitmap.setUint8(bit >> 3, bitmap.getUint8(bit >> 3) | (1 << (bit & 7)));
}

function clearBit(bitmap: DataView, bit: number): void {
  bitmap.setUint8(bit >> 3, bitmap.getUint8(bit >> 3) & ~(1 << (bit & 7)));
}
