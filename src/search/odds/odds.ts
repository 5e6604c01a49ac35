import { demand } from "../../base/error.js";
import { STATS_FORMATS } from "../../export/stats/names.js";
import { DEFAULT_DENSITY, type LoadOptions } from "../../load/options.js";
import { randomSoup } from "../../load/soups.js";
import { describeGrid } from "../../pattern/grid.js";
import { gridSuffix } from "../../pattern/grid-suffix.js";
import { checkMix, type Mix } from "../../pattern/soup.js";
import { definitionOf } from "../../rules/definition.js";
import { DEFAULT_SPECIES_RULE } from "../../rules/families/species.js";
import type { Job, JobKind } from "../job.js";
import { chosenRule, type RuleChoice, ruleSettingsOf } from "../rules.js";
import type { Stretch } from "../stretches.js";
import type { BattleSetup } from "./battle-runner.js";
import { oddsFromJson, oddsToJson } from "./json.js";
import { oddsColumns, oddsWriter } from "./report.js";
import { addOdds, emptyOdds, type OddsResult } from "./result.js";

export const ODDS: JobKind<OddsResult, BattleSetup> = {
  unit: "run",
  describe: ([start, end]) => `seeds ${start} to ${end - 1}`,
  runnerFor: async (job) => (await import("./battle-runner.js")).battleRunner(job),
  add: addOdds,
  toJson: oddsToJson,
  fromJson: oddsFromJson,
  formats: STATS_FORMATS,
  writerFor: oddsWriter,
};

const DEFAULT_GENS = 10_000;
/** A repeat can be looked for among this many generations. */
const MOST_GENS = 2 ** 26 - 1;

export interface Battles extends RuleChoice, Pick<LoadOptions, "size" | "edge"> {
  readonly densities?: readonly number[];
  readonly mixes?: readonly Mix[];
  readonly generations?: number;
}

export async function oddsJob(battles: Battles): Promise<Job<OddsResult>> {
  const spec = await chosenRule(battles, DEFAULT_SPECIES_RULE);
  const { rule } = spec;
  const {
    size,
    edge,
    densities = [DEFAULT_DENSITY],
    mixes = [rule.species.map(() => 1)],
    generations: gens = DEFAULT_GENS,
  } = battles;
  demand(
    rule.species.length >= 2,
    `${rule.id} has no species to do battle; try invasion or immigration, or life search`,
  );
  demand(gens <= MOST_GENS, `a battle may last ${MOST_GENS} generations at most`);
  demand(densities.length > 0 && mixes.length > 0, "give at least one density and one mix");
  for (const mix of mixes) checkMix(mix, rule);
  const soups = densities.flatMap((density) => mixes.map((mix) => ({ size, edge, density, mix })));
  // A full soup shows how large the soups are, which the grid does not when it is infinite.
  const { grid, cells } = randomSoup(spec, { size, edge, density: 1 }, 0).pattern;
  const settings = {
    ...(await ruleSettingsOf(rule)),
    species: rule.species.map((state) => rule.states[state].name),
    grid: [describeGrid(grid), gridSuffix(grid)].join(" ").trim(),
    size: `${cells.bounds.width}x${cells.bounds.height}`,
    gens,
    rows: soups.map(({ density, mix }) => ({ density, mix: mix.join(":") })),
  };
  const columns = oddsColumns(settings).map((name) => name.toLowerCase());
  const twice = [...columns, "record"].find((name, place) => columns.includes(name) && columns.indexOf(name) !== place);
  demand(!twice, `the odds have a column ${twice} of their own; give that species another name`);
  return { empty: emptyOdds(settings), setup: { rule: definitionOf(rule), grid: spec.grid, soups } };
}

export function seedsOf(runs: number, firstSeed = 1): Stretch {
  demand(
    Number.isSafeInteger(firstSeed + runs),
    `the seeds must stay under ${Number.MAX_SAFE_INTEGER}; start from a lower one`,
  );
  return [firstSeed, firstSeed + runs];
}
