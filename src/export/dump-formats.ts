// All that `life dump` writes: the file formats, and the outputs that need colours or an analysis.
import { LifeError } from "../base/error.js";
import { cropped } from "../cells/operations/crop.js";
import type { Chunks } from "../formats/format.js";
import { FORMATS, type Format, formatNamed } from "../formats/registry.js";
import type { Pattern } from "../pattern/pattern.js";
import type { ExportOptions } from "./options.js";

/** Writes one generation. */
export type Exporter = (pattern: Pattern, options: ExportOptions) => Chunks | Promise<Chunks>;

export interface DumpFormat extends Omit<Format, "writer"> {
  readonly writer: () => Promise<Exporter>;
  readonly isPicture?: boolean;
  /** The options that affect it, beyond those of every file format. */
  readonly ownOptions?: readonly (keyof ExportOptions)[];
}

const PICTURE_OPTIONS = ["scale", "fit", "margin", "grid", "theme", "caption"] as const;

/** The first is the default. */
export const DUMP_FORMATS: readonly DumpFormat[] = [
  ...FORMATS.flatMap(({ writer, ...format }) => (writer ? [{ ...format, writer }] : [])),
  { ...formatNamed("apgcode"), writer: async () => writeApgcode, holdsMany: true },
  {
    name: "blocks",
    extensions: [],
    writer: async () => (await import("./pictures/blocks.js")).writeBlocks,
    holdsMany: true,
    ownOptions: ["margin"],
  },
  {
    ...formatNamed("png"),
    writer: async () => (await import("./pictures/png.js")).writePng,
    isPicture: true,
    ownOptions: PICTURE_OPTIONS,
  },
  {
    name: "gif",
    extensions: [".gif"],
    writer: async () => (await import("./pictures/gif.js")).writeGif,
    holdsMany: true,
    isPicture: true,
    ownOptions: [...PICTURE_OPTIONS, "speed", "follow", "loop"],
  },
];

/** The name must be one of the table's. */
export function dumpFormatNamed(name: string): DumpFormat {
  return DUMP_FORMATS[DUMP_FORMATS.findIndex((format) => format.name === name)];
}

async function writeApgcode(pattern: Pattern, { view }: ExportOptions): Promise<Chunks> {
  const { findPeriodic } = await import("../analysis/analyze.js");
  const periodic = await findPeriodic(view ? { ...pattern, cells: cropped(pattern.cells, view) } : pattern);
  if (periodic) return [`${periodic.apgcode}\n`];
  const cause = "only a still life, an oscillator or a spaceship has an apgcode";
  throw new LifeError("conflict", `${cause}; \`life analyze\` says what this pattern is`);
}
