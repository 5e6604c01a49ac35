// The library. Whatever is exported here must keep working in every later release.
import { demand } from "./base/error.js";
import { listOf } from "./base/text.js";
import { createUniverse as createInnerUniverse } from "./engine/create.js";
import { ENGINE_OPTIONS } from "./engine/universe.js";
import { dumpFormatNamed } from "./export/dump-formats.js";
import { checkOptionNames, wholeNumber } from "./library/checks.js";
import { innerPattern, publicPattern, publicRule, publicUniverse } from "./library/facades.js";
import type { Pattern, ReadOptions, Rule, TextFormat, Universe, UniverseOptions } from "./library/types.js";
import { load } from "./load/load.js";
import type { Source } from "./load/options.js";
import { parseRuleSpec } from "./load/rule-spec.js";

export { LifeError, type LifeErrorCode } from "./base/error.js";
export type * from "./library/types.js";

const WRITTEN_FORMATS = ["rle", "cells", "life106", "mc", "json", "png"] as const;

/** Reads a file, a bundled pattern or an apgcode. */
export async function loadPattern(name: string, options?: ReadOptions): Promise<Pattern> {
  demand(typeof name === "string", "a pattern's name must be a string");
  return read({ kind: "name", name }, options);
}

/** Reads a file's content, in any format that `life` reads. */
export async function parsePattern(content: string | Uint8Array, options?: ReadOptions): Promise<Pattern> {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  demand(bytes instanceof Uint8Array, "a pattern's content must be a string or a Uint8Array");
  return read({ kind: "bytes", bytes, label: "pattern" }, options);
}

/** Reads a rule's name or string. A grid suffix is checked, but is no part of the rule. */
export function parseRule(text: string): Rule {
  demand(typeof text === "string", "a rule must be a string");
  return publicRule(parseRuleSpec(text).rule);
}

export async function createUniverse(pattern: Pattern, options: UniverseOptions = {}): Promise<Universe> {
  const { engine = "auto" } = options;
  checkOptionNames(options, ["engine", "threads", "maxMemory"]);
  demand(ENGINE_OPTIONS.includes(engine), `the engine must be ${listOf(ENGINE_OPTIONS, "or")}`);
  const [threads, maxMemory] = (["threads", "maxMemory"] as const).map((name) =>
    options[name] === undefined ? undefined : Number(wholeNumber(name, options[name], 1)),
  );
  const start = innerPattern(pattern);
  return publicUniverse(await createInnerUniverse(start, { engine, threads, maxMemory }), start);
}

/** A file's content, as `life dump` writes it. The default format is RLE. */
export function writePattern(pattern: Pattern, format?: TextFormat): Promise<string>;
export function writePattern(pattern: Pattern, format: "png"): Promise<Uint8Array>;
export async function writePattern(pattern: Pattern, format: TextFormat | "png" = "rle"): Promise<string | Uint8Array> {
  demand(WRITTEN_FORMATS.includes(format), `the format must be ${listOf(WRITTEN_FORMATS, "or")}`);
  const write = await dumpFormatNamed(format).writer();
  const bytes = Buffer.concat(Array.from(await write(innerPattern(pattern), {}), (chunk) => Buffer.from(chunk)));
  return format === "png" ? bytes : bytes.toString();
}

async function read(source: Source, options: ReadOptions = {}): Promise<Pattern> {
  const { rule, size, edge, startGeneration: start, invert, cellSize, onNote } = options;
  checkOptionNames(options, ["rule", "size", "edge", "startGeneration", "invert", "cellSize", "onNote"]);
  demand(rule === undefined || typeof rule === "string", "the rule must be a string, such as a parsed rule's id");
  demand(size === undefined || Boolean(size?.width && size.height), "the size must be like { width: 80, height: 60 }");
  const startGeneration = start === undefined ? undefined : wholeNumber("startGeneration", start, 0);
  const { pattern, notes, warnings } = await load(source, { rule, size, edge, startGeneration, invert, cellSize });
  for (const message of [...notes, ...warnings]) onNote?.(message);
  return publicPattern(pattern);
}
