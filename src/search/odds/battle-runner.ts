// Runs a thread's battles, and counts how they end.
import type { Job, Runner } from "../job.js";
import { combinationOf, type List } from "../lists.js";
import { type Origin, SharedUniverse, Starts } from "../starts.js";
import type { Stretch } from "../stretches.js";
import { runBattle } from "./battle.js";
import { type OddsResult, outcomeNames, type Tally } from "./result.js";

export interface BattleSetup {
  readonly origin: Origin;
  readonly lists: readonly List[];
}

export function battleRunner({ setup, empty }: Job<OddsResult, BattleSetup>): Runner<OddsResult> {
  const { species, gens, rows } = empty.settings;
  const [starts, shared] = [new Starts(setup.origin), new SharedUniverse({ engine: "bitboard" })];
  const names = outcomeNames(species);
  const tally = async (row: number, [first, end]: Stretch): Promise<Tally> => {
    const startOf = await starts.of(combinationOf(setup.lists, row));
    const outcomes = names.map(() => 0);
    const winsAt = new Map<number, number>();
    for (let seed = first; seed < end; seed++) {
      const start = startOf(seed);
      const outcome = runBattle(await shared.holding(start), start, BigInt(gens));
      if (typeof outcome === "string") outcomes[names.indexOf(outcome)]++;
      else {
        outcomes[outcome.winner]++;
        winsAt.set(outcome.generation, 1 + (winsAt.get(outcome.generation) ?? 0));
      }
    }
    return { outcomes, winsAt };
  };
  return async (seeds) => {
    const tallies: Tally[] = [];
    for (const row of rows.keys()) tallies.push(await tally(row, seeds));
    return { ...empty, stretches: [seeds], tallies };
  };
}
