export const COMBINATIONS = ["or", "xor", "and", "minus"] as const;

/**
 * How other cells meet a base.
 * - `or`: the cells of both; where both have one, the other's state wins.
 * - `xor`: the cells that only one of them has.
 * - `and`: the base's cells where the other has one too.
 * - `minus`: the base's cells where the other has none.
 */
export type Combination = (typeof COMBINATIONS)[number];
