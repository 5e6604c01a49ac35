// The names that options choose among. They stand apart so that parsing a command line loads no exporter.
import path from "node:path";

// biome-ignore format: one line of names
export const COLUMN_NAMES = ["generation", "population", "red", "blue", "births", "deaths", "x", "y", "width", "height"] as const;
export type ColumnName = (typeof COLUMN_NAMES)[number];

/** Each format, with the file extensions that imply it. The first is the default. */
export const STATS_EXTENSIONS = {
  table: [],
  csv: [".csv"],
  tsv: [".tsv"],
  json: [".json"],
  jsonl: [".jsonl", ".ndjson"],
  chart: [],
  svg: [".svg"],
} as const;
export type StatsFormat = keyof typeof STATS_EXTENSIONS;

export const DUMP_EXTENSIONS = {
  rle: [".rle"],
  cells: [".cells"],
  life106: [".lif", ".life"],
  mc: [".mc"],
  json: [".json"],
  jsonl: [".jsonl", ".ndjson"],
  blocks: [],
  png: [".png"],
  gif: [".gif"],
} as const;
export type DumpFormat = keyof typeof DUMP_EXTENSIONS;

export function isGzipped(file: string): boolean {
  return file.toLowerCase().endsWith(".gz");
}

/** The extension that tells a file's format, in lower case: ".rle" for "Gun.RLE.gz". */
export function extensionOf(file: string): string {
  return path.extname(isGzipped(file) ? file.slice(0, -".gz".length) : file).toLowerCase();
}

export function formatOfFile<Format extends string>(
  file: string,
  extensions: Record<Format, readonly string[]>,
): Format | undefined {
  return (Object.keys(extensions) as Format[]).find((format) => extensions[format].includes(extensionOf(file)));
}
