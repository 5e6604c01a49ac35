// Turns an option's text into its value. Each parser gives undefined for text that it does not accept.

import { type Box, box } from "../../cells/box.js";
import type { Size } from "../../formats/format.js";

/** Far past any run that could end, yet quick to work out and to print. */
const MAX_DIGITS = 300;

/** A whole number as 1000000, 1_000_000, 1e6, 2.5e6 or 2^20. */
export function parseWhole(text: string): bigint | undefined {
  const plain = text.trim().replace(/(?<=\d)_(?=\d)/g, "");
  const [, base, power] = /^(\d+)(?:\^|\*\*)(\d+)$/.exec(plain) ?? [];
  if (base) {
    const digits = Number(power) * Math.log10(Math.max(2, Number(base)));
    return digits <= MAX_DIGITS ? BigInt(base) ** BigInt(power) : undefined;
  }
  const [, units, fraction = "", exponent = "0"] = /^(\d+)(?:(?:\.(\d+))?e\+?(\d+))?$/i.exec(plain) ?? [];
  if (!units || units.length + Number(exponent) > MAX_DIGITS + 1) return undefined;
  const scaled = BigInt(units + fraction) * 10n ** BigInt(exponent);
  const divisor = 10n ** BigInt(fraction.length);
  return scaled % divisor === 0n ? scaled / divisor : undefined;
}

export function parsePositive(text: string): bigint | undefined {
  return parseWhole(text) || undefined;
}

export function wholeBetween(least: number, most: number): (text: string) => number | undefined {
  return (text) => {
    const value = parseWhole(text);
    return value !== undefined && value >= least && value <= most ? Number(value) : undefined;
  };
}

/** A generation, or with `isRelative` a number of them to add. */
export interface Gens {
  readonly count: bigint;
  readonly isRelative: boolean;
}

export function parseGens(text: string): Gens | undefined {
  const count = parseWhole(text.replace(/^\+/, ""));
  return count === undefined ? undefined : { count, isRelative: text.startsWith("+") };
}

function parseDecimal(text: string): number {
  return /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
}

export function parseDensity(text: string): number | undefined {
  const density = text.endsWith("%") ? parseDecimal(text.slice(0, -1)) / 100 : parseDecimal(text);
  return density <= 1 ? density : undefined;
}

/** Shares such as 3:2, not all 0. */
export function parseMix(text: string): number[] | undefined {
  const shares = text.split(":").map((share) => parseDecimal(share.trim()));
  return shares.length > 1 && shares.every(Number.isFinite) && shares.some(Boolean) ? shares : undefined;
}

export function parseSpeed(text: string): number | undefined {
  const speed = Number(parseWhole(text) ?? parseDecimal(text));
  return speed > 0 && Number.isFinite(speed) ? speed : undefined;
}

export function parseSize(text: string): Size | undefined {
  const sides = text.split(/[x×]/i).map(wholeBetween(1, Number.MAX_SAFE_INTEGER));
  const [width, height] = sides.length === 1 ? [sides[0], sides[0]] : sides;
  return width && height && sides.length <= 2 ? { width, height } : undefined;
}

export function parseView(text: string): Box | undefined {
  const [, x, y, sizeText = ""] = /^([+-]?\d+),([+-]?\d+),(.+)$/.exec(text.replaceAll(" ", "")) ?? [];
  const size = parseSize(sizeText);
  return size && box(BigInt(x), BigInt(y), size.width, size.height);
}

/** A cell's width in columns, as 4, 1/8 or 0.5. Gives the power of two. */
export function parseZoom(text: string): number | "fit" | undefined {
  if (text.toLowerCase() === "fit") return "fit";
  const width = text.startsWith("1/") ? 1 / Number(parseWhole(text.slice(2))) : parseDecimal(text);
  const power = Math.round(Math.log2(width));
  return width > 0 && width <= 8 && 2 ** power === width ? power : undefined;
}

/** Bytes, as 500M or 2G. The units are powers of 1024. */
export function parseMemory(text: string): number | undefined {
  const [, amount = "", unit = ""] = /^([\d.]+) ?([kmgt]?)(?:i?b)?$/i.exec(text) ?? [];
  const bytes = Math.floor(parseDecimal(amount) * 1024 ** ["", "k", "m", "g", "t"].indexOf(unit.toLowerCase()));
  return bytes >= 2 ** 20 ? bytes : undefined;
}

export function oneOf<Choice extends string>(choices: readonly Choice[]): (text: string) => Choice | undefined {
  return (text) => choices.find((choice) => choice === text.trim().toLowerCase());
}

export function someOf<Choice extends string>(choices: readonly Choice[]): (text: string) => Choice[] | undefined {
  return (text) => {
    const chosen = text.split(",").map(oneOf(choices));
    return chosen.every((choice) => choice !== undefined) ? [...new Set(chosen)] : undefined;
  };
}
