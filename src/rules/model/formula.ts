// An expression that an option gives, as in --until 'sick == 0'.

import { keyOfName, quote } from "../../base/text.js";
import { type Evaluator, evaluatorOf, readExpression } from "./expression.js";
import { choicesFor, faultAt, type Token, Tokens } from "./tokens.js";

/** The names that a formula may use. Each function is given one of `known`, spelt as it is there. */
export interface Names<Context> {
  readonly known: readonly string[];
  /** More of them, which no error suggests. */
  readonly unlisted?: readonly string[];
  read(name: string): Evaluator<Context>;
  /** Present where `peak(NAME)` has a meaning. It gives undefined for a name that has no peak. */
  readPeak?(name: string): Evaluator<Context> | undefined;
}

/** A function that works the formula out. Errors start with the label, such as "--until". */
export function bindFormula<Context>(text: string, label: string, names: Names<Context>): Evaluator<Context> {
  const fault = (token: Token, cause: string) => faultAt(token, cause, "conflict");
  const spellingOf = (token: Token) => {
    const name = [...names.known, ...(names.unlisted ?? [])].find((each) => keyOfName(each) === token.key);
    if (name !== undefined) return name;
    throw fault(token, `nothing is named ${quote(token.text)}; ${choicesFor(token.text, names.known)}`);
  };
  const tokens = new Tokens({ place: label, text, code: "usage" });
  const expression = readExpression(tokens);
  tokens.expectEnd('a sign such as + or ==, "and", "or" or the end');
  return evaluatorOf(expression, (leaf) => {
    if (leaf.kind === "name") return names.read(spellingOf(leaf.name));
    if (leaf.kind === "is") throw fault(leaf.direction, '"is" tests a neighbour in a model; to compare, write ==');
    if (!names.readPeak) throw fault(leaf.word, "peak is known only when a run is over, so it serves only --measure");
    const peak = names.readPeak(spellingOf(leaf.name));
    if (!peak) throw fault(leaf.name, `${leaf.name.text} is no column, so it has no peak`);
    return peak;
  });
}
