// Reads a drawing: each pixel is first told by its ink, and then the rule says which state each ink is.
import { gcd } from "../../base/arithmetic.js";
import { LifeError } from "../../base/error.js";
import { box } from "../../cells/box.js";
import type { Cells } from "../../cells/cells.js";
import { BLUE, RED, type Rule, WALL } from "../../rules/rule.js";
import type { PatternFile, ReadOptions, Size } from "../format.js";
import { RowCursor } from "../row-cursor.js";
import { decodePng, type Image } from "./decoder.js";

// An ink is a set of these flags. A transparent pixel has none.
/** On the live side of the threshold: dark, or light when inverted. */
const MARK = 1;
/** Clearly coloured, and nearer in hue to red or to blue. */
const REDDISH = 2;
const BLUISH = 4;
/** Clearly coloured, but in a hue that nobody would call red or blue. */
const ODD_HUE = 8;
const INKS = 16;

/** The least gap between a pixel's highest and lowest channel that counts as a clear colour. */
const LEAST_CHROMA = 64;
const NEARLY_ALL = 0.9;
const SMALLEST_NOTED_BLOCK = 3;

type InkCount = (isCounted: (ink: number) => unknown) => number;

export function readPng(bytes: Uint8Array, { rule, invert = false, cellSize: given = 1 }: ReadOptions): PatternFile {
  if (given === "auto") throw new LifeError("usage", "--cell-size needs a number of pixels");
  const cellSize = given;
  const image = decodePng(bytes);
  const { size, inks, count } = sampleInks(image, cellSize, invert);
  const holds = (hue: number) => count((ink) => (ink & ~MARK) === hue) > 0;
  const isInvasion = !rule && holds(REDDISH) && holds(BLUISH);
  const hasSpecies = isInvasion || (rule?.species.length ?? 0) > 0;
  const states = statesOfInks(hasSpecies && count(isColoured) > 0, isInvasion || hasWalls(rule));
  const cells = cellsOf(inks, size, states);

  const notes = surprises(count, states, hasSpecies, invert);
  if (isInvasion) notes.unshift("the image holds red and blue, so it runs as invasion; --rules chooses another rule");
  if (image.width % cellSize !== 0 || image.height % cellSize !== 0) {
    notes.push(`the image is ${image.width}x${image.height}, which --cell-size ${cellSize} does not divide evenly`);
  }
  const block = blockSideOf(cells, size);
  if (block >= SMALLEST_NOTED_BLOCK) {
    notes.push(
      `the drawing is made of ${block}x${block} blocks; --cell-size ${block * cellSize} reads each as one cell`,
    );
  }
  return { cells, size, isPlaced: false, comments: [], notes, rule: isInvasion ? "Invasion" : undefined };
}

const isColoured = (ink: number) => (ink & (REDDISH | BLUISH)) !== 0;
const hasWalls = (rule?: Rule) => rule?.states[WALL]?.name === "wall";

function sampleInks(
  image: Image,
  cellSize: number,
  invert: boolean,
): { size: Size; inks: Uint8Array; count: InkCount } {
  const centre = Math.floor(cellSize / 2);
  const [width, height] = [image.width, image.height].map((side) => Math.ceil((side - centre) / cellSize));
  if (cellSize > Math.min(image.width, image.height)) {
    throw new LifeError("conflict", `--cell-size ${cellSize} is larger than the ${image.width}x${image.height} image`);
  }
  const pixels = new DataView(image.data.buffer, image.data.byteOffset, image.data.length);
  const inks = new Uint8Array(width * height);
  const totals = new Int32Array(INKS);
  let [lastPixel, ink] = [0, 0];
  for (let y = 0; y < height; y++) {
    const first = (y * cellSize + centre) * image.width + centre;
    for (let x = 0; x < width; x++) {
      const pixel = pixels.getInt32((first + x * cellSize) * 4);
      if (pixel !== lastPixel) ink = inkOf(pixel, invert);
      lastPixel = pixel;
      inks[y * width + x] = ink;
      totals[ink]++;
    }
  }
  const count: InkCount = (isCounted) => totals.reduce((sum, total, each) => sum + (isCounted(each) ? total : 0), 0);
  return { size: { width, height }, inks, count };
}

function inkOf(rgba: number, invert: boolean): number {
  if ((rgba & 0xff) < 128) return 0;
  const red = rgba >>> 24;
  const green = (rgba >> 16) & 0xff;
  const blue = (rgba >> 8) & 0xff;
  const isDark = 299 * red + 587 * green + 114 * blue < 128_000;
  const mark = isDark === invert ? 0 : MARK;
  const chroma = Math.max(red, green, blue) - Math.min(red, green, blue);
  if (chroma < LEAST_CHROMA) return mark;
  // Hues as near to red as to blue are those with equal red and blue. Within 60° of a primary, the gap
  // between the other two channels over the chroma is the angle from it over 60°. Reds reach 20°, short of
  // orange; blues 45°, as paint programs' blues lean far towards cyan.
  if (red >= blue) return mark | REDDISH | (red > green && Math.abs(green - blue) <= chroma / 3 ? 0 : ODD_HUE);
  return mark | BLUISH | (blue > green && Math.abs(green - red) <= chroma * 0.75 ? 0 : ODD_HUE);
}

function statesOfInks(isInColour: boolean, hasWall: boolean): Uint8Array {
  return Uint8Array.from({ length: INKS }, (_, ink) => {
    if (!isInColour) return ink & MARK;
    if (isColoured(ink)) return ink & REDDISH ? RED : BLUE;
    return ink & MARK && hasWall ? WALL : 0;
  });
}

function cellsOf(inks: Uint8Array, { width, height }: Size, states: Uint8Array): Cells {
  const cursor = new RowCursor();
  for (let y = 0; y < height; y++) {
    for (let start = y * width, at = start, end = start + width; start < end; start = at) {
      while (at < end && inks[at] === inks[start]) at++;
      cursor.run(at - start, states[inks[start]]);
    }
    cursor.nextRow();
  }
  return cursor.build();
}

function surprises(count: InkCount, states: Uint8Array, hasSpecies: boolean, invert: boolean): string[] {
  const [marked, other] = invert
    ? ["light", "dark on light needs no --invert"]
    : ["dark", "--invert reads light on dark"];
  const [all, filled] = [count(() => true), count((ink) => states[ink])];
  const notes: string[] = [];
  if (filled === 0) notes.push(`no cell is alive, as the image has no ${marked}, opaque pixel; ${other}`);
  if (count((ink) => states[ink] === WALL) > all / 2) notes.push(`most cells are walls, being ${marked}; ${other}`);
  else if (filled > all * NEARLY_ALL) notes.push(`nearly every cell is alive; ${other}`);
  const oddHues = count((ink) => ink & ODD_HUE);
  const lostColours = count((ink) => isColoured(ink) && !states[ink]);
  if (hasSpecies && oddHues > 0) {
    notes.push(`colours that are no species were read as red or blue, whichever is nearer in hue (${oddHues} in all)`);
  } else if (lostColours > 0) {
    notes.push(`colours are no species under this rule: those not ${marked} enough are empty (${lostColours} in all)`);
  }
  return notes;
}

/** The side of the largest squares that tile the image with each square in one state; 0 if it is all one. */
function blockSideOf(cells: Cells, { width, height }: Size): number {
  let side = 0;
  let above: { y: number; runs: readonly number[] } = { y: -1, runs: [] };
  const divide = (edge: number, limit: number) => {
    if (edge < limit) side = gcd(side, edge);
  };
  for (const row of cells.rows(box(0, 0, width, height))) {
    const { y, runs } = row;
    const isRepeat = y === above.y + 1 && runs.join() === above.runs.join();
    if (!isRepeat) {
      divide(y, height);
      divide(above.y + 1, height);
      for (let run = 0; run < runs.length; run += 3) {
        divide(runs[run], width);
        divide(runs[run] + runs[run + 1], width);
      }
      if (side === 1) return 1;
    }
    above = row;
  }
  divide(above.y + 1, height);
  return side;
}
