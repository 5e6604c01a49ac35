import { LifeError } from "../base/error.js";
import { type Box, EMPTY_BOX } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import { countSurvivors } from "../cells/compare.js";
import type { Universe } from "../engine/universe.js";
import type { Rule } from "../rules/rule.js";
import type { Run } from "../run/run.js";
import type { ColumnName } from "./names.js";

/** What the columns are read from. The costly parts are worked out only if a column needs them. */
interface Reading {
  readonly universe: Universe;
  readonly bounds: Box;
  readonly births: bigint;
  readonly deaths: bigint;
}

const COLUMNS: Record<ColumnName, (reading: Reading) => bigint> = {
  generation: ({ universe }) => universe.generation,
  population: ({ universe }) => universe.population,
  red: ({ universe }) => universe.speciesCounts[0],
  blue: ({ universe }) => universe.speciesCounts[1],
  births: ({ births }) => births,
  deaths: ({ deaths }) => deaths,
  x: ({ bounds }) => bounds.x,
  y: ({ bounds }) => bounds.y,
  width: ({ bounds }) => bounds.width,
  height: ({ bounds }) => bounds.height,
};

export function speciesColumns(rule: Rule): ColumnName[] {
  return rule.species.length > 0 ? ["red", "blue"] : [];
}

/** The values of some columns at each generation that a run reports; undefined between slices of its work. */
export function* readRows(run: Run, columns: readonly ColumnName[]): Generator<bigint[] | undefined> {
  const { universe } = run;
  const wants = (...names: ColumnName[]) => columns.some((column) => names.includes(column));
  if (wants("red", "blue") && universe.rule.species.length === 0) {
    throw new LifeError("conflict", `${universe.rule.id} has no red or blue to count; try --rules invasion`);
  }
  const [wantsBounds, wantsChanges] = [wants("x", "y", "width", "height"), wants("births", "deaths")];
  const readers = columns.map((column) => COLUMNS[column]);
  const reading = { universe, bounds: EMPTY_BOX, births: 0n, deaths: 0n };

  let previous: { cells: Cells; population: bigint } | undefined;
  const remember = () => {
    previous = { cells: universe.snapshot().cells, population: universe.population };
  };
  for (const isReported of run.stops(wantsChanges ? remember : undefined)) {
    if (isReported && wantsBounds) reading.bounds = universe.bounds;
    if (isReported && previous) {
      const survivors = countSurvivors(universe.rule, previous.cells, universe.snapshot().cells);
      reading.births = universe.population - survivors;
      reading.deaths = previous.population - survivors;
    }
    yield isReported ? readers.map((read) => read(reading)) : undefined;
  }
}
