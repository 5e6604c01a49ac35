import { highestBit } from "../../base/arithmetic.js";
import { badRule } from "../lookup/from-table.js";
import { ALIVE, DYING, EMPTY, type Rule, type State } from "../rule.js";
import { type Counts, complement, countsIn, includes, reflected, shifted, within } from "./counts.js";
import { NEIGHBOURHOODS, offsetsOf, symmetriesOf } from "./neighbourhoods.js";
import { type Notation, readNotation, writeNotation } from "./notation.js";
import { type RangeTransition, type Weights, weightOf, weightSums } from "./transition.js";

type Conditions = Pick<Notation, "birth" | "survival">;

export function parseRange(text: string): Rule | undefined {
  const notation = readNotation(text);
  if (!notation) return undefined;
  const { states, middle = 0, symbol } = notation;
  const { weights, stateWeights, size } = weigh(notation);
  const highest = Math.max(notation.birth.at(-1)?.[1] ?? 0, notation.survival.at(-1)?.[1] ?? 0);
  if (highest > size + middle) throw badRule(text, `the counts in its neighbourhood go up to ${size + middle}`);

  const hasB0 = includes(notation.birth, 0);
  if (hasB0 && states > 2) throw badRule(text, "a rule with more than two states cannot have B0");
  const background = !hasB0 ? "never" : includes(notation.survival, size) ? "always" : "odd-generations";

  // A transition's counts differ from the written ones by what empty space adds, and by what the middle cell does.
  const { positive, negative } = weightSums(weights);
  const ofEmptySpace = stateWeights[0] * (positive + negative);
  const ofMiddle = uncountedMiddle(notation, weights) - (symbol === "W" ? 0 : middle);
  const transitions = againstBackground(notation, background, size).map(
    ({ birth, survival }): RangeTransition => ({
      kind: "range",
      weights,
      stateWeights: stateWeights.map((weight) => weight - stateWeights[0]),
      birth: shifted(birth, -ofEmptySpace),
      survival: shifted(survival, ofMiddle - ofEmptySpace),
    }),
  );
  if (transitions.some(({ birth }) => includes(birth, 0))) {
    throw badRule(
      text,
      `state 0 has a weight, so all of empty space would come alive, with a count of ${ofEmptySpace}`,
    );
  }
  return {
    id: writeNotation(notation),
    states: [EMPTY, ALIVE, ...Array<State>(states - 2).fill(DYING)],
    species: [],
    bitPlanes: highestBit(states - 1) + 1,
    range: weights.reachX,
    neighbourhood: () => offsetsOf(weights),
    symmetries: () => symmetriesOf(weights),
    ...(weights.isTriangular && { isCheckered: true }),
    transitions,
    background,
  };
}

/** `size` is the highest count that the neighbourhood can give, before M adds to it. */
export function weigh(notation: Notation): { weights: Weights; stateWeights: number[]; size: number } {
  const { range, states, symbol, digits, stateDigits, gridLetter } = notation;
  const plain = NEIGHBOURHOODS[symbol].weights(range, digits);
  const weights = gridLetter === "L" ? { ...plain, isTriangular: true } : plain;
  const stateWeights = Array.from(stateDigits || "01".padEnd(states, "0"), (digit) => Number.parseInt(digit, 16));
  const size = (weightSums(weights).positive - uncountedMiddle(notation, weights)) * Math.max(...stateWeights);
  return { weights, stateWeights, size };
}

/** The weight that the middle cell has in `weights`, but not in the counts as they are written. */
function uncountedMiddle({ symbol }: Notation, weights: Weights): number {
  return NEIGHBOURHOODS[symbol].weighsMiddle ? 0 : weightOf(weights, 0, 0);
}

/**
 * The conditions of each transition. Under B0, cells hold their difference from the background, so where that is
 * alive a step inverts what it reads or writes. Golly inverts only the counts from 0 to `size`, about `size`. With
 * M1 or a weight below 0 that is not quite the rule as written, but it is what patterns made in Golly rely on.
 */
function againstBackground(
  { birth, survival }: Conditions,
  background: Rule["background"],
  size: number,
): Conditions[] {
  const keepingHighest = (counts: Counts) => countsIn([...counts, ...within(survival, size + 1, Infinity)]);
  const writingInverted = (conditions: Conditions): Conditions => ({
    birth: complement(conditions.birth, size),
    survival: keepingHighest(complement(conditions.survival, size)),
  });
  const readingInverted = { birth: reflected(survival, size), survival: keepingHighest(reflected(birth, size)) };
  if (background === "never") return [{ birth, survival }];
  if (background === "always") return [writingInverted(readingInverted)];
  return [writingInverted({ birth, survival }), readingInverted];
}
