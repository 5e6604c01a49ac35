// Every file format: one row here, and one folder with its reader and writer, which load only when they are used.
import type { Pattern } from "../pattern/pattern.js";
import { isApgcode } from "./apgcode/layers.js";
import { cellsCaveats, life106Caveats, macrocellCaveats, pngCaveats, rleCaveats } from "./caveats.js";
import type { Caveats, Reader, WriteOptions, Writer } from "./format.js";
import { isText, type Preview, RLE_HEADER, resemblesRle } from "./preview.js";
import { readAnyRle } from "./rle/reader.js";

export interface Format<Name extends string = string> {
  readonly name: Name;
  /** The extensions that choose it for an output file; the first is the usual one. */
  readonly extensions: readonly string[];
  /** Whether a file is in this format. The first row that matches wins. */
  readonly matches?: (file: Preview) => boolean;
  /** Asked when no row matches: takes a bare or damaged file, so that the reader can say what is wrong with it. */
  readonly resembles?: (file: Preview) => boolean;
  readonly reader?: () => Promise<Reader>;
  readonly writer?: () => Promise<Writer>;
  /** Whether one file can hold several generations. */
  readonly holdsMany?: boolean;
  /** Whether it is a format that people keep patterns in, so that an output in it may replace an input. */
  readonly isPatternFile?: boolean;
  /** Whether its cells are symbols or colours, to which `--legend` can give states. */
  readonly takesLegend?: boolean;
  readonly holdsRuleTable?: boolean;
  readonly caveats?: (written: Pattern, options: WriteOptions) => Caveats;
}

const lifeReader = async () => (await import("./life/reader.js")).readLife;
const jsonWriter = async () => (await import("./list-writers.js")).writeJson;

const ROWS = [
  {
    name: "rle",
    extensions: [".rle"],
    matches: ({ body }) => RLE_HEADER.test(body),
    resembles: resemblesRle,
    reader: async () => readAnyRle,
    writer: async () => (await import("./rle/writer.js")).writeRle,
    isPatternFile: true,
    holdsRuleTable: true,
    caveats: rleCaveats,
  },
  {
    name: "life106",
    extensions: [".lif", ".life"],
    matches: ({ remarks }) => /^#Life\s*1\.06/im.test(remarks),
    reader: lifeReader,
    writer: async () => (await import("./list-writers.js")).writeLife106,
    isPatternFile: true,
    caveats: life106Caveats,
  },
  {
    name: "life105",
    extensions: [],
    matches: ({ remarks }) => /^#Life\s*1\.0/im.test(remarks),
    resembles: ({ remarks }) => /^#P(\s+-?\d|\s*$)/m.test(remarks),
    reader: lifeReader,
  },
  {
    name: "mcell",
    extensions: [],
    matches: ({ first }) => /^#MCell/i.test(first),
    reader: async () => (await import("./mcell/reader.js")).readMCell,
  },
  {
    name: "cells",
    extensions: [".cells"],
    matches: ({ first }) => /^!(?!\[.*\]\()/.test(first),
    resembles: isText,
    takesLegend: true,
    reader: async () => (await import("./plaintext/reader.js")).readPlaintext,
    writer: async () => (await import("./plaintext/writer.js")).writeCells,
    isPatternFile: true,
    caveats: cellsCaveats,
  },
  // These two are known only once they are read. Nothing writes them, so saving over one is a change of format.
  { name: "coordinates", extensions: [], takesLegend: true },
  { name: "post", extensions: [], takesLegend: true },
  {
    name: "pbm",
    extensions: [],
    matches: ({ magic }) => /^P[14](\s+[\d#]|#)/.test(magic),
    takesLegend: true,
    reader: async () => (await import("./pbm/reader.js")).readPbm,
  },
  {
    name: "mc",
    extensions: [".mc"],
    matches: ({ first }) => /^\[M2\]/i.test(first),
    reader: async () => (await import("./macrocell/reader.js")).readMacrocell,
    writer: async () => (await import("./macrocell/writer.js")).writeMacrocell,
    isPatternFile: true,
    caveats: macrocellCaveats,
  },
  {
    name: "json",
    extensions: [".json"],
    matches: ({ first, body }) => /^[[{]/.test(first) && /^[[\s]*\{\s*"/.test(body),
    takesLegend: true,
    reader: async () => (await import("./json/reader.js")).readJson,
    writer: jsonWriter,
  },
  { name: "jsonl", extensions: [".jsonl", ".ndjson"], writer: jsonWriter, holdsMany: true },
  // Writing these two needs a theme's colours or an analysis, so export/ adds their writers.
  {
    name: "png",
    extensions: [".png"],
    matches: ({ magic }) => magic.startsWith("\x89PNG"),
    takesLegend: true,
    reader: async () => (await import("./png/reader.js")).readPng,
    isPatternFile: true,
    caveats: pngCaveats,
  },
  {
    name: "apgcode",
    extensions: [],
    matches: ({ first }) => isApgcode(first),
    reader: async () => (await import("./apgcode/reader.js")).readApgcode,
  },
] as const satisfies readonly Format[];

export type FormatName = (typeof ROWS)[number]["name"];

export const FORMATS: readonly Format<FormatName>[] = ROWS;

export function formatNamed(name: FormatName): Format<FormatName> {
  return FORMATS[FORMATS.findIndex((format) => format.name === name)];
}
