import { isChartFormat } from "../../export/charts.js";
import { statsWriter } from "../../export/stats/writers.js";
import { columnNamed, statesOfColumn } from "../../run/column-names.js";
import { loadAndReport } from "../input.js";
import type { Options } from "../options/options.js";
import { checkReportFile } from "../output/destination.js";
import { note } from "../output/messages.js";
import { chartOptionsOf, tableFormatFor } from "../output/tables.js";
import { EACH_OF_A_HUNDRED, withRun } from "../running.js";

/** A chart prints nothing until its end, so one that reads more generations than this gets a word of advice. */
const MANY_SAMPLES = 500_000n;
const ENOUGH_SAMPLES = 1000n;

export async function stats(name: string | undefined, options: Options): Promise<void> {
  const format = tableFormatFor(options);
  checkReportFile([name], options);
  const write = await statsWriter(format, chartOptionsOf(options));
  const { header = true } = options;
  const pattern = await loadAndReport(name, options);
  const { rule } = pattern;
  const columns = options.columns && [...new Set(options.columns.map((column) => columnNamed(rule, column)))];
  await withRun(pattern, options, EACH_OF_A_HUNDRED, (run, output) => {
    if (isChartFormat(format) && run.mostReports > MANY_SAMPLES && !options.until) {
      const every = (run.plan.lastGeneration - run.start.generation) / ENOUGH_SAMPLES;
      note(`the chart reads ${run.mostReports} generations; --every ${every} may be far faster`, options);
    }
    const { id, states } = rule;
    const lacked = columns?.find((column) => statesOfColumn(rule, column)[0] >= states.length);
    if (lacked) note(`${id} ends at state ${states.length - 1}, so ${lacked} is always 0`, options);
    return output.send(write(run, { columns, header }));
  });
}
