// The formats of `life stats`. They stand apart so that parsing options loads no writer.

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
