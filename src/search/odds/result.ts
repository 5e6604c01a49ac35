// Who has won how many battles. Battles go by the seeds of their soups.
import type { RuleSettings } from "../rules.js";
import { joined, type Stretch } from "../stretches.js";

export interface OddsSettings extends RuleSettings {
  /** The names of the species. */
  readonly species: readonly string[];
  /** In words and as a suffix, since only both tell all grids apart: "64x64 torus :T64,64". */
  readonly grid: string;
  /** Of the soup, as "64x64". */
  readonly size: string;
  readonly gens: number;
  readonly rows: readonly { readonly density: number; readonly mix: string }[];
}

/** The battles of one density and mix. */
export interface Tally {
  /** In the order of `outcomeNames`. */
  readonly outcomes: readonly number[];
  /** How many battles a species won in each generation, so that medians can be added up too. */
  readonly winsAt: ReadonlyMap<number, number>;
}

export interface OddsResult {
  readonly kind: "odds";
  readonly settings: OddsSettings;
  readonly stretches: readonly Stretch[];
  /** One for each of the settings' rows. */
  readonly tallies: readonly Tally[];
}

export const NO_WINNER = ["none", "stalemate", "undecided"] as const;

export function outcomeNames(species: readonly string[]): string[] {
  return [...species, ...NO_WINNER];
}

export function emptyOdds(settings: OddsSettings): OddsResult {
  const tally = { outcomes: outcomeNames(settings.species).map(() => 0), winsAt: new Map() };
  return { kind: "odds", settings, stretches: [], tallies: settings.rows.map(() => tally) };
}

export function addOdds(a: OddsResult, b: OddsResult): OddsResult {
  const tallies = a.tallies.map((tally, row) => {
    const winsAt = new Map(tally.winsAt);
    for (const [generation, wins] of b.tallies[row].winsAt)
      winsAt.set(generation, wins + (winsAt.get(generation) ?? 0));
    return { outcomes: tally.outcomes.map((count, outcome) => count + b.tallies[row].outcomes[outcome]), winsAt };
  });
  return { ...a, stretches: joined([...a.stretches, ...b.stretches]), tallies };
}
