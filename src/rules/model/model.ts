// A model as its file gives it, with every name resolved and no parameter fixed yet.
//
// Its expressions read a Float64Array of values, with a slot for each thing that one of them names: a count of
// neighbours, a test of one neighbour, or a `let`. Invariant: a `let` reads only slots before its own.
import type { Offset } from "../../base/orientation.js";
import type { CountTable } from "../counting/table.js";
import type { Rule, State } from "../rule.js";
import type { Evaluator } from "./expression.js";
import type { Token } from "./tokens.js";

export const NEIGHBOURHOODS = {
  moore: ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"],
  "von-neumann": ["north", "east", "south", "west"],
  hexagonal: ["north", "east", "southeast", "south", "west", "northwest"],
} as const;
export type NeighbourhoodName = keyof typeof NEIGHBOURHOODS;
export type Direction = (typeof NEIGHBOURHOODS.moore)[number];

export function offsetOf(direction: Direction): Offset {
  const towards = (less: string, more: string) => Number(direction.includes(more)) - Number(direction.includes(less));
  return { dx: towards("west", "east"), dy: towards("north", "south") };
}

export const PLACES = ["centre", "left", "right", "top", "bottom"] as const;
export const GRID_EDGES = ["wrap", "dead", "mirror", "border", "infinite"] as const;

/** An expression, ready to be worked out. */
export interface Term {
  /** As it was typed, with single spaces. */
  readonly text: string;
  /** Its first token, for an error to point at. */
  readonly token: Token;
  readonly evaluate: Evaluator<Float64Array>;
  /** The slots that it reads, itself or through a `let`. */
  readonly slots: ReadonlySet<number>;
}

export type Slot =
  /** How many neighbours are in any of these states. */
  | { readonly kind: "count"; readonly name: string; readonly states: readonly number[] }
  /** 1 if the neighbour in that direction is in that state, and otherwise 0. */
  | { readonly kind: "is"; readonly direction: Direction; readonly state: number }
  | { readonly kind: "let"; readonly name: string; readonly term: Term };

/** A `let` that is a plain number. */
export interface Parameter {
  readonly name: string;
  /** The value in the file, and the number of its line. */
  readonly value: number;
  readonly line: number;
  /** The comment after it. */
  readonly about?: string;
}

/** Values for some parameters, by name. */
export type Settings = Readonly<Record<string, number>>;

export interface ModelState extends State {
  /** The comment after it. */
  readonly about?: string;
}

/** `FROM -> TO if CONDITION with CHANCE`. */
export interface TransitionLine {
  /** Its number in the file, from 1. */
  readonly number: number;
  /** Without its comment, and with single spaces. */
  readonly text: string;
  readonly token: Token;
  readonly from: readonly number[];
  readonly to: number;
  readonly condition?: Term;
  readonly chance?: Term;
}

export interface Model {
  /** The name of its file, such as "epidemic.model", which is the id of its rule. */
  readonly id: string;
  /** Its text, as lines of printable characters. */
  readonly source: string;
  /** The file that it was read from. One that came inside a pattern has none. */
  readonly path?: string;
  /** The opening comment, a paragraph to an item. */
  readonly about: readonly string[];
  /** Indexed by state number. State 0 is empty. */
  readonly states: readonly ModelState[];
  readonly species: readonly number[];
  readonly neighbourhood: NeighbourhoodName;
  readonly parameters: readonly Parameter[];
  readonly slots: readonly Slot[];
  readonly lines: readonly TransitionLine[];
  /** The grid of its own start. */
  readonly grid?: {
    readonly size?: { readonly width: number; readonly height: number };
    readonly edge?: (typeof GRID_EDGES)[number];
  };
  readonly shares: readonly { readonly state: number; readonly share: Term }[];
  readonly placed: readonly { readonly state: number; readonly place: (typeof PLACES)[number] }[];
  /** About lines and parameters that can have no effect. */
  readonly warnings: readonly string[];
}

export interface ModelRule extends Rule {
  readonly model: Model;
  readonly parameters: Settings;
  readonly table: CountTable;
  /** The value of each of the model's shares. */
  readonly shares: readonly number[];
}

export function isModelRule(rule: Rule): rule is ModelRule {
  return "model" in rule;
}

/** The model's text, with these values written in for its parameters. */
export function sourceWith({ source, parameters }: Model, settings: Settings): string {
  const lines = source.split("\n");
  for (const { name, value, line } of parameters) {
    if (settings[name] !== value) lines[line - 1] = lines[line - 1].replace(/(= *)[^#]*[^# ]/, `$1${settings[name]}`);
  }
  return lines.join("\n");
}
