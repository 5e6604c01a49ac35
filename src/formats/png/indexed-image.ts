// What a colour stands for depends on the whole image, so its pixels must be kept until the last row has been seen.
// They are kept as indexes into a list of the colours, which for most drawings take one byte each.
import type { Cells } from "../../cells/cells.js";
import { TileBuilder } from "../../cells/tiles/builder.js";
import { TILE_SIDE } from "../../cells/tiles/tile-cells.js";
import { isOpaque, type Row } from "./image.js";

const COLOUR_COUNT = 2 ** 24;
type ColourTest = (colour: number) => unknown;

/** An image with a pixel for each cell, and how much of it each colour covers. */
export class IndexedImage {
  /** Each colour once, as a fully opaque pixel. A pixel under half opacity has no colour. */
  readonly colours: number[] = [];
  private readonly counts = new Uint32Array(COLOUR_COUNT);

  constructor(
    readonly width: number,
    private readonly rows: readonly Row[],
    private readonly palette: readonly number[],
  ) {
    const uses = new Int32Array(palette.length);
    for (const row of rows) countUses(row, uses);
    for (const [index, pixel] of palette.entries()) {
      if (uses[index] === 0 || !isOpaque(pixel)) continue;
      if (this.countOf(pixel) === 0) this.colours.push(pixel | 255);
      this.counts[pixel >>> 8] += uses[index];
    }
  }

  get height(): number {
    return this.rows.length;
  }

  count(isCounted: ColourTest = () => true): number {
    return this.colours.reduce((sum, colour) => sum + (isCounted(colour) ? this.countOf(colour) : 0), 0);
  }

  share(isCounted?: ColourTest): number {
    return this.count(isCounted) / (this.width * this.height);
  }

  commonest(isCounted: ColourTest): number | undefined {
    const commoner = (a: number, b: number) => (this.countOf(b) > this.countOf(a) ? b : a);
    const counted = this.colours.filter(isCounted);
    return counted.length > 0 ? counted.reduce(commoner) : undefined;
  }

  /** A pixel that has no colour is empty. */
  toCells(stateOf: (colour: number) => number): Cells {
    const isUsed = (pixel: number) => isOpaque(pixel) && this.countOf(pixel) > 0;
    const table = Uint8Array.from(this.palette, (pixel) => (isUsed(pixel) ? stateOf(pixel | 255) : 0));
    const usedBits = table.reduce((bits, state) => bits | state);
    const words = new Int32Array(Math.ceil(this.width / TILE_SIDE));
    const builder = new TileBuilder();
    for (let bitPlane = 0; usedBits >> bitPlane !== 0; bitPlane++) {
      const bits = table.map((state) => (state >> bitPlane) & 1);
      for (const [y, row] of this.rows.entries()) {
        packBits(row, bits, words);
        builder.fillWords(0, y, bitPlane, words, words.length);
      }
    }
    return builder.build();
  }

  private countOf(colour: number): number {
    return this.counts[colour >>> 8];
  }
}

/** Gathers rows of indexes into the given palette or, without one, rows of pixels. */
export class IndexedImageBuilder {
  private readonly rows: Row[] = [];
  /** The first entry is for every pixel that has no colour. */
  private readonly palette = [0];
  private readonly indexOfRgb = new Int32Array(COLOUR_COUNT);
  private readonly indexes: Int32Array;

  constructor(
    private readonly width: number,
    private readonly givenPalette?: Int32Array,
  ) {
    this.indexes = new Int32Array(width);
  }

  addRow(row: Row): void {
    this.rows.push(this.givenPalette ? row : this.indexesOf(row));
  }

  build(): IndexedImage {
    return new IndexedImage(this.width, this.rows, [...(this.givenPalette ?? this.palette)]);
  }

  private indexesOf(pixels: Row): Row {
    const { palette, indexOfRgb, indexes } = this;
    for (let x = 0; x < indexes.length; x++) {
      const pixel = pixels[x];
      if (isOpaque(pixel) && indexOfRgb[pixel >>> 8] === 0) indexOfRgb[pixel >>> 8] = palette.push(pixel) - 1;
      indexes[x] = isOpaque(pixel) ? indexOfRgb[pixel >>> 8] : 0;
    }
    return palette.length <= 256 ? new Uint8Array(indexes) : indexes.slice();
  }
}

function countUses(row: Row, uses: Int32Array): void {
  for (let x = 0; x < row.length; x++) uses[row[x]]++;
}

/** Fills `words` with the bit that each index of the row has. */
function packBits(row: Row, bits: Uint8Array, words: Int32Array): void {
  for (let at = 0; at < words.length; at++) {
    const start = at * TILE_SIDE;
    let word = 0;
    for (let x = Math.min(start + TILE_SIDE, row.length) - 1; x >= start; x--) word = (word << 1) | bits[row[x]];
    words[at] = word;
  }
}
