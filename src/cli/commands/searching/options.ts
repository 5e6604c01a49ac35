// The options that only `life search`, `life odds`, `life sweep` and `life merge` have.
import { Option } from "commander";
import { listOf } from "../../../base/text.js";
import { SOUP_SYMMETRIES, type SoupSymmetry } from "../../../pattern/soup-symmetries.js";
import type { List } from "../../../search/lists.js";
import type { Shard } from "../../../search/stretches.js";
import { suggesting, valued, WHOLE_NUMBER } from "../../options/declare.js";
import type { Options } from "../../options/options.js";
import { parseColumns, parsePositive, wholeBetween } from "../../options/values.js";

export interface SearchingOptions extends Options {
  readonly soups?: number;
  readonly symmetry?: SoupSymmetry;
  readonly root?: string;
  readonly runs?: number;
  /** Of `--set`, `--density`, `--mix` and a sweep's `--rules`, in the order in which they were typed. */
  readonly lists?: readonly List[];
  readonly lines?: boolean;
  readonly measure?: readonly string[];
  readonly shard?: Shard;
  readonly resume?: boolean;
}

export const DEFAULT_RUNS = { odds: 1000, sweep: 20 };
const MOST_SOUPS = 1e15;

const count = (flags: string, help: string) =>
  valued(flags, help, wholeBetween(1, MOST_SOUPS), `${WHOLE_NUMBER}, from 1 to 1e15`);

export const runs = (byDefault: number) => count("--runs <N>", `how many runs for each row (default: ${byDefault})`);

export const lines = () => new Option("--lines", "chart two settings as lines, and not as a heat map");

export const every = () =>
  valued("--every <K>", "a row for every K-th generation too", parsePositive, `at least 1, ${WHOLE_NUMBER}`);

export const measure = () =>
  new Option(
    "--measure <name=expression>",
    "a column, or a formula such as 'most=peak(population)'; may be repeated",
  ).argParser((text, earlier: readonly string[] = []) => [...earlier, text]);

export const soupOptions = () => [
  count("--soups <N>", "how many soups to run (default: until it is stopped)"),
  suggesting(
    SOUP_SYMMETRIES,
    valued(
      "--symmetry <name>",
      `make each soup symmetric, by turns (C) or mirrors (D): ${SOUP_SYMMETRIES.join(", ")} (default: C1, which is none)`,
      (text) => SOUP_SYMMETRIES.find((name) => name.toLowerCase() === text.toLowerCase()),
      listOf(SOUP_SYMMETRIES, "or"),
    ),
  ),
  new Option("--root <text>", "any text; the same text gives the same soups (default: drawn at random)"),
];

export const columns = () =>
  valued("--columns <a,b>", "which of the columns to write, in order", parseColumns, "names with commas between");

export const partOptions = () => [
  valued(
    "--shard <I/N>",
    "run only the I-th of N equal parts, for life merge",
    parseShard,
    "like 2/8, from 1/8 to 8/8",
  ),
  new Option("--resume", "go on from what the -o file holds, if there is one"),
];

function parseShard(text: string): Shard | undefined {
  const [index, count, ...rest] = text.split("/").map(wholeBetween(1, MOST_SOUPS));
  return index && count && index <= count && rest.length === 0 ? { index, count } : undefined;
}
