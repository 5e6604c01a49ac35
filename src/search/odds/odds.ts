import { demand } from "../../base/error.js";
import { DEFAULT_DENSITY, type LoadOptions } from "../../load/options.js";
import type { RuleSpec } from "../../load/rule-spec.js";
import { randomSoup } from "../../load/soups.js";
import { describeGrid } from "../../pattern/grid.js";
import { gridSuffix } from "../../pattern/grid-suffix.js";
import { checkMix, type Mix } from "../../pattern/soup.js";
import type { Job } from "../job.js";
import { portable, ruleSettingsOf } from "../portable-rule.js";
import type { Stretch } from "../stretches.js";
import type { BattleTask } from "./battle-runner.js";
import { addOdds, emptyOdds, type OddsResult } from "./result.js";

export const DEFAULT_ODDS_RULE = "invasion";
const DEFAULT_GENS = 10_000n;
/** A repeat can be looked for among this many generations. */
const MOST_GENS = 2n ** 26n - 1n;

export interface Battles extends Pick<LoadOptions, "size" | "edge"> {
  readonly densities?: readonly number[];
  readonly mixes?: readonly Mix[];
  readonly gens?: bigint;
}

export async function oddsJob(spec: RuleSpec, battles: Battles): Promise<Job<OddsResult>> {
  const { rule } = spec;
  const { size, edge, densities = [DEFAULT_DENSITY], mixes = [[1, 1]], gens = DEFAULT_GENS } = battles;
  demand(
    rule.species.length === 2,
    `${rule.id} has no species to do battle; try invasion or immigration, or life search`,
  );
  demand(gens <= MOST_GENS, `a battle may last ${MOST_GENS} generations at most`);
  for (const mix of mixes) checkMix(mix, rule);
  const soups = densities.flatMap((density) => mixes.map((mix) => ({ size, edge, density, mix })));
  // A full soup shows how large the soups are, which the grid does not when it is infinite.
  const { grid, cells } = randomSoup(spec, { size, edge, density: 1 }, 0).pattern;
  const settings = {
    ...(await ruleSettingsOf(rule)),
    species: rule.species.map((state) => rule.states[state].name),
    grid: [describeGrid(grid), gridSuffix(grid)].join(" ").trim(),
    size: `${cells.bounds.width}x${cells.bounds.height}`,
    gens: Number(gens),
    rows: soups.map(({ density, mix }) => ({ density, mix: mix.join(":") })),
  };
  const setup = { rule: portable(rule), grid: spec.grid, soups, settings };
  return {
    taskName: "runBattles",
    empty: emptyOdds(settings),
    taskFor: (batch): BattleTask => ({ setup, batch }),
    add: addOdds,
  };
}

export function seedsOf(runs: number, firstSeed = 1): Stretch {
  demand(
    Number.isSafeInteger(firstSeed + runs),
    `the seeds must stay under ${Number.MAX_SAFE_INTEGER}; start from a lower one`,
  );
  return [firstSeed, firstSeed + runs];
}
