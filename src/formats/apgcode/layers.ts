// An apgcode, such as `xq4_153`, is Catagolue's name for an object: a prefix, and a body in extended Wechsler format.
//
// The body cuts the picture into strips five cells high, parted by `z`. Each column of a strip is a digit
// in base 32, its top cell worth 1. `w` is two empty columns, `x` three, and `y` and a digit n are 4 + n.
// With more than two states there are several such pictures, called layers, parted by `_`.
import type { Rule, State } from "../../rules/rule.js";

export const STRIP_HEIGHT = 5;

const known = new WeakMap<Rule, readonly number[]>();

/**
 * For each state, the layers that show it, as bits; they are lifelib's. Where cells decay, layer 0 has the live
 * cells, layer 1 the dying, and the rest count the steps that those have left. Otherwise they spell the state.
 */
export function layerBitsOf(rule: Rule): readonly number[] {
  const { states } = rule;
  const bitsOf = ({ isDying }: State, state: number) => (isDying ? 2 | ((states.length - 1 - state) << 2) : state);
  const bits = known.get(rule) ?? states.map(bitsOf);
  known.set(rule, bits);
  return bits;
}

/** Whether the text is meant as an apgcode, even one of the kinds that hold no picture. */
export function isApgcode(text: string): boolean {
  return /^(x[spq]\d+|yl\d+|zz|ov)_\w*$/i.test(text);
}
