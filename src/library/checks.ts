// A caller in plain JavaScript has had no compiler to check its arguments, so the library checks them all here.
import * as v from "valibot";
import { demand, LifeError } from "../base/error.js";
import { listOf, quote } from "../base/text.js";

/** A schema, and what completes the sentence "it must be …". */
export type Check = readonly [schema: v.GenericSchema, expected: string];

export function check(name: string, value: unknown, [schema, expected]: Check): void {
  if (!v.is(schema, value)) throw new LifeError("usage", `${name} must be ${expected}`);
}

/** Any option may be left out. A misspelt one is an error, since ignoring it would give a wrong result. */
export function checkOptions<Options extends object>(options: Options, checks: Record<keyof Options, Check>): void {
  check("the options", options, [v.object({}), "an object"]);
  const known = listOf(Object.keys(checks), "and");
  for (const [name, value] of Object.entries(options)) {
    demand(Object.hasOwn(checks, name), `there is no option ${quote(name)} here; the options are ${known}`);
    if (value !== undefined) check(name, value, checks[name as keyof Options]);
  }
}

const TYPES = { string: v.string(), boolean: v.boolean(), function: v.function() };

export const ofType = (type: keyof typeof TYPES): Check => [TYPES[type], `a ${type}`];
export const oneOf = (choices: readonly (string | number)[]): Check => [v.picklist(choices), listOf(choices, "or")];
export const arrayOf = ([item, expected]: Check): Check => [v.array(item), `an array, each of it ${expected}`];
export const either = (a: Check, b: Check): Check => [v.union([a[0], b[0]]), `${a[1]}, or ${b[1]}`];

export const between = (least: number, most: number): Check => [
  v.pipe(v.number(), v.minValue(least), v.maxValue(most)),
  `a number from ${least} to ${most}`,
];

export const wholeBetween = (least: number, most = Number.MAX_SAFE_INTEGER): Check => [
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most)),
  `a whole number from ${least} to ${most}`,
];

/** A number or a bigint. */
export const whole = (least = -Infinity): Check => [
  v.pipe(v.union([v.pipe(v.number(), v.safeInteger()), v.bigint()]), v.minValue<number | bigint, number>(least)),
  `a whole number${least > -Infinity ? ` of at least ${least}` : ""}, and a bigint if past 2^53`,
];

/** An object with at least these fields. */
export const like = (example: string, fields: Record<string, Check>): Check => [
  v.object(Object.fromEntries(Object.entries(fields).map(([name, [schema]]) => [name, schema]))),
  `like ${example}, in whole numbers`,
];

/** A plain object with any names. A Map or an array is refused, since it would be read as empty or by index. */
export const recordOf = (example: string, [value]: Check): Check => [
  v.intersect([v.custom((record) => record?.constructor === Object), v.record(v.string(), value)]),
  `like ${example}`,
];

export const ANYTHING: Check = [v.unknown(), "anything"];
export const SIZE = like("{ width: 80, height: 60 }", { width: wholeBetween(1), height: wholeBetween(1) });
export const SIGNAL: Check = [v.instance(AbortSignal), "an AbortSignal"];
const WHOLE = whole();

export function wholeNumber(name: string, value: bigint | number, least?: number): bigint {
  check(name, value, least === undefined ? WHOLE : whole(least));
  return BigInt(value);
}
