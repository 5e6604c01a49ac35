import { analyzePattern } from "../../analysis/analyze.js";
import { gcd, lcm } from "../../base/arithmetic.js";
import { LifeError } from "../../base/error.js";
import { sameCells } from "../../cells/compare.js";
import { cropped } from "../../cells/operations/crop.js";
import type { EngineOptions } from "../../engine/universe.js";
import { isBounded } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import { cellsAfter } from "../../run/changes.js";
import type { ExportOptions } from "../options.js";
import type { Velocity } from "./tracking.js";

/** How long an animation must be, and how its view must move, for its end to meet its start. */
export async function loopOf(pattern: Pattern, options: ExportOptions & EngineOptions): Promise<Velocity> {
  const { view, follow } = options;
  const verdict = await analyzePattern(pattern, options);
  if (verdict.kind === "still-life" || verdict.kind === "oscillator" || verdict.kind === "spaceship") {
    const { period, dx, dy } = verdict;
    const { grid } = pattern;
    const goesRound = isBounded(grid) && !follow && !grid.shiftX && !grid.shiftY;
    if (!goesRound) return { period, dx: BigInt(dx), dy: BigInt(dy) };
    // On a torus a spaceship comes back to its place.
    const laps = lcm(grid.width / gcd(dx, grid.width), grid.height / gcd(dy, grid.height));
    return { period: period * BigInt(laps), dx: 0n, dy: 0n };
  }
  const refuse = (cause: string) => new LifeError("conflict", `--loop needs a picture that repeats, but ${cause}`);
  if (verdict.kind !== "gun")
    throw refuse("this pattern does not return to its start; use --gens instead, or --advance to where it repeats");
  if (!view) throw refuse("a gun's stream grows; add a --view, and an --advance that lets the stream leave it");
  const later = await cellsAfter(pattern, verdict.period, options);
  if (!sameCells(cropped(pattern.cells, view), cropped(later, view))) {
    throw refuse("the gun's stream has not yet left the view; add an --advance, or raise it");
  }
  return { period: verdict.period, dx: 0n, dy: 0n };
}
