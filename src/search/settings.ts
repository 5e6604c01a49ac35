// How a result names its rule, its grid and its start, so that only results of one job are ever added up.
import { createHash } from "node:crypto";
import { jsonOf } from "../base/text.js";
import type { Loaded } from "../load/load.js";
import type { LoadOptions, Source } from "../load/options.js";
import { describeGrid, type Grid, isBounded } from "../pattern/grid.js";
import { gridSuffix } from "../pattern/grid-suffix.js";
import { ruleKey } from "../rules/definition.js";
import type { Rule } from "../rules/rule.js";

/** Two tables or models may share a name, so each is known by a digest of its text too. */
export interface RuleSettings {
  readonly rule: string;
  readonly ruleDigest?: string;
}

export async function ruleSettingsOf(rule: Rule): Promise<RuleSettings> {
  return rule.source === undefined ? { rule: rule.id } : { rule: rule.id, ruleDigest: await ruleKey(rule) };
}

/** In words and as a suffix, since only both tell all grids apart: "64x64 torus :T64,64". */
export function gridSettingOf(grid: Grid): string {
  return [describeGrid(grid), gridSuffix(grid)].join(" ").trim();
}

/** A digest of what a pattern was read from, and how. A random start has none, and is known by its size. */
export function startSettingOf({ isOwnStart, pattern }: Loaded, source: Source, options: LoadOptions): string {
  const { size, legend, invert, cellSize } = options;
  if (source.kind === "bytes" && !isOwnStart) return digestOf(source.bytes, jsonOf({ legend, invert, cellSize }));
  if (source.kind === "name" && !isOwnStart) return digestOf(source.name, jsonOf({ legend, invert, cellSize }));
  return size && !isBounded(pattern.grid) ? `random ${size.width}x${size.height}` : "random";
}

export function digestOf(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
}
