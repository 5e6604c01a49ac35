import type { Box } from "../../cells/box.js";
import type { EngineOptions } from "../../engine/universe.js";
import { type Grid, PLANE } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import { Budget } from "../budget.js";
import { type PeriodicObject, shapeAt, withLeastPeriod } from "../objects/periodic-object.js";
import { extentOf, inReadingOrder, keyOf, type Place, type Shape, shifted } from "../objects/shape.js";
import { Splitter } from "../objects/split.js";
import { cornerOf, foldOf, isJoined, ruleAllowsShift } from "../objects/topology.js";
import { Simulator } from "../simulator.js";
import type { CensusEntry, Identity, PlacedObject, Placement } from "../verdict.js";
import { Identifier, type IdentifierOptions, isTangle } from "./identify.js";

export interface CensusOptions extends EngineOptions, IdentifierOptions {
  /** Where the objects were found. The default is the plane. */
  readonly grid?: Grid;
  /** The generation that the objects' ages count from. The default is 0. */
  readonly generation?: bigint;
  readonly budget?: Budget;
}

/** An object that cannot be split further, and what it is called. It lies (dx, dy) from where `object` does. */
export interface Part {
  readonly identity: Identity;
  readonly object: PeriodicObject;
  readonly dx: number;
  readonly dy: number;
}

export type Origin = Pick<Box, "x" | "y">;

/** Splits periodic objects into parts that do not need each other, and names the parts. */
export class CensusTaker {
  private readonly simulator: Simulator;
  private readonly splitter: Splitter;
  private readonly identifier: Identifier;
  private readonly corner: Place;

  constructor(
    private readonly rule: Rule,
    options: CensusOptions = {},
  ) {
    const { grid = PLANE, generation = 0n, budget = new Budget(Infinity) } = options;
    const hasInertStates = rule.states.slice(1).some(({ isPopulation }) => !isPopulation);
    this.simulator = new Simulator({ rule: rule.baseRule ?? rule, grid: PLANE, generation }, budget, options);
    this.splitter = new Splitter(this.simulator, hasInertStates || !isJoined(grid));
    this.corner = cornerOf(grid);
    this.identifier = new Identifier(rule.baseRule ?? rule, options);
  }

  /** Counts the parts by kind, most common first. */
  async of(objects: readonly PeriodicObject[]): Promise<CensusEntry[]> {
    return tally((await this.partsOf(objects)).map(({ identity }) => identity));
  }

  async partsOf(objects: readonly PeriodicObject[]): Promise<Part[]> {
    const { budget } = this.simulator;
    // Ash is many copies of few objects, so each is taken apart and named only once.
    const known = new Map<string, Part[]>();
    const parts: Part[] = [];
    for (const object of objects) {
      const phases = object.phases.map((phase) => countedCells(phase, this.rule));
      if (phases.some(({ length }) => length === 0)) continue;
      // The object is moved to the origin, or one cell short of it if the rule forbids that move.
      const [{ x, y: dy }] = phases[0];
      const dx = ruleAllowsShift(this.rule, { dx: x - this.corner.x, dy: dy - this.corner.y }) ? x : x - 1;
      const key = `${object.since}/${object.dx},${object.dy}/${keyOf(phases, dx, dy)}`;
      const own =
        known.get(key) ?? (await this.split({ ...object, phases: phases.map((phase) => shifted(phase, -dx, -dy)) }));
      known.set(key, own);
      for (const part of own) parts.push({ ...part, dx, dy });
      if (budget.isPauseDue) await budget.pause();
    }
    return parts;
  }

  /** The whole parts of a section that was cut from an endless stream of objects. Those at its ends may be broken. */
  async partsOfSection(section: PeriodicObject): Promise<PeriodicObject[]> {
    const phases = section.phases.map((phase) => countedCells(phase, this.rule));
    const parts = await this.splitter.split({ ...section, phases }, { isSection: true });
    return parts.filter((part) => part.phases.every(({ length }) => length > 0));
  }

  /** Names an object that has been split already. */
  identify(part: PeriodicObject): Identity {
    return this.identifier.identify(withLeastPeriod(part, this.rule));
  }

  /** Where each part lies at an age, in reading order. `origin` is what was taken off the pattern's coordinates. */
  placesOf(parts: readonly Part[], age: number, grid: Grid, origin: Origin): PlacedObject[] {
    const fold = foldOf(grid);
    // Copies of an object share one `object`.
    const placements = new Map<PeriodicObject, Placement | undefined>();
    return parts
      .map(({ identity: { apgcode }, object, dx, dy }) => {
        if (!placements.has(object))
          placements.set(object, this.identifier.placementOf(withLeastPeriod(object, this.rule), age));
        const { left, top } = extentOf(shapeAt(object, age));
        const [x, y] = fold(left + dx, top + dy);
        return { apgcode, x, y, ...placements.get(object) };
      })
      .sort(inReadingOrder)
      .map((placed) => ({ ...placed, x: origin.x + BigInt(placed.x), y: origin.y + BigInt(placed.y) }));
  }

  dispose(): void {
    this.simulator.dispose();
  }

  private async split(whole: PeriodicObject): Promise<Part[]> {
    const parts = isTangle(whole) ? [whole] : await this.splitter.split(whole);
    return parts.map((object) => ({ identity: this.identify(object), object, dx: 0, dy: 0 }));
  }
}

/** Most common first, and then by code. */
export function tally(identities: readonly Identity[]): CensusEntry[] {
  const entries = new Map<string, Identity & { count: number }>();
  for (const identity of identities) {
    const entry = entries.get(identity.apgcode) ?? { ...identity, count: 0 };
    entry.count++;
    entries.set(identity.apgcode, entry);
  }
  return [...entries.values()].sort((a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1));
}

/** A shape as a census sees it: only its population, and in one state if the rule has a base rule. */
export function countedCells(shape: Shape, { states, baseRule }: Rule): Shape {
  if (states.length === 2) return shape;
  const population = shape.filter(({ state }) => states[state].isPopulation);
  return baseRule ? population.map(({ x, y }) => ({ x, y, state: 1 })) : population;
}
