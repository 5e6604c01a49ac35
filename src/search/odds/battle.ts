// Runs one battle to the first generation that has lost a species or repeats an earlier one, or to a last one.
//
// Counting and hashing every generation would cost as much as stepping it. So a battle is looked at only once
// a stride. A lost species never comes back, and a cycle never ends, so neither can be missed. CycleWatch
// will not do for this, since it starts looking only after thousands of generations.
import { sameCells } from "../../cells/compare.js";
import { RepeatFinder } from "../../engine/cycles/repeats.js";
import { type Snapshot, speciesCountsOf, type Universe } from "../../engine/universe.js";
import { OUTCOME } from "./result.js";

const STRIDE = 32;
/**
 * The loss of a species is replayed from a snapshot, to find its very generation. A snapshot costs about as much as
 * a stride, so one is taken only now and then, and only while a species has so few cells that it may soon be lost.
 */
const SNAPSHOT_INTERVAL = 4 * STRIDE;
const FEW_CELLS = 96n;

export interface Battle {
  /** An index into `outcomeNames`. */
  readonly outcome: number;
  /** Only if a species won. */
  readonly generation?: number;
}

/** `start` is at generation 0. */
export function runBattle(universe: Universe, start: Snapshot, lastGeneration: number): Battle {
  universe.restore(start);
  /** The generation of each stride's digest. */
  const seen = new Map<number, number>();
  let snapshot = start;
  let now = 0;
  for (let before = 0; ; before = now, now = Math.min(now + STRIDE, lastGeneration)) {
    universe.advance(BigInt(now));
    if (hasLostSpecies(universe)) {
      universe.restore(snapshot);
      universe.advance(BigInt(before));
      while (!hasLostSpecies(universe)) universe.advance(universe.generation + 1n);
      return lossOf(universe);
    }
    if (now === lastGeneration) break;
    const digest = universe.digest();
    const earlier = seen.get(digest);
    if (earlier !== undefined) {
      const isProved = 2 * now - earlier <= lastGeneration && repeatsAfter(universe, now - earlier);
      return isProved ? { outcome: OUTCOME.stalemate } : runStepByStep(universe, start, lastGeneration);
    }
    seen.set(digest, now);
    const isSnapshotDue = now - Number(snapshot.generation) >= SNAPSHOT_INTERVAL;
    if (isSnapshotDue && speciesCountsOf(universe).some((count) => count <= FEW_CELLS)) snapshot = universe.snapshot();
  }

  // If the last generation is a repeat, then one of the next STRIDE repeats a generation that ended a stride.
  for (; now < lastGeneration + STRIDE; now++) {
    universe.advance(BigInt(now));
    const digest = universe.digest();
    if (seen.has(digest)) return runStepByStep(universe, start, lastGeneration);
    if (now % STRIDE === 0) seen.set(digest, now);
  }
  return { outcome: OUTCOME.undecided };
}

/** For a battle whose cycle may begin too near the last generation for strides to tell. */
function runStepByStep(universe: Universe, start: Snapshot, lastGeneration: number): Battle {
  universe.restore(start);
  const repeats = new RepeatFinder(universe);
  for (let now = 0; now <= lastGeneration; now++) {
    universe.advance(BigInt(now));
    if (hasLostSpecies(universe)) return lossOf(universe);
    if (repeats.observe() !== undefined) return { outcome: OUTCOME.stalemate };
  }
  return { outcome: OUTCOME.undecided };
}

function repeatsAfter(universe: Universe, period: number): boolean {
  const { generation, cells } = universe.snapshot();
  universe.advance(generation + BigInt(period));
  return sameCells(cells, universe.snapshot().cells);
}

/** Unlike `--until extinct`, it counts a species that was never there: such a soup has its winner at once. */
function hasLostSpecies(universe: Universe): boolean {
  return speciesCountsOf(universe).includes(0n);
}

function lossOf(universe: Universe): Battle {
  const winner = speciesCountsOf(universe).findIndex((count) => count > 0n);
  return winner < 0 ? { outcome: OUTCOME.none } : { outcome: winner, generation: Number(universe.generation) };
}
