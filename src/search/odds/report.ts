// The odds as a table or a chart.
import { counted } from "../../base/text.js";
import { chartWriter, isChartFormat } from "../../export/charts.js";
import type { BarChart } from "../../render/chart/chart.js";
import type { StateColour } from "../../rules/rule.js";
import type { Style, Writer } from "../job.js";
import { lengthOf } from "../stretches.js";
import { rowsWriter, titleOf } from "../tables.js";
import { type OddsResult, type OddsSettings, outcomeNames } from "./result.js";
import { oddsColumns, oddsRows, wilsonInterval } from "./rows.js";

/** The outcomes with no winner must not look like further species. */
const GREYS: Record<string, StateColour> = {
  none: [90, 90, 90],
  stalemate: [150, 150, 150],
  undecided: [205, 205, 205],
};

export async function oddsWriter(settings: OddsSettings, style: Style): Promise<Writer<OddsResult>> {
  if (isChartFormat(style.format)) {
    const draw = await chartWriter(style.format, style.chartOptions);
    return (result) =>
      draw({
        ...chartOf(result),
        title: titleOf(style, [settings.rule, `${counted(lengthOf(result.stretches), "run")} each`]),
      });
  }
  const write = rowsWriter(oddsColumns(settings), style);
  return (result) => write(oddsRows(result));
}

function chartOf({ settings, stretches, tallies }: OddsResult): BarChart {
  const bars = settings.rows.map((values, row) => {
    const { outcomes } = tallies[row];
    const [low, high] = wilsonInterval(outcomes[0], lengthOf(stretches)).map((share) => Math.round(100 * share));
    return {
      label: settings.lists.map((name) => `${name} ${values[name]}`).join(", "),
      values: outcomes,
      note: `${settings.species[0]} ${low}–${high}%`,
    };
  });
  return {
    kind: "bars",
    label: "share of runs",
    series: outcomeNames(settings.species).map((name) => ({ name, colour: { ...GREYS, ...settings.colours }[name] })),
    bars,
  };
}
