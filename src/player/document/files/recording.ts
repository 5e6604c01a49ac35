// The run so far as an animated GIF, replayed from its history with every drawing and change of parameter.
import { minOf } from "../../../base/arithmetic.js";
import type { Box } from "../../../cells/box.js";
import { createUniverse } from "../../../engine/create.js";
import type { EngineOptions } from "../../../engine/universe.js";
import { CAPTION_PARTS } from "../../../export/options.js";
import { writeFile } from "../../../export/safe-file.js";
import type { ThemeName } from "../../../render/theme.js";
import { isModelRule } from "../../../rules/model/model.js";
import { TimeSlicer } from "../../../run/time-slicer.js";
import type { History } from "../time/timeline.js";

/** A run that has not begun is recorded for this many generations. */
const USUAL_SPAN = 100n;
/** A longer run has a frame for every few generations. */
const MOST_FRAMES = 300n;
const LARGEST_PICTURE = { width: 640, height: 480 };
const LARGEST_SCALE = 24;
/** In hundredths of a second: the time of a frame that stands for several generations, and the most for any frame. */
const [USUAL_DELAY, LONGEST_DELAY] = [5, 100];

/** How the player is showing the run, which the GIF copies. */
export interface Look {
  readonly area: Box;
  readonly theme: ThemeName;
  /** Generations a second. */
  readonly speed: number;
}

/** The generations that a GIF shows. */
export interface Span {
  readonly first: bigint;
  readonly last: bigint;
  readonly every: bigint;
}

/** Records up to the present generation, from the earliest that can be replayed. */
export async function writeRecording(
  file: string,
  history: History,
  present: bigint,
  look: Look,
  options: EngineOptions,
): Promise<Span> {
  const first = history.earliest;
  const last = present > first ? present : first + USUAL_SPAN;
  const span = { first, last, every: (last - first + MOST_FRAMES - 1n) / MOST_FRAMES };
  await writeFile(file, framesOf(history, span, look, options), { flush: true });
  return span;
}

async function* framesOf({ start, edits }: History, { first, last, every }: Span, look: Look, options: EngineOptions) {
  const { GifEncoder } = await import("../../../export/pictures/gif-encoder.js");
  const { fitted, magnified } = await import("../../../export/pictures/framing.js");
  const framing = fitted(look.area, LARGEST_PICTURE);
  const moments = [start, ...edits].filter(({ generation }) => generation >= first);
  const { rule } = moments[moments.length - 1];
  // A model's colours mean nothing without their names.
  const { captionerFor } = await import("../../../export/pictures/gif.js");
  const encoder = new GifEncoder(
    rule,
    framing.scale > LARGEST_SCALE ? magnified(look.area, LARGEST_SCALE) : framing,
    { theme: look.theme },
    await captionerFor({ caption: isModelRule(rule) ? CAPTION_PARTS : undefined }),
  );
  const delay = every > 1n ? USUAL_DELAY : Math.min(100 / look.speed, LONGEST_DELAY);
  const slicer = new TimeSlicer();
  let next = first;
  for (const [index, moment] of moments.entries()) {
    const end = moments[index + 1]?.generation ?? last + 1n;
    if (next >= end) continue;
    const universe = await createUniverse(moment, options);
    try {
      while (next < end) {
        await slicer.advance(universe, next);
        yield encoder.frame(universe.snapshot().cells, delay, next);
        next = next === last ? last + 1n : minOf(next + every, last);
      }
    } finally {
      universe.dispose();
    }
  }
  yield encoder.end();
}
