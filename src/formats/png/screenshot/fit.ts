// Lays a grid over a region of an image, and checks that each of its cells is of one colour.
import { type Bitmap, TRANSPARENT } from "../image.js";
import { commonColours, difference, type Region } from "./board.js";
import type { Edges, Spacing } from "./pitch.js";

export interface FoundCells {
  /** The centre pixel of each cell. The unclear ones are transparent. */
  readonly cells: Bitmap;
  readonly across: Spacing;
  readonly down: Spacing;
  /** The corner of the first cell, in pixels. */
  readonly left: number;
  readonly top: number;
  /** How many cells are not of one colour. */
  readonly unclearCount: number;
  /** How many clear cells differ from the background. */
  readonly markedCount: number;
}

/** Almost anything fits cells that are smaller than this, so those must fit without a fault. */
export const SMALLEST_SURE_PITCH = 3.8;
/** Weaker steps between pixels are noise or a gradient. */
const WEAKEST_EDGE = 5;
const LEAST_CONTRAST = 24;
/** A pointer or a label may cover this share of the marked cells, or of all the cells and a few more. */
const MOST_UNCLEAR = { ofMarked: 1 / 3, ofAll: 0.01, more: 4 };
/** Cells that fill less of the pitch than this must have background between them. */
const FILL_WITH_GAPS = 0.7;
/** The points of a cell that must look alike, as shares of its drawn size. They stay within a round or blurred one. */
// biome-ignore format: a row for the points on the axes, and one for the diagonals
const PROBES = [
  [-0.31, 0], [0.31, 0], [0, -0.31], [0, 0.31],
  [-0.19, -0.19], [0.19, -0.19], [-0.19, 0.19], [0.19, 0.19],
];

/** A region, with how far each of its pixels differs from its background. */
export class Contrast {
  private readonly levels: Uint8Array;
  readonly highest: number;

  constructor(
    private readonly bitmap: Bitmap,
    private readonly region: Region,
  ) {
    const background = commonColours(bitmap, region, 1)[0];
    const levels = new Uint8Array(region.width * region.height);
    let highest = 0;
    for (let y = 0, at = 0; y < region.height; y++) {
      const start = (region.top + y) * bitmap.width + region.left;
      for (let x = 0; x < region.width; x++, at++) {
        levels[at] = difference(bitmap.pixels[start + x], background);
        highest = Math.max(highest, levels[at]);
      }
    }
    this.levels = levels;
    this.highest = highest;
  }

  /** The edges along x and along y, once each level has been mapped. */
  edges(map: (level: number) => number): [Edges, Edges] {
    const { levels } = this;
    const { width, height } = this.region;
    const mapped = Uint8Array.from({ length: 256 }, (_, level) => map(level));
    const [across, down] = [width, height].map((length) => ({
      rising: new Float64Array(length),
      falling: new Float64Array(length),
    }));
    const add = ({ rising, falling }: Edges, at: number, step: number) => {
      if (step >= WEAKEST_EDGE) rising[at] += step;
      else if (step <= -WEAKEST_EDGE) falling[at] -= step;
    };
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        if (x > 0) add(across, x, mapped[levels[at]] - mapped[levels[at - 1]]);
        if (y > 0) add(down, y, mapped[levels[at]] - mapped[levels[at - width]]);
      }
    }
    return [across, down];
  }

  /** The cells of a grid, unless too many of them are unclear. */
  fit(across: Spacing, down: Spacing): FoundCells | undefined {
    // Cells are drawn alike both ways, to within a pixel.
    if (Math.abs(across.fill - down.fill) > 0.12 + 0.7 / across.pitch) return undefined;
    const { region, bitmap } = this;
    const [xs, ys] = [centresOf(across, region.width), centresOf(down, region.height)];
    let highest = 0;
    for (const y of ys) for (const x of xs) highest = Math.max(highest, this.levelAt(x, y));
    if (highest < LEAST_CONTRAST) return undefined;

    // Between grid lines, a cell may be drawn smaller than the room that it has.
    const scale = across.hasLines && down.hasLines ? 0.7 : 1;
    const probes = PROBES.map(([dx, dy]) => [reachOf(dx * scale, across), reachOf(dy * scale, down)]);
    const hasGaps = Math.max(across.fill, down.fill) < FILL_WITH_GAPS;
    const pixels = new Int32Array(xs.length * ys.length).fill(TRANSPARENT);
    let [at, markedCount, unclearCount] = [0, 0, 0];
    for (const y of ys) {
      for (const x of xs) {
        const level = this.levelAt(x, y);
        const isMarked = level > highest / 2;
        const differs = (other: number) => other > highest / 2 !== isMarked && Math.abs(other - level) > highest * 0.4;
        const isMixed = probes.some(([dx, dy]) => differs(this.levelAt(x + dx, y + dy)));
        const isJoined = hasGaps && isMarked && this.touchesNext(x, y, across, down, level);
        if (isMixed || isJoined) unclearCount++;
        else {
          pixels[at] = bitmap.pixels[(region.top + Math.floor(y)) * bitmap.width + region.left + Math.floor(x)];
          if (isMarked) markedCount++;
        }
        at++;
      }
    }
    const allowed = Math.min(markedCount * MOST_UNCLEAR.ofMarked, at * MOST_UNCLEAR.ofAll + MOST_UNCLEAR.more);
    if (markedCount === 0 || unclearCount > (across.pitch < SMALLEST_SURE_PITCH ? 0 : allowed)) return undefined;
    return {
      cells: { width: xs.length, height: ys.length, pixels },
      across,
      down,
      left: region.left + xs[0] - across.pitch / 2,
      top: region.top + ys[0] - down.pitch / 2,
      unclearCount,
      markedCount,
    };
  }

  /** Whether a cell's colour goes on through the gap to its right or below it. */
  private touchesNext(x: number, y: number, across: Spacing, down: Spacing, level: number): boolean {
    const gaps = [this.levelAt(x + across.pitch / 2, y), this.levelAt(x, y + down.pitch / 2)];
    return gaps.some((gap) => Math.abs(gap - level) < level / 8);
  }

  /** Past the region's sides, the nearest pixel stands in. */
  private levelAt(x: number, y: number): number {
    const { width, height } = this.region;
    const clamp = (value: number, length: number) => Math.max(0, Math.min(length - 1, Math.floor(value)));
    return this.levels[clamp(y, height) * width + clamp(x, width)];
  }
}

/** A cell that the image cuts counts if a little more than half of it is there. */
function centresOf({ pitch, centre }: Spacing, length: number): number[] {
  const least = pitch * 0.1;
  const first = centre + Math.ceil((least - centre) / pitch) * pitch;
  return Array.from({ length: Math.floor((length - least - first) / pitch) + 1 }, (_, index) => first + index * pitch);
}

/** In pixels. Even in the smallest cells, the probes reach more than one pixel. */
function reachOf(share: number, { pitch, fill }: Spacing): number {
  return Math.sign(share) * Math.max(0.25, Math.abs(share) * pitch * fill);
}
