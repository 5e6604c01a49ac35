// Small patterns, and ways to put them together and analyze them.
import { analyzePattern } from "../../src/analysis/analyze.js";
import { decodeApgcode } from "../../src/formats/apgcode/reader.js";
import { parseRule } from "../../src/rules/parse.js";
import { key, picture, place } from "./reference.js";
import { patternOf, worldOf } from "./worlds.js";

export const GLIDER = [".O.", "..O", "OOO"];
export const LWSS = [".O..O", "O....", "O...O", "OOOO."];
export const BLOCK = ["OO", "OO"];
export const R_PENTOMINO = [".OO", "OO.", ".O."];

export const at = (rows, x, y) => picture(rows, { x, y });
export const together = (...worlds) => new Map(worlds.flatMap((world) => [...world]));
export const mapped = (world, move) =>
  new Map([...world].map(([cell, state]) => [key(...move(...place(cell))), state]));
export const mirrored = (rows) => rows.map((row) => [...row].reverse().join(""));
export const coded = (apgcode, x = 0, y = 0) => worldOf(decodeApgcode(apgcode).moved(BigInt(x), BigInt(y)));
export const torus = (width, height, more = {}) => ({ edge: "wrap", width, height, ...more });
export const counts = ({ census }) =>
  Object.fromEntries(census.map(({ name, apgcode, count }) => [name ?? apgcode, count]));

/** `rule` is a rule or its string. Whatever else is not the pattern's is an option of the analysis. */
export function analyze(world, { gens, rule, grid, generation, ...options } = {}) {
  const pattern = patternOf(Array.isArray(world) ? picture(world) : world, { grid, generation });
  const lastGeneration = gens === undefined ? undefined : BigInt(gens);
  const own = typeof rule === "string" ? parseRule(rule) : (rule ?? pattern.rule);
  return analyzePattern({ ...pattern, rule: own }, { ...options, lastGeneration });
}
