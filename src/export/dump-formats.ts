import type { Universe } from "../engine/universe.js";
import type { Chunks, Writer } from "../formats/format.js";
import type { Pattern } from "../pattern/pattern.js";
import { cellsCaveat, life106Caveat, pngCaveat } from "./caveats.js";
import type { Look } from "./look.js";
import type { DumpFormat } from "./names.js";

/** Writes one generation. */
export type Exporter = (pattern: Pattern, look: Look) => Chunks;

interface DumpFormatEntry {
  readonly load: () => Promise<Exporter>;
  /** Whether one file can hold several generations. */
  readonly holdsMany?: boolean;
  readonly isPicture?: boolean;
  /** Says so if a file would not read back as the same pattern under the same rule. */
  readonly caveatFor?: (written: Universe) => string | undefined;
}

function viewing(write: Writer): Exporter {
  return (pattern, { view }) => write(pattern, view);
}

const loadJson = async () => viewing((await import("../formats/json/writer.js")).writeJson);

export const DUMP_FORMATS: Record<DumpFormat, DumpFormatEntry> = {
  rle: { load: async () => viewing((await import("../formats/rle/writer.js")).writeRle) },
  cells: {
    load: async () => viewing((await import("../formats/text/plaintext.js")).writeCells),
    caveatFor: cellsCaveat,
  },
  life106: {
    load: async () => viewing((await import("../formats/text/life106.js")).writeLife106),
    caveatFor: life106Caveat,
  },
  mc: { load: async () => viewing((await import("../formats/macrocell/writer.js")).writeMacrocell) },
  json: { load: loadJson },
  jsonl: { load: loadJson, holdsMany: true },
  blocks: { load: async () => (await import("./frames.js")).writeFrame, holdsMany: true },
  png: { load: async () => (await import("./png.js")).writePng, isPicture: true, caveatFor: pngCaveat },
  gif: { load: async () => (await import("./gif.js")).writeGif, holdsMany: true, isPicture: true },
};
