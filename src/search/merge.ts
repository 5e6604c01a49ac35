// Reading results back, and adding them up.
import { LifeError } from "../base/error.js";
import { jsonOf } from "../base/json.js";
import { printable } from "../base/text.js";
import type { Result } from "./job.js";
import { ODDS_KIND, oddsFromJson } from "./odds/json.js";
import { addOdds, type OddsResult } from "./odds/result.js";
import { SEARCH_KIND, searchFromJson } from "./soups/json.js";
import { addSearches, type SearchResult } from "./soups/result.js";
import { overlapOf } from "./stretches.js";

export type AnyResult = SearchResult | OddsResult;

/** A result, and what messages call it. */
export interface Labelled<Sum> {
  readonly label: string;
  readonly result: Sum;
}

/** What the numbers in a result's stretches stand for. */
export function numberedThings({ kind }: AnyResult): string {
  return kind === "search" ? "soups" : "seeds";
}

/** A file may hold several results, as `cat` joins them: each begins a line, and nothing inside one does. */
export function parseResults(text: string): AnyResult {
  const parts = text.split(/(?<=[}\]]\r?\n)(?=[[{])/);
  return mergeResults(parts.map((part, index) => ({ label: `result ${index + 1}`, result: parseResult(part) })));
}

export function parseResult(text: string): AnyResult {
  const refusal = (cause: string) =>
    new LifeError("bad-pattern", `${cause}; results come from life search or life odds, with --format json`);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw refusal(/^\s*[[{]/.test(text) ? "the JSON is damaged or cut short" : text ? "it is not JSON" : "it is empty");
  }
  if ((json as { kind?: unknown })?.kind === SEARCH_KIND) return searchFromJson(json);
  if (Array.isArray(json) && json[0]?.record?.kind === ODDS_KIND) return oddsFromJson(json);
  throw refusal(
    Array.isArray(json) ? "it holds no result that can be added up, as after --columns" : "it holds no result",
  );
}

/** Just what one run over all their soups would give. */
export function mergeResults(parts: readonly Labelled<AnyResult>[]): AnyResult {
  return parts.slice(1).reduce((sum, part) => {
    checkSameSettings(parts[0], part);
    if (overlapOf(sum.stretches, part.result.stretches)) throw overlapError(parts, part);
    return sum.kind === "search"
      ? addSearches(sum, part.result as SearchResult)
      : addOdds(sum, part.result as OddsResult);
  }, parts[0].result);
}

export function checkSameSettings(a: Labelled<AnyResult>, b: Labelled<AnyResult>): void {
  const difference = differenceOf(a.result, b.result);
  if (difference)
    throw new LifeError("conflict", `${printable(a.label)} and ${printable(b.label)} differ in ${difference}`);
}

/** The first setting that two results do not share, in words. */
export function differenceOf(a: AnyResult, b: AnyResult): string | undefined {
  const [first, second] = [a, b].map(({ kind, settings }): Record<string, unknown> => ({ command: kind, ...settings }));
  for (const name of Object.keys({ ...first, ...second })) {
    const values = [first, second].map((settings) => jsonOf(settings[name] ?? null));
    if (values[0] !== values[1]) return `their ${name === "ruleDigest" ? "rule table" : name}: ${values.join(" and ")}`;
  }
  return undefined;
}

function overlapError(parts: readonly Labelled<AnyResult>[], part: Labelled<AnyResult>): LifeError {
  const sharedWith = ({ result }: Labelled<Result>) => overlapOf(result.stretches, part.result.stretches);
  const other = parts.find(sharedWith) as Labelled<AnyResult>;
  const [start, end] = sharedWith(other) ?? [0, 0];
  const shared = `${numberedThings(part.result)} ${start} to ${end - 1}`;
  return new LifeError(
    "conflict",
    `${printable(other.label)} and ${printable(part.label)} overlap: both hold ${shared}, which would count twice`,
  );
}
