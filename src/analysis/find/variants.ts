// The forms that a pattern is looked for in: its phases, each turned and mirrored.
import { LifeError } from "../../base/error.js";
import type { Cells } from "../../cells/cells.js";
import type { Template } from "../../cells/operations/match.js";
import { offsetOnceOriented, oriented } from "../../cells/operations/orient.js";
import type { EngineOptions } from "../../engine/universe.js";
import { PLANE } from "../../pattern/grid.js";
import type { Pattern } from "../../pattern/pattern.js";
import { mayRepeat } from "../../rules/rule.js";
import { type Turn, turnsUnder } from "../../run/changes.js";
import type { SliceOptions } from "../../run/time-slicer.js";
import { findPeriodic } from "../analyze.js";
import { Budget } from "../budget.js";
import { keyOf, shapeOf } from "../objects/shape.js";
import { cornerOf } from "../objects/topology.js";
import { Simulator } from "../simulator.js";

export interface VariantOptions extends EngineOptions, Pick<SliceOptions, "signal"> {
  /** Tries the pattern only as it is given. */
  readonly exact?: boolean;
}

export interface Variant extends Template, Turn {
  readonly advance: number;
  /** The phase before it was turned, where running the pattern put it. */
  readonly phase: Cells;
}

/** The work, in the units of budget.ts, that may go on finding whether the pattern repeats. */
const PERIOD_ALLOWANCE = 1e8;
/** The most cells in all the phases together, and the longest side. */
const MAX_CELLS = 2 ** 20;
const MAX_SIDE = 2 ** 24;

/** Each form that could match, once: by the least advance, then with no flip, then by the least rotation. */
export async function variantsOf(what: Pattern, within: Pattern, options: VariantOptions): Promise<Variant[]> {
  const { rule } = within;
  const { population, bounds } = what.cells;
  if (population === 0n) throw new LifeError("bad-pattern", "the pattern to look for is empty");
  if (population > MAX_CELLS || bounds.width > MAX_SIDE || bounds.height > MAX_SIDE) {
    throw new LifeError(
      "limit",
      "the pattern to look for is past the limit of 2^20 cells, or of 2^24 across; is it named first?",
    );
  }
  const period = options.exact ? 1 : await periodOf({ ...what, rule, grid: PLANE }, options);
  const turns = turnsUnder(rule).slice(0, options.exact ? 1 : undefined);
  const corners = [what, within].map(({ grid }) => cornerOf(grid)).reduce((sum, { x, y }) => sum + x + y, 0);

  const variants = new Map<string, Variant>();
  for (const [advance, phase] of (await phasesOf({ ...what, rule }, period, options)).entries()) {
    // Under a flashing background, only every other phase can appear in a given generation.
    const isInStep = (what.generation + BigInt(advance) - within.generation) % BigInt(rule.transitions.length) === 0n;
    if ((!isInStep && period > 1) || phase.population > within.cells.population) continue;
    const parity = rule.isCheckered && Number((phase.bounds.x + phase.bounds.y + BigInt(corners)) & 1n);
    for (const turn of turns) {
      const cells = atOrigin(oriented(phase, turn.orientation));
      const key = `${parity}/${keyOf([shapeOf(cells)], 0, 0)}`;
      if (!variants.has(key)) variants.set(key, { ...turn, advance, phase, cells, parity });
    }
  }
  return [...variants.values()];
}

/** It is 1 for a pattern that does not repeat, which thus has one phase. */
async function periodOf(pattern: Pattern, options: VariantOptions): Promise<number> {
  const periodic =
    mayRepeat(pattern.rule) && (await findPeriodic(pattern, { ...options, allowance: PERIOD_ALLOWANCE }));
  if (!periodic) return 1;
  if (periodic.period * pattern.cells.population <= MAX_CELLS) return Number(periodic.period);
  const cause = `the pattern to look for has period ${periodic.period}, and over 2^20 cells in all its phases`;
  throw new LifeError("limit", `${cause}; look for one phase with --exact`);
}

/** A pattern's first generations on the plane. */
export async function phasesOf(pattern: Pattern, count: number, options: VariantOptions): Promise<Cells[]> {
  const phases = [pattern.cells.toTiles() as Cells];
  if (count === 1) return phases;
  // On the plane a triangular rule counts odd and even from the origin, and on another grid from its corner.
  const [x, y] = Object.values(cornerOf(pattern.grid)).map(BigInt);
  const simulator = new Simulator({ ...pattern, grid: PLANE }, new Budget(Infinity, options), options);
  try {
    await simulator.load({ age: 0, cells: pattern.cells.moved(-x, -y) });
    while (phases.length < count) phases.push((await simulator.cellsAt(phases.length)).moved(x, y));
    return phases;
  } finally {
    simulator.dispose();
  }
}

/** Where `cells` go if the variant's phase is turned, and moved to the origin, with them attached. */
export function alongWith({ phase, orientation }: Variant, cells: Cells): Cells {
  const [left, top] = offsetOnceOriented(phase.bounds, cells.bounds, orientation);
  return atOrigin(oriented(cells, orientation)).moved(left, top);
}

const atOrigin = (cells: Cells) => cells.moved(-cells.bounds.x, -cells.bounds.y);
