// Making a file's states those of the rule that will run it.
import { LifeError } from "../base/error.js";
import type { Cells } from "../cells/cells.js";
import { mapStates } from "../cells/operations/map-states.js";
import type { PatternFile } from "../formats/format.js";
import { withoutMarks } from "../rules/families/overlay.js";
import type { Rule } from "../rules/rule.js";

/** What capital B and O mean in RLE. */
const [STATE_OF_B, STATE_OF_O] = [2, 15];

/** The file's cells, in states that the rule has. */
export function withRuleStates(file: PatternFile, rule: Rule, notes: string[]): Cells {
  const { cells } = file;
  if (cells.highestState < rule.states.length) return cells;
  if (file.coloursLiveCells) {
    notes.push(`states that ${rule.id} lacks were read as alive, since MCell uses them to colour live cells`);
    return mapStates(cells, (state) => (state < rule.states.length ? state : 1));
  }
  const where = file.locateHighestState ? `${file.locateHighestState()}: ` : "";
  const isMistypedRle = rule.states.length === 2 && [STATE_OF_B, STATE_OF_O].includes(cells.highestState);
  const slip = isMistypedRle ? ' (in RLE, "b" and "o" are lower case)' : "";
  const cause = `the pattern uses state ${cells.highestState}, but ${rule.id} ends at ${rule.states.length - 1}${slip}`;
  throw new LifeError("bad-pattern", `${where}${cause}; the rule, in the file or in --rules, must have that state`);
}

/** The same run under the plain rule beneath a rule's marks. There is none if a marked state changes the run. */
export function unmarked(rule: Rule, cells: Cells): { rule: Rule; cells: Cells } | undefined {
  const plain = withoutMarks(rule, (state) => cells.count(state) > 0n);
  return plain && { rule: plain.rule, cells: cells.highestState > 1 ? mapStates(cells, plain.stateOf) : cells };
}
