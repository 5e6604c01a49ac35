// Reads a PNG in two steps: the image is reduced to a pixel for each cell, and then each colour becomes a state.
import { LifeError } from "../../base/error.js";
import { MAX_STATES } from "../../rules/rule.js";
import type { PatternFile, ReadOptions } from "../format.js";
import { type Decoder, decoderOf } from "./decoder.js";
import type { Image, Row } from "./image.js";
import { type IndexedImage, IndexedImageBuilder } from "./indexed-image.js";
import { enlargedCells } from "./screenshot/enlarged.js";
import { isPaperAssumed, shadingOf } from "./screenshot/paper.js";
import { type FoundCells, findCells } from "./screenshot/screenshot.js";
import { readColours, type Shading } from "./states.js";

/** Only so much of an image is searched for larger cells, when that is just for a note. */
const MOST_PIXELS_FOR_NOTE = 2 ** 22;

interface Reduced {
  readonly image: IndexedImage;
  readonly shading: Shading;
  readonly notes: string[];
}

export async function readPng(bytes: Uint8Array, options: ReadOptions): Promise<PatternFile> {
  const { invert = false, cellSize = 1 } = options;
  const png = decoderOf(bytes);
  const { image, shading, notes } =
    cellSize === "auto" ? await byFoundCells(png, options) : await byCellSize(png, cellSize, invert);
  const { colours } = image;
  const reading = readColours(image, shading, options);
  return {
    cells: image.toCells(reading.stateOf),
    rule: reading.rule,
    size: { width: image.width, height: image.height },
    isPlaced: false,
    isImage: true,
    hasShades:
      colours.length > MAX_STATES || new Set(colours.map((each) => reading.stateOf(each))).size < colours.length,
    comments: [],
    notes: [...notes, ...reading.notes],
  };
}

async function byFoundCells(png: Decoder, { invert = false, legend = {} }: ReadOptions): Promise<Reduced> {
  const whole = blankImage(png.width, png.height);
  await png.forEachRow((row, y) => setRow(whole, y, row, png.palette));
  const found = findCells(whole);
  if (!found) {
    const advice = "crop it to the board, give --cell-size N, or leave the option out for a pixel to a cell";
    const cause = "--cell-size auto found no grid of cells that is sure to be the image's";
    throw new LifeError("bad-pattern", `${cause}; ${advice}`);
  }
  const { cells, region, style } = found;
  const edges = [region.left + style.x - style.pitchX / 2, region.top + style.y - style.pitchY / 2];
  const corner = `pixel ${edges.map((edge) => Math.max(0, Math.round(edge)))}`;
  const notes = [`found ${cells.width}x${cells.height} cells of ${pitchOf(found)} pixels, from ${corner}`];
  const shading = shadingOf(found, invert);
  if (!invert && !shading.invert && Object.keys(legend).length === 0 && isPaperAssumed(found)) {
    notes.push("its background is unclear, so it was read as dark on light; --invert reads light on dark");
  }
  const image = new IndexedImageBuilder(cells.width);
  for (let y = 0; y < cells.height; y++) image.addRow(cells.pixels.subarray(y * cells.width, (y + 1) * cells.width));
  return { image: image.build(), shading, notes };
}

/** Reads each square by its centre pixel. */
async function byCellSize(png: Decoder, cellSize: number, invert: boolean): Promise<Reduced> {
  const { width, height } = png;
  if (cellSize > Math.min(width, height)) {
    throw new LifeError("conflict", `--cell-size ${cellSize} is larger than the ${width}x${height} image`);
  }
  const centre = Math.floor(cellSize / 2);
  const columns = Int32Array.from({ length: Math.ceil((width - centre) / cellSize) }, (_, x) => x * cellSize + centre);
  const image = new IndexedImageBuilder(columns.length, png.palette);
  const top = blankImage(width, Math.min(height, Math.floor(MOST_PIXELS_FOR_NOTE / width)));
  await png.forEachRow((row, y) => {
    if (y < top.height) setRow(top, y, row, png.palette);
    if (y % cellSize === centre) image.addRow(cellSize === 1 ? row : columns.map((x) => row[x]));
  });

  const notes: string[] = [];
  if (width % cellSize !== 0 || height % cellSize !== 0) {
    notes.push(`the image is ${width}x${height}, which --cell-size ${cellSize} does not divide evenly`);
  }
  const found = enlargedCells(top);
  if (found && Math.abs(found.style.pitchX - cellSize) > 0.01) {
    notes.push(`the image seems to be enlarged, with cells of ${pitchOf(found)} pixels; --cell-size auto reads those`);
  }
  return { image: image.build(), shading: { invert }, notes };
}

const blankImage = (width: number, height: number): Image => ({
  width,
  height,
  pixels: new Int32Array(width * height),
});

function setRow({ width, pixels }: Image, y: number, row: Row, palette?: Int32Array): void {
  if (palette) for (let x = 0; x < width; x++) pixels[y * width + x] = palette[row[x]];
  else pixels.set(row, y * width);
}

/** "12", "7.5" or "9x9.5". */
function pitchOf({ style }: FoundCells): string {
  return [...new Set([style.pitchX, style.pitchY].map((pitch) => Number(pitch.toFixed(2))))].join("x");
}
