import { createUniverse } from "../../engine/create.js";
import type { Universe } from "../../engine/universe.js";
import type { LoadOptions } from "../../load/options.js";
import type { RuleSpec } from "../../load/rule-spec.js";
import { randomSoup } from "../../load/soups.js";
import type { Grid } from "../../pattern/grid.js";
import { type PortableRule, ruleFrom } from "../rules.js";
import type { Stretch } from "../stretches.js";
import { runBattle } from "./battle.js";
import { type OddsResult, type OddsSettings, outcomeNames, type Tally } from "./result.js";

export interface BattleSetup {
  readonly rule: PortableRule;
  /** That of the rule's suffix. */
  readonly grid?: Grid;
  /** What makes the soups of each of the settings' rows. */
  readonly soups: readonly LoadOptions[];
  readonly settings: OddsSettings;
}

export interface BattleTask {
  readonly setup: BattleSetup;
  readonly batch: Stretch;
}

/** Runs all of a thread's battles in one universe. */
export class BattleRunner {
  private constructor(
    private readonly setup: BattleSetup,
    private readonly spec: RuleSpec,
    private readonly universe: Universe,
  ) {}

  static async create(setup: BattleSetup): Promise<BattleRunner> {
    const spec = { rule: await ruleFrom(setup.rule), grid: setup.grid };
    const { pattern } = randomSoup(spec, setup.soups[0], 0);
    return new BattleRunner(setup, spec, await createUniverse(pattern, { threads: 1, engine: "bitboard" }));
  }

  runAll(seeds: Stretch): OddsResult {
    const { settings, soups } = this.setup;
    return { kind: "odds", settings, stretches: [seeds], tallies: soups.map((soup) => this.tally(soup, seeds)) };
  }

  private tally(soup: LoadOptions, [start, end]: Stretch): Tally {
    const { species, gens } = this.setup.settings;
    const outcomes = outcomeNames(species).map(() => 0);
    const winsAt = new Map<number, number>();
    for (let seed = start; seed < end; seed++) {
      const { outcome, generation } = runBattle(this.universe, randomSoup(this.spec, soup, seed).pattern, gens);
      outcomes[outcome]++;
      if (generation !== undefined) winsAt.set(generation, 1 + (winsAt.get(generation) ?? 0));
    }
    return { outcomes, winsAt };
  }
}
