// Who has won how many battles. Battles go by the seeds of their soups.
import type { StateColour } from "../../rules/rule.js";
import type { RuleSettings } from "../settings.js";
import { joined, type Stretch } from "../stretches.js";

export interface OddsSettings extends RuleSettings {
  /** The names of the species. */
  readonly species: readonly string[];
  readonly grid: string;
  /** Of the soup, as "64x64". */
  readonly size: string;
  readonly gens: number;
  /** For a chart, by the name of a column. They are no part of what was run. */
  readonly colours?: Readonly<Record<string, StateColour>>;
  /** Only for a pattern. */
  readonly start?: string;
  /** The names of the first columns: those that say how a row's battles were set up. */
  readonly lists: readonly string[];
  readonly rows: readonly Readonly<Record<string, number | string>>[];
}

/** The battles of one row. */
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
