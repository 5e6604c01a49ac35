import asciichart from "asciichart";
import { type ChartOptions, seriesColour } from "./series.js";
import { caption, label, rangeOf, type Trace, ticksBetween } from "./trace.js";

export type { ChartOptions };

const LONGEST_LABEL = 13;
const TALLEST = 16;
/** The axis, its labels and the prompt that follows. */
const ROWS_AROUND_PLOT = 5;

/** A chart for a terminal. Without colour, lines could not be told apart, so each gets its own. */
export function drawChart(traces: Trace[], { columns, rows, hasColour }: ChartOptions): string {
  const panels = hasColour ? [traces] : traces.map((trace) => [trace]);
  const height = Math.min(TALLEST, Math.max(4, Math.floor((rows - traces.length) / panels.length) - ROWS_AROUND_PLOT));
  return panels.map((panel) => drawPanel(panel, columns, height, hasColour)).join("\n");
}

function drawPanel(traces: Trace[], columns: number, mostRows: number, hasColour: boolean): string {
  const [min, max] = rangeOf(traces);
  const labelWidth = Math.max(...[min, max].map((value) => Math.min(String(value).length, LONGEST_LABEL))) + 1;
  const width = Math.max(10, columns - labelWidth - 4);
  const colors = traces.map(({ name }, index) => (hasColour ? seriesColour(name, index).terminal : undefined));
  const plot = asciichart.plot(
    traces.map((trace) => valuesAcross(trace, width)),
    {
      min,
      max,
      height: Math.min(mostRows, max - min),
      offset: 2,
      colors,
      format: (value) => `${label(value)} `.padStart(labelWidth),
    },
  );
  const captions = traces.map((trace, index) => `${asciichart.colored("──", colors[index])} ${caption(trace)}`);
  const axis = generationAxis(traces[0], width).map((line) => " ".repeat(labelWidth) + line);
  return [...captions, ...plot.split("\n"), ...axis].map((line) => `${line.trimEnd()}\n`).join("");
}

/** A value for each column. Each pair of columns shows the lowest and highest of its generations. */
function valuesAcross(trace: Trace, width: number): number[] {
  const samples = trace.thinned(Math.floor((width - 2) / 2));
  const values: number[] = [];
  samples.forEach(({ generation, value }, index) => {
    const latest = width - (samples.length - index);
    const column = Math.min(latest, Math.floor(trace.fractionAt(generation) * (width - 1)));
    while (values.length < column) values.push(values[values.length - 1]);
    values.push(Number(value));
  });
  // asciichart draws the way to a point in the column before it, so the last needs one more.
  return [...values, values[values.length - 1]];
}

function generationAxis(trace: Trace, width: number): string[] {
  const [first, last] = [trace.first.generation, trace.last.generation];
  const line = [..."└".padEnd(width + 1, "─")];
  let labels = "";
  for (const tick of ticksBetween(first, last, Math.max(1, Math.floor(width / (label(last).length + 8))))) {
    const column = Math.floor(trace.fractionAt(tick) * (width - 1));
    const text = label(tick);
    const start = Math.min(Math.max(0, column - (text.length >> 1)), width + 1 - text.length);
    if (labels && start <= labels.length) continue;
    line[column] = column === 0 ? "├" : "┬";
    labels = labels.padEnd(start) + text;
  }
  return [line.join(""), labels, "generation".padStart(width / 2 + 5)];
}
