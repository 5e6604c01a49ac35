// Every option, declared once, in groups that the commands choose from.
import { Option } from "commander";
import { LifeError } from "../../base/error.js";
import { listOf, quote } from "../../base/text.js";
import type { Box } from "../../cells/box.js";
import { ENGINE_OPTIONS, type EngineOptions } from "../../engine/universe.js";
import { COLUMN_NAMES, type ColumnName } from "../../export/names.js";
import type { Size } from "../../formats/format.js";
import { PLAIN_EDGES, type PlainEdge } from "../../pattern/grid.js";
import { THEME_NAMES, type ThemeName } from "../../render/theme.js";
import type { Until } from "../../run/until.js";
import * as values from "./values.js";

/** The options of any command, parsed. */
export interface Options extends EngineOptions {
  readonly rules?: string;
  readonly rulePath?: readonly string[];
  readonly marks?: boolean;
  readonly mix?: readonly number[];
  readonly size?: Size;
  readonly edge?: PlainEdge;
  readonly startGen?: bigint;
  readonly random?: boolean;
  readonly density?: number;
  readonly seed?: number;
  readonly invert?: boolean;
  readonly cellSize?: number;
  readonly gens?: values.Gens;
  readonly every?: bigint;
  readonly last?: boolean;
  readonly until?: Until;
  /** One of the command's own formats. */
  readonly format?: string;
  readonly output?: string;
  readonly columns?: readonly ColumnName[];
  readonly objects?: boolean;
  readonly each?: boolean;
  readonly header?: boolean;
  readonly plot?: boolean;
  readonly view?: Box;
  /** The power of two that is a cell's width in columns. */
  readonly zoom?: number | "fit";
  readonly scale?: number;
  readonly theme?: ThemeName;
  readonly speed?: number;
  readonly color?: "auto" | "always" | "never";
  readonly quiet?: boolean;
}

const MOST_THREADS = 1024;
export const WHOLE_NUMBER = "a whole number such as 1000, 1e6 or 2^20";

/** An option with a value. `expected` completes the sentence "--flag must be …". */
export function valued(flags: string, help: string, parse: (text: string) => unknown, expected: string): Option {
  const option = new Option(flags, help);
  return option.argParser((text) => {
    const value = parse(text);
    if (value === undefined) throw new LifeError("usage", `${option.long} must be ${expected} (got ${quote(text)})`);
    return value;
  });
}

export function choice(flags: string, help: string, choices: readonly string[]): Option {
  return valued(flags, `${help}: ${choices.join(", ")}`, values.oneOf(choices), listOf(choices, "or"));
}

export function whole(flags: string, help: string, least: number, most: number): Option {
  return valued(flags, help, values.wholeBetween(least, most), `a whole number from ${least} to ${most}`);
}

export const nonEmpty = (text: string) => text || undefined;

export const rulePath = () =>
  new Option("--rule-path <dir>", "a folder of .rule files; may be repeated").argParser(
    (folder, earlier?: string[]) => [...(earlier ?? []), folder],
  );

export const ruleOptions = (byDefault = "the file's, or conway") => [
  valued("-r, --rules <rule>", `a name, a rule string or a .rule file (default: ${byDefault})`, nonEmpty, "a rule"),
  valued("--rule <rule>", "", nonEmpty, "a rule").hideHelp(),
  rulePath(),
];

export const gridOptions = () => [
  valued("--size <WxH>", "a bounded grid of this size", values.parseSize, "like 80x60 or 100, and at least 1x1"),
  choice("--edge <edge>", "beyond the last cell", PLAIN_EDGES),
];

export const seed = (help: string) => whole("--seed <N>", help, 0, Number.MAX_SAFE_INTEGER);

export const patternOptions = () => [
  ...ruleOptions(),
  new Option("--marks", "keep the marks and trails of a History or Super rule"),
  ...gridOptions(),
  valued("--start-gen <N>", "the generation to start counting from", values.parseWhole, WHOLE_NUMBER),
  new Option("--random", "a random soup in place of a pattern"),
  valued("--density <D>", "a soup with this share alive (default: 0.5)", values.parseDensity, "from 0 to 1, like 0.3"),
  valued("--mix <A:B>", "a soup with its species in these shares (default: 1:1)", values.parseMix, "like 3:2"),
  seed("a soup that is the same every time"),
  new Option("--invert", "read a PNG as light on dark"),
  whole("--cell-size <N>", "read a PNG at N x N pixels to a cell", 1, 2 ** 20),
];

export const analysisOptions = () => [
  new Option("--objects", "list where each object of the census lies"),
  new Option("--each", "take every pattern in each input in turn"),
];

export const gens = (byDefault: string) =>
  valued(
    "-g, --gens <N>",
    `stop at generation N, or after +N more (default: ${byDefault})`,
    values.parseGens,
    `${WHOLE_NUMBER}, up to 1e300, or +N for N more`,
  );

export const until = () => choice("--until <end>", "stop early, once the pattern is", ["stable", "extinct"]);

export const reportOptions = () => [
  valued("--every <K>", "report every K-th generation", values.parsePositive, `at least 1, ${WHOLE_NUMBER}`),
  new Option("--last", "report only the last generation").conflicts("every"),
];

export const format = (formats: readonly string[]) => choice("-f, --format <format>", "one of", formats);

export const output = (help: string) => valued("-o, --output <file>", help, nonEmpty, "a file name");

export const columns = () =>
  valued(
    "--columns <a,b>",
    `from ${COLUMN_NAMES.join(", ")}`,
    values.someOf(COLUMN_NAMES),
    `a list of ${listOf(COLUMN_NAMES, "or")}, with commas between`,
  );

export const tableOptions = () => [
  new Option("--no-header", "leave out the header line"),
  new Option("--plot", "draw a chart; short for --format chart").conflicts("format"),
];

export const view = () => valued("--view <X,Y,WxH>", "show only this area", values.parseView, "like -20,-10,40x20");
export const zoom = (byDefault: string) =>
  valued(
    "--zoom <Z>",
    `in the player, a cell's width in columns: 8, 4, 2, 1, 1/2, 1/4 and so on, or fit (default: ${byDefault})`,
    values.parseZoom,
    "8, 4, 2, 1, 1/2, 1/4 and so on, or fit",
  ).conflicts("view");
export const scale = () => whole("--scale <N>", "pixels to a cell, in a PNG or GIF", 1, 4096);
export const theme = () => choice("--theme <theme>", "colours", THEME_NAMES);
export const speed = () => valued("--speed <N>", "generations a second (default: 20)", values.parseSpeed, "above 0");

export const threads = () =>
  whole("--threads <N>", "the most threads to use (default: one for each core)", 1, MOST_THREADS);

export const engineOptions = () => [
  choice("--engine <engine>", "the algorithm", ENGINE_OPTIONS),
  threads(),
  valued(
    "--max-memory <size>",
    "the engine's memory (default: 4G)",
    values.parseMemory,
    "like 500M or 2G, at least 1M",
  ),
];

export const messageOptions = () => [
  choice("--color <when>", "use colour", ["auto", "always", "never"]),
  new Option("-q, --quiet", "print no notes or progress"),
];
