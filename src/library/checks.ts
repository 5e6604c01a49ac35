// A caller in plain JavaScript has had no compiler to check its arguments.
import { demand } from "../base/error.js";
import { listOf, quote } from "../base/text.js";

export function wholeNumber(what: string, value: bigint | number, least: number): bigint {
  const isWhole = typeof value === "bigint" || Number.isSafeInteger(value);
  demand(isWhole && value >= least, `${what} must be a whole number of at least ${least}, and a bigint if past 2^53`);
  return BigInt(value);
}

/** A misspelt option would otherwise be ignored, and give a wrong result. */
export function checkOptionNames(options: object, known: readonly string[]): void {
  for (const name of Object.keys(options)) {
    demand(known.includes(name), `there is no option ${quote(name)} here; the options are ${listOf(known, "and")}`);
  }
}
