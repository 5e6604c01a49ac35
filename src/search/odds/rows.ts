// The odds as rows of figures, one for each combination of settings.
import { sumOf } from "../../base/arithmetic.js";
import type { Value } from "../../export/rows.js";
import { lengthOf } from "../stretches.js";
import { type OddsResult, type OddsSettings, outcomeNames, type Tally } from "./result.js";

/** The standard normal distribution has 95% of its weight within this distance of 0. */
const Z = 1.959963984540054;
const DECIMALS = 4;

export function oddsColumns({ lists, species }: OddsSettings): string[] {
  const interval = [`${species[0]}_low`, `${species[0]}_high`];
  return [...lists, "runs", ...outcomeNames(species), ...interval, "median_generation"];
}

export function oddsRows({ settings, stretches, tallies }: OddsResult): Value[][] {
  const runs = lengthOf(stretches);
  return settings.rows.map((values, row) => {
    const { outcomes, winsAt } = tallies[row];
    return [
      ...settings.lists.map((name) => values[name]),
      runs,
      ...outcomes,
      ...wilsonInterval(outcomes[0], runs),
      medianOf(winsAt),
    ];
  });
}

export function wilsonInterval(wins: number, runs: number): [low: number, high: number] {
  if (runs === 0) return [0, 1];
  const middle = (wins + Z ** 2 / 2) / (runs + Z ** 2);
  const spread = (Z * Math.sqrt((wins * (runs - wins)) / runs + Z ** 2 / 4)) / (runs + Z ** 2);
  const rounded = (share: number) => Number(Math.max(0, share).toFixed(DECIMALS));
  return [rounded(middle - spread), rounded(middle + spread)];
}

/** The lower of the middle two; null if no species ever won. */
function medianOf(winsAt: Tally["winsAt"]): number | null {
  let rest = sumOf(winsAt.values()) / 2;
  for (const [generation, wins] of inOrder(winsAt)) {
    rest -= wins;
    if (rest <= 0) return generation;
  }
  return null;
}

export function inOrder(winsAt: Tally["winsAt"]): [generation: number, wins: number][] {
  return [...winsAt].sort((a, b) => a[0] - b[0]);
}
