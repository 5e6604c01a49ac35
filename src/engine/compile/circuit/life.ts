// Conway's Life in 17 gates a cell, where counting neighbours takes 19. Rows are stepped in pairs. The 3×3 blocks of
// both rows take in the pair itself, so its sum is worked out only once. The gates were found by a computer search.
import type { CellTest } from "./count.js";
import type { Gates, Signal } from "./gates.js";

/** `partner` is the offset of the row that is stepped together with this one. */
export function nextInLife(gates: Gates, isAlive: CellTest, partner: 1 | -1): Signal {
  const rows = [Math.min(0, partner), Math.max(0, partner), -partner];
  const [upper, lower, outer] = rows.map((dy) => sumOfRow(gates, isAlive, dy));

  const pairIsOdd = gates.xor(upper.isOdd, lower.isOdd);
  const pairTwos = gates.xor(lower.isMixed, upper.isMany);
  const pairIsTooMany = gates.and(upper.isMany, lower.isMany);

  const twoAreOdd = gates.xor(upper.isOdd, outer.isOdd);
  const blockIsOdd = gates.xor(twoAreOdd, lower.isOdd);
  const first = gates.xor(pairIsTooMany, gates.or(gates.or(pairIsOdd, pairTwos), twoAreOdd));
  const second = gates.xor(gates.xor(gates.and(pairIsOdd, twoAreOdd), pairTwos), outer.isMixed);
  // A block of 3 cells gives life, and one of 4 keeps it.
  const blockIsThreeOrFour = gates.andNot(first, second);
  return gates.and(blockIsThreeOrFour, gates.or(blockIsOdd, isAlive(0, 0)));
}

/** Of three cells: whether 1 or 3 are alive, whether 1 or 2 are, and whether 2 or 3 are. */
function sumOfRow(gates: Gates, isAlive: CellTest, dy: number) {
  const [left, middle, right] = [-1, 0, 1].map((dx) => isAlive(dx, dy));
  const sidesDiffer = gates.xor(left, right);
  const isOdd = gates.xor(sidesDiffer, middle);
  const isMixed = gates.or(sidesDiffer, gates.xor(left, middle));
  return { isOdd, isMixed, isMany: gates.xor(isOdd, isMixed) };
}
