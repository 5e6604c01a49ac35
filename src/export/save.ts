import type { Pattern } from "../pattern/pattern.js";
import { DUMP_FORMATS, dumpFormatNamed } from "./dump-formats.js";
import { checkExtension, formatOfFile } from "./names.js";
import type { ExportOptions } from "./options.js";
import { writeFile } from "./safe-file.js";

/** Saves one generation, by default in the format that the file's extension names, or else as RLE. */
export async function savePattern(
  file: string,
  pattern: Pattern,
  format?: string,
  options: ExportOptions = {},
): Promise<void> {
  if (!format) checkExtension(file, DUMP_FORMATS);
  const write = await dumpFormatNamed(format ?? formatOfFile(file, DUMP_FORMATS)?.name ?? "rle").writer();
  await writeFile(file, await write(pattern, options), { flush: true });
}
