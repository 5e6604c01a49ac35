// Reads a PNG in two steps: the image is reduced to a pixel for each cell, and then each colour becomes a state.
import { LifeError } from "../../base/error.js";
import type { PatternFile, ReadOptions } from "../format.js";
import { decodePng } from "./decoder.js";
import { bitmapOf, type Image, imageOf } from "./image.js";
import { readByInks, type Shading } from "./inks.js";
import { readByOwnColours } from "./own-colours.js";
import { mayBeEnlarged } from "./screenshot/enlarged.js";
import { type FoundCells, findCells } from "./screenshot/screenshot.js";
import { shadingOf } from "./screenshot/shading.js";

const MIDDLE_LUMA = 128;
/** Only so much of an image is searched for large cells, when that is just for a note. */
const MOST_PIXELS_FOR_NOTE = 2 ** 22;

interface Reduced {
  readonly image: Image;
  readonly shading: Shading;
  readonly notes: string[];
}

export async function readPng(
  bytes: Uint8Array,
  { rule, invert = false, cellSize = 1 }: ReadOptions,
): Promise<PatternFile> {
  const whole = await decodePng(bytes);
  const reduced = cellSize === "auto" ? await byFoundCells(whole, invert) : await byCellSize(whole, cellSize, invert);
  const { image, shading, notes } = reduced;
  const file = {
    size: { width: image.width, height: image.height },
    isPlaced: false,
    isImage: true as const,
    comments: [],
  };
  const coloured = rule && !invert ? await readByOwnColours(image, rule) : undefined;
  if (coloured) return { ...file, cells: coloured, notes };
  const drawn = await readByInks(image, rule, shading);
  if (shading.invert && !invert) notes.push("its background is dark, so it was read as light on dark");
  return { ...file, ...drawn, notes: [...notes, ...drawn.notes] };
}

async function byFoundCells(whole: Image, invert: boolean): Promise<Reduced> {
  const found = findCells(await bitmapOf(whole));
  if (!found) {
    const advice = "crop it to the board, give --cell-size N, or leave the option out for a pixel to a cell";
    throw new LifeError("bad-pattern", `--cell-size auto found no grid of cells in the image; ${advice}`);
  }
  const { cells, left, top, unclearCount } = found;
  const corner = `pixel ${[left, top].map((edge) => Math.max(0, Math.round(edge)))}`;
  const notes = [`found ${cells.width}x${cells.height} cells of ${pitchOf(found)} pixels, from ${corner}`];
  if (unclearCount > 0) {
    notes.push(`cells that text or a pointer seems to cover were left empty (${unclearCount} in all)`);
  }
  return { image: imageOf(cells), shading: shadingOf(cells, invert), notes };
}

async function byCellSize(whole: Image, cellSize: number, invert: boolean): Promise<Reduced> {
  const size = `${whole.width}x${whole.height}`;
  if (cellSize > Math.min(whole.width, whole.height)) {
    throw new LifeError("conflict", `--cell-size ${cellSize} is larger than the ${size} image`);
  }
  const notes: string[] = [];
  if (whole.width % cellSize !== 0 || whole.height % cellSize !== 0) {
    notes.push(`the image is ${size}, which --cell-size ${cellSize} does not divide evenly`);
  }
  const top = await bitmapOf(whole, Math.min(whole.height, Math.floor(MOST_PIXELS_FOR_NOTE / whole.width)));
  const found = mayBeEnlarged(top) ? findCells(top) : undefined;
  if (found && isConvincing(found) && Math.abs(found.across.pitch - cellSize) > 0.01) {
    notes.push(`the image seems to be enlarged, with cells of ${pitchOf(found)} pixels; --cell-size auto reads those`);
  }
  return {
    image: cellSize === 1 ? whole : centres(whole, cellSize),
    shading: { threshold: MIDDLE_LUMA, invert },
    notes,
  };
}

/** A drawing of single pixels can fit a few large cells by chance, or small ones at a pitch that is not whole. */
function isConvincing({ across: { pitch }, markedCount }: FoundCells): boolean {
  return markedCount >= 3 && pitch >= (Number.isInteger(pitch) ? 3 : 6);
}

/** The centre pixel of each square. */
function centres(whole: Image, cellSize: number): Image {
  const centre = Math.floor(cellSize / 2);
  const [width, height] = [whole.width, whole.height].map((side) => Math.ceil((side - centre) / cellSize));
  const row = new Int32Array(width);
  const forEachRow: Image["forEachRow"] = (visit) =>
    whole.forEachRow((pixels, y) => {
      if (y % cellSize !== centre) return true;
      for (let x = 0; x < width; x++) row[x] = pixels[x * cellSize + centre];
      return visit(row, (y - centre) / cellSize);
    });
  return { width, height, forEachRow };
}

/** "12", "7.5" or "9x9.5". */
function pitchOf({ across, down }: FoundCells): string {
  return [...new Set([across, down].map(({ pitch }) => Number(pitch.toFixed(2))))].join("x");
}
