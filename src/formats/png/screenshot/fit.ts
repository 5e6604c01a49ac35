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
const LEAST_HUE_DIFFERENCE = 96;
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
  private readonly pixels: Int32Array;
  private readonly levels: Uint8Array;
  readonly highest: number;

  constructor(
    bitmap: Bitmap,
    private readonly region: Region,
  ) {
    const { left, top, width, height } = region;
    const pixels = new Int32Array(width * height);
    for (let y = 0; y < height; y++) {
      const start = (top + y) * bitmap.width + left;
      pixels.set(bitmap.pixels.subarray(start, start + width), y * width);
    }
    const [background] = commonColours(bitmap, region, 1);
    const levels = new Uint8Array(pixels.length);
    let highest = 0;
    for (let at = 0; at < pixels.length; at++) {
      levels[at] = difference(pixels[at], background);
      highest = Math.max(highest, levels[at]);
    }
    [this.pixels, this.levels, this.highest] = [pixels, levels, highest];
  }

  /** The edges along x and along y, once each level has been mapped. */
  edges(map: (level: number) => number): [Edges, Edges] {
    const { levels, pixels } = this;
    const { width, height } = this.region;
    const mapped = Uint8Array.from({ length: 256 }, (_, level) => map(level));
    const [across, down] = [width, height].map((length) => ({
      rising: new Float64Array(length),
      falling: new Float64Array(length),
    }));
    const add = ({ rising, falling }: Edges, place: number, at: number, before: number) => {
      if (pixels[at] === pixels[before]) return;
      const step = mapped[levels[at]] - mapped[levels[before]];
      if (step >= WEAKEST_EDGE) rising[place] += step;
      else if (step <= -WEAKEST_EDGE) falling[place] -= step;
      // Where two colours meet, one cell ends and another begins.
      if (this.differInHue(at, before)) {
        rising[place] += levels[at] / 2;
        falling[place] += levels[before] / 2;
      }
    };
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        if (x > 0) add(across, x, at, at - 1);
        if (y > 0) add(down, y, at, at - width);
      }
    }
    return [across, down];
  }

  /** The cells of a grid, unless too many of them are unclear. */
  fit(across: Spacing, down: Spacing): FoundCells | undefined {
    // Cells are drawn alike both ways, to within a pixel.
    if (Math.abs(across.fill - down.fill) > 0.12 + 0.7 / across.pitch) return undefined;
    const { region, levels } = this;
    const [xs, ys] = [centresOf(across, region.width), centresOf(down, region.height)];
    let highest = 0;
    for (const y of ys) for (const x of xs) highest = Math.max(highest, levels[this.indexOf(x, y)]);
    if (highest < LEAST_CONTRAST) return undefined;

    // Between grid lines, a cell may be drawn smaller than the room that it has.
    const scale = across.hasLines && down.hasLines ? 0.7 : 1;
    const probes = PROBES.map(([dx, dy]) => [reachOf(dx * scale, across), reachOf(dy * scale, down)]);
    const hasGaps = Math.max(across.fill, down.fill) < FILL_WITH_GAPS;
    const pixels = new Int32Array(xs.length * ys.length).fill(TRANSPARENT);
    let [at, markedCount, unclearCount] = [0, 0, 0];
    for (const y of ys) {
      for (const x of xs) {
        const centre = this.indexOf(x, y);
        const level = levels[centre];
        const isMarked = level > highest / 2;
        const differs = (probe: number) =>
          (levels[probe] > highest / 2 !== isMarked && Math.abs(levels[probe] - level) > highest * 0.4) ||
          this.differInHue(centre, probe);
        const isMixed = probes.some(([dx, dy]) => differs(this.indexOf(x + dx, y + dy)));
        const isJoined = hasGaps && isMarked && this.touchesNext(x, y, across, down, level);
        if (isMixed || isJoined) unclearCount++;
        else {
          pixels[at] = this.pixels[centre];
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
    const gaps = [this.indexOf(x + across.pitch / 2, y), this.indexOf(x, y + down.pitch / 2)];
    return gaps.some((gap) => Math.abs(this.levels[gap] - level) < level / 8);
  }

  /** Whether two pixels differ by more than their levels explain, as red and blue do on white. */
  private differInHue(at: number, other: number): boolean {
    const { pixels, levels } = this;
    return difference(pixels[at], pixels[other]) - Math.abs(levels[at] - levels[other]) > LEAST_HUE_DIFFERENCE;
  }

  /** Past the region's sides, the nearest pixel stands in. */
  private indexOf(x: number, y: number): number {
    const { width, height } = this.region;
    const clamp = (value: number, length: number) => Math.max(0, Math.min(length - 1, Math.floor(value)));
    return clamp(y, height) * width + clamp(x, width);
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
