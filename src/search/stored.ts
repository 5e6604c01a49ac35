// Checks on a result that has been read from a file, which may hold anything.
import * as v from "valibot";
import { LifeError } from "../base/error.js";
import { printable } from "../base/text.js";
import { joined, type Stretch } from "./stretches.js";

/** Raise it when a stored result changes its meaning, and keep reading the older ones. */
export const STORED_VERSION = 1;

export const COUNT = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const PAIRS = v.array(v.strictTuple([COUNT, COUNT]));
/** One line of printable text. */
export const TEXT = v.pipe(
  v.string(),
  v.check((text) => printable(text) === text),
);
export const STRETCHES = v.pipe(
  PAIRS,
  v.check((pairs) => pairs.every(([start, end], index) => start <= end && start >= (pairs[index - 1]?.[1] ?? 0))),
  v.transform((pairs): Stretch[] => joined(pairs)),
);
export const RULE_FIELDS = { rule: TEXT, ruleDigest: v.optional(TEXT) };

export const matching = (form: RegExp) => v.pipe(v.string(), v.regex(form));
/** Of a species, a parameter or a measure. */
export const NAME = matching(/^[\p{L}\p{M}\p{N}_]+$/u);

const CHANNEL = v.pipe(COUNT, v.maxValue(255));
const THEME_COLOUR = v.picklist(["background", "ink", "red", "blue", "grey", "fading"]);
export const COLOURS = v.optional(v.record(NAME, v.union([THEME_COLOUR, v.strictTuple([CHANNEL, CHANNEL, CHANNEL])])));

/** The fields that a schema names, in its order. An error names the innermost field that is wrong. */
export function parsed<Schema extends v.GenericSchema>(schema: Schema, json: unknown): v.InferOutput<Schema> {
  const { issues, output } = v.safeParse(schema, json, { abortEarly: true });
  const names = issues?.[0].path?.filter(({ type }) => type === "object").map(({ key }) => printable(String(key)));
  check(!issues, names?.at(-1) ?? "fields");
  return output;
}

export function check(isSound: boolean, what: string): void {
  if (!isSound) throw new LifeError("bad-pattern", `the result is damaged: something is wrong with its ${what}`);
}
