import { LifeError } from "../base/error.js";
import { populationOf } from "../cells/population.js";
import type { Chunks } from "../formats/format.js";
import { gridBox } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { pictureLines } from "../render/blocks.js";
import { type Look, viewAdvice } from "./look.js";

const MAX_WIDTH = 2n ** 20n;
const MAX_CELLS = 2n ** 32n;

/** One frame of a piped run: a line of counts, then the picture. */
export function* writeFrame(pattern: Pattern, { view, hasColour = false }: Look): Chunks {
  const { rule, grid, cells, generation } = pattern;
  const area = view ?? gridBox(grid, cells.bounds);
  if (area.width > MAX_WIDTH || area.width * area.height > MAX_CELLS) {
    throw new LifeError("limit", `a frame of ${area.width}x${area.height} cells is too large; ${viewAdvice(area)}`);
  }
  const species = rule.species.map((state) => ` ${rule.states[state].name} ${cells.count(state)}`);
  yield `generation ${generation} population ${populationOf(rule, cells)}${species.join("")}\n`;
  for (const line of pictureLines(cells, area, rule, hasColour)) yield `${line}\n`;
}
