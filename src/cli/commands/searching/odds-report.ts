// The odds as rows, or as a bar for each row.
import { demand } from "../../../base/error.js";
import { jsonOf } from "../../../base/json.js";
import { listOf, quote } from "../../../base/text.js";
import { ROW_WRITERS } from "../../../export/rows.js";
import { STATS_FORMATS } from "../../../export/stats/names.js";
import { type BarChart, drawBarChart, drawSvgBarChart } from "../../../render/bar-chart.js";
import { oddsColumns, oddsRows, wilsonInterval } from "../../../search/odds/columns.js";
import { oddsToJson } from "../../../search/odds/json.js";
import { type OddsResult, type OddsSettings, outcomeNames } from "../../../search/odds/result.js";
import { lengthOf } from "../../../search/stretches.js";
import { chartOptionsOf, tableFormatFor } from "../../output/tables.js";
import type { Report } from "./checkpoints.js";
import type { SearchingOptions } from "./options.js";

export function oddsReport({ species }: OddsSettings, options: SearchingOptions): Report<OddsResult> {
  const names: string[] = STATS_FORMATS.map(({ name }) => name);
  demand(
    names.includes(options.format ?? names[0]),
    `odds are written as ${listOf(names, "or")}, not ${options.format}`,
  );
  const format = tableFormatFor(options);
  const known = oddsColumns(species);
  const { columns = known, header = true } = options;
  for (const name of columns)
    demand(known.includes(name), `--columns must be from ${known.join(", ")} (got ${quote(name)})`);

  const isResumable = format === "json" && !options.columns;
  const textOf = (result: OddsResult) => {
    if (isResumable)
      return `[\n${oddsToJson(result)
        .map((row) => `  ${jsonOf(row)}`)
        .join(",\n")}\n]\n`;
    if (format === "chart") return drawBarChart(chartOf(result), chartOptionsOf(options));
    if (format === "svg") return drawSvgBarChart(chartOf(result));
    const rows = oddsRows(result).map((row) => columns.map((name) => row[name]));
    const widths = columns.map((_, column) => Math.max(...rows.map((row) => String(row[column] ?? "").length)));
    return [...ROW_WRITERS[format]({ columns, rows, widths, hasHeader: header })].join("");
  };
  return { isResumable, textOf };
}

function chartOf({ settings, stretches, tallies }: OddsResult): BarChart {
  const bars = settings.rows.map(({ density, mix }, row) => {
    const { outcomes } = tallies[row];
    const [low, high] = wilsonInterval(outcomes[0], lengthOf(stretches)).map((share) => Math.round(100 * share));
    return { label: `density ${density} mix ${mix}`, values: outcomes, note: `${settings.species[0]} ${low}–${high}%` };
  });
  return { series: outcomeNames(settings.species), bars };
}
