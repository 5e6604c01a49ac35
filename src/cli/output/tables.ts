// What the commands that write rows or charts have in common.
import { demand, LifeError } from "../../base/error.js";
import { isChartFormat } from "../../export/charts.js";
import { extensionOf, STATS_FORMATS, type StatsFormatName } from "../../export/names.js";
import type { ChartOptions } from "../../render/chart/chart.js";
import type { Options } from "../options/options.js";
import { formatFor, isForTerminal, outputColourLevel } from "./destination.js";

export function tableFormatFor(options: Options): StatsFormatName {
  const format = options.plot ? chartFormatFor(options) : formatFor(options, STATS_FORMATS).name;
  const given = Object.entries({ "--title": options.title, "--log": options.log, "--log-x": options.logX });
  const [unused] = given.find(([, value]) => value !== undefined && !isChartFormat(format)) ?? [];
  demand(!unused, `${unused} is for a chart; add --plot, or -o chart.svg`);
  const isBinary = format === "png" && isForTerminal(options);
  demand(!isBinary, "a PNG cannot be shown in the terminal; add -o chart.png, or use --plot");
  return format;
}

function chartFormatFor({ output = "" }: Options): StatsFormatName {
  const extension = extensionOf(output);
  if (extension === ".svg" || extension === ".png") return extension === ".svg" ? "svg" : "png";
  if (["", ".txt"].includes(extension)) return "chart";
  throw new LifeError("usage", "--plot draws a chart in text, SVG or PNG; use -o chart.svg, or leave --plot out");
}

export function chartOptionsOf(options: Options): ChartOptions {
  const terminal = isForTerminal(options) ? process.stdout : undefined;
  const { title, log, logX } = options;
  const size = { columns: terminal?.columns || 80, rows: terminal?.rows || 24 };
  return { ...size, colourLevel: outputColourLevel(options), title, log, logX };
}
