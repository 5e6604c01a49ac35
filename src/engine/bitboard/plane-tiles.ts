// Makes, links, wakes and frees the plane's tiles. See plane-layout.ts for where everything lies.
import { TileMap } from "../../pattern/tile-map.js";
import { type Heap, MAX_HEAP_BYTES, outOfMemory } from "../wasm/heap.js";
import {
  awakeMarks,
  FIRST_TILE,
  LINKS,
  MARK,
  MAX_TILES,
  TILE,
  uncountedMarks,
  WANTED,
  WANTED_COUNT,
} from "./plane-layout.js";

/** What a tile costs beyond its record: its marks and its entry in the map. */
const OVERHEAD_BYTES = 48;

export class PlaneTiles {
  /** One more than the highest tile that has been used. */
  end = 1;

  private places = new TileMap();
  private free: number[] = [];
  private readonly recordWords: number;
  private readonly mostTiles: number;

  constructor(
    private readonly heap: Heap,
    private readonly planes: number,
    private readonly maxMemory: number,
  ) {
    const recordBytes = TILE.bytes(planes);
    this.recordWords = recordBytes / 4;
    const addressable = (MAX_HEAP_BYTES - FIRST_TILE) / recordBytes - 1;
    this.mostTiles = Math.floor(Math.min(MAX_TILES, addressable, maxMemory / (recordBytes + OVERHEAD_BYTES)));
    heap.reserve(FIRST_TILE + recordBytes);
  }

  get count(): number {
    return this.end - 1 - this.free.length;
  }

  /** The index in `heap.words` of a field of a tile's record. */
  field(tile: number, offset: number): number {
    return FIRST_TILE / 4 + tile * this.recordWords + (offset >> 2);
  }

  /** The tile at a place, made if it is missing. That may replace the heap's views. */
  at(column: number, row: number): number {
    return this.places.get(column, row) ?? this.make(column, row);
  }

  /** Must be called before a tile's buffer is written to from outside the kernel. */
  touch(tile: number, buffer: number): void {
    for (let link = 0; link < LINKS.length; link++) this.wakeLinked(tile, buffer, link);
    // It is stepped twice: once for what the change does, and once to overwrite the change itself.
    const { bytes } = this.heap;
    bytes[awakeMarks(0) + tile] = MARK;
    bytes[awakeMarks(1) + tile] = MARK;
    bytes[uncountedMarks(buffer) + tile] = MARK;
  }

  /** Makes the tiles that the last step wanted to wake. If memory runs out, it can be called again. */
  makeWanted(buffer: number): void {
    const count = this.heap.words[WANTED_COUNT / 4];
    for (let index = 0; index < count; index++) {
      const entry = this.heap.words[WANTED / 4 + index];
      for (let link = 0; link < LINKS.length; link++)
        if ((entry >> link) & 1) this.wakeLinked(entry >> 3, buffer, link);
    }
    this.heap.words[WANTED_COUNT / 4] = 0;
  }

  /** Frees the tiles that are asleep and empty. A count left in a free record is put right by its mark, as in any other. */
  sweep(): void {
    const { words, bytes } = this.heap;
    for (let tile = this.end - 1; tile > 0; tile--) {
      const isAwake = bytes[awakeMarks(0) + tile] || bytes[awakeMarks(1) + tile];
      if (isAwake || !words[this.field(tile, TILE.isInUse)]) continue;
      const end = this.field(tile + 1, 0);
      let at = this.field(tile, TILE.cells(this.planes, 0));
      while (at < end && words[at] === 0) at++;
      if (at === end) this.release(tile);
    }
  }

  clear(): void {
    const { words, bytes } = this.heap;
    words.fill(0, 0, 64);
    words.fill(0, this.field(0, 0), this.field(this.end, 0));
    for (const marks of [0, 1].flatMap((buffer) => [awakeMarks(buffer), uncountedMarks(buffer)])) {
      bytes.fill(0, marks, marks + this.end);
    }
    this.places = new TileMap();
    this.free = [];
    this.end = 1;
  }

  /** Wakes a tile whose step from `buffer` reads this one: that is the way opposite to the buffer's own links. */
  private wakeLinked(tile: number, buffer: number, link: number): void {
    const { words } = this.heap;
    const sign = buffer === 0 ? -1 : 1;
    const other =
      words[this.field(tile, TILE.link(1 - buffer, link))] ||
      this.make(
        words[this.field(tile, TILE.column)] + sign * LINKS[link][0],
        words[this.field(tile, TILE.row)] + sign * LINKS[link][1],
      );
    this.heap.bytes[awakeMarks(buffer) + other] = MARK;
  }

  private make(column: number, row: number): number {
    const tile = this.free.pop() ?? this.extend();
    const { words } = this.heap;
    words[this.field(tile, TILE.column)] = column;
    words[this.field(tile, TILE.row)] = row;
    words[this.field(tile, TILE.isInUse)] = 1;
    this.places.set(column, row, tile);
    for (let buffer = 0, sign = 1; buffer < 2; buffer++, sign = -1) {
      for (let link = 0; link < LINKS.length; link++) {
        const other = this.places.get(column + sign * LINKS[link][0], row + sign * LINKS[link][1]);
        if (other === undefined) continue;
        words[this.field(tile, TILE.link(buffer, link))] = other;
        words[this.field(other, TILE.link(1 - buffer, link))] = tile;
      }
    }
    return tile;
  }

  private extend(): number {
    if (this.end >= this.mostTiles) throw outOfMemory(this.maxMemory);
    if (this.field(this.end + 1, 0) > this.heap.words.length) {
      this.heap.reserve(4 * this.field(Math.min(this.mostTiles, 2 * this.end + 1024), 0));
    }
    return this.end++;
  }

  private release(tile: number): void {
    const { words } = this.heap;
    for (let buffer = 0; buffer < 2; buffer++) {
      for (let link = 0; link < LINKS.length; link++) {
        const at = this.field(tile, TILE.link(buffer, link));
        words[this.field(words[at], TILE.link(1 - buffer, link))] = 0;
        words[at] = 0;
      }
    }
    this.places.delete(words[this.field(tile, TILE.column)], words[this.field(tile, TILE.row)]);
    words[this.field(tile, TILE.isInUse)] = 0;
    this.free.push(tile);
  }
}
