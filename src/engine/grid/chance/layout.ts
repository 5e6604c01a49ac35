// What a rule with chance keeps in a grid's memory. The seed and the thresholds are there and not in the kernel,
// so that one kernel serves every seed and most values of the parameters. docs/chance.md defines the draws.
import { sumOf } from "../../../base/arithmetic.js";
import { nodesIn } from "../../../rules/counting/combinations.js";
import type { Decisions, Line } from "../../../rules/counting/decisions.js";
import { type CountTable, canLeave, combinationAt } from "../../../rules/counting/table.js";
import { CHANCE_HEADER, VECTOR_BYTES } from "../layout.js";

export const HEADER = {
  /** These three are i64 values. A step's `age` counts from `generation`, and row 0 has y = `top`. */
  seed: CHANCE_HEADER,
  generation: CHANCE_HEADER + 8,
  top: CHANCE_HEADER + 16,
  /** The rest are i32. `columns` points to two vectors for each vector of a row: words 0 and 1 of its lanes' counters. */
  columns: CHANCE_HEADER + 24,
  /** Each thread has `scratchBytes` from here. */
  scratch: CHANCE_HEADER + 28,
  /** The address of the subsets or of the look-up table, both described below. */
  table: CHANCE_HEADER + 32,
  /** Past so many blocks, every threshold's bits are 0, so a draw that has been equal so far is not below it. */
  blocks: CHANCE_HEADER + 36,
} as const;

/** A block from the generator is four bits of the draws of 32 cells. */
export const BITS_PER_BLOCK = 4;
export const BLOCKS = 8;

/**
 * Up to three thresholds of one comparison. To compare bit b of 128 draws at once, the kernel needs the cells whose
 * threshold has that bit. So it first stores, for each subset of a group, the cells that have one of its thresholds.
 * The table then has a byte for each bit, from the top, and for each group: the offset of the subset with that bit.
 */
export interface Group {
  readonly comparison: number;
  readonly members: readonly { readonly line: Line; readonly index: number }[];
}

const MOST_MEMBERS = 3;

export function groupsOf(decisions: readonly Decisions[]): Group[] {
  const all = decisions.flatMap(({ lines }) =>
    lines.flatMap((line) => line.thresholds.map((_, index) => ({ line, index }))),
  );
  return [...new Set(all.map(({ line }) => line.comparison))].flatMap((comparison) => {
    const members = all.filter(({ line }) => line.comparison === comparison);
    const count = Math.ceil(members.length / MOST_MEMBERS);
    return Array.from({ length: count }, (_, group) => ({
      comparison,
      members: members.filter((_, index) => index % count === group),
    }));
  });
}

/**
 * The look-up table, for a model whose circuit would be too large. It starts with an i32 for each of 256 states: the
 * address of its behaviour. That holds a column number, as a byte, for each neighbour and state, and then its first node.
 * A node has the address of the next node for each column, or in a direct table for each state. The eighth neighbour's
 * node leads to a list of outcomes.
 */
export const LOOK_UP = { columns: (place: number) => 256 * place, firstNode: 8 * 256 } as const;
/** A cell takes the first outcome whose `highest` draw is not below its own. Both are i32. */
export const OUTCOME = { highest: 0, state: 4, bytes: 8 } as const;
/** In place of an outcome's state. */
export const STAYS = 256;

/**
 * A thread's working space. `schedule` is four vectors for each time that the generator adds its key. Then each slot
 * that is being stepped has a record, as do the slots just above and below those. After them come the stepper's lists.
 */
export const SCRATCH = { schedule: 0, records: 256 } as const;

/** `draws` is three vectors: the part of the generator's work that is the same all along a row. The stepper has the rest. */
export const RECORD = { draws: 0, free: 3 * VECTOR_BYTES } as const;

/** All that a kernel which looks cells up must know of the table. */
export interface LookUpShape {
  /** The states in which a cell can change even when all its neighbours are in its own. */
  readonly restless: readonly number[];
  /** Columns cost time, and are left out where they would not halve the table. */
  readonly isDirect: boolean;
}

export function lookUpShapeOf({ states, behaviours }: CountTable): LookUpShape {
  const restless = behaviours.flatMap((behaviour) =>
    behaviour.states.filter((state) =>
      canLeave(
        behaviour,
        state,
        combinationAt(behaviour, () => state),
      ),
    ),
  );
  const readings = behaviours.flatMap(({ combinations }) => combinations.readings);
  const links = sumOf(readings.map(({ next }) => next.length));
  return { restless, isDirect: states * sumOf(readings.map(nodesIn)) < 2 * links };
}
