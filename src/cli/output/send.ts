import type { WriteOptions } from "../../export/safe-file.js";
import type { Chunks } from "../../formats/format.js";
import { endIfReaderLeft } from "./messages.js";
import { STDOUT, write } from "./stdio.js";

export async function print(data: string | Uint8Array): Promise<void> {
  try {
    await write(STDOUT, data);
  } catch (error) {
    endIfReaderLeft(error);
    throw (await import("../../export/safe-file.js")).cannotWrite("the output", error);
  }
}

/** Writes a file whole or not at all, even if a signal ends the program meanwhile. */
export async function save(
  file: string,
  content: Chunks | AsyncIterable<string | Uint8Array>,
  options?: WriteOptions,
): Promise<void> {
  try {
    await (await import("../../export/safe-file.js")).writeFile(file, content, options);
  } catch (error) {
    endIfReaderLeft((error as Error).cause);
    throw error;
  }
}
