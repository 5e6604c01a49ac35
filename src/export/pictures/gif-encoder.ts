import { GifWriter } from "omggif";
import { LifeError } from "../../base/error.js";
import type { Cells } from "../../cells/cells.js";
import { hasOwnColours, pictureColours } from "../../render/theme.js";
import type { Rule } from "../../rules/rule.js";
import type { ExportOptions } from "../options.js";
import type { Caption, Captioner } from "./caption.js";
import type { Framing } from "./framing.js";
import { PicturePalette } from "./palette.js";
import { pixelsOf } from "./pixels.js";

/** Delays are in hundredths of a second. Browsers slow a delay under 2 to 10. */
const [SHORTEST_DELAY, LONGEST_DELAY] = [2, 65535];
export const MOST_FRAMES_A_SECOND = 100 / SHORTEST_DELAY;
export const LONGEST_SIDE = 65535;

/** Hands over each frame's bytes as soon as it is made, so that one buffer serves for all. */
export class GifEncoder {
  private readonly palette: PicturePalette;
  private readonly caption?: Caption;
  private readonly buffer: Buffer;
  private readonly writer: GifWriter;
  private elapsed = 0;

  constructor(
    rule: Rule,
    private readonly framing: Framing,
    { theme = hasOwnColours(rule) ? "dark" : "paper", grid: hasLines }: ExportOptions,
    captioner?: Captioner,
  ) {
    this.palette = new PicturePalette(pictureColours(theme, rule), hasLines);
    this.caption = captioner?.(rule, framing.size, this.palette.addTextTones());
    const palette = this.palette.colours.map(([red, green, blue]) => (red << 16) | (green << 8) | blue);
    while (!Number.isInteger(Math.log2(palette.length))) palette.push(0);
    const { width, height } = this.caption?.size ?? framing.size;
    if (height > LONGEST_SIDE) throw new LifeError("limit", "the GIF is too tall for a caption; use a smaller --scale");
    // omggif does not notice a full buffer. A pixel takes at most one 12-bit code.
    this.buffer = Buffer.alloc(2 * width * height + 2048);
    this.writer = new GifWriter(this.buffer, width, height, { palette, loop: 0 });
  }

  frame(cells: Cells, exactDelay: number, generation = 0n): Uint8Array {
    // Rounding the running total keeps the speed right on average.
    const before = Math.round(this.elapsed);
    this.elapsed += Math.min(Math.max(exactDelay, SHORTEST_DELAY), LONGEST_DELAY);
    const delay = Math.round(this.elapsed) - before;
    const picture = pixelsOf(cells, this.framing, this.palette.states, this.palette.gridLine);
    const pixels = (this.caption?.under(picture, generation) ?? picture) as unknown as number[];
    const { width, height } = this.caption?.size ?? this.framing.size;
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
