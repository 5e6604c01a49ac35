// What the tile engine does about a grid's edges: it tells the kernel where they are, and keeps the halo.
import { EMPTY_BOX } from "../../cells/box.js";
import { type Grid, gridBox, hasJoinedEdges } from "../../pattern/grid.js";
import type { Heap } from "../compile/wasm/heap.js";
import type { TileAllocator } from "./allocator.js";
import type { TileBuffers } from "./buffers.js";
import { Halo } from "./halo.js";
import { CHANGED_AT_EDGE, EVOLVING_AREA, HEADER } from "./layout.js";

/** Further than any tile. */
const ENDLESS = 2 ** 50;

export class TileEdges {
  private readonly halo?: Halo;
  /** The grid's top-left cell in buffer 0's coordinates. */
  private left = 0;
  private top = 0;
  private isEdited = false;

  constructor(
    private readonly grid: Grid,
    private readonly heap: Heap,
    private readonly tiles: TileAllocator,
    buffers: TileBuffers,
  ) {
    if (hasJoinedEdges(grid)) this.halo = new Halo(grid, tiles, buffers);
  }

  /** To be called before any tile is made, with the place of buffer 0's cell (0, 0). */
  place(originX: bigint, originY: bigint): void {
    const { edge, width, height } = this.grid;
    const { x, y } = gridBox(this.grid, { ...EMPTY_BOX, x: originX, y: originY });
    [this.left, this.top] = [Number(x - originX), Number(y - originY)];
    const ring = edge === "border" ? 1 : 0;
    const span = (start: number, length: number) =>
      length === Infinity ? [-ENDLESS, ENDLESS] : [start + ring, start + length - ring];
    const area = [...span(this.left, width), ...span(this.top, height)];
    new BigInt64Array(this.heap.memory.buffer, EVOLVING_AREA, area.length).set(area.map(BigInt));
    this.heap.words[HEADER.hasHalo / 4] = this.halo ? -1 : 0;
  }

  afterEdit(): void {
    this.isEdited = true;
  }

  /** If memory runs out, it can be called again. */
  beforeStep(buffer: number): void {
    const changed = this.heap.words[HEADER.changedAtEdge / 4];
    if (!this.halo || (changed === 0 && !this.isEdited)) return;
    const sources = this.isEdited
      ? this.tiles.atEdges()
      : this.heap.words.subarray(CHANGED_AT_EDGE / 4, CHANGED_AT_EDGE / 4 + changed);
    this.halo.update(sources, buffer, this.left - buffer, this.top - buffer);
    this.heap.words[HEADER.changedAtEdge / 4] = 0;
    this.isEdited = false;
  }
}
