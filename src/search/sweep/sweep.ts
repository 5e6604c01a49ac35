// The row of JOB_KINDS for sweeps.
import { sumOf } from "../../base/arithmetic.js";
import { counted, quote } from "../../base/text.js";
import { chartWriter, isChartFormat } from "../../export/charts.js";
import { STATS_FORMATS } from "../../export/names.js";
import type { JobKind, Style, Writer } from "../job.js";
import { placesOf } from "../lists.js";
import { lengthOf, type Stretch } from "../stretches.js";
import { rowsWriter } from "../tables.js";
import { chartMaker } from "./chart.js";
import { sweepFromJson, sweepToJson } from "./json.js";
import { addSweeps, locate, type SweepResult, type SweepSettings, seedsByCombination, stretchOf } from "./result.js";
import { roundedForReading, rowsByCombination, sweepColumns } from "./rows.js";
import type { SweepSetup } from "./runner.js";

export const SWEEP: JobKind<SweepResult, SweepSetup> = {
  unit: "run",
  describe,
  spanOf,
  runnerFor: async (job) => (await import("./runner.js")).sweepRunner(job),
  add: addSweeps,
  toJson: sweepToJson,
  fromJson: sweepFromJson,
  formats: STATS_FORMATS,
  writerFor,
  caveatsOf,
};

function describe(stretch: Stretch, { settings }: SweepResult): string {
  const { lists } = settings;
  const { combination, seeds } = locate(settings, stretch);
  const labels = placesOf(lists, combination).map((place, list) => `${lists[list].name} ${lists[list].values[place]}`);
  return `seeds ${seeds[0]} to ${seeds[1] - 1}${labels.length > 0 ? ` of ${labels.join(", ")}` : ""}`;
}

function spanOf(result: SweepResult): Stretch[] {
  const all = seedsByCombination(result);
  const seeds = all.flat().reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])]);
  return all.map((_, combination) => stretchOf(result.settings, combination, seeds));
}

async function writerFor(settings: SweepSettings, style: Style): Promise<Writer<SweepResult>> {
  if (isChartFormat(style.format)) {
    const [chartOf, draw] = [chartMaker(settings, style), await chartWriter(style.format, style.chartOptions)];
    return (result) => draw(chartOf(result));
  }
  const write = rowsWriter(sweepColumns(settings), style);
  return (result) => {
    const rows = rowsByCombination(result).flat();
    return write(style.format === "table" ? roundedForReading(settings, rows) : rows);
  };
}

function caveatsOf(result: SweepResult): { warnings: string[]; missedItsEnd: boolean } {
  const { settings, stretches, tallies } = result;
  const [seeds, total] = [seedsByCombination(result), counted(lengthOf(stretches), "run")];
  const warnings = settings.measures.flatMap(({ name }, measure) => {
    const isLacking = [...tallies].some(([combination, { sums }]) =>
      sums.some((row) => row[measure].count < lengthOf(seeds[combination])),
    );
    return isLacking ? `${name} is sometimes no number, as when it divides by 0; its mean leaves those runs out` : [];
  });
  const unfinished = sumOf([...tallies.values()].map((tally) => tally.unfinished));
  if (unfinished > 0) {
    const cause = `${unfinished} of ${total} had not met --until ${quote(settings.until ?? "")} by generation ${settings.gens}`;
    warnings.push(`${cause}, and were measured there; raise --gens`);
  }
  return { warnings, missedItsEnd: unfinished > 0 };
}
