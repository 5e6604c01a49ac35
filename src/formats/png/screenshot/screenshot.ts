// Finds the cells in an enlarged drawing or a screenshot: board.ts says where to look, pitch.ts proposes grids, fit.ts
// checks each against the image, and doubts.ts turns down one that fits but need not be the only reading.
import type { Image } from "../image.js";
import { boardOf, commonColours, cropped, type Region, ruledArea, withinMargin } from "./board.js";
import { Contrast } from "./contrast.js";
import { type FoundCells, hasFrame, hasSureScale, isWholeBoard, SMALLEST_BOARD } from "./doubts.js";
import { type Fit, fitOf, SMALLEST_ROUGH_PITCH } from "./fit.js";
import { marksOf } from "./paper.js";
import { type Edges, likelyPitches, type Spacing, spacingOf } from "./pitch.js";

export type { FoundCells };

/** A rectangle that takes up less of the image than this may be a button, rather than a board. */
const LEAST_BOARD_SHARE = { large: 0.1, small: 0.3 };
const MOST_BACKGROUNDS = 3;
/** The first keeps a dense pattern whole. The second leaves out buttons that have the board's colour. */
const LEAST_BACKGROUND_SHARES = [1 / 4, 2 / 3];
/** A terminal's cells, for one, are not quite square. */
const MOST_STRETCH = 1.45;
/** A few groups of square cells can pass for oblong ones. */
const FEWEST_OBLONG_CELLS = 5;
/** Round cells between dark lines blend into a shape of middling width, so that is tried as a cell and as a line. */
const LEAST_FILLS = [0.35, 0.6];
/** Redrawing is slow, and the right grid is among the first few that have even cells. */
const MOST_REDRAWN = 8;

export function findCells(image: Image): FoundCells | undefined {
  const everything = { left: 0, top: 0, width: image.width, height: image.height };
  const sure = (found: FoundCells) => (hasSureScale(image, found) ? found : undefined);
  const isBoard = (found: FoundCells) => {
    const share = (found.region.width * found.region.height) / image.pixels.length;
    const isBigEnough =
      found.style.pitchX >= SMALLEST_ROUGH_PITCH && share >= LEAST_BOARD_SHARE[isLarge(found) ? "large" : "small"];
    return isBigEnough && !hasFrame(found) && isWholeBoard(image, found);
  };
  const framed = withinMargin(image);
  const tried = new Set([everything, framed ?? everything].map(keyOf));
  const sureIn = (boards: Iterable<Region | undefined>) => {
    for (const board of boards) {
      if (!board || tried.has(keyOf(board))) continue;
      tried.add(keyOf(board));
      const found = findIn(image, board);
      if (found && isBoard(found)) return sure(found);
    }
    return undefined;
  };
  const inFrame = framed && findIn(image, framed);
  // A margin may pass for a ring of cells, so a board inside one comes first.
  if (inFrame && isLarge(inFrame) && isBoard(inFrame)) return sure(inFrame);
  const whole = findIn(image, everything);
  if (whole && !hasFrame(whole)) return sure(whole) ?? sureIn([ruledArea(image)]);
  if (inFrame && isBoard(inFrame)) return sure(inFrame);

  return sureIn(likelyBoards(image, framed ?? everything));
}

function* likelyBoards(image: Image, within: Region): Generator<Region | undefined> {
  const backgrounds = commonColours(cropped(image, within), MOST_BACKGROUNDS);
  for (const leastShare of LEAST_BACKGROUND_SHARES) {
    for (const background of backgrounds) yield boardOf(image, within, background, leastShare);
  }
  yield ruledArea(image);
}

const keyOf = ({ left, top, width, height }: Region) => [left, top, width, height].join();
const isSquare = ({ style }: Fit) => Math.abs(style.pitchX / style.pitchY - 1) < 0.02;
const isLarge = ({ cells }: Fit) => Math.min(cells.width, cells.height) >= SMALLEST_BOARD;

/** The largest cells that fit are the answer, since any fraction of a solid cell fits as well. */
function findIn(image: Image, region: Region): FoundCells | undefined {
  const contrast = new Contrast(cropped(image, region));
  const asDrawn = (level: number) => level;
  // Heavy smoothing spreads each edge over a whole cell. A threshold brings it back, but loses faint grid lines.
  const sharpened = (level: number) => (level > contrast.highest / 2 ? 255 : 0);
  const grids = [asDrawn, sharpened].flatMap((map) => likelyGrids(contrast.edges(map)));
  // Square cells come before oblong ones of about their size, which have more freedom to fit by chance.
  const rankOf = ([across, down]: Spacing[]) => across.pitch * (across.pitch === down.pitch ? MOST_STRETCH : 1);
  let redrawn = 0;
  for (const [across, down] of grids.sort((a, b) => rankOf(b) - rankOf(a))) {
    if (!contrast.hasEvenCells(across, down)) continue;
    const fit = fitOf(contrast.image, across, down, contrast.image !== image);
    if (fit && (isSquare(fit) || marksOf(fit).marks.length >= FEWEST_OBLONG_CELLS)) return { ...fit, region };
    if (++redrawn === MOST_REDRAWN) break;
  }
  return undefined;
}

function likelyGrids([across, down]: [Edges, Edges]): Spacing[][] {
  const pitchesDown = likelyPitches([down]);
  const square = likelyPitches([across, down]).map((pitch) => [pitch, pitch]);
  const oblong = likelyPitches([across])
    .flatMap((pitchX) => pitchesDown.map((pitchY) => [pitchX, pitchY]))
    .filter(([pitchX, pitchY]) => pitchX !== pitchY && Math.max(pitchX / pitchY, pitchY / pitchX) < MOST_STRETCH);
  const grids = [...square, ...oblong].flatMap(([pitchX, pitchY]) =>
    LEAST_FILLS.map((least) => [spacingOf(across, pitchX, least), spacingOf(down, pitchY, least)]),
  );
  const distinct = new Map(grids.map((grid) => [JSON.stringify(grid), grid])).values();
  // Cells are drawn alike both ways, to within a pixel.
  return [...distinct].filter(([x, y]) => Math.abs(x.fill - y.fill) <= 0.12 + 0.7 / x.pitch);
}
