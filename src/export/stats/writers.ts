import type { Chunks } from "../../formats/format.js";
import type { ChartOptions } from "../../render/chart.js";
import { Trace } from "../../render/trace.js";
import { reportedColumns } from "../../run/column-names.js";
import type { Run } from "../../run/run.js";
import { ROW_WRITERS, type Rows } from "../rows.js";
import type { StatsFormatName } from "./names.js";

export interface StatsOptions {
  readonly columns?: readonly string[];
  readonly header: boolean;
  /** Asked for only by a chart. */
  readonly chartOptions: () => ChartOptions;
}

type StatsWriter = (run: Run, options: StatsOptions) => Chunks;

export const STATS_WRITERS: Record<StatsFormatName, () => StatsWriter | Promise<StatsWriter>> = {
  table: () => listed(ROW_WRITERS.table),
  csv: () => listed(ROW_WRITERS.csv),
  tsv: () => listed(ROW_WRITERS.tsv),
  json: () => listed(ROW_WRITERS.json),
  jsonl: () => listed(ROW_WRITERS.jsonl),
  chart: async () => charted((await import("../../render/chart.js")).drawChart),
  svg: async () => charted((await import("../../render/chart-svg.js")).drawSvgChart),
};

function listed(write: (rows: Rows) => Chunks): StatsWriter {
  return (run, { columns = ["generation", "population", ...reportedColumns(run.start.rule)], header }) => {
    const widths = columns.map((name) => (name === "generation" ? String(run.plan.lastGeneration).length : undefined));
    return write({ columns, rows: run.rows(columns), hasHeader: header, widths });
  };
}

function charted(draw: (traces: Trace[], options: ChartOptions) => string): StatsWriter {
  return function* (run, { columns, chartOptions }) {
    const [chosen = [], reported] = [columns?.filter((name) => name !== "generation"), reportedColumns(run.start.rule)];
    const names = [chosen, reported].find((some) => some.length > 0) ?? ["population"];
    const traces = names.map((name) => new Trace(name));
    for (const row of run.rows(["generation", ...names])) {
      if (row) for (const [index, trace] of traces.entries()) trace.add(row[0], row[index + 1]);
      yield "";
    }
    yield draw(traces, chartOptions());
  };
}
