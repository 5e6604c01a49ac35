// The formats of `life stats` and `life find`. They stand apart so that parsing options loads no writer.

const ROW_FORMATS = [
  { name: "table", extensions: [] },
  { name: "csv", extensions: [".csv"] },
  { name: "tsv", extensions: [".tsv"] },
  { name: "json", extensions: [".json"] },
  { name: "jsonl", extensions: [".jsonl", ".ndjson"] },
] as const;
const PICTURE_FORMATS = [
  { name: "svg", extensions: [".svg"] },
  { name: "png", extensions: [".png"] },
] as const;

/** The first is the default. */
export const STATS_FORMATS = [...ROW_FORMATS, { name: "chart", extensions: [] }, ...PICTURE_FORMATS] as const;
export const FIND_FORMATS = [...ROW_FORMATS, ...PICTURE_FORMATS, { name: "gif", extensions: [".gif"] }] as const;
export type StatsFormatName = (typeof STATS_FORMATS)[number]["name"];
