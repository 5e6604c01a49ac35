import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import path from "node:path";
import { ROOT } from "../support/cli.js";

export const PATTERNS = process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns";

/** Runs a file to a generation, saves the result, and returns the last population. */
export function bgolly(algorithm, file, generation, output) {
  const tables = file.startsWith(PATTERNS) ? path.join(PATTERNS, "../Rules/") : path.join(ROOT, "golly-rules/");
  const args = ["-a", algorithm, "-s", tables, "-m", String(generation), "-o", output, file];
  const stdout = execFileSync("bgolly", args, {
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 28,
    timeout: 200_000,
  });
  return BigInt([...stdout.matchAll(/^[\d,]+: ([\d,]+)/gm)].at(-1)[1].replaceAll(",", ""));
}

/** A hash of the cells' states and places, counted from the corner of their bounds: bgolly's RLE has no position. */
export function shapeOf(cells) {
  const hash = createHash("sha1");
  for (const { y, runs } of cells.rows(cells.bounds)) hash.update(Float64Array.from([y, runs.length].concat(runs)));
  return hash.digest("hex");
}
