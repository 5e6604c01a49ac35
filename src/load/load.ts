import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { LifeError } from "../base/error.js";
import { printable } from "../base/text.js";
import type { Cells } from "../cells/cells.js";
import { NO_CELLS } from "../cells/tiles/builder.js";
import { isApgcode } from "../formats/apgcode/layers.js";
import { DEFAULT_RULE, type PatternFile, type ReadOptions } from "../formats/format.js";
import { readPatternFile } from "../formats/readers.js";
import { type FormatName, formatNamed } from "../formats/registry.js";
import { scriptWarnings } from "../formats/viewer-script.js";
import { type Grid, gridBox } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { pathOfModel, type RulePlaces } from "../rules/find.js";
import { isModelName, lookalikeNote, resemblesModel } from "../rules/model/bundled.js";
import type * as ModelFiles from "../rules/model/files.js";
import { isModelRule, type Model, type ModelRule } from "../rules/model/model.js";
import { isEmbedded } from "../rules/rule.js";
import { bundledFile, bundledPath, demoOf, famousPatternOf, readBundled } from "./catalogue.js";
import { patternFromFile } from "./from-file.js";
import type { LoadOptions, Source } from "./options.js";
import { labelled, readPath, statOf } from "./read-input.js";
import {
  drawnSeed,
  findRuleSpec,
  findTypedRule,
  type RuleSpec,
  rulePlacesOf,
  splitRuleSpec,
  withSettings,
} from "./rule-spec.js";

export interface Loaded {
  readonly pattern: Pattern;
  /** Things worth knowing, such as a choice that was made for the user. */
  readonly notes: string[];
  /** Signs that the pattern may not be what the user meant. */
  readonly warnings: string[];
  /** Only for a local file, which could be saved again. */
  readonly path?: string;
  readonly format?: FormatName;
  /** Whether the file carries its own rule table. */
  readonly embedsRule?: boolean;
  /** Whether neither the input nor the options named a rule, so that it has a default one. */
  readonly namesNoRule?: boolean;
  /** Whether it is a model's own start. */
  readonly isOwnStart?: boolean;
}

/** A file's content, and what messages call it. */
interface Input {
  readonly bytes: Uint8Array;
  readonly label: string;
  /** Only for a local file, which could be read again. */
  readonly path?: string;
}

const DEMO_SEED = 1;

/** Finds, reads and places a pattern. */
export async function load(source: Source, options: LoadOptions = {}): Promise<Loaded> {
  const loaded = await loadSource(source, options);
  const { rule } = loaded.pattern;
  // A table in a file of its own names that file.
  const label = isEmbedded(rule) ? `the pattern's table for ${rule.id}: ` : "";
  loaded.warnings.push(...(rule.warnings ?? []).map((warning) => label + warning));
  const lookalike = options.rule && lookalikeNote(splitRuleSpec(options.rule).name, rule);
  if (lookalike) loaded.notes.unshift(lookalike);
  const takesSymbols = loaded.format !== undefined && formatNamed(loaded.format).takesLegend;
  // A text picture may have two columns to a cell.
  const needsImage = (options.cellSize ?? 1) !== 1 && !(options.cellSize === 2 && takesSymbols);
  if (loaded.format !== "png" && (options.invert || needsImage)) {
    loaded.warnings.push(`${options.invert ? "--invert" : "--cell-size"} has no effect, as the pattern is not a PNG`);
  }
  if (options.legend && !takesSymbols) {
    loaded.warnings.push("--legend has no effect, as the pattern is neither a PNG nor a grid of symbols");
  }
  return loaded;
}

function loadSource(source: Source, options: LoadOptions): Promise<Loaded> {
  switch (source.kind) {
    case "name":
      return loadName(source.name, options);
    case "bytes":
      return loadContent(source, options, source.folder);
    case "soup":
      return loadSoup(options);
    case "demo":
      return loadDemo(options);
    case "cells":
      return loadCells(source.cells, options);
    case "empty":
      return loadCells(NO_CELLS, options);
  }
}

async function loadName(name: string, options: LoadOptions): Promise<Loaded> {
  const stats = statOf(name);
  if (stats && !stats.isDirectory()) {
    const path = stats.isFile() ? name : undefined;
    const loaded = await loadContent({ bytes: await readPath(name, stats), label: name, path }, options, dirname(name));
    // Saving cells to a model's path would destroy the model.
    return path && !loaded.isOwnStart ? { ...loaded, path } : loaded;
  }
  const file = bundledFile(name);
  if (file) return loadBundled(file, options);
  if (/^soup:/i.test(name)) return loadCells(await (await import("./soups.js")).soupNamed(name), options);
  const path = isApgcode(name) || name.includes("!") ? undefined : await pathOfModel(name, rulePlacesOf(options));
  if (path) return loadModel((files) => files.modelAt(path), options);
  return loadInput(async () => {
    if (stats) throw new LifeError("bad-pattern", `${printable(name)} is a folder; name a pattern file inside it`);
    if (isApgcode(name)) return { bytes: Buffer.from(name), label: name };
    // A reader would take "!" alone for a comment, but here it is RLE with no cells.
    const rle = name.trim() === "!" ? "b!" : name;
    if (rle.trimEnd().endsWith("!")) return { bytes: Buffer.from(rle), label: "the RLE argument" };
    throw await (await import("./unknown-name.js")).unknownName(name);
  }, options);
}

function loadContent(input: Input, options: LoadOptions, folder?: string): Promise<Loaded> {
  const { bytes, label, path } = input;
  if (!isModelName(label) && !resemblesModel(bytes)) return loadInput(() => input, options, folder);
  return loadModel((files) => files.modelIn(bytes, label, path), options);
}

async function loadModel(read: (files: typeof ModelFiles) => Model, options: LoadOptions): Promise<Loaded> {
  const files = await import("../rules/model/files.js");
  const model = read(files);
  if (options.rule !== undefined) {
    throw new LifeError("usage", `${model.id} is a rule with its own start, so leave out --rules, or name a pattern`);
  }
  return loadOwnStart(files.modelRule(model, options), options);
}

/** The start that a model describes for itself. The rule must have had `--set` applied. */
async function loadOwnStart(rule: ModelRule, options: LoadOptions, grid?: Grid): Promise<Loaded> {
  const { dependsOnSeed, ownStart, startNotes } = await import("./models.js");
  const { pattern, recipe } = ownStart(rule, options, options.seed ?? drawnSeed(), grid);
  const isUntold = options.seed === undefined && dependsOnSeed(rule, options);
  return {
    pattern,
    notes: [...startNotes(rule), ...(isUntold ? [`this run is random; ${recipe} repeats it`] : [])],
    warnings: [],
    isOwnStart: true,
  };
}

async function loadInput(open: () => Input | Promise<Input>, options: LoadOptions, folder?: string): Promise<Loaded> {
  const places = rulePlacesOf(options, folder);
  // The option's rule may be a table in the file itself, so not finding it elsewhere is not yet an error.
  const chosen = chosenRule(options, places);
  const rule = (await chosen.catch(() => undefined))?.rule ?? options.defaultRule;
  const { file, format, label } = await readInput(open, { ...options, rule, rulePlaces: places }).catch(
    async (error) => {
      await chosen;
      throw error;
    },
  );

  const embedded = file.embeddedRule;
  const withLabel = (message: string) => `${printable(label)}: ${message}`;
  const found = embedded ? undefined : await chosen;
  try {
    // An image's rule is only a guess from its colours.
    const namesNoRule = options.rule === undefined && (file.rule === undefined || file.isImage === true);
    const byDefault = namesNoRule && options.defaultRule ? { rule: options.defaultRule } : undefined;
    const override = found ?? (await chosenRule(options, { ...places, embedded })) ?? byDefault;
    const { pattern, notes } = await patternFromFile(file, override, options, { ...places, embedded });
    const warnings = [...(file.warnings ?? []), ...scriptWarnings(pattern.comments)].map(withLabel);
    return { pattern, format, notes: notes.map(withLabel), warnings, embedsRule: embedded !== undefined, namesNoRule };
  } catch (error) {
    throw labelled(error, label);
  }
}

async function readInput(open: () => Input | Promise<Input>, options: ReadOptions) {
  const { bytes, label } = await open();
  try {
    return { ...(await readPatternFile(bytes, options)), label };
  } catch (error) {
    throw labelled(error, label);
  }
}

async function chosenRule({ rule }: LoadOptions, places: RulePlaces): Promise<RuleSpec | undefined> {
  return rule === undefined ? undefined : findRuleSpec(rule, { ...places, mayBePath: true });
}

async function chosenOrDefaultRule(options: LoadOptions): Promise<RuleSpec> {
  if (options.rule === undefined && options.defaultRule) return { rule: options.defaultRule };
  return findTypedRule(options.rule ?? DEFAULT_RULE, options);
}

/** The rule for a soup or a demo, with `--set` applied. Whatever makes the cells gives it its seed. */
async function ruleForStart(options: LoadOptions): Promise<RuleSpec> {
  const spec = await chosenOrDefaultRule(options);
  return { ...spec, rule: await withSettings(spec.rule, options, []) };
}

/** An image has no place for a name or a generation, so it takes them from the RLE beside it. */
export async function loadBundled(file: string, options: LoadOptions = {}): Promise<Loaded> {
  const loaded = await loadInput(() => ({ bytes: readFileSync(bundledPath(file)), label: file }), options);
  if (loaded.format !== "png") return loaded;
  const { name, author, comments, generation = 0n } = readBundled(file.replace(/\.png$/, ""));
  const pattern = { ...loaded.pattern, name, author, comments, generation: options.startGeneration ?? generation };
  return { ...loaded, pattern };
}

async function loadCells(cells: Cells, options: LoadOptions): Promise<Loaded> {
  const file: PatternFile = { cells, isPlaced: true, comments: [] };
  const made = await patternFromFile(file, await chosenOrDefaultRule(options), options, {});
  return { ...made, warnings: [], namesNoRule: options.rule === undefined };
}

async function loadSoup(options: LoadOptions): Promise<Loaded> {
  const spec = await ruleForStart(options);
  if (isModelRule(spec.rule)) return loadOwnStart(spec.rule, options, spec.grid);
  const { pattern, recipe } = (await import("./soups.js")).randomSoup(spec, options, options.seed ?? drawnSeed());
  const notes = options.seed === undefined ? [`this soup is random; ${recipe} repeats it`] : [];
  return { pattern, notes, warnings: [] };
}

async function loadDemo(options: LoadOptions): Promise<Loaded> {
  const spec = await ruleForStart(options);
  const preamble = "no pattern was given, so this is the demo";
  const { rule } = spec;
  if (isModelRule(rule)) return loadOwnStart(rule, options, spec.grid);
  const name = demoOf(rule);
  if (name) {
    const loaded = await loadBundled(`${name}.rle`, options);
    const { cells, grid } = loaded.pattern;
    // A one-dimensional rule draws downwards, so its cell goes in the top row.
    const rise = name === "one-cell" ? gridBox(grid, cells.bounds).y - cells.bounds.y : 0n;
    const pattern = rise ? { ...loaded.pattern, cells: cells.moved(0n, rise) } : loaded.pattern;
    return { ...loaded, pattern, notes: [`${preamble}, ${name}`, ...loaded.notes] };
  }
  const { pattern, recipe } = (await import("./soups.js")).randomSoup(spec, options, DEMO_SEED);
  const famous = famousPatternOf(rule);
  const hint = famous ? `; for a famous pattern in this rule, try ${famous}` : "";
  return { pattern, notes: [`${preamble}, a soup of random cells (${recipe})${hint}`], warnings: [] };
}
