// Gives the kernel room for its tiles, within the memory limit. See layout.ts.
import { type Heap, MAX_HEAP_BYTES, outOfMemory } from "../compile/wasm/heap.js";
import {
  awakeMarks,
  BUCKETS,
  FIRST_TILE,
  HEADER,
  HEADER_BYTES,
  LINKS,
  MAX_TILE_COUNT,
  SUMMARIES,
  SUMMARY,
  staleMarks,
  TILE,
  type TileKernel,
} from "./layout.js";

/** What a tile costs beyond its record and summary: its marks and buckets. */
const OVERHEAD_BYTES = 12;
const FIRST_BUCKET_BITS = 10;

/** Any method that makes tiles may replace the heap's views. */
export class TileAllocator {
  private readonly recordWords: number;
  private readonly summaryBytes: number;
  private readonly mostTiles: number;

  constructor(
    private readonly kernel: TileKernel,
    private readonly heap: Heap,
    bitPlanes: number,
    tallies: number,
    private readonly maxMemory: number,
  ) {
    const recordBytes = TILE.bytes(bitPlanes);
    this.recordWords = recordBytes / 4;
    this.summaryBytes = SUMMARY.bytes(tallies);
    const addressable = Math.min(
      (MAX_HEAP_BYTES - FIRST_TILE) / recordBytes - 1,
      (FIRST_TILE - SUMMARIES) / this.summaryBytes,
    );
    const affordable = maxMemory / (recordBytes + this.summaryBytes + OVERHEAD_BYTES);
    this.mostTiles = Math.floor(Math.min(MAX_TILE_COUNT, addressable, affordable));
    heap.reserve(FIRST_TILE + recordBytes);
    this.clear();
  }

  /** One more than the highest tile that has been used. */
  get end(): number {
    return this.heap.words[HEADER.end / 4];
  }

  get count(): number {
    return this.heap.words[HEADER.inUse / 4];
  }

  /** The index in `heap.words` of a field of a tile's record. */
  field(tile: number, offset: number): number {
    return FIRST_TILE / 4 + tile * this.recordWords + (offset >> 2);
  }

  /** An i32 field of a tile's record. */
  read(tile: number, offset: number): number {
    return this.heap.words[this.field(tile, offset)];
  }

  isAtEdge(tile: number): boolean {
    return this.heap.bytes[4 * this.field(tile, 0) + TILE.isAtEdge] !== 0;
  }

  atEdges(): number[] {
    const found = [];
    for (let tile = 1; tile < this.end; tile++) if (this.isAtEdge(tile)) found.push(tile);
    return found;
  }

  /** The tile at a place, made if it is missing. */
  at(column: number, row: number): number {
    this.makeRoom(1);
    const tile = this.kernel.tileAt(column, row);
    this.checkRoom();
    return tile;
  }

  /** Must be called for a tile whose buffer is written to from outside the kernel. */
  touch(tile: number, buffer: number): void {
    this.makeRoom(LINKS.length);
    this.kernel.touch(tile, buffer);
    this.checkRoom();
  }

  /** Makes the tiles that the last step wanted to wake. If memory runs out, it can be called again. */
  makeWanted(buffer: number): void {
    const wanted = this.heap.words[HEADER.wanted / 4];
    if (wanted === 0) return;
    this.makeRoom(wanted * LINKS.length);
    this.kernel.makeWanted(buffer);
    this.checkRoom();
  }

  clear(): void {
    const { end } = this;
    const { words, bytes } = this.heap;
    words.fill(0, this.field(0, 0), this.field(end, 0));
    words.fill(0, SUMMARIES / 4, (SUMMARIES + end * this.summaryBytes) / 4);
    words.fill(0, BUCKETS / 4, BUCKETS / 4 + 2 ** words[HEADER.bucketBits / 4]);
    for (const marks of [0, 1].flatMap((buffer) => [awakeMarks(buffer), staleMarks(buffer)])) {
      bytes.fill(0, marks, marks + end);
    }
    bytes.fill(0, 0, HEADER_BYTES);
    words[HEADER.end / 4] = 1;
    words[HEADER.bucketBits / 4] = FIRST_BUCKET_BITS;
  }

  private makeRoom(tiles: number): void {
    const needed = this.end + tiles;
    if (needed <= this.heap.words[HEADER.capacity / 4]) return;
    const capacity = Math.min(this.mostTiles, 2 * needed + 1024);
    this.heap.reserve(4 * this.field(capacity, 0));
    this.heap.words[HEADER.capacity / 4] = capacity;
  }

  private checkRoom(): void {
    if (!this.heap.words[HEADER.hasOverflowed / 4]) return;
    this.heap.words[HEADER.hasOverflowed / 4] = 0;
    throw outOfMemory(this.maxMemory);
  }
}
