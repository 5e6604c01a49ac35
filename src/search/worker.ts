// The entry point of a job's threads. A thread serves one job, so it sets up once, from its first task.
import { LifeError } from "../base/error.js";
import type { Reply } from "./job.js";
import { BattleRunner, type BattleTask } from "./odds/battle-runner.js";
import type { OddsResult } from "./odds/result.js";
import type { SearchResult } from "./soups/result.js";
import { SoupSearcher, type SoupTask } from "./soups/searcher.js";

let searcher: SoupSearcher | undefined;
let battleRunner: BattleRunner | undefined;

export function searchSoups(task: SoupTask): Promise<Reply<SearchResult>> {
  return replyWith(async () => {
    searcher ??= await SoupSearcher.create(task.rule, task.settings);
    return searcher.search(task.batch, task.leastLongest);
  });
}

export function runBattles(task: BattleTask): Promise<Reply<OddsResult>> {
  return replyWith(async () => {
    battleRunner ??= await BattleRunner.create(task.setup);
    return battleRunner.runAll(task.batch);
  });
}

async function replyWith<Sum>(work: () => Promise<Sum>): Promise<Reply<Sum>> {
  try {
    return { result: await work() };
  } catch (error) {
    if (error instanceof LifeError) return { code: error.code, message: error.message };
    throw error;
  }
}
