import { RepeatFinder } from "../engine/cycles/repeats.js";
import { speciesCountsOf, type Universe } from "../engine/universe.js";
import { isExtinct } from "./extinction.js";

/** How far a search for an end goes, unless it is told. */
export const SEARCH_SPAN = 100_000n;

/** For each end that a run can wait for: a test, to be called at the start and after each single step. */
export const ENDS = {
  stable(universe: Universe): () => boolean {
    const repeats = new RepeatFinder(universe);
    return () => repeats.observe() !== undefined;
  },
  extinct(universe: Universe): () => boolean {
    const atStart = speciesCountsOf(universe);
    return () => isExtinct(atStart, universe);
  },
};

export type Until = keyof typeof ENDS;
