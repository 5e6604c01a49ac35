import { LifeError } from "../../base/error.js";
import { extensionOf } from "../../export/names.js";
import { STATS_FORMATS } from "../../export/stats/names.js";
import { STATS_WRITERS } from "../../export/stats/writers.js";
import { EACH_OF_A_HUNDRED, loadAndReport, withRun } from "../job.js";
import type { Options } from "../options/options.js";
import { note } from "../output/messages.js";
import { checkReportFile, formatFor, hasColour, isForTerminal } from "../output/output.js";

/** A chart prints nothing until its end, so one that reads more generations than this gets a word of advice. */
const MANY_SAMPLES = 500_000n;
const ENOUGH_SAMPLES = 1000n;

export async function stats(name: string | undefined, options: Options): Promise<void> {
  const format = options.plot ? chartFormat(options) : formatFor(options, STATS_FORMATS).name;
  checkReportFile([name], options);
  const write = await STATS_WRITERS[format]();
  const { columns, header = true } = options;
  const chartOptions = () => {
    const terminal = isForTerminal(options) ? process.stdout : undefined;
    return { columns: terminal?.columns || 80, rows: terminal?.rows || 24, hasColour: hasColour(options) };
  };
  await withRun(await loadAndReport(name, options), options, EACH_OF_A_HUNDRED, (run, output) => {
    if ((format === "chart" || format === "svg") && run.mostReports > MANY_SAMPLES && !options.until) {
      const every = (run.plan.lastGeneration - run.start.generation) / ENOUGH_SAMPLES;
      note(`the chart reads ${run.mostReports} generations; --every ${every} may be far faster`, options);
    }
    return output.send(write(run, { columns, header, chartOptions }));
  });
}

function chartFormat({ output = "" }: Options): "chart" | "svg" {
  if (extensionOf(output) === ".svg") return "svg";
  if (["", ".txt"].includes(extensionOf(output))) return "chart";
  throw new LifeError("usage", "--plot draws a chart in text or SVG; use -o chart.svg, or leave --plot out");
}
