import { LifeError } from "../base/error.js";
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
  const counts = rule.species.map((state) => cells.count(state));
  const population = counts.length > 0 ? counts.reduce((a, b) => a + b) : cells.population;
  const species = rule.species.map((state, index) => ` ${rule.states[state].name} ${counts[index]}`);
  yield `generation ${generation} population ${population}${species.join("")}\n`;
  for (const line of pictureLines(cells, area, rule, hasColour)) yield `${line}\n`;
}
