// Fills the halo around a board. On dead, mirror and plain wrapped edges a row needs only itself and the
// halo rows are whole copies. Any other edge is a list of seams, each of which copies one cell.
import { cellBeyondEdge, type Grid } from "../../pattern/grid.js";
import type { Heap } from "../compile/wasm/heap.js";
import { type BandSetup, fillHaloRows } from "./bands.js";
import { bitPosition, type GridKernel, SEAM, SHAPE } from "./layout.js";

type Coordinates = readonly [x: number, y: number];
type SeamList = readonly [first: number, end: number];

/** Whether rows can be stepped many generations with no help from distant rows. */
export function hasSimpleEdges({ edge, shiftX, shiftY }: Grid): boolean {
  return edge === "dead" || edge === "mirror" || (edge === "wrap" && !shiftX && !shiftY);
}

export function beyondRows(grid: Grid): BandSetup["beyond"] {
  if (!hasSimpleEdges(grid) || grid.edge === "dead") return "nothing";
  return grid.edge === "wrap" ? "opposite" : "nearest";
}

export function seamBytes(grid: Grid): number {
  return hasSimpleEdges(grid) ? 0 : 2 * (grid.width + grid.height + 2) * SEAM.bytes;
}

export class GridEdges {
  private readonly ring?: SeamList;
  private readonly haloRows?: SeamList;
  private readonly haloSides?: SeamList;

  /** `nextSeam` is the address of `seamBytes(grid)` free bytes. */
  constructor(
    grid: Grid,
    private readonly setup: BandSetup,
    private readonly kernel: GridKernel,
    private readonly heap: Heap,
    private nextSeam: number,
  ) {
    const { width, height } = grid;
    const [west, east] = setup.beyond === "opposite" ? [width - 1, 0] : [0, width - 1];
    heap.words[SHAPE.westSource >> 2] = bitPosition(setup, west);
    heap.words[SHAPE.eastSource >> 2] = bitPosition(setup, east);
    heap.words[SHAPE.westTarget >> 2] = bitPosition(setup, -1);
    heap.words[SHAPE.eastTarget >> 2] = bitPosition(setup, width);
    heap.words[SHAPE.sidesAreOpen >> 2] = setup.beyond === "nothing" ? 0 : 1;

    if (grid.edge === "border") {
      // The halo row above a border is always empty, so copying from it clears a cell.
      const ring = [...rowsAt([0, height - 1], 0, width), ...columnsAt([0, width - 1], 0, height)];
      this.ring = this.listSeams(ring, () => [0, -1]);
    } else if (!hasSimpleEdges(grid)) {
      const beyond = ([x, y]: Coordinates) => cellBeyondEdge(grid, x, y);
      this.haloRows = this.listSeams(rowsAt([-1, height], 0, width), beyond);
      this.haloSides = this.listSeams(columnsAt([-1, width], -1, height + 1), beyond);
    }
  }

  /** Makes a board ready to be stepped, after any change to its cells. */
  afterEdit(board: number): void {
    const { kernel, setup, haloRows, haloSides } = this;
    if (haloRows) kernel.copySeams(board, ...haloRows);
    kernel.closeRows(board - setup.stride, setup.height + 2);
    if (haloSides) kernel.copySeams(board, ...haloSides);
    else fillHaloRows(kernel, setup, board);
  }

  /** The same for a board that the kernel has just written, whose rows are closed already. */
  afterStep(board: number): void {
    if (this.ring) this.kernel.copySeams(board, ...this.ring);
    if (this.ring || this.haloSides) this.afterEdit(board);
    else fillHaloRows(this.kernel, this.setup, board);
  }

  private listSeams(
    targets: Iterable<Coordinates>,
    sourceOf: (target: Coordinates) => Coordinates | undefined,
  ): SeamList {
    const first = this.nextSeam;
    for (const target of targets) {
      const source = sourceOf(target);
      if (!source) continue;
      this.writeCell(SEAM.sourceByte, SEAM.sourceBit, source);
      this.writeCell(SEAM.targetByte, SEAM.targetBit, target);
      this.nextSeam += SEAM.bytes;
    }
    return [first, this.nextSeam];
  }

  private writeCell(byteField: number, bitField: number, [x, y]: Coordinates): void {
    const position = bitPosition(this.setup, x);
    this.heap.words[(this.nextSeam + byteField) >>> 2] = y * this.setup.stride + (position >> 3);
    this.heap.words[(this.nextSeam + bitField) >>> 2] = position & 7;
  }
}

function* rowsAt(rows: number[], start: number, end: number): Iterable<Coordinates> {
  for (const y of rows) for (let x = start; x < end; x++) yield [x, y];
}

function* columnsAt(columns: number[], start: number, end: number): Iterable<Coordinates> {
  for (const x of columns) for (let y = start; y < end; y++) yield [x, y];
}
