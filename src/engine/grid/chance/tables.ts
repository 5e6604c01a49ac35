// Lays out a model's thresholds as the kernel reads them. layout.ts describes both tables.
import { lowestBit, sumOf } from "../../../base/arithmetic.js";
import { type Combinations, nodesIn, type Reading } from "../../../rules/counting/combinations.js";
import type { Decisions } from "../../../rules/counting/decisions.js";
import { CERTAIN, type CountTable, countTableOf, type TabulatedBehaviour } from "../../../rules/counting/table.js";
import { MAX_STATES } from "../../../rules/rule.js";
import { VECTOR_BYTES } from "../layout.js";
import { BITS_PER_BLOCK, BLOCKS, groupsOf, LOOK_UP, lookUpShapeOf, OUTCOME, STAYS } from "./layout.js";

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
export function lookUpTable(table: CountTable, address: number): KernelTable {
  const { isDirect } = lookUpShapeOf(table);
  const widthOf = ({ columns }: Reading) => (isDirect ? table.states : columns);
  const linksIn = ({ readings }: Combinations) => sumOf(readings.map((each) => nodesIn(each) * widthOf(each)));
  // States that no behaviour has never change.
  const behaviours = [stillBehaviour(table.states), ...table.behaviours];
  const mostWords = behaviours.map(
    ({ combinations, thresholds }) =>
      (LOOK_UP.firstNode + OUTCOME.bytes * (thresholds.length + combinations.count)) / 4 + linksIn(combinations),
  );
  const words = new Uint32Array(MAX_STATES + sumOf(mostWords));
  let used = MAX_STATES;
  const addressOf = (word: number) => address + 4 * word;
  const addOutcome = (threshold: number, state: number) => {
    words[used + OUTCOME.highest / 4] = threshold - 1;
    words[used + OUTCOME.state / 4] = state;
    used += OUTCOME.bytes / 4;
  };

  for (const { states, targets, combinations, thresholds } of behaviours) {
    const start = used;
    for (const state of states) words[state] = addressOf(start);
    let link = start + LOOK_UP.firstNode / 4;
    used = link + linksIn(combinations);

    const outcomes = new Uint32Array(combinations.count).map((_, combination) => {
      const first = used;
      let before = 0;
      for (let line = 0; line < targets.length; line++) {
        const threshold = thresholds[combination * targets.length + line];
        if (threshold > before) addOutcome(threshold, targets[line]);
        before = threshold;
      }
      if (before < CERTAIN) addOutcome(CERTAIN, STAYS);
      return first;
    });

    for (const [place, reading] of combinations.readings.entries()) {
      const { columnOf, columns, next } = reading;
      new Uint8Array(words.buffer).set(columnOf, 4 * start + LOOK_UP.columns(place));
      const [later, width] = [combinations.readings[place + 1], widthOf(reading)];
      const end = link + nodesIn(reading) * width;
      for (let row = 0; row < next.length; row += columns) {
        for (let at = 0; at < width; at++) {
          const node = next[row + (isDirect ? columnOf[at] : at)];
          words[link++] = addressOf(later ? end + node * widthOf(later) : outcomes[node]);
        }
      }
    }
  }
  return { bytes: new Uint8Array(words.buffer, 0, 4 * used), blocks: BLOCKS };
}

function stillBehaviour(states: number): TabulatedBehaviour {
  const all = [...Array(MAX_STATES).keys()];
  return countTableOf(states, [{ states: all, features: [], targets: [], chances() {} }]).behaviours[0];
}
