// Making a file's states those of the rule that will run it.
import { LifeError } from "../base/error.js";
import type { Cells } from "../cells/cells.js";
import { mapStates } from "../cells/operations/map-states.js";
import { DEFAULT_RULE, type PatternFile } from "../formats/format.js";
import { counterpartOf, withoutMarks } from "../rules/families/overlay.js";
import { parseRule } from "../rules/parse.js";
import type { Rule } from "../rules/rule.js";
import { plainRuleOf, splitRuleSpec } from "./rule-spec.js";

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

/** The same cells without their marks, for Life in place of LifeHistory. Undefined if a mark affects the run. */
export function unmarked(rule: Rule, cells: Cells): { rule: Rule; cells: Cells } | undefined {
  const plain = withoutMarks(rule, (state) => cells.count(state) > 0n);
  return plain && { rule: plain.rule, cells: cells.highestState > 1 ? mapStates(cells, plain.stateOf) : cells };
}

/** The file's cells for a rule that overrides its own. Each mark keeps its meaning, or else is left out. */
export function withMarksOf(rule: Rule, file: PatternFile, notes: string[]): Cells {
  const own = markedRuleOf(file);
  if (!own?.marks || own.marks.family === rule.marks?.family) return file.cells;
  const { activeStates, family } = own.marks;
  const cells = withRuleStates(file, own, notes);
  const lost = lostMarks(file, rule);
  if (lost.some((state) => activeStates.includes(state))) {
    const cause = `the pattern holds a state of ${own.id} that acts on its neighbours, and ${rule.id} has none such`;
    throw new LifeError("bad-pattern", `${cause}; try --rules ${plainRuleOf(rule).id}${family}`);
  }
  if (!rule.marks) notes.push(`the marks of ${own.id} were left out, as ${rule.id} has none`);
  else if (lost.length > 0) notes.push(`the marks of ${own.id} that ${rule.id} lacks were left out`);
  return mapStates(cells, (state) => counterpartOf(state, own, rule) ?? (own.states[state].isPopulation ? 1 : 0));
}

/** The marks in a file's cells for which another rule has no state. */
export function lostMarks(file: PatternFile, rule: Rule): number[] {
  const own = markedRuleOf(file);
  if (!own) return [];
  const marks = [...own.states.keys()].slice(2);
  return marks.filter((state) => counterpartOf(state, own, rule) === undefined && file.cells.count(state) > 0n);
}

/** The file's own rule, if that has marks and the cells hold some. */
function markedRuleOf({ rule = DEFAULT_RULE, cells }: PatternFile): Rule | undefined {
  if (cells.highestState <= 1) return undefined;
  try {
    const own = parseRule(splitRuleSpec(rule).name);
    return own.marks && own;
  } catch {
    return undefined;
  }
}
