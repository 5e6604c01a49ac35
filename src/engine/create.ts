import { threadCount } from "../base/address-space.js";
import { isLimit, LifeError } from "../base/error.js";
import { TileCells } from "../cells/tiles/tile-cells.js";
import { describeGrid, type Grid, isBounded, PLANE } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { mayRepeat, type Rule } from "../rules/rule.js";
import { firstChoice, isHashLife } from "./auto/estimates.js";
import { chanceOf, type Engine, filled } from "./engine.js";
import { ENGINES } from "./registry.js";
import type { EngineOptions, Snapshot, Universe } from "./universe.js";

/** In so few generations, no change of engine could pay for itself. */
const SHORT_JOB_GENERATIONS = 256n;

/** Makes a universe that holds a snapshot, with no waiting. */
export type UniverseStarter = (start: Snapshot, options?: EngineOptions) => Universe;

export async function createUniverse(pattern: Pattern, options: EngineOptions = {}): Promise<Universe> {
  const { rule, grid } = pattern;
  const engines = enginesFor(rule, grid, options.engine);
  const isShortJob = isShort(pattern, options);
  const start = await starterOf(isShortJob ? [firstChoice(engines, pattern)] : engines, rule, grid, isShortJob);
  return start(pattern, options);
}

/** Loads all the engines for a rule and a grid, for a caller that cannot wait later or that needs many universes. */
export async function loadEngines(rule: Rule, grid: Grid, wanted?: EngineOptions["engine"]): Promise<UniverseStarter> {
  return starterOf(enginesFor(rule, grid, wanted), rule, grid, false);
}

function enginesFor(rule: Rule, grid: Grid, wanted: EngineOptions["engine"] = "auto"): Engine[] {
  const isWanted = ({ option }: Engine) => wanted === "auto" || wanted === option;
  const able = ENGINES.filter((engine) => engine.supports(rule, grid));
  if (able.some(isWanted)) return able.filter(isWanted);

  if (chanceOf(rule)?.table.fillsEmptySpace && !isBounded(grid)) {
    throw new LifeError(
      "conflict",
      `under ${rule.id} empty space can come alive, so the grid must be bounded; give it a --size, such as --size 200`,
    );
  }
  if (able.length > 0 && !mayRepeat(rule)) {
    throw new LifeError("conflict", `HashLife cannot run ${rule.id}, which has chance; use --engine auto or bitboard`);
  }
  const runsThePlane = ENGINES.some((engine) => isWanted(engine) && engine.supports(rule, PLANE));
  if (able.length === 0) {
    throw new LifeError(runsThePlane ? "limit" : "conflict", `no engine runs ${rule.id} on a ${describeGrid(grid)}`);
  }
  const cause = runsThePlane
    ? `runs only on the infinite plane, and this grid is ${describeGrid(grid)}`
    : `cannot run the rule ${rule.id}`;
  const subject = wanted === "hashlife" ? "HashLife" : `--engine ${wanted}`;
  throw new LifeError("conflict", `${subject} ${cause}; use --engine auto or ${able[0].option}`);
}

/** A tree, or a job with little memory, may need another engine just to hold its cells. */
function isShort({ generation, cells }: Pattern, { lastGeneration, maxMemory }: EngineOptions): boolean {
  const isBrief = lastGeneration !== undefined && lastGeneration - generation <= SHORT_JOB_GENERATIONS;
  return isBrief && maxMemory === undefined && cells instanceof TileCells;
}

async function starterOf(rows: Engine[], rule: Rule, grid: Grid, isShortJob: boolean): Promise<UniverseStarter> {
  const engines = await Promise.all(rows.map(async (row) => ({ ...row, make: await row.load(rule) })));
  // Even a lone stepper gains from `auto`, which skips cycles for it, if the rule has any.
  const isAlone = isShortJob || engines.every(isHashLife) || !mayRepeat(rule);
  const auto = isAlone ? undefined : await import("./auto/auto.js");
  const allThreads = threadCount();
  return (start, given = {}) => {
    const options = { ...given, threads: given.threads === undefined ? allThreads : threadCount(given.threads) };
    try {
      if (!auto) return filled(engines[0].make(grid, options), start);
      return new auto.AutoUniverse(rule, grid, start, engines, options);
    } catch (error) {
      const couldKeepTree =
        !rows.some(isHashLife) && ENGINES.some((row) => isHashLife(row) && row.supports(rule, grid));
      throw couldKeepTree && !(start.cells instanceof TileCells) ? withHashLifeAdvice(error) : error;
    }
  };
}

function withHashLifeAdvice(cause: unknown): unknown {
  if (!isLimit(cause)) return cause;
  const advice = "the bitboard engine has to expand a macrocell; use --engine auto or hashlife";
  return new LifeError("limit", `${cause.message}\n${advice}`, { cause });
}
