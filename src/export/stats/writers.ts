import type { Chunks } from "../../formats/format.js";
import type { ChartOptions } from "../../render/chart/chart.js";
import { reportedColumns } from "../../run/column-names.js";
import type { Run } from "../../run/run.js";
import { type ChartFormat, chartWriter } from "../charts.js";
import type { StatsFormatName } from "../names.js";
import { ROW_WRITERS, type Rows } from "../rows.js";

export interface StatsOptions {
  readonly columns?: readonly string[];
  readonly header: boolean;
}

type StatsWriter = (run: Run, options: StatsOptions) => Chunks;

export const STATS_WRITERS: Record<StatsFormatName, (options: ChartOptions) => StatsWriter | Promise<StatsWriter>> = {
  table: () => listed(ROW_WRITERS.table),
  csv: () => listed(ROW_WRITERS.csv),
  tsv: () => listed(ROW_WRITERS.tsv),
  json: () => listed(ROW_WRITERS.json),
  jsonl: () => listed(ROW_WRITERS.jsonl),
  chart: (options) => charted("chart", options),
  svg: (options) => charted("svg", options),
  png: (options) => charted("png", options),
};

function listed(write: (rows: Rows) => Chunks): StatsWriter {
  return (run, { columns = ["generation", "population", ...reportedColumns(run.start.rule)], header }) => {
    const widths = columns.map((name) => (name === "generation" ? String(run.plan.lastGeneration).length : undefined));
    return write({ columns, rows: run.rows(columns), hasHeader: header, widths });
  };
}

/** In a terminal the user has just typed what the chart is of, so there it has a title only if one is given. */
async function charted(format: ChartFormat, options: ChartOptions): Promise<StatsWriter> {
  const [{ chartOfRun }, write] = await Promise.all([import("./chart.js"), chartWriter(format, options)]);
  return function* (run, { columns }) {
    const chart = yield* chartOfRun(run, columns);
    yield write(format === "chart" ? { ...chart, title: undefined } : chart);
  };
}
