// Reading results back, and adding them up.
import * as v from "valibot";
import { LifeError } from "../base/error.js";
import { jsonOf, listOf, printable } from "../base/text.js";
import type { Result } from "./job.js";
import { JOB_KINDS, kindOf } from "./kinds.js";
import { COUNT, parsed, STORED_VERSION } from "./stored.js";
import { overlapOf } from "./stretches.js";

/** A result, and what messages call it. */
export interface Labelled {
  readonly label: string;
  readonly result: Result;
}

/** A file may hold several results, as `cat` joins them: each begins a line, and nothing inside one does. */
export function parseResults(text: string): Result {
  const parts = text.split(/(?<=[}\]]\r?\n)(?=[[{])/);
  return mergeResults(parts.map((part, index) => ({ label: `result ${index + 1}`, result: parseResult(part) })));
}

export function parseResult(text: string): Result {
  const commands = Object.keys(JOB_KINDS).map((name) => `life ${name}`);
  const refusal = (cause: string) =>
    new LifeError("bad-pattern", `${cause}; results come from ${listOf(commands, "or")}, with --format json`);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw refusal(/^\s*[[{]/.test(text) ? "the JSON is damaged or cut short" : text ? "it is not JSON" : "it is empty");
  }
  // A result that is a list of rows says what it is in each row's record.
  const heading = Object(Array.isArray(json) ? json[0]?.record : json);
  const kind = Object.values(JOB_KINDS)[commands.indexOf(heading.kind)];
  if (!kind)
    throw refusal(`it holds no result${Array.isArray(json) ? " that can be added up, as after --columns" : ""}`);
  const { version } = parsed(v.object({ version: COUNT }), heading);
  if (version <= STORED_VERSION) return kind.fromJson(json);
  throw new LifeError(
    "bad-pattern",
    `the result is of version ${version}, from a later release; update life to read it`,
  );
}

/** Just what one run over all their soups would give. */
export function mergeResults(parts: readonly Labelled[]): Result {
  return parts.slice(1).reduce((sum, part) => {
    checkSameSettings(parts[0], part);
    if (overlapOf(sum.stretches, part.result.stretches)) throw overlapError(parts, part);
    return kindOf(sum).add(sum, part.result);
  }, parts[0].result);
}

export function checkSameSettings(a: Labelled, b: Labelled): void {
  const difference = differenceOf(a.result, b.result);
  if (difference)
    throw new LifeError("conflict", `${printable(a.label)} and ${printable(b.label)} differ in ${difference}`);
}

const SETTING_NAMES: Record<string, string> = { ruleDigest: "rule table or model", isOpenEnded: "lack of --gens" };
const LONGEST_VALUE = 70;

/** Two values, or the parts of long ones where they begin to differ. */
function shortened(a: string, b: string): string {
  const from = Math.max(0, [...a].findIndex((character, at) => character !== b[at]) - LONGEST_VALUE / 2);
  return [a, b]
    .map((text) => (text.length > LONGEST_VALUE ? `…${text.slice(from, from + LONGEST_VALUE)}…` : text))
    .join(" and ");
}

/** The first setting that two results do not share, in words. */
export function differenceOf(a: Result, b: Result): string | undefined {
  const [first, second] = [a, b].map(
    ({ kind, settings }): Record<string, unknown> => ({
      command: kind,
      ...settings,
      colours: undefined,
      hasUsualMeasures: undefined,
    }),
  );
  for (const name of Object.keys({ ...first, ...second })) {
    const values = [first, second].map((settings) => jsonOf(settings[name] ?? null));
    if (values[0] !== values[1]) return `their ${SETTING_NAMES[name] ?? name}: ${shortened(values[0], values[1])}`;
  }
  return undefined;
}

function overlapError(parts: readonly Labelled[], part: Labelled): LifeError {
  const sharedWith = ({ result }: Labelled) => overlapOf(result.stretches, part.result.stretches);
  const other = parts.find(sharedWith) as Labelled;
  const shared = kindOf(part.result).describe(sharedWith(other) ?? [0, 0], part.result);
  return new LifeError(
    "conflict",
    `${printable(other.label)} and ${printable(part.label)} overlap: both hold ${shared}, which would count twice`,
  );
}
