// Life 1.06: a line `x y` for each live cell. Walls, marks and dying cells are left out.
import type { Box } from "../../cells/box.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { Chunks, Writer } from "../format.js";
import { listCells, writtenArea } from "../written-area.js";

export const writeLife106: Writer = (pattern, { view } = {}) =>
  chunks(pattern, writtenArea(pattern.cells, view, "Life 1.06"));

function* chunks({ rule, cells }: Pattern, area: Box): Chunks {
  const isAlive = rule.states.map(({ isPopulation, isDying }) => isPopulation && !isDying);
  yield "#Life 1.06\n";
  yield* listCells(cells, area, (x, y, state) => (isAlive[state] ? `${x} ${y}\n` : ""));
}
