// From a command's argument and options to a pattern, and a checked plan for running it.
import fs from "node:fs";
import path from "node:path";
import { LifeError } from "../base/error.js";
import { quote } from "../base/text.js";
import { createUniverse } from "../engine/create.js";
import type { Size } from "../formats/format.js";
import { type Loaded, load } from "../load/load.js";
import type { LoadOptions, Source } from "../load/options.js";
import { readAll } from "../load/read-input.js";
import { parseRuleSpec } from "../load/rule-spec.js";
import { checkGridSize } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { Run } from "../run/run.js";
import { SEARCH_SPAN } from "../run/until.js";
import type { Options } from "./options/options.js";
import { EXIT, note, warn } from "./output/messages.js";
import { RunOutput } from "./output/output.js";

const STDIN = "standard input";

export function wantsSoup({ random, density, seed }: Options): boolean {
  return random === true || density !== undefined || seed !== undefined;
}

/** Refuses what is wrong whatever the input, before any input is read. */
export function checkPatternOptions(name: string | undefined, options: Options): void {
  if (name !== undefined && wantsSoup(options)) {
    throw new LifeError("usage", `give either a pattern (${quote(name)}) or --random, --density or --seed, not both`);
  }
  if (options.rules !== undefined) parseRuleSpec(options.rules);
  try {
    if (options.size) checkGridSize(options.size.width, options.size.height);
  } catch (error) {
    throw new LifeError("usage", `--size: ${(error as Error).message}`);
  }
}

export function loadOptionsOf(options: Options, defaultSize?: Size): LoadOptions {
  const { rules, size, edge, startGen, density, seed, invert, cellSize, mix, marks, maxMemory } = options;
  return {
    rule: rules,
    size,
    edge,
    startGeneration: startGen,
    density,
    seed,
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
  return [...rulePath, ...(process.env.LIFE_RULE_PATH ?? "").split(path.delimiter).filter(Boolean)];
}

/** Loads what a command's argument names, and prints nothing. */
export async function loadArgument(name: string | undefined, options: Options, defaultSize?: Size): Promise<Loaded> {
  checkPatternOptions(name, options);
  const source = await sourceOf(name, options);
  const loaded = await load(source, loadOptionsOf(options, defaultSize));
  if (source.kind === "demo" && isPiped()) loaded.notes.push(`to read a pattern from ${STDIN}, name it as -`);
  return loaded;
}

/** The same, with its notes and warnings printed. */
export async function loadAndReport(name: string | undefined, options: Options): Promise<Pattern> {
  const { pattern, notes, warnings } = await loadArgument(name, options);
  for (const message of notes) note(message, options);
  for (const message of warnings) warn(message);
  return pattern;
}

async function sourceOf(name: string | undefined, options: Options): Promise<Source> {
  if (name === undefined) return { kind: wantsSoup(options) ? "soup" : "demo" };
  if (name !== "-") return { kind: "name", name };
  if (process.stdin.isTTY) note("type or paste a pattern, then press Ctrl-D", options);
  return { kind: "bytes", bytes: await readAll(process.stdin, STDIN), label: STDIN };
}

function isPiped(): boolean {
  const stdin = fs.fstatSync(0);
  return stdin.isFIFO() || stdin.isSocket() || stdin.isFile();
}

/** The generation that `--gens` names, if it was given. */
export function lastGenerationOf({ generation }: Pattern, { gens }: Options): bigint | undefined {
  if (!gens) return undefined;
  if (gens.isRelative) return generation + gens.count;
  if (gens.count >= generation) return gens.count;
  const advice = `to run ${gens.count} more, use --gens +${gens.count}`;
  throw new LifeError(
    "conflict",
    `generation ${gens.count} is past, as the pattern starts at ${generation}; ${advice}`,
  );
}

/** What a command does when neither `--gens` nor `--every` says otherwise. */
export interface Defaults {
  readonly span: bigint;
  readonly every?: bigint;
}

export const EACH_OF_A_HUNDRED: Defaults = { span: 100n, every: 1n };

/** Loads a pattern and hands its run to `perform`; then tidies up, and says if the run missed its end. */
export async function withRun(
  name: string | undefined,
  options: Options,
  defaults: Defaults,
  perform: (run: Run, output: RunOutput) => Promise<void>,
): Promise<void> {
  const pattern = await loadAndReport(name, options);
  const { until, last, every = defaults.every } = options;
  const lastGeneration =
    lastGenerationOf(pattern, options) ?? pattern.generation + (until ? SEARCH_SPAN : defaults.span);
  const run = new Run(pattern, await createUniverse(pattern, options), {
    lastGeneration,
    until,
    every: last ? undefined : every,
  });
  const output = new RunOutput(run, options);
  try {
    await perform(run, output);
  } finally {
    output.finish();
    run.universe.dispose();
  }
  if (!run.missedItsEnd) return;
  warn(
    `the pattern is not ${until} by generation ${lastGeneration}; raise --gens, or ask \`life analyze\` how it ends`,
  );
  process.exitCode = EXIT.endNotReached;
}
