// A range of rules, as `life analyze` gives one: every rule that has all the births and survivals of the least,
// and none that the most lacks.
import { LifeError } from "../base/error.js";
import { quote } from "../base/text.js";
import { lettersFor } from "./lookup/hensel.js";
import { parseRule } from "./parse.js";

/** A canonical id: B3/S23, or under a Generations rule 23/3/4. The rest is the number of states and the neighbourhood. */
const ID = /^(B?)([\da-z-]*)\/(S?)([\da-z-]*)((?:\/\d+)?[VH]?)$/;

/**
 * The strings of the rules in a range such as B3/S23..B38/S238, or undefined if the text is no range. Counts are
 * split into their shapes only if one of the ends has letters.
 */
export function rulesInRange(text: string, mostRules: number): string[] | undefined {
  const ends = text.split("..").map(partsOf);
  const [least, most] = ends;
  if (ends.length !== 2 || !least || !most) return undefined;
  const refusal = (cause: string, code: "usage" | "limit" = "usage") =>
    new LifeError(code, `the range ${quote(text)} ${cause}`);
  if (least.form !== most.form) throw refusal("must have one neighbourhood and number of states at both ends");

  const hasShapes = [...least.halves, ...most.halves].some((half) => /\D/.test(half));
  const [needed, allowed] = [least, most].map(({ halves }) =>
    halves.flatMap((half, side) => conditionsOf(half, hasShapes).map((condition) => `${side}${condition}`)),
  );
  if (!needed.every((condition) => allowed.includes(condition))) {
    throw refusal("is empty: the second rule must have all the births and survivals of the first");
  }
  const optional = allowed.filter((condition) => !needed.includes(condition));
  if (2 ** optional.length > mostRules) {
    throw refusal(`has ${2n ** BigInt(optional.length)} rules, and the limit is ${mostRules}; narrow it`, "limit");
  }
  return Array.from({ length: 2 ** optional.length }, (_, choice) => {
    const chosen = [...needed, ...optional.filter((_, place) => (choice >> (optional.length - 1 - place)) & 1)];
    const half = (side: string) => chosen.flatMap((each) => (each[0] === side ? each.slice(1) : [])).join("");
    return parseRule(least.form.replace(/\*/, half("0")).replace(/\*/, half("1"))).id;
  });
}

/** The form is the id with a * for each half. */
function partsOf(text: string): { halves: string[]; form: string } | undefined {
  try {
    const match = ID.exec(parseRule(text.trim()).id);
    return match ? { halves: [match[2], match[4]], form: `${match[1]}*/${match[3]}*${match[5]}` } : undefined;
  } catch {
    return undefined;
  }
}

/** Each is a count, with the letter of one shape if shapes are told apart. */
function conditionsOf(half: string, hasShapes: boolean): string[] {
  return [...half.matchAll(/(\d)(-?)([a-z]*)/g)].flatMap(([, count, minus, written]) => {
    const letters = hasShapes ? lettersFor(Number(count)) : [];
    if (letters.length === 0) return [count];
    return letters
      .filter((letter) => !written || written.includes(letter) !== Boolean(minus))
      .map((letter) => count + letter);
  });
}
