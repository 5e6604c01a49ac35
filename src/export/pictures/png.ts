import { PNG } from "pngjs";
import type { Chunks } from "../../formats/format.js";
import { ownColours } from "../../formats/png/own-colours.js";
import type { Pattern } from "../../pattern/pattern.js";
import { pictureColours } from "../../render/theme.js";
import type { Rgb } from "../../rules/rule.js";
import type { ExportOptions } from "../options.js";
import { checkPictureSize, fitted, magnified, type PictureLimits, shownArea } from "./framing.js";
import { gridLineColour, pixelsOf } from "./pixels.js";

/** The same as for reading, so that whatever is written opens again. */
const PNG_LIMITS: PictureLimits = { format: "PNG", side: 2 ** 20, pixels: 2 ** 28 };

/** Room for a pattern from the plane to move, since an image reads back with dead edges. */
const USUAL_MARGIN = 16;
const USUAL_SCALE_WITH_LINES = 8;
const [GREY, RGB] = [0, 2] as const;
const FILTER_UP = 2;

export function writePng({ rule, grid, cells }: Pattern, options: ExportOptions): Chunks {
  const { fit, grid: hasLines, scale = hasLines ? USUAL_SCALE_WITH_LINES : 1, theme } = options;
  const area = shownArea(grid, cells.bounds, options, USUAL_MARGIN);
  const framing = fit ? fitted(area, fit) : magnified(area, scale);
  checkPictureSize(framing, cells, PNG_LIMITS);

  const colours = (!theme && ownColours(rule)) || pictureColours(theme ?? "plain", rule);
  const isGrey = colours.every(([red, green, blue]) => red === green && green === blue);
  const pixel = (colour: Rgb) => (isGrey ? [colour[0]] : colour);
  const data = pixelsOf(cells, framing, colours.map(pixel), hasLines ? pixel(gridLineColour(colours[0])) : undefined);
  const colorType = isGrey ? GREY : RGB;
  const settings = { colorType, inputColorType: colorType, inputHasAlpha: false, filterType: FILTER_UP };
  return [PNG.sync.write(Object.assign(new PNG(), framing.size, { data }), settings)];
}
