// Sends output to stdout, stderr or a file. Node takes 5 ms to set up its streams for the first two, so they are used
// only where plain writes will not do: on a terminal, and on a full pipe that another program has made non-blocking.
import fs from "node:fs";
import type { WriteOptions } from "../../export/safe-file.js";
import type { Chunks } from "../../formats/format.js";

export const [STDOUT, STDERR] = [1, 2] as const;
type Descriptor = typeof STDOUT | typeof STDERR;

/** Once a descriptor has gone through its stream it always does, so that the output stays in order. */
const streams = new Map<Descriptor, NodeJS.WriteStream>();
const terminals = new Map<Descriptor, boolean>();

export function isTerminal(fd: Descriptor): boolean {
  if (!terminals.has(fd)) terminals.set(fd, fs.fstatSync(fd).isCharacterDevice() && streamOf(fd).isTTY === true);
  return terminals.get(fd) === true;
}

/** Resolves when the data has been taken. Whatever can be written at once is written before it returns. */
export async function write(fd: Descriptor, data: string | Uint8Array): Promise<void> {
  let rest = typeof data === "string" ? Buffer.from(data) : data;
  try {
    while (rest.length > 0 && !isTerminal(fd) && !streams.has(fd)) rest = rest.subarray(fs.writeSync(fd, rest));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
  }
  if (rest.length === 0) return;
  const error = await new Promise((resolve) => streamOf(fd).write(rest, resolve));
  if (error) throw error;
}

function streamOf(fd: Descriptor): NodeJS.WriteStream {
  // An error also reaches whoever wrote; without a listener it would crash the program.
  const stream = streams.get(fd) ?? (fd === STDOUT ? process.stdout : process.stderr).on("error", () => {});
  streams.set(fd, stream);
  return stream;
}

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

/** A reader that has seen enough, such as `head`, is no failure. */
function endIfReaderLeft(error: unknown): void {
  if ((error as NodeJS.ErrnoException | undefined)?.code === "EPIPE") process.exit(0);
}
