// Turns an option's text into its value. Each parser gives undefined for text that it does not accept.

import { parseSize, parseWhole, wholeBetween } from "../../base/numbers.js";
import { type Box, box } from "../../cells/box.js";

export { parseSize, parseWhole, wholeBetween };

export function parsePositive(text: string): bigint | undefined {
  return parseWhole(text) || undefined;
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

/** With or without a sign. */
export function parseNumber(text: string): number | undefined {
  const value = parseDecimal(text.replace(/^[+-]/, ""));
  return Number.isFinite(value) ? (text.startsWith("-") ? 0 - value : value) : undefined;
}

/** A parameter's value, as infection=0.1. */
export function parseSetting(text: string): Record<string, number> | undefined {
  const [, name, digits = ""] = /^\s*([^=\s]+)\s*=\s*(\S+)\s*$/.exec(text) ?? [];
  const value = parseNumber(digits);
  return value === undefined ? undefined : { [name]: value };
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

export function parsePlace(text: string): { x: bigint; y: bigint } | undefined {
  const [x, y, ...rest] = text.split(",").map((part) => {
    const size = parseWhole(part.trim().replace(/^[+-]/, ""));
    return size !== undefined && part.trim().startsWith("-") ? -size : size;
  });
  return x === undefined || y === undefined || rest.length > 0 ? undefined : { x, y };
}

export function parseArea(text: string): Box | undefined {
  const [, placeText = "", sizeText = ""] = /^(.*),([^,]*)$/.exec(text) ?? [];
  const [place, size] = [parsePlace(placeText), parseSize(sizeText)];
  return place && size && box(place.x, place.y, size.width, size.height);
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

/** Which names there are depends on the rule, so they are checked once that is known. */
export function parseColumns(text: string): string[] | undefined {
  const names = text.split(",").map((name) => name.trim());
  return names.includes("") ? undefined : names;
}
