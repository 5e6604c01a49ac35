// What a file's name says about its format.
import path from "node:path";
import { LifeError } from "../base/error.js";

/** Extensions that promise some format, so that filling such a file with a default format would spoil it. */
const WELL_KNOWN = /^\.(rle|cells|lif|life|mc|mcl|csv|tsv|png|gif|svg|jpe?g|webp|bmp|pdf|mp4|xlsx?)$/;

/** A row of any table of output formats. */
export interface NamedFormat {
  readonly name: string;
  /** The extensions that choose it; the first is the usual one. */
  readonly extensions: readonly string[];
}

export function isGzipped(file: string): boolean {
  return file.toLowerCase().endsWith(".gz");
}

/** The extension that tells a file's format, in lower case: ".rle" for "Gun.RLE.gz". */
export function extensionOf(file: string): string {
  return path.extname(isGzipped(file) ? file.slice(0, -".gz".length) : file).toLowerCase();
}

export function formatOfFile<Format extends NamedFormat>(file: string, formats: readonly Format[]): Format | undefined {
  return formats.find(({ extensions }) => extensions.includes(extensionOf(file)));
}

/** Refuses a name that promises a format which is none of these. */
export function checkExtension(file: string, formats: readonly NamedFormat[]): void {
  const extension = extensionOf(file);
  if (formatOfFile(file, formats) || !WELL_KNOWN.test(extension)) return;
  const known = formats.flatMap(({ extensions }) => extensions.slice(0, 1)).join(" ");
  throw new LifeError("usage", `this command cannot write ${extension}; it writes ${known}`);
}

// The formats of `life stats` and `life find` are listed here, so that parsing options loads no writer.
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
