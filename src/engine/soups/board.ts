import { lowestBit } from "../../base/arithmetic.js";
import { ruleKey } from "../../rules/definition.js";
import type { Rule } from "../../rules/rule.js";
import { type Kernel, loadKernel } from "../compile/kernels.js";
import { Heap, instantiate } from "../compile/wasm/heap.js";
import { wordOfRow } from "../tiles/layout.js";
import {
  AWAKE,
  BUFFER_BYTES,
  COLUMNS,
  FIRST_TILE,
  GENERATION,
  IN_USE,
  MEMORY_BYTES,
  ROWS,
  type SoupKernel,
  TILE_BYTES,
  TILE_HEIGHT,
  TILE_WIDTH,
  type TileSet,
} from "./layout.js";

export interface BoardCell {
  readonly x: number;
  readonly y: number;
  readonly state: number;
}

const MIDDLE_TILE = (ROWS >> 1) * COLUMNS + (COLUMNS >> 1);
/** Cells are numbered from the top-left corner of the square, so none is negative. */
export const MIDDLE = { x: leftOf(MIDDLE_TILE), y: topOf(MIDDLE_TILE) };

/** How many rings of tiles at the edge stay empty. A step reads up to two tiles beyond those in use. */
const MARGIN = 4;
/** Any cell within this distance of the middle is clear of the margin. */
export const RADIUS = 3900;

export async function soupKernel(rule: Rule): Promise<Kernel> {
  return loadKernel(`soups ${await ruleKey(rule)}`, async () => {
    const { soupProgram } = await import("./kernel.js");
    return () => soupProgram(rule);
  });
}

/** The first column of a tile's buffer 0. */
export function leftOf(tile: number): number {
  return (tile % COLUMNS) * TILE_WIDTH;
}

export function topOf(tile: number): number {
  return ((tile / COLUMNS) | 0) * TILE_HEIGHT;
}

function tileAt(x: number, y: number): number {
  return Math.floor(y / TILE_HEIGHT) * COLUMNS + Math.floor(x / TILE_WIDTH);
}

/** A large square of cells under one two-state rule, made to be filled, run and cleared very many times. */
export class SoupBoard {
  /** How many tiles have been stepped since it was cleared. */
  work = 0;
  readonly words: Int32Array;
  private readonly heap = new Heap();
  private readonly kernel: SoupKernel;

  constructor(kernel: Kernel) {
    this.heap.reserve(MEMORY_BYTES);
    this.words = this.heap.words;
    this.kernel = instantiate(kernel(), this.heap.memory);
  }

  get generation(): number {
    return this.words[GENERATION >> 2];
  }

  get population(): number {
    return this.kernel.population();
  }

  /** Whether every cell repeats with a period of 1 or 2. */
  get isAsleep(): boolean {
    return this.sizeOf(AWAKE[0]) + this.sizeOf(AWAKE[1]) === 0;
  }

  sizeOf(set: TileSet): number {
    return this.words[set.end >> 2] >> 2;
  }

  tileOf(set: TileSet, index: number): number {
    return this.words[(set.list >> 2) + index];
  }

  /** Where in `words` a tile's cells of this generation start. They are in the order of `wordOfRow`. */
  firstWord(tile: number): number {
    return (FIRST_TILE + tile * TILE_BYTES + (this.generation & 1) * BUFFER_BYTES) >> 2;
  }

  /** A bit for each column of a tile that has a live cell in this generation. */
  columnsOf(tile: number): number {
    return this.kernel.columns(this.firstWord(tile) << 2);
  }

  /** Whether a tile has no cells, in this generation or the one before. */
  isEmpty(tile: number): boolean {
    const address = FIRST_TILE + tile * TILE_BYTES;
    return (this.kernel.columns(address) | this.kernel.columns(address + BUFFER_BYTES)) === 0;
  }

  /** Whether a tile is so near the edge that the board must not be stepped again. */
  isAtEdge(tile: number): boolean {
    const column = tile % COLUMNS;
    return (
      column < MARGIN || column >= COLUMNS - MARGIN || tile < MARGIN * COLUMNS || tile >= (ROWS - MARGIN) * COLUMNS
    );
  }

  clear(): void {
    this.kernel.clear();
    this.work = 0;
  }

  /** Steps towards a generation. It stops short after a step that adds tiles to the end of IN_USE. */
  stepTowards(generation: number): void {
    this.work += this.kernel.run(generation);
  }

  /** Sets rows of 32 cells from the middle downwards. The board must be clear. */
  paintRows(rows: Int32Array): void {
    for (let top = 0, tile = MIDDLE_TILE; top < rows.length; top += TILE_HEIGHT, tile += COLUMNS) {
      const first = this.firstWord(tile);
      for (let y = 0; y < TILE_HEIGHT; y++) this.words[first + wordOfRow(y)] = rows[top + y];
      this.kernel.use(tile);
      this.kernel.wake(tile);
    }
  }

  /** Adds live cells to this generation. */
  paint(shape: readonly BoardCell[]): void {
    const stagger = this.generation & 1;
    for (const cell of shape) {
      const [x, y] = [cell.x - stagger, cell.y - stagger];
      const tile = tileAt(x, y);
      this.words[this.firstWord(tile) + wordOfRow(y % TILE_HEIGHT)] |= 1 << (x % TILE_WIDTH);
      this.kernel.use(tile);
      this.kernel.wake(tile);
    }
  }

  isAlive(cell: BoardCell): boolean {
    const stagger = this.generation & 1;
    const [x, y] = [cell.x - stagger, cell.y - stagger];
    if (x < 0 || y < 0 || x >= COLUMNS * TILE_WIDTH || y >= ROWS * TILE_HEIGHT) return false;
    return ((this.words[this.firstWord(tileAt(x, y)) + wordOfRow(y % TILE_HEIGHT)] >> (x % TILE_WIDTH)) & 1) === 1;
  }

  /** Empties a tile and takes it out of IN_USE, where the last tile takes its place. */
  release(tile: number): void {
    const { words } = this;
    const first = (FIRST_TILE + tile * TILE_BYTES) >> 2;
    for (let at = first; at < first + TILE_BYTES / 4; at++) words[at] = 0;
    this.kernel.wake(tile);
    const last = (IN_USE.list >> 2) + this.sizeOf(IN_USE) - 1;
    let at = last;
    while (words[at] !== tile) at--;
    words[at] = words[last];
    words[IN_USE.end >> 2] -= 4;
    this.heap.bytes[IN_USE.flags + tile] = 0;
  }

  /** The live cells, in no particular order. */
  cells(): BoardCell[] {
    const stagger = this.generation & 1;
    const shape: BoardCell[] = [];
    for (let index = 0; index < this.sizeOf(IN_USE); index++) {
      const tile = this.tileOf(IN_USE, index);
      const first = this.firstWord(tile);
      for (let y = 0; y < TILE_HEIGHT; y++) {
        for (let rest = this.words[first + wordOfRow(y)]; rest !== 0; rest &= rest - 1) {
          shape.push({ x: leftOf(tile) + lowestBit(rest) + stagger, y: topOf(tile) + y + stagger, state: 1 });
        }
      }
    }
    return shape;
  }
}
