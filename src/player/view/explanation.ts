// A rule in words, fitted to the room that the panel or the help has for it.
import { widthOf } from "../../render/screen.js";
import { wrap } from "../../render/text.js";
import { explainRule } from "../../rules/explain.js";
import { isModelRule } from "../../rules/model/model.js";
import type { Rule } from "../../rules/rule.js";

/** Words with an operator between each two, such as `1 - (1 - p)^sick`. */
const FORMULA = /(?<!\S)\S+(?:(?: (?=[-+*/^<>=!])|(?<=[-+*/^<>=]) )\S+)+/g;
const NO_BREAK_SPACE = "\u00a0";

const explanations = new WeakMap<Rule, string>();

/** Remembered, as it is worked out from the rule's whole table. */
function explanationOf(rule: Rule): string {
  const explanation =
    explanations.get(rule) ?? [...(isModelRule(rule) ? rule.model.about : []), ...explainRule(rule)].join(" ");
  explanations.set(rule, explanation);
  return explanation;
}

export function wholeExplanation(rule: Rule, columns: number): string[] {
  return wrapFormulas(explanationOf(rule), columns);
}

/**
 * Half a sentence may be false, as "with chance 1" is of "with chance 1 - p". So this gives all of the explanation, or
 * all of a model's own lines, or else whole sentences and where to find the rest.
 */
export function explanationWithin(rule: Rule, columns: number, rows: number): string[] {
  const whole = wholeExplanation(rule, columns);
  if (whole.length <= rows) return whole;
  if (isModelRule(rule) && rule.model.about.length === 0 && rule.model.lines.length <= rows) {
    const own = rule.model.lines.flatMap(({ text }) => wrapFormulas(text, columns));
    if (own.length > 0 && own.length <= rows) return own;
  }
  const text = explanationOf(rule);
  const ends = [...text.slice(0, columns * rows).matchAll(/[.!?](?= )/g)].map(({ index }) => index + 1);
  const shorter = [
    ...ends.reverse().map((end) => `${text.slice(0, end)} (?${NO_BREAK_SPACE}more)`),
    "Press ? to read the rule.",
  ];
  return shorter.map((words) => wrapFormulas(words, columns)).find(({ length }) => length <= rows) ?? [];
}

/** A formula stays on one row. One that is too long breaks after an operator, which shows that it goes on. */
function wrapFormulas(text: string, columns: number): string[] {
  const bound = text.replace(FORMULA, (formula) =>
    formula.replace(widthOf(formula) <= columns ? / /g : / (?=[-+*/^<>=!])/g, NO_BREAK_SPACE),
  );
  return wrap(bound, columns).map((line) => line.replaceAll(NO_BREAK_SPACE, " "));
}
