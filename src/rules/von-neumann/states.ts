// The states of von Neumann's automaton, numbered as in Golly, and what they mean to a cell beside them.
//
//   0         the ground state
//   1 to 8    sensitized: a cell that is being built, by the bits that it has received so far
//   9 to 24   transmission states, or arrows: ordinary, excited ordinary, special and excited special,
//             each pointing east, north, west and south
//   25 to 28  confluent: quiet, about to be excited, excited, and both
//   29 to 31  in the 32-state rules, a confluent cell that lets a signal cross: horizontal, vertical and both
import type { Offset } from "../../base/orientation.js";
import type { Rgb, State } from "../rule.js";

export const GROUND = 0;
export const SENSITIZED = 1;
export const [ORDINARY, EXCITED_ORDINARY, SPECIAL, EXCITED_SPECIAL] = [9, 13, 17, 21];
export const [CONFLUENT, CONFLUENT_NEXT, CONFLUENT_NOW, CONFLUENT_BOTH] = [25, 26, 27, 28];
export const [CROSSING_HORIZONTAL, CROSSING_VERTICAL, CROSSING_BOTH] = [29, 30, 31];

/** A neighbour's place in this ring is also the direction of an arrow that points to it. */
export const RING: readonly Offset[] = [
  { dx: 1, dy: 0 },
  { dx: 0, dy: -1 },
  { dx: -1, dy: 0 },
  { dx: 0, dy: 1 },
];

export const isArrow = (state: number) => state >= ORDINARY && state < CONFLUENT;
export const isOrdinary = (state: number) => state >= ORDINARY && state < SPECIAL;
export const isExcited = (arrow: number) => (arrow - ORDINARY) % 8 >= 4;
export const directionOf = (arrow: number) => (arrow - ORDINARY) % 4;

/** Says something of the neighbour in a state and a place. */
export type Neighbour = (state: number, place: number) => boolean;

/** An arrow of one of these kinds that points at the cell. */
export function incoming(...kinds: number[]): Neighbour {
  return (state, place) => kinds.includes(state - ((place + 2) % 4));
}

/** An arrow that does not point at the cell, and so can take a signal from it. */
export const isOutlet: Neighbour = (state, place) => isArrow(state) && directionOf(state) !== (place + 2) % 4;

/** A confluent cell that sends a signal this way. */
export const isSending: Neighbour = (state, place) =>
  [CONFLUENT_NOW, CONFLUENT_BOTH, CROSSING_BOTH, place % 2 ? CROSSING_VERTICAL : CROSSING_HORIZONTAL].includes(state);

const state = (name: string, colour: Rgb): State => ({ name, colour, isPopulation: true });

function arrows(kind: string, [red, green, blue]: Rgb): State[] {
  return ["east", "north", "west", "south"].map((direction, index) =>
    state(`${kind} ${direction}`, [red + 16 * index, green + 16 * index, blue]),
  );
}

export const STATES: readonly State[] = [
  { name: "ground", colour: [48, 48, 48], symbol: ".", isPopulation: false },
  ...["", " 0", " 1", " 00", " 01", " 10", " 11", " 000"].map((bits, index) =>
    state(`sensitized${bits}`, [255, 90 + 23 * index, 0]),
  ),
  ...arrows("ordinary", [85, 85, 255]),
  ...arrows("excited ordinary", [20, 205, 60]),
  ...arrows("special", [205, 40, 60]),
  ...arrows("excited special", [190, 60, 255]),
  state("confluent", [0, 255, 170]),
  state("confluent, excited next", [255, 150, 70]),
  state("confluent, excited", [255, 255, 130]),
  state("confluent, excited now and next", [35, 215, 215]),
  state("crossing, horizontal", [30, 175, 175]),
  state("crossing, vertical", [25, 155, 155]),
  state("crossing, both ways", [20, 135, 135]),
];
