import { PNG } from "pngjs";
import type { Chunks } from "../formats/format.js";
import type { Pattern } from "../pattern/pattern.js";
import { pictureColours } from "../render/theme.js";
import type { Look } from "./look.js";
import { checkPictureSize, framed, type PictureLimits, pixelsOf } from "./pixels.js";

/** The same as for reading, so that whatever is written opens again. */
const PNG_LIMITS: PictureLimits = { format: "PNG", side: 2 ** 20, pixels: 2 ** 28 };

/** Room for a pattern from the plane to move, since an image reads back with dead edges. */
const MARGIN = 16n;
const [GREY, RGB] = [0, 2] as const;
const FILTER_UP = 2;

export function writePng({ rule, grid, cells }: Pattern, { view, scale = 1, theme = "plain" }: Look): Chunks {
  const area = view ?? framed(grid, cells.bounds, MARGIN);
  checkPictureSize(area, scale, PNG_LIMITS);
  const colours = pictureColours(theme, rule);
  const isGrey = colours.every(([red, green, blue]) => red === green && green === blue);
  const colorType = isGrey ? GREY : RGB;

  const image = new PNG();
  image.width = Number(area.width) * scale;
  image.height = Number(area.height) * scale;
  image.data = pixelsOf(cells, area, scale, isGrey ? colours.map(([grey]) => [grey]) : colours);
  return [PNG.sync.write(image, { colorType, inputColorType: colorType, inputHasAlpha: false, filterType: FILTER_UP })];
}
