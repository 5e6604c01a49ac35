import { parseArgs } from "node:util";
import { demand, LifeError } from "../../base/error.js";
import { quote } from "../../base/text.js";
import { type Combination, combined } from "../../cells/operations/combine.js";
import { tiled } from "../../cells/operations/make.js";
import { DEFAULT_RULE, type Size } from "../../formats/format.js";
import type { Loaded } from "../../load/load.js";
import { fitToGrid } from "../../load/placement.js";
import { plainRuleOf } from "../../load/rule-spec.js";
import type { Pattern } from "../../pattern/pattern.js";
import { isSameRule } from "../../rules/definition.js";
import { type Changes, checkSameBackground, checkSameRule, oddMoveNote } from "../../run/changes.js";
import { cellsWithChanges, loaderOf } from "../input.js";
import type { Options } from "../options/options.js";
import { partOptions } from "../options/patterns.js";
import { fileOf, isInput } from "../output/destination.js";
import { report } from "../output/messages.js";
import { checkedDumpFormat, writeGenerations } from "./dump.js";
import type { CommandEntry } from "./entry.js";

/** The options that are for the part which they follow. */
interface PartOptions extends Changes {
  readonly shift?: { readonly x: bigint; readonly y: bigint };
  readonly tile?: Size;
  readonly spacing?: Size;
  readonly op?: Combination;
}

interface Part {
  readonly name: string;
  readonly own: PartOptions & Record<string, unknown>;
}

/** `words` is the command line after the command's name, since `options` does not say which part each followed. */
export async function combine(entry: CommandEntry, words: string[], options: Options): Promise<void> {
  const parts = partsOf(entry, words);
  const names = parts.map(({ name }) => name);
  if (names.filter((name) => name === "-").length > 1) {
    throw new LifeError("usage", "standard input can be only one of the parts");
  }
  if (parts[0].own.op !== undefined) {
    throw new LifeError("usage", "--op says how a part meets those before it, so it cannot follow the first");
  }
  demand(
    parts.every(({ own }) => own.tile || !own.spacing),
    "--spacing is for the copies that --tile makes; give both",
  );
  const format = checkedDumpFormat(names, options);
  const { advance, crop, flip, rotate, at, ...shared } = options;

  const loaded = withSharedMarks(await loadUnderOneRule(names, shared));
  let whole = await changedPart(parts[0], loaded[0], shared);
  for (const [index, part] of [...parts.entries()].slice(1)) {
    const next = await changedPart(part, loaded[index], shared);
    checkSameRule(whole.rule, next.rule, "choose one for all with --rules");
    whole = { ...whole, cells: combined(whole.cells, next.cells, part.own.op ?? "or") };
  }
  const notes: string[] = [];
  const cells = fitToGrid(whole.cells, whole.grid, notes);
  report({ notes, warnings: [] }, options);
  // A part whose file is rewritten is being added to, so it keeps its name, comments and generation.
  const rewritten = loaded.find((_, index) => isInput(fileOf(options), [names[index]]))?.pattern ?? whole;
  await writeGenerations({ ...rewritten, rule: whole.rule, grid: whole.grid, cells }, names, shared, format, {
    span: 0n,
  });
}

/** A part that names no rule takes that of the first part that does. It may not even be readable without it. */
async function loadUnderOneRule(names: string[], options: Options): Promise<Loaded[]> {
  const tries: { load: Awaited<ReturnType<typeof loaderOf>>; alone?: Loaded }[] = [];
  for (const name of names) {
    // The result has one seed, so a random seed that was drawn for the first part is used for the others too.
    const drawn = options.rules === undefined ? undefined : tries[0]?.alone?.pattern.rule.seed;
    const marks = options.marks || isInput(fileOf(options), [name]);
    const load = await loaderOf(name, { seed: drawn, ...options, marks });
    const alone = await load().catch((error) => (error instanceof LifeError ? undefined : Promise.reject(error)));
    tries.push({ load, alone });
  }
  const readable = tries.flatMap(({ alone }) => alone ?? []);
  // If no part names a rule, an image's colours may have suggested one.
  const giver =
    readable.find((each) => !each.namesNoRule) ?? readable.find(({ pattern }) => pattern.rule.id !== DEFAULT_RULE);
  const rule = giver?.pattern.rule;
  const all: Loaded[] = [];
  for (const { load, alone } of tries) {
    const isSettled = alone && (!alone.namesNoRule || !rule || isSameRule(alone.pattern.rule, rule));
    const part = isSettled ? alone : await load(rule);
    all.push(part.namesNoRule && rule ? { ...part, pattern: { ...part.pattern, rule } } : part);
  }
  return all;
}

/** If one part is in a rule with marks, such as LifeHistory, parts in its plain rule, Life, join it there. */
function withSharedMarks(parts: Loaded[]): Loaded[] {
  const rule = parts.find(({ pattern }) => pattern.rule.marks)?.pattern.rule;
  return parts.map((part) =>
    rule && isSameRule(part.pattern.rule, plainRuleOf(rule)) ? { ...part, pattern: { ...part.pattern, rule } } : part,
  );
}

/** A part's name and comments would not be true of the whole, so they are left out. */
async function changedPart({ name, own }: Part, loaded: Loaded, shared: Options): Promise<Pattern> {
  const { rule, grid, generation } = loaded.pattern;
  checkSameBackground(rule, generation, `${quote(name)} must be at an even one`);
  const { shift = { x: 0n, y: 0n }, tile, spacing } = own;
  let cells = (await cellsWithChanges(loaded, { ...shared, ...own })).moved(shift.x, shift.y);
  const moves = [shift.x + shift.y];
  if (tile) {
    const { width, height } = spacing ?? cells.bounds;
    cells = tiled(cells, BigInt(tile.width), BigInt(tile.height), BigInt(width), BigInt(height));
    moves.push(tile.width > 1 ? BigInt(width) : 0n, tile.height > 1 ? BigInt(height) : 0n);
  }
  if (rule.isCheckered && moves.some((move) => move % 2n !== 0n)) loaded.notes.push(oddMoveNote(rule));
  report(loaded, shared);
  return { rule, grid, cells, generation: 0n, comments: [] };
}

/** Commander has checked the command line already, so this only needs to know which options take a value. */
function partsOf(entry: CommandEntry, args: string[]): Part[] {
  const declared = Object.values(entry.options()).flat();
  const kinds = declared.map((option) => [
    option.name(),
    { type: option.required ? "string" : "boolean", ...(option.short && { short: option.short.slice(1) }) },
  ]);
  const ownOptions = partOptions();
  const parts: Part[] = [];
  for (const token of parseArgs({ args, options: Object.fromEntries(kinds), strict: false, tokens: true }).tokens) {
    if (token.kind === "positional") parts.push({ name: token.value, own: {} });
    if (token.kind !== "option") continue;
    const option = ownOptions.find((each) => each.name() === token.name);
    if (!option) continue;
    const own = parts.at(-1)?.own;
    if (!own) throw new LifeError("usage", `${option.long} must come after the part that it is for`);
    own[option.attributeName()] = option.parseArg?.(token.value ?? "", own[option.attributeName()]);
  }
  return parts;
}
