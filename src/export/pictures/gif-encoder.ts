import { GifWriter } from "omggif";
import type { Cells } from "../../cells/cells.js";
import { hasOwnColours, pictureColours } from "../../render/theme.js";
import type { Rule } from "../../rules/rule.js";
import type { ExportOptions } from "../options.js";
import type { Framing } from "./framing.js";
import { gridLineColour, pixelsOf } from "./pixels.js";

/** Delays are in hundredths of a second. Browsers slow a delay under 2 to 10. */
const [SHORTEST_DELAY, LONGEST_DELAY] = [2, 65535];
export const MOST_FRAMES_A_SECOND = 100 / SHORTEST_DELAY;
const MOST_COLOURS = 256;

/** Hands over each frame's bytes as soon as it is made, so that one buffer serves for all. */
export class GifEncoder {
  private readonly states: number[][];
  private readonly gridLine?: number[];
  private readonly buffer: Buffer;
  private readonly writer: GifWriter;
  private elapsed = 0;

  constructor(
    rule: Rule,
    private readonly framing: Framing,
    { theme = hasOwnColours(rule) ? "dark" : "paper", grid: hasLines }: ExportOptions,
  ) {
    const colours = pictureColours(theme, rule);
    this.states = colours.map((_, state) => [state]);
    // Where the states take every colour, the lines are in the background's.
    if (hasLines) this.gridLine = [colours.length < MOST_COLOURS ? colours.push(gridLineColour(colours[0])) - 1 : 0];
    const palette = colours.map(([red, green, blue]) => (red << 16) | (green << 8) | blue);
    while (!Number.isInteger(Math.log2(palette.length))) palette.push(0);
    const { width, height } = framing.size;
    // omggif does not notice a full buffer. A pixel takes at most one 12-bit code.
    this.buffer = Buffer.alloc(2 * width * height + 2048);
    this.writer = new GifWriter(this.buffer, width, height, { palette, loop: 0 });
  }

  frame(cells: Cells, exactDelay: number): Uint8Array {
    // Rounding the running total keeps the speed right on average.
    const before = Math.round(this.elapsed);
    this.elapsed += Math.min(Math.max(exactDelay, SHORTEST_DELAY), LONGEST_DELAY);
    const delay = Math.round(this.elapsed) - before;
    const pixels = pixelsOf(cells, this.framing, this.states, this.gridLine) as unknown as number[];
    const { width, height } = this.framing.size;
    return this.take(this.writer.addFrame(0, 0, width, height, pixels, { delay }));
  }

  end(): Uint8Array {
    return this.take(this.writer.end());
  }

  private take(length: number): Uint8Array {
    this.writer.setOutputBufferPosition(0);
    return Buffer.from(this.buffer.subarray(0, length));
  }
}
