// What the commands that write rows or charts have in common.
import { LifeError } from "../../base/error.js";
import { extensionOf } from "../../export/names.js";
import { STATS_FORMATS, type StatsFormatName } from "../../export/stats/names.js";
import type { ChartOptions } from "../../render/chart.js";
import type { Options } from "../options/options.js";
import { formatFor, hasColour, isForTerminal } from "./destination.js";

export function tableFormatFor(options: Options): StatsFormatName {
  if (!options.plot) return formatFor(options, STATS_FORMATS).name;
  const extension = extensionOf(options.output ?? "");
  if (extension === ".svg") return "svg";
  if (["", ".txt"].includes(extension)) return "chart";
  throw new LifeError("usage", "--plot draws a chart in text or SVG; use -o chart.svg, or leave --plot out");
}

export function chartOptionsOf(options: Options): ChartOptions {
  const terminal = isForTerminal(options) ? process.stdout : undefined;
  return { columns: terminal?.columns || 80, rows: terminal?.rows || 24, hasColour: hasColour(options) };
}
