// Finds the cells in an enlarged drawing or a screenshot: board.ts says where to look, pitch.ts proposes grids,
// and fit.ts checks them. The largest cells that fit are the answer, since any fraction of them fits as well.
import { type Bitmap, isOpaque, lumaOf } from "../image.js";
import type { Shading } from "../inks.js";
import { type Region, withinMargin, withoutBars } from "./board.js";
import { Contrast, type FoundCells } from "./fit.js";
import { type Edges, likelyPitches, spacingOf } from "./pitch.js";

export type { FoundCells };

/** A rectangle with fewer cells a side than this is part of a pattern, and not a board within a margin. */
const SMALLEST_BOARD = 8;
/** A terminal's cells, for one, are not quite square. */
const MOST_STRETCH = 1.45;
const DARK_BACKGROUND_SHARE = 0.7;

export function findCells(bitmap: Bitmap): FoundCells | undefined {
  const board = withinMargin(bitmap);
  const found = board && findAmongBars(bitmap, board);
  if (found && Math.min(found.cells.width, found.cells.height) >= SMALLEST_BOARD) return found;
  return findAmongBars(bitmap, { left: 0, top: 0, width: bitmap.width, height: bitmap.height });
}

/** Cells are marks on the side of the mid-tone that has fewer of them, unless it is close. */
export function shadingOf({ pixels }: Bitmap, invert: boolean): Shading {
  const lumas = Float32Array.from(pixels.filter(isOpaque), lumaOf).sort();
  const [darkest, lightest] = [lumas[0], lumas[lumas.length - 1]];
  // With one tone, the rest of the image is transparent, and that tone is the cells'.
  if (!(lightest - darkest > 16)) return { threshold: invert ? 0 : 256, invert };
  const threshold = (darkest + lightest) / 2;
  const darkCount = lumas.findIndex((luma) => luma >= threshold);
  return { threshold, invert: invert || darkCount > pixels.length * DARK_BACKGROUND_SHARE };
}

/** What looks like a bar may be a row of cells. It is, if the whole region is a whole number of clear cells. */
function findAmongBars(bitmap: Bitmap, region: Region): FoundCells | undefined {
  const inner = withoutBars(bitmap, region);
  const whole = findIn(bitmap, region);
  if (inner.width === region.width && inner.height === region.height) return whole;
  return whole && fillsExactly(whole, region) ? whole : (findIn(bitmap, inner) ?? whole);
}

function fillsExactly({ cells, pitchX, pitchY, left, top, unclearCount }: FoundCells, region: Region): boolean {
  const errors = [
    left - region.left,
    top - region.top,
    cells.width * pitchX - region.width,
    cells.height * pitchY - region.height,
  ];
  return unclearCount === 0 && errors.every((error) => Math.abs(error) <= 1.1);
}

function findIn(bitmap: Bitmap, region: Region): FoundCells | undefined {
  const contrast = new Contrast(bitmap, region);
  const asDrawn = (level: number) => level;
  // Heavy smoothing spreads each edge over a whole cell. A threshold brings it back, but loses faint grid lines.
  const sharpened = (level: number) => (level > contrast.highest / 2 ? 255 : 0);
  const found = bestGrid(contrast, contrast.edges(asDrawn));
  return found?.unclearCount === 0 ? found : clearest([found, bestGrid(contrast, contrast.edges(sharpened))]);
}

function bestGrid(contrast: Contrast, [across, down]: [Edges, Edges]): FoundCells | undefined {
  const firstFit = (pitches: number[][]) => {
    let best: FoundCells | undefined;
    for (const [pitchX, pitchY] of pitches) {
      best = clearest([best, contrast.fit(spacingOf(across, pitchX), spacingOf(down, pitchY))]);
      if (best?.unclearCount === 0) break;
    }
    return best;
  };
  const square = firstFit(likelyPitches([across, down]).map((pitch) => [pitch, pitch]));
  const pitchesDown = likelyPitches([down]);
  const oblongs = likelyPitches([across])
    .flatMap((pitchX) => pitchesDown.map((pitchY) => [pitchX, pitchY]))
    .filter(([pitchX, pitchY]) => Math.max(pitchX / pitchY, pitchY / pitchX) < MOST_STRETCH)
    // Cells of 8 by 10 pixels are also made of squares of 2. Short of that, square cells that fit are the answer.
    .filter(([pitchX]) => square?.unclearCount !== 0 || pitchX > 2.5 * square.pitchX);
  const oblong = firstFit(oblongs);
  return oblong?.unclearCount === 0 ? oblong : (square ?? oblong);
}

/** The first with no unclear cell, or else the first. */
function clearest(fits: (FoundCells | undefined)[]): FoundCells | undefined {
  return fits.find((fit) => fit?.unclearCount === 0) ?? fits.find(Boolean);
}
