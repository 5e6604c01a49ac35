// JvN29, from von Neumann's "Theory of Self-Reproducing Automata", and Renato Nobili's extension of it, Nobili32.
import { bitCount } from "../../base/arithmetic.js";
import type { Branch } from "../diagram/builder.js";
import type { Cases } from "../diagram/cases.js";
import {
  CONFLUENT,
  CONFLUENT_BOTH,
  CONFLUENT_NEXT,
  CONFLUENT_NOW,
  CROSSING_BOTH,
  CROSSING_HORIZONTAL,
  CROSSING_VERTICAL,
  directionOf,
  EXCITED_ORDINARY,
  EXCITED_SPECIAL,
  GROUND,
  incoming,
  isArrow,
  isOrdinary,
  isOutlet,
  isSending,
  type Neighbour,
  ORDINARY,
  SPECIAL,
} from "./states.js";

/** For the ground state and each sensitized one: what it becomes with no signal, and with one. */
// biome-ignore format: one line
export const CONSTRUCTION = [[0, 1], [2, 3], [4, 5], [6, 7], [8, 11], [12, 17], [18, 19], [20, 25], [9, 10]];

export function nextInJvN29(state: number, cases: Cases): Branch {
  const { some, where, firstOf } = cases;
  if (isArrow(state)) return nextOfArrow(state, cases);
  if (state >= CONFLUENT) return firstOf(where(some(incoming(EXCITED_SPECIAL)), GROUND), nextOfConfluent(state, cases));
  const [onZero, onOne] = CONSTRUCTION[state];
  return firstOf(where(some(incoming(EXCITED_ORDINARY, EXCITED_SPECIAL)), onOne), onZero);
}

/** A confluent cell with an input on each axis and two outlets is a crossing, and one with no outlet stores its signal. */
export function nextInNobili32(state: number, cases: Cases): Branch {
  if (state < CONFLUENT) return nextInJvN29(state, cases);
  const { some, none, where, firstOf } = cases;
  const inputs = [0, 1].map((axis) => some(onAxis(axis, incoming(ORDINARY, EXCITED_ORDINARY))));
  const stored = state > CONFLUENT_BOTH ? CONFLUENT : state;
  return firstOf(
    where(some(incoming(EXCITED_SPECIAL)), GROUND),
    where(...inputs, hasTwo(isOutlet, cases), nextOfCrossing(cases)),
    where(none(isOutlet), nextOfConfluent(state, cases, stored)),
    nextOfConfluent(state, cases),
  );
}

/** Each kind of arrow destroys the other. An arrow takes no signal from the cell that it points to. */
export function nextOfArrow(arrow: number, cases: Cases): Branch {
  const { some, where, firstOf } = cases;
  const [quiet, excited, enemy] = isOrdinary(arrow)
    ? [ORDINARY, EXCITED_ORDINARY, EXCITED_SPECIAL]
    : [SPECIAL, EXCITED_SPECIAL, EXCITED_ORDINARY];
  const direction = directionOf(arrow);
  return firstOf(
    where(some(incoming(enemy)), GROUND),
    where(isDriven(arrow, cases), excited + direction),
    quiet + direction,
  );
}

export function isDriven(arrow: number, { some }: Cases): Branch {
  const isSignal = incoming(isOrdinary(arrow) ? EXCITED_ORDINARY : EXCITED_SPECIAL);
  return some((state, place) => place !== directionOf(arrow) && (isSignal(state, place) || isSending(state, place)));
}

/**
 * It takes a signal when all its ordinary inputs are excited, and sends it on two generations later.
 * `unsignalled` replaces what it becomes when it takes none.
 */
export function nextOfConfluent(state: number, { some, none, where, firstOf }: Cases, unsignalled?: number): Branch {
  const sendsNext = state === CONFLUENT_NEXT || state === CONFLUENT_BOTH;
  return firstOf(
    where(some(incoming(EXCITED_ORDINARY)), none(incoming(ORDINARY)), sendsNext ? CONFLUENT_BOTH : CONFLUENT_NEXT),
    unsignalled ?? (sendsNext ? CONFLUENT_NOW : CONFLUENT),
  );
}

export function hasTwo(neighbour: Neighbour, { arranged }: Cases): Branch {
  return arranged(neighbour, (picked) => bitCount(picked) === 2);
}

function onAxis(axis: number, neighbour: Neighbour): Neighbour {
  return (state, place) => place % 2 === axis && neighbour(state, place);
}

export function nextOfCrossing({ some, where, firstOf }: Cases): Branch {
  const [horizontal, vertical] = [0, 1].map((axis) => some(onAxis(axis, incoming(EXCITED_ORDINARY))));
  return firstOf(
    where(horizontal, vertical, CROSSING_BOTH),
    where(horizontal, CROSSING_HORIZONTAL),
    where(vertical, CROSSING_VERTICAL),
    CONFLUENT,
  );
}
