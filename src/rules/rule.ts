// What the rest of the program knows of a rule. Only rules/ and engine/ look inside its transitions;
// others ask at most how many there are.
import type { Offset, Orientation } from "../base/orientation.js";
import type { ChanceTransition, CountsTransition } from "./counting/decisions.js";
import type { RuleDefinition } from "./definition.js";
import type { Diagram } from "./diagram/diagram.js";
import type { RangeTransition } from "./range/transition.js";

/**
 * The next state of a two-state cell for each of its 512 neighbourhoods. An index reads the 3×3 block
 * row by row, as a MAP rule does: north-west is bit 8, the centre bit 4 and south-east bit 0.
 */
export type Table = Uint8Array;

/** The transitions that compile to a boolean circuit, and so run on bit planes. */
export type CircuitTransition =
  | { readonly kind: "two-state"; readonly table: Table }
  /** The table sees state 1 as alive. A live cell that it does not keep ages through the other states to 0. */
  | { readonly kind: "generations"; readonly table: Table; readonly states: number }
  | CountsTransition;

/** One step of a rule. An empty cell among empty neighbours stays empty, unless the transition is one of chance. */
export type Transition =
  CircuitTransition | { readonly kind: "diagram"; readonly diagram: Diagram } | RangeTransition | ChanceTransition;

export type Rgb = readonly [red: number, green: number, blue: number];

/**
 * An exact colour, or the name of one that each theme has its own shade of. The states that are `fading`
 * share the theme's ramp of colours, in their order.
 */
export type StateColour = Rgb | "background" | "ink" | "red" | "blue" | "grey" | "fading";

export interface State {
  /** One line of printable text, such as "alive", "red" or "electron head". */
  readonly name: string;
  readonly colour: StateColour;
  /** Its character in a text picture, if it has one. */
  readonly symbol?: string;
  /** Walls and marks are not empty, yet are not population. */
  readonly isPopulation: boolean;
  /** Present for the states that a cell passes through after it has stopped counting as a neighbour. */
  readonly isDying?: true;
}

export interface Marks {
  /** "History", "Super" or "Investigator". */
  readonly family: string;
  /** The states that act on their neighbours. Without them, the living cells do just what the base rule's would. */
  readonly activeStates: readonly number[];
  /** False where Golly defines no marks over the base rule. Then only the base rule runs. */
  readonly canBeKept: boolean;
}

/** The rules with the fewest and the most births and survivals, B0 aside, that agree with a rule on some cases. */
export interface RuleExtremes {
  /** Among totalistic rules if the rule is one, and otherwise among isotropic rules. */
  readonly minRule: string;
  readonly maxRule: string;
  /** Among isotropic rules. There are none on a hexagonal or von Neumann neighbourhood. */
  readonly minIsotropicRule?: string;
  readonly maxIsotropicRule?: string;
}

export interface Rule extends RuleDefinition {
  /** The file that its table was found in. A table inside a pattern has none. */
  readonly sourcePath?: string;
  /** How it works, in its author's words, where that cannot be worked out: one line of printable text. */
  readonly description?: string;
  /** Doubts about how its table was read. Each names a line. */
  readonly warnings?: readonly string[];
  /** How it works, in a few sentences, for a built-in rule whose transitions do not tell. */
  readonly explanation?: readonly string[];
  /** Indexed by state number. State 0 is empty. */
  readonly states: readonly State[];
  /** The states that compete, in the order of their columns. Most rules have none. */
  readonly species: readonly number[];
  /** The states that tables, charts and the player count by name, if they are more than the species. */
  readonly reportedStates?: readonly number[];
  /** Present if equal cells need not have equal futures. Ask `mayRepeat`. */
  readonly hasChance?: true;
  /** How many bits a state number needs. Bit p of a cell's state is kept in bit plane p. */
  readonly bitPlanes: number;
  /** How many cells, along either axis, a change can travel in one generation. */
  readonly range: number;
  /** The offsets from a cell to those that decide its next state, itself included. */
  neighbourhood(): readonly Offset[];
  /** The orientations in which every pattern evolves just as it does unturned. `UNCHANGED` is the first. */
  symmetries(): readonly Orientation[];
  /**
   * Present under a triangular rule, where a cell's neighbours depend on whether x + y is even.
   * A pattern then runs the same only if it is moved by an even dx + dy.
   */
  readonly isCheckered?: true;
  /** The two-state rule that the population follows when its states are not told apart: Life, for Immigration. */
  readonly baseRule?: Rule;
  /** Present if the rule is `baseRule` with extra states for marks and trails, as History rules are. */
  readonly marks?: Marks;
  /** Present for a two-state rule without B0 that is written with B and S. The cases are indexes of its `Table`. */
  extremesAgreeingOn?(cases: Iterable<number>): RuleExtremes;
  /** The step from generation g is `transitions[g % transitions.length]`. A B0 rule may have two; others have one. */
  readonly transitions: readonly Transition[];
  /**
   * When the endless background is alive, under a B0 rule. Cells then hold their difference from the
   * background, as in Golly, and the transitions allow for that.
   */
  readonly background: "never" | "odd-generations" | "always";
}

/** Whether a generation's cells decide all later ones. Periods, HashLife and every proof rest on that. */
export function mayRepeat(rule: Rule): boolean {
  return !rule.hasChance;
}

export function reportedStatesOf(rule: Rule): readonly number[] {
  return rule.reportedStates ?? rule.species;
}

/** Whether the rule's table came inside a pattern file. */
export function isEmbedded({ source, sourcePath }: Rule): boolean {
  return source !== undefined && sourcePath === undefined;
}

export const EMPTY: State = { name: "empty", colour: "background", symbol: ".", isPopulation: false };
export const ALIVE: State = { name: "alive", colour: "ink", symbol: "O", isPopulation: true };
export const DYING: State = { name: "dying", colour: "fading", isPopulation: true, isDying: true };

export const MAX_STATES = 256;

/** A function that works its result out when it is first called, and then remembers it. */
export function once<Value>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}
