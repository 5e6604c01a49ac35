// A caller in plain JavaScript has had no compiler to check its arguments, so the library checks them all here.
import { LifeError } from "../base/error.js";
import { listOf, quote } from "../base/text.js";

export interface Check {
  /** Completes the sentence "it must be …". */
  readonly expected: string;
  accepts(value: unknown): boolean;
}

export function check(name: string, value: unknown, { expected, accepts }: Check): void {
  if (!accepts(value)) throw new LifeError("usage", `${name} must be ${expected}`);
}

/** Any option may be left out. A misspelt one is an error, since ignoring it would give a wrong result. */
export function checkOptions<Options extends object>(options: Options, checks: Record<keyof Options, Check>): void {
  check("the options", options, { expected: "an object", accepts: isObject });
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(checks, name)) {
      const known = listOf(Object.keys(checks), "and");
      throw new LifeError("usage", `there is no option ${quote(name)} here; the options are ${known}`);
    }
    if (value !== undefined) check(name, value, checks[name as keyof Options]);
  }
}

export const ofType = (type: "string" | "boolean" | "function"): Check => ({
  expected: `a ${type}`,
  accepts: (value) => typeof value === type,
});

export const oneOf = (choices: readonly (string | number)[]): Check => ({
  expected: listOf(choices, "or"),
  accepts: (value) => choices.includes(value as string),
});

export const between = (least: number, most: number): Check => ({
  expected: `a number from ${least} to ${most}`,
  accepts: (value) => typeof value === "number" && value >= least && value <= most,
});

export const wholeBetween = (least: number, most = Number.MAX_SAFE_INTEGER): Check => ({
  expected: `a whole number from ${least} to ${most}`,
  accepts: (value) => Number.isInteger(value) && between(least, most).accepts(value),
});

/** A number or a bigint. */
export const whole = (least = -Infinity): Check => ({
  expected: `a whole number${least > -Infinity ? ` of at least ${least}` : ""}, and a bigint if past 2^53`,
  accepts: (value) => (typeof value === "bigint" || Number.isSafeInteger(value)) && (value as number) >= least,
});

export const arrayOf = ({ expected, accepts }: Check): Check => ({
  expected: `an array, each of it ${expected}`,
  accepts: (value) => Array.isArray(value) && value.every(accepts),
});

export const either = (first: Check, second: Check): Check => ({
  expected: `${first.expected}, or ${second.expected}`,
  accepts: (value) => first.accepts(value) || second.accepts(value),
});

/** An object with at least these fields. */
export const like = (example: string, fields: Record<string, Check>): Check => ({
  expected: `like ${example}, in whole numbers`,
  accepts: (value) => isObject(value) && Object.entries(fields).every(([name, { accepts }]) => accepts(value[name])),
});

export const ANYTHING: Check = { expected: "anything", accepts: () => true };
export const SIZE = like("{ width: 80, height: 60 }", { width: wholeBetween(1), height: wholeBetween(1) });
export const SIGNAL: Check = { expected: "an AbortSignal", accepts: (value) => value instanceof AbortSignal };

export function wholeNumber(name: string, value: bigint | number, least?: number): bigint {
  check(name, value, whole(least));
  return BigInt(value);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
