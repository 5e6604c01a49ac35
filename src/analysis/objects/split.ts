// Splitting a pseudo-object, such as a bi-block or a traffic light, into parts that do not need each other.
//
// An island is a set of cells that are each other's neighbours, in one generation or from one to the next. Islands
// cause no births for each other, but one may prevent a birth that another would have alone, as in a pulsar. So each
// is run alone, and where it goes wrong it is joined to an island beside the fault, until no part goes wrong.
import type { Simulator } from "../simulator.js";
import { Partition } from "./partition.js";
import { type PeriodicObject, shapeAt } from "./periodic-object.js";
import { cellsOf, inReadingOrder, keyOf, type Place, without } from "./shape.js";

/** An object is left whole if splitting it would take more look-ups than this, as it soon does at a great range. */
const MAX_NEIGHBOUR_VISITS = 2 ** 26;
const MAX_REMEMBERED_CELLS = 512;

export class Splitter {
  /** The small parts that have been seen to run correctly alone. Most parts are blocks and blinkers. */
  private readonly independent = new Set<string>();

  /**
   * `simulator` runs on the plane. `mayLean` says that a part which goes wrong there may yet be whole, since a wall or
   * a hard edge, which is no part of any object, may be what keeps it steady.
   */
  constructor(
    private readonly simulator: Simulator,
    private readonly mayLean: boolean,
  ) {}

  /**
   * The parts keep the period of the whole. If the whole `isSection`, cut from something longer, the parts at
   * its ends may be broken, and some of their phases empty.
   */
  async split(whole: PeriodicObject, { isSection = false } = {}): Promise<PeriodicObject[]> {
    const { rule } = this.simulator;
    if (Partition.costOf(whole, rule) > MAX_NEIGHBOUR_VISITS) return [whole];
    const partition = new Partition(whole, rule);
    await this.simulator.budget.complete(partition.joinIslands());
    // The size at which each part was found to run correctly alone; a part that has grown since must be run again.
    const soundSizes = new Map<number, number>();
    for (;;) {
      const parts = partition.parts();
      if (parts.size === 1) return [whole];
      const needs = new Map<number, number[][]>();
      for (const [id, part] of parts) {
        if (soundSizes.get(id) === cellCountOf(part)) continue;
        const faults = await this.findFaults(partition, id, part, isSection || this.mayLean);
        // A part that vanishes, or goes wrong with no other beside it, needs one across the seam of a small grid.
        if (!isSection && [...part.phases, ...faults].some(({ length }) => length === 0)) return [whole];
        if (faults.length > 0) needs.set(id, faults);
        else soundSizes.set(id, cellCountOf(part));
      }
      if (needs.size === 0) return [...parts.values()];
      for (const pair of chooseJoins(needs, parts)) partition.joinAll(pair);
    }
  }

  /** For each cell that goes wrong when some phase of a part takes a step alone, the other parts beside it. */
  private async findFaults(partition: Partition, id: number, part: PeriodicObject, mayLean: boolean) {
    const { simulator } = this;
    const key = this.keyOf(part);
    if (key && this.independent.has(key)) return [];
    const faults: number[][] = [];
    let [isOnCourse, isIndependent] = [false, true];
    for (const [step, phase] of part.phases.entries()) {
      const age = part.since + step;
      if (!isOnCourse) await simulator.load({ age, cells: cellsOf(phase) });
      const [actual, expected] = [await simulator.shapeAt(age + 1), shapeAt(part, age + 1)];
      const wrong = [...without(actual, expected), ...without(expected, actual)];
      for (const cell of wrong) {
        const others = partition.partsAround(step, cell).filter((other) => other !== id);
        if (others.length > 0 || !mayLean) faults.push(others);
      }
      isOnCourse = wrong.length === 0;
      isIndependent &&= isOnCourse;
    }
    if (key && isIndependent) this.independent.add(key);
    return faults;
  }

  private keyOf(part: PeriodicObject): string | undefined {
    const { since, phases, dx, dy } = part;
    if (phases[0].length === 0 || cellCountOf(part) > MAX_REMEMBERED_CELLS) return undefined;
    const { transitions, isCheckered } = this.simulator.rule;
    const [{ x, y }] = phases[0];
    return `${since % transitions.length},${isCheckered && (x + y) & 1},${dx},${dy}/${keyOf(phases, x, y)}`;
  }
}

function cellCountOf({ phases }: PeriodicObject): number {
  return phases.reduce((sum, { length }) => sum + length, 0);
}

/**
 * A fault with only one other part beside it forces a join. Otherwise a part prefers a neighbour with faults too.
 * Choices go by where the parts lie, so that the result is the same whichever phase the object was found in.
 */
function chooseJoins(needs: ReadonlyMap<number, number[][]>, parts: ReadonlyMap<number, PeriodicObject>): number[][] {
  const forced = [...needs].flatMap(([id, faults]) =>
    faults.filter((others) => others.length === 1).map(([other]) => [id, other]),
  );
  if (forced.length > 0) return forced;
  const byPlace = (a: number, b: number) =>
    inReadingOrder(firstPlaceOf(parts.get(a) as PeriodicObject), firstPlaceOf(parts.get(b) as PeriodicObject));
  const joins = [];
  const joined = new Set<number>();
  for (const [id, faults] of [...needs].sort(([a], [b]) => byPlace(a, b))) {
    if (joined.has(id)) continue;
    const others = [...new Set(faults.flat())].sort(byPlace);
    const other = others.find((candidate) => needs.has(candidate)) ?? others[0];
    joins.push([id, other]);
    joined.add(other);
  }
  return joins;
}

/** The first place in reading order that any phase has, as seen moving with the object and scaled by its period. */
function firstPlaceOf({ phases, dx, dy }: PeriodicObject): Place {
  const { length } = phases;
  return phases
    .flatMap((phase, step) =>
      phase.slice(0, 1).map(({ x, y }) => ({ x: x * length - dx * step, y: y * length - dy * step })),
    )
    .sort(inReadingOrder)[0];
}
