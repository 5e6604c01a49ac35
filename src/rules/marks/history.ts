// History and Super rules. Odd states are alive and even ones are not. Super's first seven states are History's.
import type { Branch } from "../diagram/builder.js";
import type { Cases } from "../diagram/cases.js";
import type { BaseConditions, Marking } from "./marking.js";

const [ALIVE, MARKED_ALIVE, BOUNDARY, STOPPER_ALIVE, STOPPER_EMPTY, FIRST_TRAILLESS] = [1, 3, 6, 7, 8, 13];
/** The living states of Super that leave no trail. */
const TRAILLESS = [13, 15, 17, 19, 21, 23, 25];
const LIVING = [1, 3, 5, 7, 9, 11, ...TRAILLESS];

/** What a living cell leaves when it dies, if not an empty one. */
const REMAINS: Record<number, number> = { 1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12 };
/** The marks that a birth keeps. */
const REVIVALS: Record<number, number> = { 4: 3, 8: 7 };
/** The labels that change beside certain states. */
const LABELS: Record<number, { beside: readonly number[]; becomes: number }> = {
  16: { beside: [14, ...LIVING], becomes: 14 },
  18: { beside: [22], becomes: 22 },
  20: { beside: [18], becomes: 18 },
  22: { beside: [20], becomes: 20 },
  24: { beside: [14, 18, ...LIVING], becomes: 18 },
};
const VANISHING_LABEL = 14;

function next(state: number, cases: Cases, { born, survives }: BaseConditions): Branch {
  const { some, where, firstOf } = cases;
  if (state === BOUNDARY) return state;
  const remains = REMAINS[state] ?? 0;
  const isErased = state === STOPPER_ALIVE || state === STOPPER_EMPTY || state >= FIRST_TRAILLESS;
  const besideBoundary = isErased || LIVING.includes(state) ? [where(some([BOUNDARY]), isErased ? 0 : remains)] : [];
  if (LIVING.includes(state)) return firstOf(...besideBoundary, where(survives, state), remains);

  const label = LABELS[state];
  return firstOf(
    ...besideBoundary,
    where(born, REVIVALS[state] ?? newborn(cases)),
    ...(label ? [where(some(label.beside), label.becomes)] : []),
    state === VANISHING_LABEL ? 0 : state,
  );
}

/** A newborn takes after its parents if they agree. A marked parent gives way to some others. */
function newborn({ some, none, where, firstOf }: Cases): Branch {
  const onlyParents = (...states: number[]) => none(LIVING.filter((state) => !states.includes(state)));
  return firstOf(
    ...TRAILLESS.map((state) => where(some([state]), onlyParents(state, MARKED_ALIVE), state)),
    where(onlyParents(STOPPER_ALIVE, ...TRAILLESS), FIRST_TRAILLESS),
    ...[9, 11].map((state) => where(onlyParents(state, STOPPER_ALIVE), state)),
    ALIVE,
  );
}

export const HISTORY: Marking = {
  description:
    "Odd states are alive. A cell that dies leaves a trail, a marked cell stays marked, and a boundary kills what it touches.",
  states: [
    ["empty", [48, 48, 48]],
    ["alive", [0, 255, 0]],
    ["trail", [0, 0, 128]],
    ["marked alive", [216, 255, 216]],
    ["marked empty", [255, 0, 0]],
    ["alive at the start", [255, 255, 0]],
    ["boundary", [96, 96, 96]],
  ],
  living: LIVING,
  activeStates: [BOUNDARY],
  counted: { forBirth: LIVING, forSurvival: LIVING },
  next,
};

export const SUPER: Marking = {
  ...HISTORY,
  description: `${HISTORY.description} A newborn takes after its parents, so a pattern can keep a colour of its own.`,
  states: [
    ...HISTORY.states.with(2, ["trail", [0, 0, 160]]).with(3, ["marked alive", [255, 216, 255]]),
    ["trail stopper alive", [255, 105, 180]],
    ["trail stopper empty", [128, 0, 128]],
    ["alive with trail 2", [0, 191, 255]],
    ["trail 2", [0, 64, 128]],
    ["alive with trail 3", [64, 224, 208]],
    ["trail 3", [0, 128, 64]],
    ["alive without trail 1", [255, 255, 255]],
    ["vanishing label", [255, 99, 71]],
    ["alive without trail 2", [250, 128, 114]],
    ["removable label", [219, 112, 147]],
    ["alive without trail 3", [255, 165, 0]],
    ["cycling label 1", [245, 222, 179]],
    ["alive without trail 4", [0, 255, 255]],
    ["cycling label 2", [192, 192, 192]],
    ["alive without trail 5", [192, 255, 128]],
    ["cycling label 3", [255, 182, 193]],
    ["alive without trail 6", [0, 255, 127]],
    ["hidden label", [1, 1, 1]],
    ["alive without trail 7", [255, 0, 127]],
  ],
};
