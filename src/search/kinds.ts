// Every kind of job. Threads, checkpoints, `life merge` and the library know a kind only by its row here.
import type { JobKind, Result } from "./job.js";
import { ODDS } from "./odds/odds.js";
import { SEARCH } from "./soups/search.js";
import { SWEEP } from "./sweep/sweep.js";

/** By the name of the command that runs it. */
export const JOB_KINDS = { search: SEARCH, odds: ODDS, sweep: SWEEP };

export function kindOf<Sum extends Result>({ kind }: Sum): JobKind<Sum> {
  return (JOB_KINDS as Record<string, unknown>)[kind] as JobKind<Sum>;
}
