// The options that only `life search`, `life odds` and `life merge` have.
import { Option } from "commander";
import { listOf } from "../../../base/text.js";
import { SOUP_SYMMETRIES, type SoupSymmetry } from "../../../pattern/soup-symmetries.js";
import type { Shard } from "../../../search/stretches.js";
import { type Options, suggesting, valued, WHOLE_NUMBER } from "../../options/options.js";
import { parseDensity, parseMix, wholeBetween } from "../../options/values.js";

export interface SearchingOptions extends Omit<Options, "density" | "mix"> {
  readonly soups?: number;
  readonly symmetry?: SoupSymmetry;
  readonly root?: string;
  readonly runs?: number;
  readonly densities?: readonly number[];
  readonly mixes?: readonly (readonly number[])[];
  readonly shard?: Shard;
  readonly resume?: boolean;
}

export const DEFAULT_RUNS = 1000;
const MOST_SOUPS = 1e15;

const count = (flags: string, help: string) =>
  valued(flags, help, wholeBetween(1, MOST_SOUPS), `${WHOLE_NUMBER}, from 1 to 1e15`);

/** An option that takes a list with commas between, and is known by another name than its flag's. */
function list<Item>(
  name: string,
  flags: string,
  help: string,
  parse: (text: string) => Item | undefined,
  like: string,
) {
  const parseList = (text: string) => {
    const items = text.split(",").map((item) => parse(item.trim()));
    return items.includes(undefined) ? undefined : items;
  };
  return Object.assign(valued(flags, help, parseList, `one or more values ${like}`), { attributeName: () => name });
}

export const soupOptions = () => [
  count("--soups <N>", "how many to run (default: until it is stopped)"),
  suggesting(
    SOUP_SYMMETRIES,
    valued(
      "--symmetry <name>",
      `${SOUP_SYMMETRIES.join(", ")} (default: C1)`,
      (text) => SOUP_SYMMETRIES.find((name) => name.toLowerCase() === text.toLowerCase()),
      listOf(SOUP_SYMMETRIES, "or"),
    ),
  ),
  new Option("--root <text>", "what the soups' names begin with (default: drawn at random)"),
];

export const battleOptions = () => [
  count("--runs <N>", `how many battles for each row (default: ${DEFAULT_RUNS})`),
  list(
    "densities",
    "--density <D,…>",
    "the share of cells alive (default: 0.5)",
    parseDensity,
    "from 0 to 1, like 0.2,0.5",
  ),
  list("mixes", "--mix <A:B,…>", "the species' shares (default: equal)", parseMix, "like 1:1,3:2"),
];

export const oddsColumns = () =>
  valued(
    "--columns <a,b>",
    "which columns to write, of those that are written by default",
    (text) => [...new Set(text.split(",").map((name) => name.trim().toLowerCase()))],
    "a list of columns",
  );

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
