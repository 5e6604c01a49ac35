// Finds the cells in an enlarged drawing or a screenshot: board.ts says where to look, pitch.ts proposes grids,
// and fit.ts checks them. The largest cells that fit are the answer, since any fraction of them fits as well.
import type { Bitmap } from "../image.js";
import { boardOf, commonColours, type Region, withinMargin } from "./board.js";
import { Contrast, type FoundCells, SMALLEST_SURE_PITCH } from "./fit.js";
import { type Edges, likelyPitches, spacingOf } from "./pitch.js";

export type { FoundCells };

/** A rectangle with fewer cells a side than this may be part of a pattern, rather than a board. */
const SMALLEST_BOARD = 5;
/** So may one that takes up less of the image than this. */
const LEAST_BOARD_SHARE = 0.1;
const MOST_BACKGROUNDS = 3;
/** The first keeps a dense pattern whole. The second leaves out buttons that have the board's colour. */
const LEAST_BACKGROUND_SHARES = [1 / 4, 2 / 3];
/** A terminal's cells, for one, are not quite square. */
const MOST_STRETCH = 1.45;
/** A few groups of square cells can pass for oblong ones. */
const FEWEST_OBLONG_CELLS = 5;
/** Round cells between dark lines blend into a shape of middling width, so that is tried as a cell and as a line. */
const LEAST_FILLS = [0.35, 0.6];

type Fit = FoundCells | undefined;

export function findCells(bitmap: Bitmap): Fit {
  const everything = { left: 0, top: 0, width: bitmap.width, height: bitmap.height };
  const fits = new Map<string, Fit>();
  const fitOf = (region: Region) => {
    const key = [region.left, region.top, region.width, region.height].join();
    if (!fits.has(key)) fits.set(key, findIn(bitmap, region));
    return fits.get(key);
  };
  const asBoard = (fit: Fit) =>
    fit && Math.min(fit.cells.width, fit.cells.height) >= SMALLEST_BOARD && fit.across.pitch >= SMALLEST_SURE_PITCH
      ? fit
      : undefined;

  const framed = withinMargin(bitmap);
  const isBoard = (region: Region) =>
    asBoard(fitOf(region)) && region.width * region.height > bitmap.pixels.length * LEAST_BOARD_SHARE;
  const outer = framed && (isBoard(framed) || fitOf(everything)?.unclearCount !== 0) ? framed : everything;
  // What looks like a bar may be a row of cells. It is, if the whole is a whole number of clear cells.
  if (fillsExactly(fitOf(outer), outer)) return fitOf(outer);
  let best: Fit;
  let isFirst = true;
  for (const leastShare of LEAST_BACKGROUND_SHARES) {
    for (const background of commonColours(bitmap, outer, MOST_BACKGROUNDS)) {
      const board = boardOf(bitmap, outer, background, leastShare);
      const fit = board && fitOf(board);
      // Only the first guess is trusted to give a small board. The others can give a button, or part of a pattern.
      best = clearer(best, isFirst ? fit : asBoard(fit));
      if (best?.unclearCount === 0) return best;
      isFirst = false;
    }
  }
  return best ?? fitOf(outer) ?? fitOf(everything);
}

function fillsExactly(fit: Fit, region: Region): boolean {
  if (fit?.unclearCount !== 0) return false;
  const { cells, across, down, left, top } = fit;
  const [width, height] = [cells.width * across.pitch, cells.height * down.pitch];
  const errors = [left - region.left, top - region.top, width - region.width, height - region.height];
  return errors.every((error) => Math.abs(error) <= 1.1);
}

function findIn(bitmap: Bitmap, region: Region): Fit {
  const contrast = new Contrast(bitmap, region);
  const asDrawn = (level: number) => level;
  // Heavy smoothing spreads each edge over a whole cell. A threshold brings it back, but loses faint grid lines.
  const sharpened = (level: number) => (level > contrast.highest / 2 ? 255 : 0);
  const fit = bestGrid(contrast, contrast.edges(asDrawn));
  const other = bestGrid(contrast, contrast.edges(sharpened));
  // The edges of faint grid lines can also cancel those of the small, round cells between them.
  const isLarger = fit && other && other.across.pitch > 1.5 * fit.across.pitch && other.across.fill < 0.85;
  return isLarger ? clearer(other, fit) : clearer(fit, other);
}

function bestGrid(contrast: Contrast, [across, down]: [Edges, Edges]): Fit {
  const firstFit = (pitches: number[][]) => {
    let best: Fit;
    for (const [pitchX, pitchY] of pitches) {
      if (best && pitchX < SMALLEST_SURE_PITCH && !Number.isInteger(pitchX)) continue;
      for (const least of LEAST_FILLS) {
        best = clearer(best, contrast.fit(spacingOf(across, pitchX, least), spacingOf(down, pitchY, least)));
        if (best?.unclearCount === 0) return best;
      }
    }
    return best;
  };
  const square = firstFit(likelyPitches([across, down]).map((pitch) => [pitch, pitch]));
  const pitchesDown = likelyPitches([down]);
  const oblong = firstFit(
    likelyPitches([across])
      .flatMap((pitchX) => pitchesDown.map((pitchY) => [pitchX, pitchY]))
      .filter(([pitchX, pitchY]) => Math.max(pitchX / pitchY, pitchY / pitchX) < MOST_STRETCH),
  );
  if (!oblong || oblong.markedCount < FEWEST_OBLONG_CELLS) return square;
  if (square?.unclearCount !== 0 || oblong.unclearCount !== 0) return clearer(square, oblong);
  // Both fit. Cells of 8 by 10 pixels are also made of squares of 2, and a small pattern fits squares of 9.
  const gain = oblong.across.agreement + oblong.down.agreement - square.across.agreement - square.down.agreement;
  const ratio = oblong.across.pitch / square.across.pitch;
  return ratio > 2.5 || (gain > 0.1 && ratio > 1 / MOST_STRETCH) ? oblong : square;
}

/** The first, unless the second is clearer. Smaller cells are clear more often by chance, so must be clearer still. */
function clearer(first: Fit, second: Fit): Fit {
  const doubtOf = (fit: Fit) => (fit ? fit.unclearCount / fit.markedCount / fit.across.pitch ** 1.5 : Infinity);
  return doubtOf(second) < doubtOf(first) ? second : first;
}
