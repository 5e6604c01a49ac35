// Writes the counts of a run, as rows or as a chart.
import type { Chunks } from "../../formats/format.js";
import type { ChartOptions } from "../../render/chart/chart.js";
import { reportedColumns } from "../../run/column-names.js";
import type { Run } from "../../run/run.js";
import { type ChartFormat, chartWriter, isChartFormat } from "../charts.js";
import type { StatsFormatName } from "../names.js";
import { ROW_WRITERS } from "../rows.js";

export interface StatsOptions {
  readonly columns?: readonly string[];
  readonly header: boolean;
}

type StatsWriter = (run: Run, options: StatsOptions) => Chunks;

export async function statsWriter(format: StatsFormatName, options: ChartOptions): Promise<StatsWriter> {
  if (isChartFormat(format)) return charted(format, options);
  return (run, { columns = ["generation", "population", ...reportedColumns(run.start.rule)], header }) => {
    const widths = columns.map((name) => (name === "generation" ? String(run.plan.lastGeneration).length : undefined));
    return ROW_WRITERS[format]({ columns, rows: run.rows(columns), hasHeader: header, widths });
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
