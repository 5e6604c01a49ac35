// How a region differs from its background: where its edges are, and whether a grid's cells are each of one colour.
import { difference, type Image } from "../image.js";
import { commonColours } from "./board.js";
import type { Edges, Spacing } from "./pitch.js";

/** Weaker steps between pixels are noise or a gradient. */
const WEAKEST_EDGE = 5;
const LEAST_HUE_DIFFERENCE = 96;
/** The points of a cell that must look like its centre, as shares of its drawn size. They stay within a round one. */
// biome-ignore format: a row for the points on the axes, and one for the diagonals
const PROBES = [
  [-0.31, 0], [0.31, 0], [0, -0.31], [0, 0.31],
  [-0.19, -0.19], [0.19, -0.19], [-0.19, 0.19], [0.19, 0.19],
];

export class Contrast {
  /** How far each pixel differs from the background. */
  private readonly levels: Uint8Array;
  readonly highest: number;

  constructor(readonly image: Image) {
    const { pixels } = image;
    const [background] = commonColours(image, 1);
    const levels = new Uint8Array(pixels.length);
    let highest = 0;
    for (let at = 0; at < pixels.length; at++) {
      levels[at] = difference(pixels[at], background);
      highest = Math.max(highest, levels[at]);
    }
    [this.levels, this.highest] = [levels, highest];
  }

  /** The edges along x and along y, once each level has been mapped. */
  edges(map: (level: number) => number): [Edges, Edges] {
    const { levels } = this;
    const { width, height, pixels } = this.image;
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

  /** A quick test, which most wrong grids fail: no cell is partly ink and partly background. */
  hasEvenCells(across: Spacing, down: Spacing): boolean {
    const { image, levels, highest } = this;
    // Between grid lines, a cell may be drawn smaller than the room that it has.
    const scale = across.hasLines && down.hasLines ? 0.7 : 1;
    const probes = PROBES.map(([dx, dy]) => [reachOf(dx * scale, across), reachOf(dy * scale, down)]);
    const differ = (a: number, b: number) =>
      (levels[a] > highest / 2 !== levels[b] > highest / 2 && Math.abs(levels[a] - levels[b]) > highest * 0.4) ||
      this.differInHue(a, b);
    const isEven = (x: number, y: number) =>
      !probes.some(([dx, dy]) => differ(indexOf(image, x, y), indexOf(image, x + dx, y + dy)));
    const xs = centresOf(across, image.width);
    return centresOf(down, image.height).every((y) => xs.every((x) => isEven(x, y)));
  }

  /** Whether two pixels differ by more than their levels explain, as two inks of equal strength do. */
  private differInHue(at: number, other: number): boolean {
    const { image, levels } = this;
    return (
      difference(image.pixels[at], image.pixels[other]) - Math.abs(levels[at] - levels[other]) > LEAST_HUE_DIFFERENCE
    );
  }
}

/** Past the image's sides, the nearest pixel stands in. */
export function indexOf({ width, height }: Image, x: number, y: number): number {
  const clamp = (value: number, length: number) => Math.max(0, Math.min(length - 1, Math.floor(value)));
  return clamp(y, height) * width + clamp(x, width);
}

/** A cell that the image cuts counts if a little more than half of it is there. */
export function centresOf({ pitch, centre }: Pick<Spacing, "pitch" | "centre">, length: number): number[] {
  const least = pitch * 0.1;
  const first = centre + Math.ceil((least - centre) / pitch) * pitch;
  return Array.from({ length: Math.floor((length - least - first) / pitch) + 1 }, (_, index) => first + index * pitch);
}

/** In pixels. Even in the smallest cells, the probes reach more than one pixel. */
function reachOf(share: number, { pitch, fill }: Spacing): number {
  return Math.sign(share) * Math.max(0.25, Math.abs(share) * pitch * fill);
}
