// The figures that are reported for each density and mix.
import { lengthOf } from "../stretches.js";
import { type OddsResult, outcomeNames, type Tally } from "./result.js";

export type OddsRow = Record<string, number | string | null>;

/** The standard normal distribution has 95% of its weight within this distance of 0. */
const Z = 1.959963984540054;
const DECIMALS = 4;

export function oddsColumns(species: readonly string[]): string[] {
  return [
    "density",
    "mix",
    "runs",
    ...outcomeNames(species),
    `${species[0]}_low`,
    `${species[0]}_high`,
    "median_generation",
  ];
}

export function oddsRows({ settings, stretches, tallies }: OddsResult): OddsRow[] {
  const runs = lengthOf(stretches);
  const columns = oddsColumns(settings.species);
  return settings.rows.map(({ density, mix }, row) => {
    const { outcomes } = tallies[row];
    const values = [density, mix, runs, ...outcomes, ...wilsonInterval(outcomes[0], runs), medianOf(tallies[row])];
    return Object.fromEntries(columns.map((name, column) => [name, values[column]]));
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
function medianOf({ outcomes, winsAt }: Tally): number | null {
  let rest = (outcomes[0] + outcomes[1]) / 2;
  for (const [generation, wins] of inOrder(winsAt)) {
    rest -= wins;
    if (rest <= 0) return generation;
  }
  return null;
}

export function inOrder(winsAt: Tally["winsAt"]): [generation: number, wins: number][] {
  return [...winsAt].sort((a, b) => a[0] - b[0]);
}
