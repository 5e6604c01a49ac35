// Runs one battle to the first generation that has at most one species or repeats an earlier one, or to a last one.
//
// Counting and hashing every generation would cost as much as stepping it. So under a built-in rule a battle is
// looked at only once a stride. There a lost species never comes back, and a cycle never ends, so neither is missed.
import { sameCells } from "../../cells/compare.js";
import { DigestLog, RepeatFinder } from "../../engine/cycles/repeats.js";
import { type Snapshot, speciesCountsOf, type Universe } from "../../engine/universe.js";
import type { NO_WINNER } from "./result.js";

const STRIDE = 32;
/**
 * The loss of a species is replayed from a snapshot, to find its very generation. A snapshot costs about as much as
 * a stride, so one is taken only now and then, and only while a species has so few cells that it may soon be lost.
 */
const SNAPSHOT_INTERVAL = 4 * STRIDE;
const FEW_CELLS = 96n;

/** A winner is known by its place among the rule's species. */
export type Outcome = { readonly winner: number; readonly generation: number } | (typeof NO_WINNER)[number];

/** The universe holds the start. */
export function runBattle(universe: Universe, start: Snapshot, lastGeneration: bigint): Outcome {
  if (universe.rule.source !== undefined) return runStepByStep(universe, start, lastGeneration);
  const advanceTo = (age: number) => universe.advance(start.generation + BigInt(age));
  const last = Number(lastGeneration - start.generation);
  const log = new DigestLog(universe);
  let snapshot = start;
  let now = 0;
  for (let before = 0; ; before = now, now = Math.min(now + STRIDE, last)) {
    advanceTo(now);
    if (decision(universe)) {
      universe.restore(snapshot);
      advanceTo(before);
      while (!decision(universe)) advanceTo(++before);
      return decision(universe) as Outcome;
    }
    if (now === last) break;
    const period = log.match();
    if (period !== undefined) {
      const isProved = now + period <= last && repeatsAfter(universe, period);
      return isProved ? "stalemate" : runStepByStep(universe, start, lastGeneration);
    }
    const isSnapshotDue = universe.generation - snapshot.generation >= SNAPSHOT_INTERVAL;
    if (isSnapshotDue && speciesCountsOf(universe).some((count) => count <= FEW_CELLS)) snapshot = universe.snapshot();
  }

  // If the last generation is a repeat, then one of the next STRIDE repeats a generation that ended a stride.
  for (; now < last + STRIDE; now++) {
    advanceTo(now);
    if (log.match({ records: now % STRIDE === 0 })) return runStepByStep(universe, start, lastGeneration);
  }
  return "undecided";
}

/** For a model, and for a battle whose cycle may begin too near the last generation for strides to tell. */
function runStepByStep(universe: Universe, start: Snapshot, lastGeneration: bigint): Outcome {
  if (universe.generation !== start.generation) universe.restore(start);
  const repeats = new RepeatFinder(universe);
  for (let now = start.generation; now <= lastGeneration; now++) {
    universe.advance(now);
    const outcome = decision(universe) ?? (repeats.observe() && "stalemate");
    if (outcome) return outcome;
  }
  return "undecided";
}

function repeatsAfter(universe: Universe, period: number): boolean {
  const { generation, cells } = universe.snapshot();
  universe.advance(generation + BigInt(period));
  return sameCells(cells, universe.snapshot().cells);
}

/** Unlike `--until extinct`, it counts a species that was never there as lost: such a soup has its winner at once. */
function decision(universe: Universe): Outcome | undefined {
  const isLeft = speciesCountsOf(universe).map((count) => count > 0n);
  const winner = isLeft.indexOf(true);
  if (winner !== isLeft.lastIndexOf(true)) return undefined;
  return winner < 0 ? "none" : { winner, generation: Number(universe.generation) };
}
