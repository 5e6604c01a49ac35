// Lays out a model's thresholds as the kernel reads them. layout.ts describes both tables.
import { lowestBit } from "../../../base/arithmetic.js";
import { RING } from "../../../rules/counting/combinations.js";
import type { Decisions } from "../../../rules/counting/decisions.js";
import { CERTAIN, type CountTable, type TabulatedBehaviour } from "../../../rules/counting/table.js";
import { MAX_STATES } from "../../../rules/rule.js";
import { VECTOR_BYTES } from "../layout.js";
import { BITS_PER_BLOCK, BLOCKS, groupsOf, LOOK_UP, OUTCOME, STAYS } from "./layout.js";

export interface KernelTable {
  readonly bytes: Uint8Array;
  /** As in HEADER. */
  readonly blocks: number;
}

export function subsetTable(decisions: readonly Decisions[]): KernelTable {
  const groups = groupsOf(decisions);
  const bytes = new Uint8Array(32 * groups.length);
  let lowest = 31;
  for (const [group, { members }] of groups.entries()) {
    for (const [member, { line, index }] of members.entries()) {
      const threshold = line.thresholds[index];
      lowest = Math.min(lowest, lowestBit(threshold));
      for (let rank = 0; rank < 32; rank++)
        bytes[rank * groups.length + group] |= ((threshold >>> (31 - rank)) & 1) * (VECTOR_BYTES << member);
    }
  }
  return { bytes, blocks: BLOCKS - Math.floor(lowest / BITS_PER_BLOCK) };
}

/** `address` is where the table will lie. */
export function lookUpTable({ behaviours }: CountTable, address: number): KernelTable {
  const words = new Uint32Array(behaviours.reduce((sum, each) => sum + mostWordsFor(each), MAX_STATES + STILL_WORDS));
  let used = MAX_STATES;
  const addressOf = (word: number) => address + 4 * word;
  const addOutcome = (threshold: number, state: number) => {
    words[used + OUTCOME.highest / 4] = threshold - 1;
    words[used + OUTCOME.state / 4] = state;
    used += OUTCOME.bytes / 4;
  };

  // A state with no behaviour has one column, and a chain of nodes that ends in staying.
  words.fill(addressOf(used), 0, MAX_STATES);
  used += LOOK_UP.firstNode / 4;
  for (let place = 0; place < RING.length; place++, used++) words[used] = addressOf(used + 1);
  addOutcome(CERTAIN, STAYS);

  for (const { states, targets, combinations, thresholds } of behaviours) {
    const start = used;
    for (const state of states) words[state] = addressOf(start);
    used += LOOK_UP.firstNode / 4;
    let nodes = used;
    used += combinations.readings.reduce((sum, { next }) => sum + next.length, 0);

    const outcomes = new Uint32Array(combinations.count).map((_, combination) => {
      const first = used;
      let before = 0;
      for (const [line, target] of targets.entries()) {
        const threshold = thresholds[combination * targets.length + line];
        if (threshold > before) addOutcome(threshold, target);
        before = threshold;
      }
      if (before < CERTAIN) addOutcome(CERTAIN, STAYS);
      return first;
    });

    for (const [place, { columnOf, next }] of combinations.readings.entries()) {
      new Uint8Array(words.buffer).set(columnOf, 4 * start + LOOK_UP.columns(place));
      const later = combinations.readings[place + 1];
      const end = nodes + next.length;
      words.set(
        next.map((at) => addressOf(later ? end + at * later.columns : outcomes[at])),
        nodes,
      );
      nodes = end;
    }
  }
  return { bytes: new Uint8Array(words.buffer, 0, 4 * used), blocks: BLOCKS };
}

const STILL_WORDS = (LOOK_UP.firstNode + OUTCOME.bytes) / 4 + RING.length;

function mostWordsFor({ combinations, thresholds }: TabulatedBehaviour): number {
  const bytes = LOOK_UP.firstNode + OUTCOME.bytes * (thresholds.length + combinations.count);
  return combinations.readings.reduce((sum, { next }) => sum + next.length, bytes / 4);
}
