import { type Box, sameBox } from "../../cells/box.js";
import { countsEveryState } from "../../cells/cells.js";
import type { Pattern } from "../../pattern/pattern.js";
import type { Chunks, Writer } from "../format.js";
import { listCells, writtenArea } from "../written-area.js";

/** One object on one line. It is put together by hand, since its numbers may pass 2^53 and its cells fill memory. */
export const writeJson: Writer = (pattern, { view } = {}) => chunks(pattern, writtenArea(pattern.cells, view, "JSON"));

function* chunks(pattern: Pattern, area: Box): Chunks {
  const { generation, rule, cells } = pattern;
  const population = populationWithin(pattern, area);
  yield `{"generation":${generation},"rule":${JSON.stringify(rule.id)},"population":${population},"cells":[`;
  const hasStates = rule.states.length > 2;
  let written = 0;
  yield* listCells(cells, area, (x, y, state) => `${written++ ? "," : ""}[${x},${y}${hasStates ? `,${state}` : ""}]`);
  yield "]}\n";
}

function populationWithin({ rule, cells }: Pattern, area: Box): bigint | number {
  if (countsEveryState(rule) && sameBox(area, cells.bounds)) return cells.population;
  let population = 0;
  for (const { runs } of cells.rows(area)) {
    for (let run = 0; run < runs.length; run += 3) {
      if (rule.states[runs[run + 2]].isPopulation) population += runs[run + 1];
    }
  }
  return population;
}
