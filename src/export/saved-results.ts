// The result of a search may have taken days, and is a .json like any other. So every write looks out for one.
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { unpacked } from "../formats/readers.js";
import { readPath } from "../load/read-input.js";

/** JSON, after any byte order mark and space, or gzip. */
const MAY_BE_RESULT = /^(\W*[[{]|.\x8b)/;
const HEADING = /"kind"\s*:\s*"life \w+"/;

/** A lock is held for a moment only. One that lasts this long was left by a program that was killed. */
const LONGEST_LOCK_MS = 2000;
const RETRY_MS = 10;

/** True also of a result that is damaged, or from a later release. */
export async function holdsResult(file: string): Promise<boolean> {
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) return false;
    const [start, fd] = [Buffer.alloc(64), fs.openSync(file, "r")];
    fs.readSync(fd, start);
    fs.closeSync(fd);
    if (!MAY_BE_RESULT.test(start.toString("latin1"))) return false;
    return HEADING.test(new TextDecoder().decode(await unpacked(await readPath(file, stats))));
  } catch {
    return false;
  }
}

/** Keeps other programs from replacing a file between a look at it and a write. Gives the path to remove afterwards. */
export async function lock(file: string): Promise<string> {
  const name = path.join(path.dirname(file), `.life-${path.basename(file).slice(-50)}.lock`);
  for (let waited = 0; waited < LONGEST_LOCK_MS; waited += RETRY_MS) {
    try {
      fs.writeFileSync(name, "", { flag: "wx" });
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      await sleep(RETRY_MS);
    }
  }
  return name;
}
