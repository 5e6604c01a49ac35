import { readFileSync } from "node:fs";
import { LifeError } from "../base/error.js";
import { printable } from "../base/text.js";
import { box, EMPTY_BOX } from "../cells/box.js";
import { NO_CELLS } from "../cells/tiles/builder.js";
import { isApgcode } from "../formats/apgcode/apgcode.js";
import { type FormatName, readPatternFile } from "../formats/readers.js";
import { gridBox, PLANE } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { parseRule } from "../rules/parse.js";
import { bundledFile, bundledPath, famousPatternOf, readBundled, unknownName } from "./catalogue.js";
import { DEFAULT_RULE, patternFromFile } from "./from-file.js";
import { checkLoadOptions, type LoadOptions, type Source } from "./options.js";
import { chooseGrid, DEFAULT_SIZE, finiteSize } from "./placement.js";
import { labelled, readPath, statOf } from "./read-input.js";
import { parseRuleSpec, type RuleSpec } from "./rule-spec.js";

export interface Loaded {
  readonly pattern: Pattern;
  /** Things worth knowing, such as a choice that was made for the user. */
  readonly notes: string[];
  /** Signs that the pattern may not be what the user meant. */
  readonly warnings: string[];
  /** Only for a local file, which could be saved again. */
  readonly path?: string;
  readonly format?: FormatName;
}

export const DEFAULT_DENSITY = 0.5;
const DEMO_SEED = 1;
const RANDOM_SEEDS = 1e9;

/** Finds, reads and places a pattern. */
export async function load(source: Source, options: LoadOptions = {}): Promise<Loaded> {
  checkLoadOptions(options);
  const override = options.rule === undefined ? undefined : parseRuleSpec(options.rule);
  const loaded = await loadSource(source, override, options);
  if (loaded.format !== "png" && (options.invert || (options.cellSize ?? 1) !== 1)) {
    loaded.warnings.push(`${options.invert ? "--invert" : "--cell-size"} has no effect, as the pattern is not a PNG`);
  }
  return loaded;
}

function loadSource(source: Source, override: RuleSpec | undefined, options: LoadOptions): Promise<Loaded> | Loaded {
  if (source.kind === "name") return loadName(source.name, override, options);
  if (source.kind === "bytes") return loadBytes(source.bytes, source.label, override, options);
  const spec = override ?? { rule: parseRule(DEFAULT_RULE) };
  if (source.kind === "soup") return loadSoup(spec, options);
  if (source.kind === "demo") return loadDemo(spec, options);
  return { ...patternFromFile({ cells: NO_CELLS, isPlaced: false, comments: [] }, "rle", spec, options), warnings: [] };
}

async function loadName(name: string, override: RuleSpec | undefined, options: LoadOptions): Promise<Loaded> {
  const stats = statOf(name);
  if (stats && !stats.isDirectory()) {
    const loaded = await loadBytes(await readPath(name, stats), name, override, options);
    return stats.isFile() ? { ...loaded, path: name } : loaded;
  }
  const file = bundledFile(name);
  if (file) return loadBundled(file, override, options);
  if (stats) throw new LifeError("bad-pattern", `${printable(name)} is a folder; name a pattern file inside it`);
  if (isApgcode(name)) return loadBytes(Buffer.from(name), name, override, options);
  throw await unknownName(name, "file or bundled pattern");
}

async function loadBytes(
  bytes: Uint8Array,
  label: string,
  override: RuleSpec | undefined,
  options: LoadOptions,
): Promise<Loaded> {
  const withLabel = (message: string) => `${printable(label)}: ${message}`;
  try {
    const { file, format } = await readPatternFile(bytes, { ...options, rule: override?.rule });
    const { pattern, notes } = patternFromFile(file, format, override, options);
    return { pattern, format, notes: notes.map(withLabel), warnings: (file.warnings ?? []).map(withLabel) };
  } catch (error) {
    throw labelled(error, label);
  }
}

/** An image has no place for a name or a generation, so it takes them from the RLE beside it. */
export async function loadBundled(file: string, override: RuleSpec | undefined, options: LoadOptions): Promise<Loaded> {
  const loaded = await loadBytes(readFileSync(bundledPath(file)), file, override, options);
  if (loaded.format !== "png") return loaded;
  const { name, author, comments, generation = 0n } = readBundled(file.replace(/\.png$/, ""));
  const pattern = { ...loaded.pattern, name, author, comments, generation: options.startGeneration ?? generation };
  return { ...loaded, pattern };
}

async function loadSoup(spec: RuleSpec, options: LoadOptions): Promise<Loaded> {
  const { pattern, recipe } = await soupOf(spec, options, options.seed ?? Math.floor(Math.random() * RANDOM_SEEDS));
  const notes = options.seed === undefined ? [`this soup is random; ${recipe} repeats it`] : [];
  return { pattern, notes, warnings: [] };
}

/** The recipe is the options to add for the same soup anywhere, whatever the terminal's size. */
async function soupOf(
  spec: RuleSpec,
  options: LoadOptions,
  seed: number,
): Promise<{ pattern: Pattern; recipe: string }> {
  const { soup } = await import("../pattern/soup.js");
  const { rule } = spec;
  const defaultSize = (options.seed === undefined && !spec.grid && options.defaultSize) || DEFAULT_SIZE;
  const given = spec.grid ?? { edge: "wrap", ...defaultSize };
  const grid = chooseGrid(given, options, () => defaultSize);
  const { width, height } = options.size ?? finiteSize(given, defaultSize);
  const area = grid === PLANE ? box(0, 0, width, height) : gridBox({ ...grid, width, height }, EMPTY_BOX);
  const cells = soup(area, rule, options.density ?? DEFAULT_DENSITY, seed);
  return {
    pattern: { comments: [], rule, grid, generation: options.startGeneration ?? 0n, cells },
    recipe: spec.grid ? `--seed ${seed}` : `--seed ${seed} --size ${width}x${height}`,
  };
}

async function loadDemo(spec: RuleSpec, options: LoadOptions): Promise<Loaded> {
  const { rule } = spec;
  const preamble = "no pattern was given, so this is the demo";
  const name = rule.transitions[0].kind === "invasion" ? "siege" : rule.id === DEFAULT_RULE ? "glider-gun" : undefined;
  if (name) {
    const loaded = await loadBundled(`${name}.rle`, spec, options);
    return { ...loaded, notes: [`${preamble}, ${name}`, ...loaded.notes] };
  }
  const { pattern, recipe } = await soupOf(spec, options, DEMO_SEED);
  const famous = famousPatternOf(rule);
  const hint = famous ? `; for a famous pattern in this rule, try ${famous}` : "";
  return { pattern, notes: [`${preamble}, a soup (${recipe})${hint}`], warnings: [] };
}
