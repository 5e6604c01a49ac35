import { GifWriter } from "omggif";
import { maxOf } from "../base/arithmetic.js";
import { LifeError } from "../base/error.js";
import { type Box, EMPTY_BOX, union } from "../cells/box.js";
import type { Cells, Viewport } from "../cells/cells.js";
import type { Chunks } from "../formats/format.js";
import { isBounded } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { pictureColours } from "../render/theme.js";
import type { Run } from "../run/run.js";
import { type Look, viewAround } from "./look.js";
import { checkPictureSize, framed, type PictureLimits, pixelsOf } from "./pixels.js";

const GIF_LIMITS: PictureLimits = { format: "GIF", side: 65535, pixels: 2 ** 24 };
const MAX_FRAMES = 20_000;
const MAX_PIXELS_IN_ALL = 2 ** 32;
/** This many fit at any size. */
const SAFE_FRAMES = BigInt(MAX_PIXELS_IN_ALL / GIF_LIMITS.pixels);

const MARGIN = 2n;
/** By default a GIF is scaled up as far as fits this, which suits a web page. */
const [USUAL_WIDTH, USUAL_HEIGHT, LARGEST_USUAL_SCALE] = [640, 480, 24];
/** An area longer than this is by default scaled down instead, by at most 2^MOST_ZOOM. */
const [LONGEST_USUAL_SIDE, MOST_ZOOM] = [1024, 2];
/** Delays are in hundredths of a second. Browsers slow a delay under 2 to 10. */
const [USUAL_DELAY, SHORTEST_DELAY, LONGEST_DELAY] = [5, 2, 65535];
export const MOST_FRAMES_A_SECOND = 100 / SHORTEST_DELAY;

/** An animation of a run. It runs twice if need be: first to find the box that holds every frame. */
export function* animateGif(run: Run, look: Look): Chunks {
  const { grid } = run.start;
  let area = look.view ?? framed(grid, run.start.cells.bounds, MARGIN);
  if (!run.plan.until) checkFits(run, area, look, run.mostReports);
  if (run.plan.until || !(look.view || isBounded(grid))) {
    let [bounds, frames] = [EMPTY_BOX, 0n];
    for (const isReported of run.stops()) {
      yield "";
      if (!isReported) continue;
      bounds = union(bounds, run.universe.bounds);
      area = look.view ?? framed(grid, bounds, MARGIN);
      checkFits(run, area, look, ++frames);
    }
  }

  const encoder = new Encoder(run.start, area, look);
  const delay = look.speed ? (100 * Number(run.plan.every ?? 1n)) / look.speed : USUAL_DELAY;
  for (const isReported of run.stops()) yield isReported ? encoder.frame(run.current, delay) : "";
  yield encoder.end();
}

/** One generation as a GIF of one frame. */
export function writeGif(pattern: Pattern, look: Look): Chunks {
  const area = look.view ?? framed(pattern.grid, pattern.cells.bounds, MARGIN);
  checkPictureSize(area, scaleOf(area, look), GIF_LIMITS);
  const encoder = new Encoder(pattern, area, look);
  return [encoder.frame(pattern, USUAL_DELAY), encoder.end()];
}

function scaleOf({ width, height }: Box, { scale }: Look): number {
  const fitting = Math.min(USUAL_WIDTH / Number(width), USUAL_HEIGHT / Number(height), LARGEST_USUAL_SCALE);
  return scale ?? Math.max(1, Math.floor(fitting));
}

/** The pixels of an area that is to be scaled down, if it is. */
function shrunk(area: Box, { scale }: Look): Viewport | undefined {
  const excess = Number(maxOf(area.width, area.height)) / LONGEST_USUAL_SIDE;
  if (scale || excess <= 1) return undefined;
  const zoom = Math.min(MOST_ZOOM, Math.ceil(Math.log2(excess)));
  const [x, y] = [area.x, area.y].map((start) => (start >> BigInt(zoom)) << BigInt(zoom));
  const [width, height] = [area.x + area.width - x, area.y + area.height - y].map((side) =>
    Math.ceil(Number(side) / 2 ** zoom),
  );
  return { x, y, width, height, zoom };
}

/** `area` holds the run so far, and may yet grow. */
function checkFits(run: Run, area: Box, look: Look, frames: bigint): void {
  const { plan, start } = run;
  const isSteady = look.view !== undefined || isBounded(start.grid);
  if (isSteady) checkPictureSize(area, scaleOf(area, look), GIF_LIMITS);
  const [width, height] = [area.width, area.height].map((side) => Number(side) * scaleOf(area, look));
  const isTooWide = width * height > GIF_LIMITS.pixels || Math.max(width, height) > GIF_LIMITS.side;
  const mostFrames = Math.min(MAX_FRAMES, Math.floor(MAX_PIXELS_IN_ALL / (width * height)));
  if (!isTooWide && frames <= mostFrames) return;

  // Together these make it fit, however the pattern goes on.
  const span = plan.lastGeneration - start.generation;
  const advice = [
    !isSteady && `--view ${viewAround(start.cells.bounds, BigInt(Math.ceil(USUAL_HEIGHT / (look.scale ?? 1))))}`,
    run.mostReports > SAFE_FRAMES && `--every ${span / (SAFE_FRAMES - 2n) + 1n}`,
  ];
  const cause = isTooWide
    ? "the run spreads past the limit of 4096x4096 pixels"
    : `at this size the limit is ${mostFrames} frames`;
  throw new LifeError(
    "limit",
    `the GIF would be too large: ${cause}; use ${advice.filter(Boolean).join(" ")}, or fewer --gens`,
  );
}

/** Hands over each frame's bytes as soon as it is made, so that one buffer serves for all. */
class Encoder {
  private readonly scale: number;
  private readonly shrunk?: Viewport;
  private readonly size: [width: number, height: number];
  private readonly states: number[][];
  private readonly buffer: Buffer;
  private readonly writer: GifWriter;
  private elapsed = 0;

  constructor(
    { rule }: Pattern,
    private readonly area: Box,
    look: Look,
  ) {
    this.scale = scaleOf(area, look);
    this.shrunk = shrunk(area, look);
    const { width, height } = this.shrunk ?? area;
    this.size = [Number(width) * this.scale, Number(height) * this.scale];
    this.states = rule.states.map((_, state) => [state]);
    const palette = pictureColours(look.theme ?? "paper", rule).map(([r, g, b]) => (r << 16) | (g << 8) | b);
    while (palette.length < 2 ** rule.bitPlanes) palette.push(0);
    // omggif does not notice a full buffer. A pixel takes at most one 12-bit code.
    this.buffer = Buffer.alloc(2 * this.size[0] * this.size[1] + 2048);
    this.writer = new GifWriter(this.buffer, ...this.size, { palette, loop: 0 });
  }

  frame({ cells }: Pattern, exactDelay: number): Uint8Array {
    // Rounding the running total keeps the speed right on average.
    const before = Math.round(this.elapsed);
    this.elapsed += Math.min(Math.max(exactDelay, SHORTEST_DELAY), LONGEST_DELAY);
    const pixels = this.pixelsOf(cells) as unknown as number[];
    return this.take(this.writer.addFrame(0, 0, ...this.size, pixels, { delay: Math.round(this.elapsed) - before }));
  }

  end(): Uint8Array {
    return this.take(this.writer.end());
  }

  private pixelsOf(cells: Cells): Uint8Array {
    if (!this.shrunk) return pixelsOf(cells, this.area, this.scale, this.states);
    const pixels = new Uint8Array(this.size[0] * this.size[1]);
    cells.raster(this.shrunk, pixels);
    return pixels;
  }

  private take(length: number): Uint8Array {
    this.writer.setOutputBufferPosition(0);
    return Buffer.from(this.buffer.subarray(0, length));
  }
}
