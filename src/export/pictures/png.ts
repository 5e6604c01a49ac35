import { PNG } from "pngjs";
import type { Chunks, Size } from "../../formats/format.js";
import { MAX_PIXELS, MAX_SIDE } from "../../formats/png/file.js";
import { ownColours } from "../../formats/png/own-colours.js";
import type { Pattern } from "../../pattern/pattern.js";
import { pictureColours } from "../../render/theme.js";
import type { Rgb } from "../../rules/rule.js";
import type { CaptionPart, ExportOptions } from "../options.js";
import { checkPictureSize, type Framing, fitted, magnified, type PictureLimits, shownArea } from "./framing.js";
import { gridLineColour, PicturePalette } from "./palette.js";
import { pixelsOf } from "./pixels.js";

/** The same as for reading, so that whatever is written opens again. */
const PNG_LIMITS: PictureLimits = { format: "PNG", side: MAX_SIDE, pixels: MAX_PIXELS };

/** Room for a pattern from the plane to move, since an image reads back with dead edges. */
const USUAL_MARGIN = 16;
const USUAL_SCALE_WITH_LINES = 8;
const [GREY, RGB] = [0, 2] as const;
const FILTER_UP = 2;

export async function writePng(pattern: Pattern, options: ExportOptions): Promise<Chunks> {
  const { rule, grid, cells } = pattern;
  const { fit, grid: hasLines, scale = hasLines ? USUAL_SCALE_WITH_LINES : 1, theme } = options;
  const area = shownArea(grid, cells.bounds, options, USUAL_MARGIN);
  const framing = fit ? fitted(area, fit) : magnified(area, scale);
  checkPictureSize(framing, cells, PNG_LIMITS);

  const colours = (!theme && ownColours(rule)) || pictureColours(theme ?? "plain", rule);
  const isGrey = colours.every(([red, green, blue]) => red === green && green === blue);
  const pixel = (colour: Rgb) => (isGrey ? [colour[0]] : colour);
  const gridLine = hasLines ? pixel(gridLineColour(colours[0])) : undefined;
  const image = options.caption
    ? await captioned(pattern, framing, new PicturePalette(colours, hasLines), options.caption, pixel)
    : { ...framing.size, data: pixelsOf(cells, framing, colours.map(pixel), gridLine) };
  const colorType = isGrey ? GREY : RGB;
  const settings = { colorType, inputColorType: colorType, inputHasAlpha: false, filterType: FILTER_UP };
  return [PNG.sync.write(Object.assign(new PNG(), image), settings)];
}

async function captioned(
  { rule, cells, generation }: Pattern,
  framing: Framing,
  palette: PicturePalette,
  parts: readonly CaptionPart[],
  pixel: (colour: Rgb) => readonly number[],
): Promise<Size & { data: Buffer }> {
  const captioner = await (await import("./caption.js")).loadCaptioner(parts);
  const caption = captioner(rule, framing.size, palette.addTextTones());
  const entries = caption.under(pixelsOf(cells, framing, palette.states, palette.gridLine), generation);
  const pixels = palette.colours.map(pixel);
  const channels = pixels[0].length;
  const data = Buffer.allocUnsafe(entries.length * channels);
  for (let at = 0; at < data.length; at++) data[at] = pixels[entries[Math.floor(at / channels)]][at % channels];
  return { ...caption.size, data };
}
