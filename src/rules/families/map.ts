// Rules that spell out their whole table in base64.
import { badRule, generationsRule, twoStateRule } from "../lookup/from-table.js";
import { tabulate } from "../lookup/table.js";
import type { Rule } from "../rule.js";

const [SE, S, SW, E, C, W, NE, N, NW] = [1, 2, 4, 8, 16, 32, 64, 128, 256];

/** By the number of characters: the cells that make up a bit's index, most significant first. */
const CELL_ORDERS: Record<number, number[]> = {
  86: [NW, N, NE, W, C, E, SW, S, SE],
  22: [NW, N, W, C, E, S, SE],
  6: [N, W, C, E, S],
};
/** Golly's two-state algorithms read a hexagonal table with its top and bottom rows swapped, so files rely on it. */
const TWO_STATE_HEXAGONAL_ORDER = [S, SE, W, C, E, NW, N];

export function parseMap(text: string): Rule | undefined {
  const match = /^map([a-z\d+/]{86}|[a-z\d+/]{22}|[a-z\d+/]{6})(?:==)?(?:\/(\d+))?$/i.exec(text);
  // In lower case, it is more likely the start of a table's name.
  if (!match && !text.startsWith("MAP")) return undefined;
  if (!match) throw badRule(text, "MAP must be followed by 86, 22 or 6 characters of base64");
  const [, data, states] = match;
  const order = data.length === 22 && !states ? TWO_STATE_HEXAGONAL_ORDER : CELL_ORDERS[data.length];
  const bits = Buffer.from(data, "base64");
  const table = tabulate((block) => {
    const index = order.reduce((sum, cell) => sum * 2 + (block & cell ? 1 : 0), 0);
    return bits[index >> 3] & (0x80 >> (index & 7));
  });
  if (!states) return twoStateRule(`MAP${data}`, table);
  return generationsRule(`MAP${data}/${Number(states)}`, table, Number(states));
}

/**
 * Golly reads the hexagonal MAP of a History rule in the order of a Generations rule. This is the two-state rule
 * that then does the same: the table with its top and bottom rows swapped. Any other text comes back as it is.
 */
export function withRowsSwapped(text: string): string {
  const [, data] = /^map([a-z\d+/]{22})(?:==)?$/i.exec(text) ?? [];
  if (!data) return text;
  const [bits, swapped] = [Buffer.from(data, "base64"), Buffer.alloc(16)];
  for (let index = 0; index < 128; index++) {
    const from = ((index & 0b11) << 5) | (index & 0b11100) | (index >> 5);
    if (bits[from >> 3] & (0x80 >> (from & 7))) swapped[index >> 3] |= 0x80 >> (index & 7);
  }
  return `MAP${swapped.toString("base64").slice(0, 22)}`;
}
