import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import path from "node:path";

/** Debian's Golly 3.3, unless the environment names another. */
const BGOLLY = process.env.BGOLLY ?? "bgolly";
const GOLLY_DIR = process.env.GOLLY_DIR ?? "/usr/share/golly";
export const PATTERNS = path.join(GOLLY_DIR, "Patterns");
export const TABLES = path.join(GOLLY_DIR, "Rules");

/** Golly 3 has only LifeHistory, as a table, and only the older Larger than Life rules. */
export const HAS_SUPER = !/no such algorithm/i.test(spawnSync(BGOLLY, ["-a", "Super", "none.rle"]).output.join(""));

export function algorithmFor(rule, format = "rle") {
  if (rule.marks) return HAS_SUPER ? "Super" : "RuleLoader";
  if (rule.source || rule.species.length > 0) return "RuleLoader";
  const twoState = format === "mc" ? "HashLife" : "QuickLife";
  return (
    { diagram: "JvN", range: "Larger than Life", generations: "Generations" }[rule.transitions[0].kind] ?? twoState
  );
}

/** Runs a file to a generation, with the tables in a folder, and saves the result. Returns the count of non-empty cells. */
export function bgolly(algorithm, file, generation, output, tables = TABLES) {
  const args = ["-a", algorithm, "-s", `${tables}/`, "-m", String(generation), "-o", output, file];
  const stdout = execFileSync(BGOLLY, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28, timeout: 200_000 });
  return BigInt([...stdout.matchAll(/^[\d,]+: ([\d,]+)/gm)].at(-1)[1].replaceAll(",", ""));
}

/** What Golly calls the population: walls and marks too. */
export function nonEmptyCount(cells, rule) {
  return rule.states.slice(1).reduce((sum, _, index) => sum + cells.count(index + 1), 0n);
}

/** A hash of the cells' states and places, counted from the corner of their bounds: bgolly's RLE has no position. */
export function shapeOf(cells) {
  const hash = createHash("sha1");
  for (const { y, runs } of cells.rows(cells.bounds)) hash.update(Float64Array.from([y, runs.length].concat(runs)));
  return hash.digest("hex");
}
