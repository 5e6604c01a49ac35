// Frames a pattern or a run as a GIF, and refuses one that would be too large.
import { maxOf } from "../../base/arithmetic.js";
import { LifeError } from "../../base/error.js";
import { type Box, EMPTY_BOX, moveBox, union } from "../../cells/box.js";
import type { Chunks } from "../../formats/format.js";
import { isBounded, PLANE } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { Run } from "../../run/run.js";
import type { ExportOptions } from "../options.js";
import type { Captioner } from "./caption.js";
import * as framing from "./framing.js";
import { GifEncoder, LONGEST_SIDE } from "./gif-encoder.js";
import { atVelocity, keepingTheMiddle, type Tracker, type Velocity } from "./tracking.js";

const GIF_LIMITS: framing.PictureLimits = { format: "GIF", side: LONGEST_SIDE, pixels: 2 ** 24 };
const MAX_FRAMES = 20_000;
const MAX_PIXELS_IN_ALL = 2 ** 32;
/** This many fit at any size. */
const SAFE_FRAMES = BigInt(MAX_PIXELS_IN_ALL / GIF_LIMITS.pixels);

const USUAL_MARGIN = 2;
/** By default a GIF is scaled up as far as fits this size, which suits a web page. */
const USUAL_SIZE = { width: 640, height: 480 };
const LARGEST_USUAL_SCALE = 24;
/** An area longer than this is by default scaled down instead, by at most 2^MOST_USUAL_ZOOM. */
const [LONGEST_USUAL_SIDE, MOST_USUAL_ZOOM] = [1024, 2];
/** In hundredths of a second. */
const USUAL_DELAY = 5;

/** One generation as a GIF of one frame. */
export async function writeGif({ rule, grid, cells, generation }: Pattern, options: ExportOptions): Promise<Chunks> {
  const frame = framingOf(framing.shownArea(grid, cells.bounds, options, USUAL_MARGIN), options);
  framing.checkPictureSize(frame, cells, GIF_LIMITS);
  const encoder = new GifEncoder(rule, frame, options, await captionerFor(options));
  return [encoder.frame(cells, USUAL_DELAY, generation), encoder.end()];
}

/**
 * An animation of a run, whose view moves at `velocity` if one is given. It runs twice if need be: first to
 * find the box that holds every frame.
 */
export function* animateGif(run: Run, options: ExportOptions, velocity?: Velocity, captioner?: Captioner): Chunks {
  const { start, plan } = run;
  const isMoving = velocity ? velocity.dx !== 0n || velocity.dy !== 0n : options.follow === true;
  const newTracker = (): Tracker => (velocity ? atVelocity(velocity) : isMoving ? keepingTheMiddle() : () => [0n, 0n]);
  const grid = isMoving ? PLANE : start.grid;
  const isSteady = options.view !== undefined || isBounded(grid);
  const checkedFraming = (bounds: Box, frames: bigint) => {
    const frame = framingOf(framing.shownArea(grid, bounds, options, USUAL_MARGIN), options);
    if (isSteady) framing.checkPictureSize(frame, start.cells, GIF_LIMITS);
    checkFits(run, frame, frames, isSteady);
    return frame;
  };

  let frame = checkedFraming(start.cells.bounds, plan.until ? 1n : run.mostReports);
  if (plan.until || !isSteady) {
    const track = newTracker();
    let [all, frames] = [EMPTY_BOX, 0n];
    for (const isReported of run.stops()) {
      yield "";
      if (!isReported) continue;
      const { generation, bounds } = run.universe;
      const [dx, dy] = track(generation - start.generation, bounds);
      all = union(all, moveBox(bounds, -dx, -dy));
      frame = checkedFraming(all, ++frames);
    }
  }

  const encoder = new GifEncoder(start.rule, frame, options, captioner);
  const delay = options.speed ? (100 * Number(plan.every ?? 1n)) / options.speed : USUAL_DELAY;
  const track = newTracker();
  for (const isReported of run.stops()) {
    yield "";
    if (!isReported) continue;
    const { generation, cells } = run.current;
    const [dx, dy] = track(generation - start.generation, cells.bounds);
    yield encoder.frame(cells.moved(-dx, -dy), delay, generation);
  }
  yield encoder.end();
}

export async function captionerFor({ caption }: ExportOptions): Promise<Captioner | undefined> {
  return caption && (await import("./caption.js")).loadCaptioner(caption);
}

function framingOf(area: Box, { scale, fit }: ExportOptions): framing.Framing {
  if (fit) return framing.fitted(area, fit);
  if (scale) return framing.magnified(area, scale);
  const excess = Number(maxOf(area.width, area.height)) / LONGEST_USUAL_SIDE;
  if (excess > 1) return framing.shrunk(area, Math.min(MOST_USUAL_ZOOM, Math.ceil(Math.log2(excess))));
  return framing.magnified(area, Math.max(1, Math.min(framing.largestScale(area, USUAL_SIZE), LARGEST_USUAL_SCALE)));
}

/** Unless it `isSteady`, the frame holds the run so far, and may yet grow. */
function checkFits(run: Run, frame: framing.Framing, frames: bigint, isSteady: boolean): void {
  const isTooWide = !framing.isWithin(frame, GIF_LIMITS);
  const mostFrames = Math.min(MAX_FRAMES, Math.floor(MAX_PIXELS_IN_ALL / (frame.size.width * frame.size.height)));
  if (!isTooWide && frames <= mostFrames) return;

  // Together these make it fit, however the pattern goes on.
  const { plan, start } = run;
  const advice = [
    !isSteady && `--view ${framing.viewOf(start.cells, BigInt(Math.ceil(USUAL_SIZE.height / frame.scale)))}`,
    run.mostReports > SAFE_FRAMES && `--every ${(plan.lastGeneration - start.generation) / (SAFE_FRAMES - 2n) + 1n}`,
  ];
  const follow = isSteady ? "" : "; --follow keeps a moving pattern in view";
  const cause = isTooWide
    ? "the run spreads past the limit of 4096x4096 pixels"
    : `at this size the limit is ${mostFrames} frames`;
  throw new LifeError(
    "limit",
    `the GIF would be too large: ${cause}; use ${advice.filter(Boolean).join(" ")}, or fewer --gens${follow}`,
  );
}
