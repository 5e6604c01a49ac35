// The row of JOB_KINDS for odds.
import { STATS_FORMATS } from "../../export/names.js";
import type { JobKind } from "../job.js";
import { spanOf } from "../stretches.js";
import type { BattleSetup } from "./battle-runner.js";
import { oddsFromJson, oddsToJson } from "./json.js";
import { addOdds, type OddsResult } from "./result.js";

export const ODDS: JobKind<OddsResult, BattleSetup> = {
  unit: "run",
  describe: ([start, end]) => `seeds ${start} to ${end - 1}`,
  spanOf,
  runnerFor: async (job) => (await import("./battle-runner.js")).battleRunner(job),
  add: addOdds,
  toJson: oddsToJson,
  fromJson: oddsFromJson,
  formats: STATS_FORMATS,
  writerFor: async (settings, style) => (await import("./report.js")).oddsWriter(settings, style),
};
