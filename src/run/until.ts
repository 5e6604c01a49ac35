// The ends that a run can wait for.
import { demand, LifeError } from "../base/error.js";
import { keyOfName, nearest, quote } from "../base/text.js";
import { RepeatFinder } from "../engine/cycles/repeats.js";
import { speciesCountsOf, type Universe } from "../engine/universe.js";
import { bindFormula, type Names } from "../rules/model/formula.js";
import { isModelRule } from "../rules/model/model.js";
import type { Rule } from "../rules/rule.js";
import { commonColumns, stateColumns } from "./column-names.js";
import { ColumnReader } from "./columns.js";

/** How far a search for an end goes, unless it is told. */
export const SEARCH_SPAN = 100_000n;

/** "stable", "extinct", or a condition on a generation's columns, such as "sick == 0". */
export type Until = string;

const NAMED_ENDS = {
  stable(universe: Universe): () => boolean {
    const repeats = new RepeatFinder(universe);
    return () => repeats.observe() !== undefined;
  },
  extinct(universe: Universe): () => boolean {
    const atStart = speciesCountsOf(universe);
    return () => isExtinct(atStart, universe);
  },
};

export function isNamedEnd(until: Until): until is keyof typeof NAMED_ENDS {
  return Object.hasOwn(NAMED_ENDS, until);
}

/** Throws if the end means nothing under the rule. */
export function checkUntil(until: Until, rule: Rule): void {
  if (!isNamedEnd(until)) conditionOf(until, rule);
}

/** A test of whether the end has come, to be called at the start and after each single step. */
export function endTest(until: Until, universe: Universe): () => boolean {
  if (isNamedEnd(until)) return NAMED_ENDS[until](universe);
  const { columns, evaluate } = conditionOf(until, universe.rule);
  const reader = new ColumnReader(universe, columns);
  return () => {
    const holds = Boolean(evaluate(reader.read()));
    if (reader.looksBack) reader.remember();
    return holds;
  };
}

/**
 * The rule's columns and parameters, for a formula that is worked out from a row of values. `columns` is filled with the
 * row's columns as the formula comes to name them. A name that a model gives hides any column that has it too.
 */
export function namesOfRow(rule: Rule, columns: string[]): Names<readonly (bigint | number)[]> {
  const { parameters = {}, states } = rule;
  const numbered = states.slice(1).map((_, index) => `state${index + 1}`);
  const lets = isModelRule(rule) ? rule.model.slots.flatMap((slot) => (slot.kind === "let" ? slot.name : [])) : [];
  const shown = commonColumns(rule).filter((column) => !lets.some((name) => keyOfName(name) === column));
  return {
    known: [...shown, ...stateColumns(rule), ...Object.keys(parameters)],
    unlisted: [...lets, ...numbered],
    read(name) {
      if (Object.hasOwn(parameters, name)) return () => parameters[name];
      if (lets.includes(name)) {
        const cause = `${name} is a let of ${rule.id} that is not a plain number, so only the model's lines can use it`;
        throw new LifeError("conflict", `${cause}; write its formula out, or rename it if you meant a column`);
      }
      const index = columns.includes(name) ? columns.indexOf(name) : columns.push(name) - 1;
      return (row) => Number(row[index]);
    },
  };
}

function conditionOf(text: string, rule: Rule) {
  const columns: string[] = [];
  const names = namesOfRow(rule, columns);
  const isStrayWord = /^\p{L}+$/u.test(text) && !names.known.some((name) => keyOfName(name) === keyOfName(text));
  const meant = isStrayWord && nearest(text, [...Object.keys(NAMED_ENDS), ...names.known]);
  const expected = `--until must be stable, extinct or a condition such as 'population > 100' (got ${quote(text)})`;
  demand(!isStrayWord, expected + (meant ? `; did you mean ${meant}?` : ""));
  const evaluate = bindFormula(text, "--until", names);
  demand(columns.length > 0, `${expected}; to stop at a generation, use --gens`);
  return { columns, evaluate };
}

/** The place among the species of the first species that was there before and is gone now, if any is. */
export function lostSpecies(before: readonly bigint[], now: readonly bigint[]): number | undefined {
  const index = now.findIndex((count, species) => count === 0n && before[species] > 0n);
  return index < 0 ? undefined : index;
}

/** Whether nothing is left, or a species that was there at the start is gone. */
export function isExtinct(speciesAtStart: readonly bigint[], universe: Universe): boolean {
  return universe.population === 0n || lostSpecies(speciesAtStart, speciesCountsOf(universe)) !== undefined;
}
