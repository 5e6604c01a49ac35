// What both bitboard kernels count and hash, from 64 cells at a time.
import type { Rule } from "../../rules/rule.js";
import type { Expression } from "./wasm/expression.js";
import type { Body } from "./wasm/program.js";

/** The cells that each count takes in, from a word of each plane: one for each species, or else all non-empty cells. */
export function talliedCells(rule: Rule, bitPlanes: Expression[]): Expression[] {
  if (rule.species.length === 0) return [bitPlanes.reduce((a, b) => a.or(b))];
  return rule.species.map((state) =>
    bitPlanes.map((word, bitPlane) => ((state >> bitPlane) & 1 ? word : word.xor(-1))).reduce((a, b) => a.and(b)),
  );
}

export function tallyCount(rule: Rule): number {
  return Math.max(1, rule.species.length);
}

/** Spreads each bit of an i64 over all of them, one to one. The constants are those of SplitMix64. */
export function scramble(body: Body, value: Expression): Expression {
  const mixed = body.let(value);
  body.set(mixed, mixed.xor(mixed.shr(30)).mul(0xbf58476d1ce4e5b9n));
  body.set(mixed, mixed.xor(mixed.shr(27)).mul(0x94d049bb133111ebn));
  return mixed.xor(mixed.shr(31));
}
