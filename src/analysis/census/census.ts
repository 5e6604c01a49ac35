import type { Grid } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import type { Lab } from "../lab.js";
import { type Orbit, withLeastPeriod } from "../objects/orbit.js";
import { type Shape, shifted } from "../objects/shape.js";
import { split } from "../objects/split.js";
import { isJoined } from "../objects/topology.js";
import type { CensusEntry } from "../verdict.js";
import { Identifier, isEncodable } from "./identify.js";

/** Counts objects by kind, most common first. `plane` is a lab on the infinite plane. */
export async function takeCensus(plane: Lab, grid: Grid, objects: readonly Orbit[]): Promise<CensusEntry[]> {
  const { rule, effort } = plane;
  const identifier = new Identifier(rule);
  const hasWalls = rule.states.slice(1).some(({ isPopulation }) => !isPopulation);
  const surroundings = { plane, neighbourhood: rule.neighbourhood(), mayLean: hasWalls || !isJoined(grid) };
  const entries = new Map<string, CensusEntry>();
  for (const { object, count } of groupAlike(objects, rule)) {
    // A tangle such as a maze is too costly to take apart.
    const isTangle = !isEncodable(object.phases.length, object.phases[0].length);
    for (const part of isTangle ? [object] : await split(object, surroundings)) {
      const identity = identifier.identify(withLeastPeriod(part, rule.transitions.length));
      entries.set(identity.apgcode, { ...identity, count: count + (entries.get(identity.apgcode)?.count ?? 0) });
    }
    if (effort.isPauseDue) await effort.pause();
  }
  return [...entries.values()].sort((a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1));
}

/** Ash is many copies of few objects, so each is taken apart and named only once. */
function groupAlike(objects: readonly Orbit[], rule: Rule): Iterable<{ object: Orbit; count: number }> {
  const groups = new Map<string, { object: Orbit; count: number }>();
  for (const object of objects) {
    const phases = object.phases.map((phase) => essenceOf(phase, rule));
    if (phases[0].length === 0) continue;
    const [{ x: left, y: top }] = phases[0];
    const placed = phases.map((phase) => shifted(phase, -left, -top));
    const key = placed.map((phase) => phase.map(({ x, y, state }) => `${x},${y},${state}`).join(" ")).join("/");
    const group = groups.get(key) ?? { object: { ...object, phases: placed }, count: 0 };
    group.count++;
    groups.set(key, group);
  }
  return groups.values();
}

/** A shape without its walls, and without colours where they make no difference to it. */
export function essenceOf(shape: Shape, rule: Rule): Shape {
  if (rule.transitions[0].kind === "immigration") return shape.map(({ x, y }) => ({ x, y, state: 1 }));
  return shape.filter(({ state }) => rule.states[state].isPopulation);
}
