import type { Pattern } from "../pattern/pattern.js";
import { DUMP_FORMATS } from "./dump-formats.js";
import { DUMP_EXTENSIONS, type DumpFormat, formatOfFile } from "./names.js";
import { writeFile } from "./safe-file.js";

/** Saves one generation, by default in the format that the file's extension names, or else as RLE. */
export async function savePattern(
  file: string,
  pattern: Pattern,
  format: DumpFormat = formatOfFile(file, DUMP_EXTENSIONS) ?? "rle",
): Promise<void> {
  const write = await DUMP_FORMATS[format].load();
  await writeFile(file, write(pattern, {}), { flush: true });
}
