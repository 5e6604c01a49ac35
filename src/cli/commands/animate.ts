// `life dump` to one animated GIF.
import { animateGif, captionerFor } from "../../export/pictures/gif.js";
import { MOST_FRAMES_A_SECOND } from "../../export/pictures/gif-encoder.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { Options } from "../options/options.js";
import { note } from "../output/messages.js";
import { EACH_OF_A_HUNDRED, withRun } from "../running.js";

export async function animate(pattern: Pattern, options: Options): Promise<void> {
  const { every = 1n, last, speed = 0 } = options;
  const neededEvery = Math.ceil(speed / MOST_FRAMES_A_SECOND);
  if (!last && neededEvery > every) {
    const advice = `for that speed, add --every ${neededEvery}`;
    note(`a GIF shows at most ${MOST_FRAMES_A_SECOND} frames a second; ${advice}`, options);
  }
  const loop = options.loop
    ? await (await import("../../export/pictures/loop.js")).loopOf(pattern, options)
    : undefined;
  // A loop stops short of the frame that would repeat its first.
  const defaults = loop ? { span: ((loop.period - 1n) / every) * every, every } : EACH_OF_A_HUNDRED;
  const captioner = await captionerFor(options);
  await withRun(pattern, options, defaults, (run, output) => output.send(animateGif(run, options, loop, captioner)));
}
