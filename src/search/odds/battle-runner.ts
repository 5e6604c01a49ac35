import { createUniverse } from "../../engine/create.js";
import type { LoadOptions } from "../../load/options.js";
import { randomSoup } from "../../load/soups.js";
import type { Grid } from "../../pattern/grid.js";
import type { RuleDefinition } from "../../rules/definition.js";
import { ruleFrom } from "../../rules/find.js";
import type { Job, Runner } from "../job.js";
import type { Stretch } from "../stretches.js";
import { runBattle } from "./battle.js";
import { type OddsResult, outcomeNames, type Tally } from "./result.js";

export interface BattleSetup {
  readonly rule: RuleDefinition;
  /** That of the rule's suffix. */
  readonly grid?: Grid;
  /** What makes the soups of each of the settings' rows. */
  readonly soups: readonly LoadOptions[];
}

/** Runs all of a thread's battles in one universe. */
export async function battleRunner({ setup, empty }: Job<OddsResult, BattleSetup>): Promise<Runner<OddsResult>> {
  const spec = { rule: await ruleFrom(setup.rule), grid: setup.grid };
  const universe = await createUniverse(randomSoup(spec, setup.soups[0], 0).pattern, {
    threads: 1,
    engine: "bitboard",
  });
  const names = outcomeNames(empty.settings.species);
  const tally = (soup: LoadOptions, [start, end]: Stretch): Tally => {
    const outcomes = names.map(() => 0);
    const winsAt = new Map<number, number>();
    for (let seed = start; seed < end; seed++) {
      const outcome = runBattle(universe, randomSoup(spec, soup, seed).pattern, BigInt(empty.settings.gens));
      if (typeof outcome === "string") outcomes[names.indexOf(outcome)]++;
      else {
        outcomes[outcome.winner]++;
        winsAt.set(outcome.generation, 1 + (winsAt.get(outcome.generation) ?? 0));
      }
    }
    return { outcomes, winsAt };
  };
  return (seeds) => ({ ...empty, stretches: [seeds], tallies: setup.soups.map((soup) => tally(soup, seeds)) });
}
