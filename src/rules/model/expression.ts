// Arithmetic and conditions, as models and options write them. An expression is a tree of the operations
// below and no others, so nothing that a user writes is ever run as JavaScript.
import { counted, quote } from "../../base/text.js";
import { choicesFor, faultAt, type Token, type Tokens } from "./tokens.js";

/** The parts whose values come from outside the expression. */
export type Leaf =
  | { readonly kind: "name"; readonly name: Token }
  /** `north is fire`. */
  | { readonly kind: "is"; readonly direction: Token; readonly state: Token }
  /** `peak(sick)`. */
  | { readonly kind: "peak"; readonly word: Token; readonly name: Token };

type Unary = (value: number) => number;
type Binary = (left: number, right: number) => number;

export type Expression =
  | Leaf
  | { readonly kind: "number"; readonly value: number }
  | { readonly kind: "unary"; readonly apply: Unary; readonly operand: Expression }
  /** Operands with a sign between each two. A `fold` works from the left; a `chain` compares each with the next. */
  | { readonly kind: "fold" | "chain"; readonly between: readonly Binary[]; readonly operands: readonly Expression[] };

/** Brackets, signs and powers may lie this deep in each other, which keeps every recursion short. */
export const MAX_DEPTH = 50;

// These three pass on what is not a number, unless the other side settles the answer, so that it can be reported.
const not: Unary = (value) => (Number.isNaN(value) ? value : Number(value === 0));
const and: Binary = (a, b) => (a === 0 || b === 0 ? 0 : a && b && 1);
const or: Binary = (a, b) => (a || b ? 1 : a + b);

const OR = new Map([["or", or]]);
const AND = new Map([["and", and]]);
const COMPARISONS = new Map<string, Binary>([
  ["<", (a, b) => Number(a < b)],
  ["<=", (a, b) => Number(a <= b)],
  [">", (a, b) => Number(a > b)],
  [">=", (a, b) => Number(a >= b)],
  ["==", (a, b) => Number(a === b)],
  ["=", (a, b) => Number(a === b)],
  ["!=", (a, b) => Number(a !== b)],
]);
const SUMS = new Map<string, Binary>([
  ["+", (a, b) => a + b],
  ["-", (a, b) => a - b],
]);
const PRODUCTS = new Map<string, Binary>([
  ["*", (a, b) => a * b],
  ["/", (a, b) => a / b],
  // As in mathematics, the remainder has the sign of the divisor: -1 % 3 is 2.
  ["%", (a, b) => ((a % b) * b < 0 ? (a % b) + b : a % b)],
]);
const OF_ONE = new Map((["abs", "exp", "log", "sqrt", "floor"] as const).map((name) => [String(name), Math[name]]));
const OF_MANY = new Map<string, Binary>([
  ["min", Math.min],
  ["max", Math.max],
]);

/** The words that join or end expressions, and so cannot be names. */
export const KEYWORDS = ["and", "or", "not", "is", "if", "with"];

/** What people write in the hope of a random number, and what to tell them. */
export const CHANCE_WORD = /^(random|rand|chance|probability)$/;
export const CHANCE_ADVICE = 'for chance, end the line with "with" and then just a number, as in "with 0.1"';

/** Reads an expression, and stops at the first token that cannot continue it. */
export function readExpression(tokens: Tokens): Expression {
  let depth = 0;
  let hasCompared = false;

  function nested(read: () => Expression): Expression {
    if (++depth > MAX_DEPTH) throw faultAt(tokens.peek(), `this is nested more than ${MAX_DEPTH} deep, the limit`);
    const expression = read();
    depth--;
    return expression;
  }

  function series(kind: "fold" | "chain", signs: Map<string, Binary>, operand: () => Expression): Expression {
    const [operands, between] = [[operand()], [] as Binary[]];
    for (let sign = signs.get(tokens.peek().key); sign; sign = signs.get(tokens.peek().key)) {
      tokens.take();
      between.push(sign);
      operands.push(operand());
    }
    return between.length > 0 ? { kind, between, operands } : operands[0];
  }

  // From the loosest binding to the tightest.
  const either = () => series("fold", OR, both);
  const both = () => series("fold", AND, negation);
  const negation = (): Expression => (tokens.accept("not") ? unary(not, nested(negation)) : comparison());
  const sum = () => series("fold", SUMS, product);
  const product = () => series("fold", PRODUCTS, signed);

  function comparison(): Expression {
    const [before, first] = [tokens.peek(-1), tokens.peek()];
    const expression = series("chain", COMPARISONS, sum);
    // In `alive == 2 or 3`, the 3 would be a condition of its own, and always true.
    if (hasCompared && expression.kind === "number" && ["or", "and"].includes(before.key)) {
      throw faultAt(first, `each side of "${before.key}" needs its own comparison, as in "n == 2 or n == 3"`);
    }
    hasCompared ||= expression.kind === "chain";
    return expression;
  }

  function signed(): Expression {
    const sign = tokens.accept("-", "+");
    if (sign) return sign.key === "-" ? unary((value) => -value, nested(signed)) : nested(signed);
    const base = atom();
    return tokens.accept("^") ? { kind: "fold", between: [Math.pow], operands: [base, nested(signed)] } : base;
  }

  function atom(): Expression {
    if (tokens.peek().kind === "number") return number();
    if (tokens.accept("(")) return closed(nested(either));
    if (tokens.peek().kind !== "word" || KEYWORDS.includes(tokens.peek().key)) {
      throw tokens.unexpected("a number or a name");
    }
    const name = tokens.take();
    if (tokens.accept("(")) return closed(call(name));
    if (!tokens.accept("is")) return { kind: "name", name };
    const isDenied = tokens.accept("not");
    if (tokens.peek().kind === "number") throw faultAt(tokens.peek(), 'a state comes after "is"; to compare, write ==');
    const test: Leaf = { kind: "is", direction: name, state: tokens.word('a state after "is"') };
    return isDenied ? unary(not, test) : test;
  }

  function number(): Expression {
    const token = tokens.take();
    const value = Number(token.text);
    if (tokens.peek().key === "%" && ["", ",", ")"].includes(tokens.peek(1).key)) {
      throw faultAt(tokens.peek(), `% gives a remainder; for ${value} in a hundred, write ${value / 100}`);
    }
    return { kind: "number", value };
  }

  function call(name: Token): Expression {
    if (name.key === "peak") return { kind: "peak", word: name, name: tokens.word("a column's name") };
    const [ofOne, ofMany] = [OF_ONE.get(name.key), OF_MANY.get(name.key)];
    if (CHANCE_WORD.test(name.key)) throw faultAt(name, CHANCE_ADVICE);
    if (!ofOne && !ofMany) {
      const choices = choicesFor(name.text, [...OF_MANY.keys(), ...OF_ONE.keys()]);
      throw faultAt(name, `there is no function ${quote(name.text)}; ${choices}`);
    }
    const operands = [nested(either)];
    while (tokens.accept(",")) operands.push(nested(either));
    if (ofMany && operands.length === 1) {
      const hint = name.key === "max" ? "; in --measure, peak(…) gives the most that a count reached" : "";
      throw faultAt(name, `${name.key} chooses among two values or more, with commas between${hint}`);
    }
    if (ofMany) return { kind: "fold", between: operands.slice(1).map(() => ofMany), operands };
    if (ofOne && operands.length === 1) return unary(ofOne, operands[0]);
    throw faultAt(name, `${name.key} takes one value, and this gives it ${counted(operands.length, "value")}`);
  }

  function closed(inside: Expression): Expression {
    tokens.expect(")", "a closing bracket");
    return inside;
  }

  return either();
}

function unary(apply: Unary, operand: Expression): Expression {
  return { kind: "unary", apply, operand };
}

/** Works out a value from some context, such as a cell's neighbours or a generation's counts. */
export type Evaluator<Context> = (context: Context) => number;

/** `read` says how to get each leaf's value, or throws if the leaf means nothing here. It is asked once for each. */
export function evaluatorOf<Context>(
  expression: Expression,
  read: (leaf: Leaf) => Evaluator<Context>,
): Evaluator<Context> {
  switch (expression.kind) {
    case "number":
      return () => expression.value;
    case "unary": {
      const [{ apply }, operand] = [expression, evaluatorOf(expression.operand, read)];
      return (context) => apply(operand(context));
    }
    case "fold":
    case "chain": {
      const { between, kind } = expression;
      const [first, ...rest] = expression.operands.map((operand) => evaluatorOf(operand, read));
      if (kind === "fold" || rest.length === 1) {
        return (context) => {
          let value = first(context);
          for (let index = 0; index < rest.length; index++) value = between[index](value, rest[index](context));
          return value;
        };
      }
      return (context) => {
        for (let index = 0, left = first(context); index < rest.length; index++) {
          const right = rest[index](context);
          if (!between[index](left, right)) return 0;
          left = right;
        }
        return 1;
      };
    }
    default:
      return read(expression);
  }
}
