import { LifeError } from "../../base/error.js";
import { populationOf } from "../../cells/cells.js";
import type { Chunks } from "../../formats/format.js";
import type { Pattern } from "../../pattern/pattern.js";
import { pictureLines } from "../../render/blocks.js";
import type { ExportOptions } from "../options.js";
import { shownArea, viewAdvice } from "./framing.js";

const MAX_WIDTH = 2n ** 20n;
const MAX_CELLS = 2n ** 32n;

/** One frame of a piped run: a line of counts, then the picture. */
export function* writeBlocks({ rule, grid, cells, generation }: Pattern, options: ExportOptions): Chunks {
  const area = shownArea(grid, cells.bounds, options, 0);
  if (area.width > MAX_WIDTH || area.width * area.height > MAX_CELLS) {
    throw new LifeError("limit", `a frame of ${area.width}x${area.height} cells is too large; ${viewAdvice(cells)}`);
  }
  const species = rule.species.map((state) => ` ${rule.states[state].name} ${cells.count(state)}`);
  yield `generation ${generation} population ${populationOf(rule, cells)}${species.join("")}\n`;
  for (const line of pictureLines(cells, area, rule, options.colourLevel ?? 0)) yield `${line}\n`;
}
