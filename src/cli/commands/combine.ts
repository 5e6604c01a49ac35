import { parseArgs } from "node:util";
import { LifeError } from "../../base/error.js";
import { quote } from "../../base/text.js";
import { combined } from "../../cells/operations/combine.js";
import { fitToGrid } from "../../load/placement.js";
import type { Pattern } from "../../pattern/pattern.js";
import { checkSameBackground, checkSameRule } from "../../run/changes.js";
import { cellsWithChanges, loadUnchanged } from "../input.js";
import { changeOptions, type Options, op } from "../options/options.js";
import { report } from "../output/messages.js";
import { checkedDumpFormat, writeGenerations } from "./dump.js";
import type { CommandEntry } from "./entry.js";

interface Part {
  readonly name: string;
  /** The values of the options that follow it, by their names in `Options`. */
  readonly own: Record<string, unknown>;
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
  const format = checkedDumpFormat(names, options);
  const { advance, crop, flip, rotate, at, op: _, ...shared } = options;

  let whole = await loadPart(parts[0], shared);
  for (const part of parts.slice(1)) {
    const next = await loadPart(part, shared);
    checkSameRule(whole.rule, next.rule, "choose one for all with --rules");
    whole = { ...whole, cells: combined(whole.cells, next.cells, (part.own as Options).op ?? "or") };
  }
  const notes: string[] = [];
  const cells = fitToGrid(whole.cells, whole.grid, notes);
  report({ notes, warnings: [] }, options);
  await writeGenerations({ ...whole, cells }, names, shared, format, { span: 0n });
}

/** A part's name and comments would not be true of the whole, so they are left out. */
async function loadPart({ name, own }: Part, shared: Options): Promise<Pattern> {
  const loaded = await loadUnchanged(name, shared);
  const { rule, grid, generation } = loaded.pattern;
  checkSameBackground(rule, generation, `${quote(name)} must be at an even one`);
  const cells = await cellsWithChanges(loaded, { ...shared, ...own });
  report(loaded, shared);
  return { rule, grid, cells, generation: 0n, comments: [] };
}

/** The words have been checked already, so this only needs to know which options take a value. */
function partsOf(entry: CommandEntry, args: string[]): Part[] {
  const declared = Object.values(entry.options()).flat();
  const kinds = declared.map((option) => [
    option.name(),
    { type: option.required ? "string" : "boolean", ...(option.short && { short: option.short.slice(1) }) },
  ]);
  const ownOptions = [...changeOptions(), op()];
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
