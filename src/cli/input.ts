// From a command's argument and options to a pattern.
import fs from "node:fs";
import path from "node:path";
import { LifeError } from "../base/error.js";
import { quote, shellWord } from "../base/text.js";
import type { Cells } from "../cells/cells.js";
import type { Size } from "../formats/format.js";
import { type Loaded, load } from "../load/load.js";
import type { LoadOptions, Source } from "../load/options.js";
import { fitToGrid } from "../load/placement.js";
import { readAll, readPath, statOf } from "../load/read-input.js";
import { checkGridSize } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { isModelRule } from "../rules/model/model.js";
import type { Rule } from "../rules/rule.js";
import type { Changes } from "../run/changes.js";
import type { Options } from "./options/options.js";
import { note, report } from "./output/messages.js";
import { Progress } from "./output/progress.js";

const STDIN = "standard input";

export function wantsSoup({ random, density, mix, seed }: Options): boolean {
  return random === true || density !== undefined || mix !== undefined || seed !== undefined;
}

/** Refuses what is wrong whatever the input, before any input is read. */
export function checkPatternOptions(name: string | undefined, options: Options): void {
  if (name !== undefined && options.random) throw patternOrSoup(name);
  try {
    if (options.size) checkGridSize(options.size.width, options.size.height);
  } catch (error) {
    throw new LifeError("usage", `--size: ${(error as Error).message}`);
  }
}

function patternOrSoup(name: string): LifeError {
  return new LifeError(
    "usage",
    `give either a pattern (${quote(name)}) or --random, --density, --mix or --seed, not both`,
  );
}

export function loadOptionsOf(options: Options, defaultSize?: Size): LoadOptions {
  const { rules, size, edge, startGen, density, seed, legend, invert, cellSize, mix, marks, maxMemory } = options;
  return {
    rule: rules,
    size,
    edge,
    startGeneration: startGen,
    density,
    seed,
    parameters: options.set,
    legend,
    invert,
    cellSize,
    defaultSize,
    mix,
    marks,
    maxMemory,
    rulePath: rulePathOf(options),
  };
}

/** The folders of `--rule-path`, and then those of LIFE_RULE_PATH. */
export function rulePathOf({ rulePath = [] }: Options): string[] {
  const file = rulePath.find((folder) => statOf(folder)?.isFile());
  if (file)
    throw new LifeError("usage", `--rule-path takes a folder; to name one table, use --rules ${shellWord(file)}`);
  return [...rulePath, ...(process.env.LIFE_RULE_PATH ?? "").split(path.delimiter).filter(Boolean)];
}

/** Loads what a command's argument names, makes the changes that the options ask for, and prints nothing. */
export async function loadArgument(name: string | undefined, options: Options, defaultSize?: Size): Promise<Loaded> {
  return withChanges(await loadUnchanged(name, options, defaultSize), options);
}

async function loadUnchanged(name: string | undefined, options: Options, defaultSize?: Size): Promise<Loaded> {
  checkPatternOptions(name, options);
  return loadSource(await sourceOf(name, options), name, options, { defaultSize });
}

/** Gives the way to load an argument again and again, under different default rules. A pipe is read only once. */
export async function loaderOf(name: string, options: Options): Promise<(defaultRule?: Rule) => Promise<Loaded>> {
  checkPatternOptions(name, options);
  const stats = name === "-" ? undefined : statOf(name);
  const isPipe = stats && !stats.isFile() && !stats.isDirectory();
  const source: Source = isPipe
    ? { kind: "bytes", bytes: await readPath(name, stats), label: name }
    : await sourceOf(name, options);
  // If the default rule is a model with a seed, that seed is used in place of a random one.
  return (defaultRule) =>
    loadSource(source, name, { ...options, seed: options.seed ?? defaultRule?.seed }, { defaultRule });
}

async function loadSource(
  source: Source,
  name: string | undefined,
  options: Options,
  { defaultSize, defaultRule }: Pick<LoadOptions, "defaultSize" | "defaultRule">,
): Promise<Loaded> {
  const loaded = await load(source, { ...loadOptionsOf(options, defaultSize), defaultRule });
  // A named pattern conflicts with the options that make a soup, with two exceptions: a model's own start takes
  // them all, and a pattern that runs under a model takes --seed.
  const unused = isModelRule(loaded.pattern.rule) ? { ...options, seed: undefined } : options;
  if (name !== undefined && !loaded.isOwnStart && wantsSoup(unused)) throw patternOrSoup(name);
  if (source.kind === "demo" && isPiped()) loaded.notes.push(`to read a pattern from ${STDIN}, name it as -`);
  return loaded;
}

export function hasChanges({ advance, crop, flip, rotate, at }: Changes): boolean {
  return [advance, crop, flip, rotate, at].some((change) => change !== undefined);
}

/** Applies `--advance`, `--crop`, `--flip`, `--rotate` and `--at`, and keeps the result on its grid. */
export async function withChanges(loaded: Loaded, options: Options): Promise<Loaded> {
  if (!hasChanges(options)) return loaded;
  const { pattern, notes } = loaded;
  const cells = fitToGrid(await cellsWithChanges(loaded, options), pattern.grid, notes);
  return { ...loaded, pattern: { ...pattern, cells } };
}

/** The cells may come to lie outside their grid. Anything worth knowing is added to the notes. */
export async function cellsWithChanges({ pattern, notes }: Loaded, options: Options): Promise<Cells> {
  const { asymmetryNote, changedCells, oddMoveNote, orientationOf } = await import("../run/changes.js");
  const asymmetry = asymmetryNote(pattern.rule, orientationOf(options));
  if (asymmetry) notes.push(asymmetry);
  const progress = new Progress(options);
  const onProgress = (generations: bigint) =>
    progress.update(Number(generations) / Number(options.advance), `advanced by ${generations}`);
  try {
    const cells = await changedCells(pattern, options, { ...options, onProgress });
    const { x, y } = pattern.cells.bounds;
    if (pattern.rule.isCheckered && options.at && (options.at.x - x + options.at.y - y) % 2n !== 0n) {
      notes.push(oddMoveNote(pattern.rule));
    }
    if (options.crop && cells.population === 0n) notes.push("--crop left no cell");
    return cells;
  } finally {
    progress.clear();
  }
}

/** Loads an argument, and prints its notes and warnings. */
export async function loadAndReport(name: string | undefined, options: Options): Promise<Pattern> {
  const loaded = await loadArgument(name, options);
  report(loaded, options);
  return loaded.pattern;
}

export async function sourceOf(name: string | undefined, options: Options): Promise<Source> {
  if (name === undefined) return { kind: wantsSoup(options) ? "soup" : "demo" };
  if (name !== "-") return { kind: "name", name };
  if (process.stdin.isTTY) note("type or paste a pattern, then press Ctrl-D", options);
  return { kind: "bytes", bytes: await readAll(process.stdin, STDIN), label: STDIN };
}

function isPiped(): boolean {
  const stdin = fs.fstatSync(0);
  return stdin.isFIFO() || stdin.isSocket() || stdin.isFile();
}
