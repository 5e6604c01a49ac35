// A sweep as a chart: lines with bands, or a heat map.
import { demand } from "../../base/error.js";
import { counted } from "../../base/text.js";
import type { Chart, HeatMap, Line, LineChart, Point } from "../../render/chart/chart.js";
import type { Style } from "../job.js";
import { countCombinations, placesOf } from "../lists.js";
import { lengthOf } from "../stretches.js";
import { placesOfColumns, titleOf } from "../tables.js";
import {
  generationOf,
  reportCount,
  type SweepResult,
  type SweepSettings,
  seedsByCombination,
  valuesAt,
} from "./result.js";
import { deviationOf, meanOf, NO_SUMS, type Sums } from "./sums.js";

/** No legend could tell more apart. */
const MOST_LINES = 32;

type List = SweepSettings["lists"][number];

/** Refuses, before any run, a sweep that no chart could show. */
export function chartMaker(settings: SweepSettings, style: Style): (result: SweepResult) => Chart {
  const { lists, measures, every, each } = settings;
  demand(!each, "a chart shows means, so it does not go with --each");
  const shown = placesOfColumns(
    measures.map(({ name }) => name),
    { ...style, columns: style.columns ?? usualColumns(settings) },
  );
  const swept = lists.filter(({ values }) => values.length > 1);
  const isHeatMap = swept.length === 2 && shown.length === 1 && !every && !style.wantsLines;
  const across = every ? undefined : (swept.at(-1) ?? lists.at(-1));
  demand(
    Boolean(every || across),
    "a chart needs something to vary; add a list such as --density 0:1:0.1, or --every 1",
  );
  const lineCount = shown.length * countCombinations(swept.filter((list) => list !== across));
  const advice = "choose measures with --measure or --columns, or sweep fewer values";
  demand(
    isHeatMap || lineCount <= MOST_LINES,
    `this chart would have ${lineCount} lines, and the limit is ${MOST_LINES}; ${advice}`,
  );

  return (result) => {
    const chart = isHeatMap ? heatMapOf(result, swept, shown[0]) : lineChartOf(result, across, shown);
    const fixed = lists.filter((list) => list !== across && !swept.includes(list));
    const runs = new Set(seedsByCombination(result).map(lengthOf));
    const title = titleOf(style, [
      ...(lists.some(({ name }) => name === "rule") ? [] : [settings.rule]),
      ...fixed.map(({ name, values }) => `${name} ${values[0]}`),
      runs.size === 1 ? `${counted([...runs][0], "run")} each` : "unfinished",
    ]);
    return { ...chart, title };
  };
}

/** As in `life stats`, states are drawn without their total, which would hide the line of a state that has every cell. */
function usualColumns({ measures, hasUsualMeasures }: SweepSettings): string[] {
  const names = measures.map(({ name }) => name);
  const hasStates = hasUsualMeasures && names.some((name) => name !== "generation" && name !== "population");
  return hasStates ? names.filter((name) => name !== "population") : names;
}

function heatMapOf(result: SweepResult, [down, across]: readonly List[], measure: number): HeatMap {
  const axisOf = ({ name, values }: List) => ({ label: name, categories: values.map(String) });
  const meanAt = (combination: number) => meanOf(sumsAt(result, combination, 0, measure)) ?? Number.NaN;
  const values = down.values.map((_, row) =>
    across.values.map((_, column) => meanAt(row * across.values.length + column)),
  );
  return {
    kind: "heat",
    x: axisOf(across),
    y: axisOf(down),
    z: { label: result.settings.measures[measure].name },
    values,
  };
}

/** Against a list, or else against the generation. There is a line for each measure and each value of the other lists. */
function lineChartOf(result: SweepResult, across: List | undefined, shown: readonly number[]): LineChart {
  const { settings } = result;
  const { lists, measures, colours } = settings;
  const categories = across?.values.some((value) => typeof value === "string") ? across.values.map(String) : undefined;
  const others = lists.filter((list) => list !== across && list.values.length > 1);
  const reports = Array.from({ length: reportCount(result) }, (_, report) => report);
  const series = shown.flatMap((measure) => {
    const { name } = measures[measure];
    // With one measure, colour is free to tell the other settings apart.
    const namesMeasure = shown.length > 1 || others.length === 0;
    const lines = new Map<string, Point[]>();
    for (let combination = 0; combination < countCombinations(lists); combination++) {
      const places = placesOf(lists, combination);
      const placeIn = (list: List) => places[lists.indexOf(list)];
      const label = [
        ...(namesMeasure ? [name] : []),
        ...others.map((list) => `${list.name} ${list.values[placeIn(list)]}`),
      ].join(", ");
      const points = lines.get(label) ?? [];
      lines.set(label, points);
      for (const report of reports) {
        const x = across
          ? categories
            ? placeIn(across)
            : across.values[placeIn(across)]
          : generationOf(settings, report);
        points.push(pointOf(Number(x), sumsAt(result, combination, report, measure)));
      }
    }
    const colour = namesMeasure ? colours?.[name] : undefined;
    return [...lines].map(([name, points]): Line => ({ name, colour, points: points.sort((a, b) => a.x - b.x) }));
  });
  const hasBands = series.some(({ points }) => points.some(({ low, high }) => low !== high));
  return {
    kind: "lines",
    x: { label: across?.name ?? "generation", categories },
    y: { label: `${shown.length === 1 ? measures[shown[0]].name : "mean"}${across ? whenCounted(settings) : ""}` },
    series,
    bandLabel: hasBands ? "±1 standard deviation" : undefined,
  };
}

/** Nobody chose the usual measures, so a chart must say what they are. */
function whenCounted({ hasUsualMeasures, until, gens }: SweepSettings): string {
  if (!hasUsualMeasures) return "";
  return until ? " at the end" : ` at generation ${gens}`;
}

function sumsAt({ tallies }: SweepResult, combination: number, report: number, measure: number): Sums {
  return valuesAt(tallies.get(combination)?.sums ?? [], report)?.[measure] ?? NO_SUMS;
}

/** The band stops where the runs did, so that no count seems to go below 0, nor a probability above 1. */
function pointOf(x: number, sums: Sums): Point {
  const [y, deviation] = [meanOf(sums), deviationOf(sums)];
  if (y === null || deviation === null) return { x, y: y ?? Number.NaN };
  return { x, y, low: Math.max(sums.least, y - deviation), high: Math.min(sums.most, y + deviation) };
}
