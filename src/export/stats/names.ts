// The names that the options of `life stats` choose among. They stand apart so that parsing loads no writer.
import { DEFAULT_SPECIES_RULE } from "../../rules/families/species.js";
import { parseRule } from "../../rules/parse.js";
import type { Rule } from "../../rules/rule.js";

/** Those that every rule has. A rule also has one for each species, and state1, state2 and so on. */
export const COMMON_COLUMNS = ["generation", "population", "births", "deaths", "x", "y", "width", "height"] as const;

export function speciesColumns({ species, states }: Rule): string[] {
  return species.map((state) => states[state].name);
}

/** The columns that a command line can name, before its rule is known. */
export function columnNames(): string[] {
  return [...COMMON_COLUMNS, ...speciesColumns(parseRule(DEFAULT_SPECIES_RULE))];
}

/** The state that a column such as state2 counts. */
export function stateOfColumn(name: string): number | undefined {
  const [, digits] = /^state([1-9]\d{0,2})$/.exec(name) ?? [];
  return digits ? Number(digits) : undefined;
}

/** The first is the default. */
export const STATS_FORMATS = [
  { name: "table", extensions: [] },
  { name: "csv", extensions: [".csv"] },
  { name: "tsv", extensions: [".tsv"] },
  { name: "json", extensions: [".json"] },
  { name: "jsonl", extensions: [".jsonl", ".ndjson"] },
  { name: "chart", extensions: [] },
  { name: "svg", extensions: [".svg"] },
] as const;
export type StatsFormatName = (typeof STATS_FORMATS)[number]["name"];
