// Hutton32: Tim Hutton's variant of Nobili32. An ordinary arrow builds the cell in front of it without help from a
// special one, what is built is turned to match the arrow, and the arm then draws back by itself.
import type { Branch } from "../diagram/builder.js";
import type { Cases } from "../diagram/cases.js";
import { CONSTRUCTION, hasTwo, isDriven, nextOfArrow, nextOfConfluent, nextOfCrossing } from "./classic.js";
import {
  CONFLUENT,
  CONFLUENT_BOTH,
  directionOf,
  EXCITED_ORDINARY,
  EXCITED_SPECIAL,
  GROUND,
  incoming,
  isArrow,
  isExcited,
  isOrdinary,
  isOutlet,
  ORDINARY,
  SENSITIZED,
  SPECIAL,
} from "./states.js";

const QUIET_SPECIALS = [0, 1, 2, 3].map((direction) => SPECIAL + direction);
/** What the ground state and each sensitized one become in Golly when no excited arrow points at them. */
const UNATTENDED = [0, 2, 4, 6, 8, 7, 17, 15, 8];

export function nextInHutton32(state: number, cases: Cases): Branch {
  if (isArrow(state)) return isOrdinary(state) ? nextOfOrdinary(state, cases) : nextOfSpecial(state, cases);
  if (state < CONFLUENT) return nextOfUnbuilt(state, cases);
  const { some, where, firstOf } = cases;
  const destroyed = where(some(incoming(EXCITED_SPECIAL)), GROUND);
  if (state > CONFLUENT_BOTH) return firstOf(destroyed, nextOfCrossing(cases));
  if (state > CONFLUENT) return firstOf(destroyed, nextOfConfluent(state, cases));
  const isCrossing = where(hasTwo(incoming(ORDINARY, EXCITED_ORDINARY, SPECIAL), cases), hasTwo(isOutlet, cases));
  return firstOf(destroyed, where(isCrossing, nextOfCrossing(cases)), nextOfConfluent(state, cases));
}

/** An excited ordinary arrow sends a 1, and an excited special one a 0. What they build is turned the way they point. */
function nextOfUnbuilt(state: number, { some, where, firstOf }: Cases): Branch {
  /** If several point at the cell, the first of these sets the direction. */
  const senders = [0, 1, 2, 3].flatMap((direction) => [EXCITED_ORDINARY + direction, EXCITED_SPECIAL + direction]);
  const bySender = (resultOf: (sender: number) => number) =>
    firstOf(
      ...senders.map((sender) =>
        where(
          some((neighbour, place) => neighbour === sender && !isOutlet(neighbour, place)),
          resultOf(sender),
        ),
      ),
    );

  const [onZero, onOne] = state === GROUND ? [ORDINARY, SENSITIZED] : CONSTRUCTION[state];
  // In Golly, the code 011 gives the state 4 above its sender's: a confluent one, if a special sender came first.
  const afterOne = bySender((sender) => (onOne === SPECIAL ? sender + 4 : turned(onOne, sender)));
  return firstOf(
    where(some(incoming(EXCITED_ORDINARY)), afterOne),
    bySender((sender) => turned(onZero, sender)),
    UNATTENDED[state],
  );
}

/** A state, as built by a sender that points east, turned to the direction of this sender. */
function turned(state: number, sender: number): number {
  return isArrow(state) ? state - directionOf(state) + ((directionOf(state) + directionOf(sender)) % 4) : state;
}

/**
 * An arrow that builds watches the sensitized cell ahead. When that cell is finished it makes way, unless the next
 * bit is a 0. While bits are still needed and none comes, it turns special, so that it stays excited and sends a 0.
 */
function nextOfOrdinary(arrow: number, cases: Cases): Branch {
  const { some, where, firstOf } = cases;
  const direction = directionOf(arrow);
  const ahead = aheadOf(arrow, cases);
  const driven = isDriven(arrow, cases);
  const whileBuilding = isExcited(arrow)
    ? [
        where(driven, ahead(4, 8, ...QUIET_SPECIALS), GROUND),
        where(driven, ahead(7), SENSITIZED),
        where(driven, EXCITED_ORDINARY + direction),
        where(ahead(7), GROUND),
        where(ahead(GROUND, 1, 2, 3), EXCITED_SPECIAL + direction),
      ]
    : [where(driven, ahead(5, 8, ...QUIET_SPECIALS), GROUND)];
  return firstOf(where(some(incoming(EXCITED_SPECIAL)), GROUND), ...whileBuilding, nextOfArrow(arrow, cases));
}

/** An excited special arrow that is building reads ordinary signals as bits, and is not destroyed by them. */
function nextOfSpecial(arrow: number, cases: Cases): Branch {
  if (!isExcited(arrow)) return nextOfArrow(arrow, cases);
  const { some, where, firstOf } = cases;
  const direction = directionOf(arrow);
  const ahead = aheadOf(arrow, cases);
  const [fedOne, fedZero] = [EXCITED_ORDINARY, ORDINARY].map((kind) => some(incoming(kind)));
  return firstOf(
    where(ahead(1, 2, 3, 4), firstOf(where(fedOne, EXCITED_ORDINARY + direction), where(fedZero, arrow))),
    where(ahead(5, 6, 7, 8), firstOf(where(fedOne, GROUND), where(fedZero, ORDINARY + direction))),
    where(ahead(GROUND), firstOf(where(some(incoming(EXCITED_SPECIAL)), arrow), SPECIAL + direction)),
    nextOfArrow(arrow, cases),
  );
}

/** The condition that the cell that an arrow points to has one of some states. */
function aheadOf(arrow: number, { some }: Cases): (...states: number[]) => Branch {
  return (...states) => some((state, place) => place === directionOf(arrow) && states.includes(state));
}
