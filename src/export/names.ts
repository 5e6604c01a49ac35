// What a file's name says about its format.
import path from "node:path";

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
