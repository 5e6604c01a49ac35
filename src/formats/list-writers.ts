// The writers of the two formats that list each cell with its coordinates: JSON and Life 1.06.
import { type Box, sameBox } from "../cells/box.js";
import { type Cells, countsEveryState } from "../cells/cells.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Chunks, Writer } from "./format.js";
import { CHUNK_SIZE, writtenArea } from "./written-area.js";

/** One object on one line. It is put together by hand, since its numbers may pass 2^53 and its cells fill memory. */
export const writeJson: Writer = (pattern, { view } = {}) =>
  jsonChunks(pattern, writtenArea(pattern.cells, view, "JSON"));

function* jsonChunks(pattern: Pattern, area: Box): Chunks {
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

/** A line `x y` for each live cell. Walls, marks and dying cells are left out. */
export const writeLife106: Writer = (pattern, { view } = {}) =>
  life106Chunks(pattern, writtenArea(pattern.cells, view, "Life 1.06"));

function* life106Chunks({ rule, cells }: Pattern, area: Box): Chunks {
  const isAlive = rule.states.map(({ isPopulation, isDying }) => isPopulation && !isDying);
  yield "#Life 1.06\n";
  yield* listCells(cells, area, (x, y, state) => (isAlive[state] ? `${x} ${y}\n` : ""));
}

/** The text of each cell of an area, row by row, gathered into chunks. Coordinates are exact at any size. */
function* listCells(
  cells: Cells,
  area: Box,
  textOf: (x: number | bigint, y: string, state: number) => string,
): Generator<string> {
  const left = Number(area.x);
  const isNear = Math.abs(left) < 2 ** 52;
  let chunk = "";
  for (const { y, runs } of cells.rows(area)) {
    const row = String(area.y + BigInt(y));
    for (let run = 0; run < runs.length; run += 3) {
      for (let x = runs[run]; x < runs[run] + runs[run + 1]; x++) {
        chunk += textOf(isNear ? left + x : area.x + BigInt(x), row, runs[run + 2]);
        if (chunk.length < CHUNK_SIZE) continue;
        yield chunk;
        chunk = "";
      }
    }
  }
  if (chunk !== "") yield chunk;
}
