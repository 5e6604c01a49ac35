// The library. Whatever is exported here must keep working in every later release.
import * as v from "valibot";
import type { Analysis as Verdict } from "./analysis/verdict.js";
import { MAX_HALO } from "./cells/cells.js";
import { DUMP_FORMATS, dumpFormatNamed } from "./export/dump-formats.js";
import { check, checkOptions, ofType, oneOf, SIGNAL, whole, wholeBetween } from "./library/checks.js";
import { publicPattern, publicRule, unwrap } from "./library/pattern.js";
import { cellsPattern, RULE_PATH, readPattern, soupPattern } from "./library/read.js";
import { solvePublicly } from "./library/solve.js";
import type {
  AnalyzeOptions,
  CellInput,
  FindOptions,
  Matches,
  Pattern,
  PatternOptions,
  ReadOptions,
  Rule,
  Solution,
  SolveOptions,
  SoupOptions,
  TextFormat,
  Universe,
  UniverseOptions,
  WriteOptions,
} from "./library/types.js";
import { engineOptionsOf, publicUniverse, UNIVERSE_CHECKS } from "./library/universe.js";
import { findTypedRule, parseRuleSpec, plainRuleOf } from "./load/rule-spec.js";

export type {
  Analysis as Verdict,
  Census,
  CensusEntry,
  EndingVerdict,
  GrowingVerdict,
  PeriodicVerdict,
  SourceVerdict,
  UndecidedVerdict,
} from "./analysis/verdict.js";
export { LifeError, type LifeErrorCode } from "./base/error.js";
export { odds, search, sweep } from "./library/search.js";
export type * from "./library/search-types.js";
export type * from "./library/types.js";

/** Reads a file, a bundled pattern, a model with its own start, an apgcode, a named soup such as "soup:C1/test12", or RLE that ends in "!". */
export async function loadPattern(name: string, options?: ReadOptions): Promise<Pattern> {
  check("a pattern's name", name, ofType("string"));
  return readPattern({ kind: "name", name }, options);
}

/** Reads a file's content, in any format that `life` reads. */
export async function parsePattern(content: string | Uint8Array, options?: ReadOptions): Promise<Pattern> {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  check("a pattern's content", bytes, [v.instance(Uint8Array), "a string or a Uint8Array"]);
  return readPattern({ kind: "bytes", bytes, label: "pattern" }, options);
}

/** A pattern of these cells, by default under Conway's rule on the infinite plane. */
export async function patternFromCells(cells: Iterable<CellInput>, options?: PatternOptions): Promise<Pattern> {
  return cellsPattern(cells, options);
}

/** The soup that `life --seed` gives with the same options: by default half of a 100x100 torus, or a model's own start. */
export async function randomSoup(options?: SoupOptions): Promise<Pattern> {
  return soupPattern(options);
}

/** Reads a rule's string, or a name that needs no table. A grid suffix is checked, but is no part of the rule. */
export function parseRule(text: string): Rule {
  check("a rule", text, ofType("string"));
  return publicRule(plainRuleOf(parseRuleSpec(text).rule));
}

/** The same for any rule: also a rule table or a model, by its name or its path. */
export async function loadRule(
  text: string,
  options: Pick<PatternOptions, "rulePath" | "marks" | "onNote"> = {},
): Promise<Rule> {
  check("a rule", text, ofType("string"));
  checkOptions(options, { rulePath: RULE_PATH, marks: ofType("boolean"), onNote: ofType("function") });
  const { rule } = await findTypedRule(text, options);
  for (const warning of rule.warnings ?? []) options.onNote?.(warning);
  return publicRule(options.marks ? rule : plainRuleOf(rule));
}

export function createUniverse(pattern: Pattern, options: UniverseOptions = {}): Promise<Universe> {
  return publicUniverse(pattern, options);
}

/** Says what a pattern is and how it ends, as `life analyze` does. */
export async function analyze(pattern: Pattern, options: AnalyzeOptions = {}): Promise<Verdict> {
  checkOptions(options, { ...UNIVERSE_CHECKS, generations: whole(0), objects: ofType("boolean"), signal: SIGNAL });
  const { inner } = unwrap(pattern);
  const { generations, objects, signal } = options;
  signal?.throwIfAborted();
  const lastGeneration = generations === undefined ? undefined : inner.generation + BigInt(generations);
  const { analyzePattern } = await import("./analysis/analyze.js");
  return analyzePattern(inner, { ...engineOptionsOf(options), lastGeneration, objects, signal });
}

/** Where `what` lies in a pattern, in any phase and orientation, as `life find` says. It is run under that one's rule. */
export async function find(what: Pattern, pattern: Pattern, options: FindOptions = {}): Promise<Matches> {
  checkOptions(options, { halo: wholeBetween(0, MAX_HALO), exact: ofType("boolean") });
  const { inner, context } = unwrap(pattern);
  const { findMatches } = await import("./analysis/find/find.js");
  const matches = await findMatches(unwrap(what).inner, inner, options);
  return Object.freeze({
    count: matches.count,
    [Symbol.iterator]: () => matches[Symbol.iterator](),
    replace: async (other: Pattern) =>
      publicPattern({ ...inner, cells: await matches.replacedBy(unwrap(other).inner) }, context),
  });
}

/** Finds a predecessor, or a pattern that repeats, by a SAT solver, as `life solve` does. */
export function solve(options: SolveOptions): Promise<Solution> {
  return solvePublicly(options);
}

/** A file's content, as `life dump` writes it. The default format is RLE. */
export function writePattern(
  pattern: Pattern,
  format?: TextFormat | "apgcode",
  options?: WriteOptions,
): Promise<string>;
export function writePattern(pattern: Pattern, format: "png"): Promise<Uint8Array>;
export async function writePattern(
  pattern: Pattern,
  format = "rle",
  options: WriteOptions = {},
): Promise<string | Uint8Array> {
  // A program may write any format that it can read back.
  check("the format", format, oneOf(DUMP_FORMATS.filter(({ reader }) => reader).map(({ name }) => name)));
  checkOptions(options, { embedRule: ofType("boolean") });
  const write = await dumpFormatNamed(format).writer();
  const bytes = Buffer.concat(Array.from(await write(unwrap(pattern).inner, options), (chunk) => Buffer.from(chunk)));
  return format === "png" ? bytes : bytes.toString();
}
