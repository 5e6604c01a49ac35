// The odds as a table or a chart.
import { type BarChart, drawBarChart, drawSvgBarChart } from "../../render/bar-chart.js";
import type { Style, Writer } from "../job.js";
import { lengthOf } from "../stretches.js";
import { rowsWriter } from "../tables.js";
import { type OddsResult, type OddsSettings, outcomeNames } from "./result.js";
import { oddsColumns, oddsRows, wilsonInterval } from "./rows.js";

export function oddsWriter(settings: OddsSettings, style: Style): Writer<OddsResult> {
  if (style.format === "chart") return (result) => drawBarChart(chartOf(result), style.chartOptions);
  if (style.format === "svg") return (result) => drawSvgBarChart(chartOf(result));
  const write = rowsWriter(oddsColumns(settings), style);
  return (result) => write(oddsRows(result));
}

function chartOf({ settings, stretches, tallies }: OddsResult): BarChart {
  const bars = settings.rows.map((values, row) => {
    const { outcomes } = tallies[row];
    const [low, high] = wilsonInterval(outcomes[0], lengthOf(stretches)).map((share) => Math.round(100 * share));
    return {
      label: settings.lists.map((name) => `${name} ${values[name]}`).join(" "),
      values: outcomes,
      note: `${settings.species[0]} ${low}–${high}%`,
    };
  });
  return { series: outcomeNames(settings.species), bars };
}
