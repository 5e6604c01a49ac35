import { jsonOf } from "../base/json.js";
import type { Chunks } from "../formats/format.js";
import type { ChartLook } from "../render/chart.js";
import { Trace } from "../render/trace.js";
import type { Run } from "../run/run.js";
import { readRows, speciesColumns } from "./columns.js";
import type { ColumnName, StatsFormat } from "./names.js";

export interface StatsOptions {
  readonly columns?: readonly ColumnName[];
  readonly header: boolean;
  /** Asked for only by a chart. */
  readonly look: () => ChartLook;
}

type Exporter = (run: Run, options: StatsOptions) => Chunks;
type Cells = readonly (string | bigint)[];

/** Rows are written as they come, so the columns are given room for numbers of this many digits. */
const USUAL_DIGITS = 6;

export const STATS_FORMATS: Record<StatsFormat, () => Exporter | Promise<Exporter>> = {
  table: () => table,
  csv: () => (run, options) => lines(run, options, (cells) => cells.join(",")),
  tsv: () => (run, options) => lines(run, options, (cells) => cells.join("\t")),
  json: () => jsonArray,
  jsonl: () => (run, options) => lines(run, { ...options, header: false }, objectWriter(columnsOf(run, options))),
  chart: async () => charted((await import("../render/chart.js")).drawChart),
  svg: async () => charted((await import("../render/chart-svg.js")).drawSvgChart),
};

function columnsOf(run: Run, { columns }: StatsOptions): readonly ColumnName[] {
  return columns ?? ["generation", "population", ...speciesColumns(run.start.rule)];
}

function* lines(run: Run, options: StatsOptions, line: (cells: Cells) => string): Chunks {
  const columns = columnsOf(run, options);
  let header = options.header ? `${line(columns)}\n` : "";
  for (const row of readRows(run, columns)) {
    yield row ? `${header}${line(row)}\n` : "";
    if (row) header = "";
  }
}

function table(run: Run, options: StatsOptions): Chunks {
  const widths = columnsOf(run, options).map((column) =>
    Math.max(column.length, column === "generation" ? String(run.plan.lastGeneration).length : USUAL_DIGITS),
  );
  const pad = (cell: string | bigint, column: number) => {
    const text = String(cell);
    widths[column] = Math.max(widths[column], text.length);
    return text.padStart(widths[column]);
  };
  return lines(run, options, (cells) => cells.map(pad).join("  "));
}

function objectWriter(columns: readonly ColumnName[]): (cells: Cells) => string {
  return (cells) => jsonOf(Object.fromEntries(cells.map((cell, index) => [columns[index], cell])));
}

function* jsonArray(run: Run, options: StatsOptions): Chunks {
  const columns = columnsOf(run, options);
  const object = objectWriter(columns);
  let opening = "[";
  for (const row of readRows(run, columns)) {
    yield row ? `${opening}\n  ${object(row)}` : "";
    if (row) opening = ",";
  }
  yield "\n]\n";
}

function charted(draw: (traces: Trace[], look: ChartLook) => string): Exporter {
  return function* (run, { columns, look }) {
    const [chosen = [], species] = [columns?.filter((name) => name !== "generation"), speciesColumns(run.start.rule)];
    const names = [chosen, species].find((some) => some.length > 0) ?? (["population"] as const);
    const traces = names.map((name) => new Trace(name));
    for (const row of readRows(run, ["generation", ...names])) {
      if (row) for (const [index, trace] of traces.entries()) trace.add(row[0], row[index + 1]);
      yield "";
    }
    yield draw(traces, look());
  };
}
