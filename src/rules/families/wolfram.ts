import { badRule, twoStateRule } from "../lookup/from-table.js";
import { CENTRE, tabulate } from "../lookup/table.js";
import type { Rule } from "../rule.js";

/** A one-dimensional rule that draws its history down the plane: each row is made from the one above. */
export function parseWolfram(text: string): Rule | undefined {
  const match = /^w(\d+)$/i.exec(text);
  if (!match) return undefined;
  const number = Number(match[1]);
  if (number > 254 || number % 2 === 1) throw badRule(text, "a Wolfram rule's number is even, from 0 to 254");
  const table = tabulate((block) => block & CENTRE || (number >> (block >> 6)) & 1);
  return twoStateRule(`W${number}`, table);
}
