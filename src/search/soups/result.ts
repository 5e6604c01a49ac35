// What a search has found. Soups go by their numbers: soup n of a root is named by the root followed by n.
import type { CensusEntry } from "../../analysis/verdict.js";
import type { SoupSymmetry } from "../../pattern/soup-symmetries.js";
import type { RuleSettings } from "../settings.js";
import { joined, type Stretch } from "../stretches.js";

export const MOST_SAMPLES = 10;
export const MOST_LONGEST = 10;

export interface SearchSettings extends RuleSettings {
  /** Only under a model. */
  readonly parameters?: Readonly<Record<string, number>>;
  readonly symmetry: SoupSymmetry;
  readonly root: string;
}

export interface Find extends CensusEntry {
  /** The first soups that left it. */
  readonly samples: readonly number[];
}

/** A soup, and the generation at which it settled or was given up. */
export interface Lifespan {
  readonly soup: number;
  readonly generation: number;
}

export interface GrowingSoup {
  readonly soup: number;
  /** As `life analyze` gives it, or "wick" if what it adds could not be cut into objects. */
  readonly kind: string;
  /** Of a gun, rake or puffer. */
  readonly period?: number;
}

export interface SearchResult {
  readonly kind: "search";
  readonly settings: SearchSettings;
  readonly stretches: readonly Stretch[];
  /** Most common first, and then by code. */
  readonly census: readonly Find[];
  /** Longest first, and then by number. */
  readonly longest: readonly Lifespan[];
  readonly growing: readonly GrowingSoup[];
  readonly undecided: readonly Lifespan[];
}

export function emptySearch(settings: SearchSettings): SearchResult {
  return { kind: "search", settings, stretches: [], census: [], longest: [], growing: [], undecided: [] };
}

export function addSearches(a: SearchResult, b: SearchResult): SearchResult {
  const inOrder = <Entry extends { soup: number }>(some: readonly Entry[], others: readonly Entry[]) =>
    others.length === 0 ? some : [...some, ...others].sort((one, other) => one.soup - other.soup);
  return {
    ...a,
    stretches: joined([...a.stretches, ...b.stretches]),
    census: sumFinds([...a.census, ...b.census]),
    longest: longestOf([...a.longest, ...b.longest]),
    growing: inOrder(a.growing, b.growing),
    undecided: inOrder(a.undecided, b.undecided),
  };
}

/** One entry for each code. */
export function sumFinds(finds: readonly Find[]): Find[] {
  const sums = new Map<string, Find>();
  for (const find of finds) {
    const sum = sums.get(find.apgcode);
    sums.set(find.apgcode, sum ? addFinds(sum, find) : find);
  }
  return [...sums.values()].sort((a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1));
}

function addFinds(a: Find, b: Find): Find {
  const hasFirstSamples = a.samples[MOST_SAMPLES - 1] <= b.samples[0];
  const samples = hasFirstSamples
    ? a.samples
    : [...new Set([...a.samples, ...b.samples])].sort((one, other) => one - other).slice(0, MOST_SAMPLES);
  return { apgcode: a.apgcode, name: a.name ?? b.name, count: a.count + b.count, samples };
}

export function longestOf(lifespans: readonly Lifespan[]): Lifespan[] {
  return [...lifespans].sort((a, b) => b.generation - a.generation || a.soup - b.soup).slice(0, MOST_LONGEST);
}

/** A soup that settles before this generation cannot be among the longest. */
export function leastOfLongest(longest: readonly Lifespan[]): number {
  return longest[MOST_LONGEST - 1]?.generation ?? 0;
}

export function objectCount({ census }: SearchResult): number {
  return census.reduce((sum, { count }) => sum + count, 0);
}
