// Reads a PNG in two steps: the image is reduced to a pixel for each cell, and then each colour becomes a state.
import { LifeError } from "../../base/error.js";
import { MAX_STATES } from "../../rules/rule.js";
import type { PatternFile, ReadOptions } from "../format.js";
import { decodePng } from "./decoder.js";
import { cellsOf, difference, Histogram, type Image, isOpaque, lumaOf } from "./image.js";
import { paperOf } from "./screenshot/doubts.js";
import { enlargedCells } from "./screenshot/enlarged.js";
import { farthestFrom } from "./screenshot/fit.js";
import { type FoundCells, findCells } from "./screenshot/screenshot.js";
import { readColours, type Shading } from "./states.js";

interface Reduced {
  readonly image: Image;
  readonly shading: Shading;
  readonly notes: string[];
}

export async function readPng(bytes: Uint8Array, options: ReadOptions): Promise<PatternFile> {
  const { invert = false, cellSize = 1 } = options;
  const whole = await decodePng(bytes);
  const { image, shading, notes } =
    cellSize === "auto" ? byFoundCells(whole, invert) : byCellSize(whole, cellSize, invert);
  const histogram = new Histogram(image);
  const { colours } = histogram;
  const reading = readColours(histogram, shading, options);
  return {
    cells: cellsOf(image, histogram, reading.stateOf),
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

function byFoundCells(whole: Image, invert: boolean): Reduced {
  const found = findCells(whole);
  if (!found) {
    const advice = "crop it to the board, give --cell-size N, or leave the option out for a pixel to a cell";
    throw new LifeError(
      "bad-pattern",
      `--cell-size auto found no grid of cells that is sure to be the image's; ${advice}`,
    );
  }
  const { cells, region, style } = found;
  const edges = [region.left + style.x - style.pitchX / 2, region.top + style.y - style.pitchY / 2];
  const corner = `pixel ${edges.map((edge) => Math.max(0, Math.round(edge)))}`;
  const notes = [`found ${cells.width}x${cells.height} cells of ${pitchOf(found)} pixels, from ${corner}`];
  return { image: cells, shading: shadingOf(found, invert), notes };
}

/** A screenshot's marks are the cells that differ most from its paper. One midway is unclear. */
function shadingOf(found: FoundCells, invert: boolean): Shading {
  const other = farthestFrom(found.paper, found.cells);
  const darker = lumaOf(other) < lumaOf(found.paper) ? other : found.paper;
  const paper = invert && isOpaque(other) && isOpaque(found.paper) ? darker : paperOf(found);
  if (paper === undefined) return { invert, isMark: () => undefined };
  if (!isOpaque(paper)) return { invert, isMark: () => true };
  const ink = farthestFrom(paper, found.cells);
  const isMark = (colour: number) => {
    const share = difference(colour, paper) / difference(ink, paper);
    return share > 1 / 3 && share < 2 / 3 ? undefined : share > 1 / 2;
  };
  return { invert: lumaOf(paper) < lumaOf(ink), isMark, paper };
}

function byCellSize(whole: Image, cellSize: number, invert: boolean): Reduced {
  const size = `${whole.width}x${whole.height}`;
  if (cellSize > Math.min(whole.width, whole.height)) {
    throw new LifeError("conflict", `--cell-size ${cellSize} is larger than the ${size} image`);
  }
  const notes: string[] = [];
  if (whole.width % cellSize !== 0 || whole.height % cellSize !== 0) {
    notes.push(`the image is ${size}, which --cell-size ${cellSize} does not divide evenly`);
  }
  const found = enlargedCells(whole);
  if (found && Math.abs(found.style.pitchX - cellSize) > 0.01) {
    notes.push(`the image seems to be enlarged, with cells of ${pitchOf(found)} pixels; --cell-size auto reads those`);
  }
  return {
    image: cellSize === 1 ? whole : centres(whole, cellSize),
    shading: { invert },
    notes,
  };
}

/** The centre pixel of each square. */
function centres(whole: Image, cellSize: number): Image {
  const centre = Math.floor(cellSize / 2);
  const [width, height] = [whole.width, whole.height].map((side) => Math.ceil((side - centre) / cellSize));
  const pixels = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    const rowStart = (y * cellSize + centre) * whole.width + centre;
    for (let x = 0; x < width; x++) pixels[y * width + x] = whole.pixels[rowStart + x * cellSize];
  }
  return { width, height, pixels };
}

/** "12", "7.5" or "9x9.5". */
function pitchOf({ style }: FoundCells): string {
  return [...new Set([style.pitchX, style.pitchY].map((pitch) => Number(pitch.toFixed(2))))].join("x");
}
