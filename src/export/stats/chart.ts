// The chart of `life stats`: a line for each column, against the generation.
import type { Pattern } from "../../pattern/pattern.js";
import type { LineChart } from "../../render/chart/chart.js";
import { spellNumber } from "../../render/chart/scales.js";
import { Trace } from "../../render/chart/trace.js";
import { isCommonColumn, reportedColumns, statesOfColumn } from "../../run/column-names.js";
import type { Run } from "../../run/run.js";

/** Generations that are this many times the run's length are counted from its start, to keep their labels short. */
const FAR_START = 1_000_000n;
const COUNTS_OF_CELLS = ["population", "births", "deaths"];

/** Yields while the run goes on, so that it can be interrupted. */
export function* chartOfRun(run: Run, columns: readonly string[] = []): Generator<string, LineChart> {
  const { rule } = run.start;
  const chosen = columns.filter((name) => name !== "generation");
  const names = [chosen, reportedColumns(rule)].find((some) => some.length > 0) ?? ["population"];
  const traces = names.map(() => new Trace());
  for (const row of run.rows(["generation", ...names])) {
    if (row) for (const [index, trace] of traces.entries()) trace.add(row[0], row[index + 1]);
    yield "";
  }

  const [first, last] = [traces[0].first.generation, traces[0].last.generation];
  const origin = first > (last - first + 1n) * FAR_START ? first : 0n;
  const series = names.map((column, index) => {
    const state = isCommonColumn(rule, column) ? undefined : rule.states[statesOfColumn(rule, column)[0]];
    const name = state && !/^state\d+$/.test(column) ? state.name : column;
    return { name, colour: state?.colour, note: traces[index].summary, points: traces[index].points(origin) };
  });
  const isOfCells = names.every((name) => !isCommonColumn(rule, name) || COUNTS_OF_CELLS.includes(name));
  return {
    kind: "lines",
    title: titleOf(run.start),
    x: { label: origin === 0n ? "generation" : `generations after ${spellNumber(origin)}` },
    y: { label: series.length === 1 ? series[0].name : isOfCells ? "cells" : "value" },
    series,
  };
}

function titleOf({ name, rule }: Pattern): string {
  const ruleName = rule.id.replace(/\.model$/, "");
  return name && name.toLowerCase() !== ruleName.toLowerCase() ? `${name} under ${ruleName}` : ruleName;
}
