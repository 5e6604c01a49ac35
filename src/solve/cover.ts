// Describes a rule by few, short conditions, so that a solver needs few clauses for a cell and sees at once what
// some of its neighbours decide. Conway's 512 neighbourhoods become 190 conditions.
import type { Table } from "../rules/rule.js";

const CELLS = 9;
const BLOCKS = 2 ** CELLS;

/** Every 3×3 block that has these `bits` under the `mask` gives the state `next`. Bits are as in a Table's index. */
export interface Implicant {
  readonly mask: number;
  readonly bits: number;
  readonly next: number;
}

/** Prime implicants that between them take in every block. Each in turn is the one that takes in most of those left. */
export function coverOf(table: Table): Implicant[] {
  let candidates = primeImplicants(table).map((implicant) => ({ implicant, blocks: blocksOf(implicant) }));
  const cover: Implicant[] = [];
  while (candidates.length > 0) {
    const best = candidates.reduce((one, other) => (other.blocks.length > one.blocks.length ? other : one));
    const covered = new Set(best.blocks);
    cover.push(best.implicant);
    for (const each of candidates) each.blocks = each.blocks.filter((block) => !covered.has(block));
    candidates = candidates.filter(({ blocks }) => blocks.length > 0);
  }
  return cover;
}

/** The implicants from which no cell can be left out. */
function primeImplicants(table: Table): Implicant[] {
  const MIXED = 2;
  const cells = Array.from({ length: CELLS }, (_, cell) => 1 << cell);
  /** By mask and bits: the state that all such blocks give, or MIXED. */
  const outcomes = new Uint8Array(BLOCKS * BLOCKS);
  const outcomeOf = (mask: number, bits: number) => outcomes[mask * BLOCKS + (bits & mask)];
  const implicants: Implicant[] = [];
  for (let mask = BLOCKS - 1; mask >= 0; mask--) {
    const open = cells.find((cell) => !(mask & cell));
    for (const bits of subsetsOf(mask)) {
      const halves = open ? [outcomeOf(mask | open, bits), outcomeOf(mask | open, bits | open)] : [table[bits]];
      const next = halves[0] === halves.at(-1) ? halves[0] : MIXED;
      outcomes[mask * BLOCKS + bits] = next;
      if (next !== MIXED) implicants.push({ mask, bits, next });
    }
  }
  return implicants.filter(({ mask, bits }) =>
    cells.every((cell) => !(mask & cell) || outcomeOf(mask ^ cell, bits) === MIXED),
  );
}

function blocksOf({ mask, bits }: Implicant): number[] {
  return subsetsOf(~mask & (BLOCKS - 1)).map((open) => bits | open);
}

function subsetsOf(mask: number): number[] {
  const subsets = [0];
  for (let subset = mask; subset > 0; subset = (subset - 1) & mask) subsets.push(subset);
  return subsets;
}
