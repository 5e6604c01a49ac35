/**
 * The next state of a two-state cell for each of its 512 neighbourhoods. An index reads the 3×3 block
 * row by row, as a MAP rule does: north-west is bit 8, the centre bit 4 and south-east bit 0.
 */
export type Table = Uint8Array;

/** One step of a rule. Under every transition, an empty cell among empty neighbours stays empty. */
export type Transition =
  | { readonly kind: "two-state"; readonly table: Table }
  /** The table sees state 1 as alive. A live cell that it does not keep ages through the other states to 0. */
  | { readonly kind: "generations"; readonly table: Table; readonly states: number }
  /** The species with more neighbours takes the cell, if it has from `least` to `most` of them. */
  | { readonly kind: "invasion"; readonly least: number; readonly most: number }
  | { readonly kind: "immigration" };

export interface State {
  /** "empty", "alive", "dying", "red", "blue" or "wall". */
  readonly name: string;
  /** Its character in a text picture. Dying states have none. */
  readonly symbol?: string;
  readonly isPopulation: boolean;
}

export interface Rule {
  /** The canonical string, as files spell it, with no grid suffix: "B3/S23", "345/2/4", "Invasion". */
  readonly id: string;
  /** Indexed by state number. State 0 is empty. */
  readonly states: readonly State[];
  /** The states that compete, in the order of their columns. Most rules have none. */
  readonly species: readonly number[];
  /** Bit p of a cell's state number is kept in bit plane p. */
  readonly bitPlanes: number;
  /** The step from generation g is `transitions[g % transitions.length]`. A B0 rule may have two; others have one. */
  readonly transitions: readonly Transition[];
  /**
   * When the endless background is alive, under a B0 rule. Cells then hold their difference from the
   * background, as in Golly, and the transitions allow for that.
   */
  readonly background: "never" | "odd-generations" | "always";
}

export const RED = 1;
export const BLUE = 2;
export const WALL = 3;
