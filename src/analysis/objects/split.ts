// Splitting a pseudo-object, such as a bi-block or a traffic light, into parts that do not need each other.
//
// An island is a set of cells joined by touching or by parenthood. Islands make no births for each other, but
// one may prevent a birth that another would have alone, as in a pulsar. So each is run alone, and where it goes
// wrong it is joined to an island beside the fault, until every part runs true.
import { TileMap } from "../../cells/tiles/tile-map.js";
import type { Lab } from "../lab.js";
import { type Orbit, shapeAt } from "./orbit.js";
import { cellsOf, type Shift, type Spot, without } from "./shape.js";

/** The cells of every phase of an object, numbered, and sorted into disjoint parts. */
class Partition {
  private readonly parents: number[] = [];
  private readonly numbers: TileMap[];

  constructor(
    private readonly whole: Orbit,
    private readonly neighbourhood: readonly Shift[],
  ) {
    this.numbers = whole.phases.map((phase) => {
      const numbers = new TileMap();
      for (const { x, y } of phase) numbers.set(x, y, this.parents.push(this.parents.length) - 1);
      return numbers;
    });
    whole.phases.forEach((phase, step) => {
      const next = shapeAt(whole, whole.since + step + 1);
      const children = whole.phases[(step + 1) % whole.phases.length];
      for (const spot of phase) this.joinAll(this.partsAround(step, spot));
      next.forEach((spot, at) => {
        this.joinAll([this.partAt((step + 1) % whole.phases.length, children[at]), ...this.partsAround(step, spot)]);
      });
    });
  }

  /** Each part as an object with the period of the whole. */
  parts(): Map<number, Orbit> {
    const parts = new Map<number, Orbit & { phases: Spot[][] }>();
    this.whole.phases.forEach((phase, step, { length }) => {
      for (const spot of phase) {
        const id = this.partAt(step, spot);
        const part = parts.get(id) ?? { ...this.whole, phases: Array.from({ length }, (): Spot[] => []) };
        part.phases[step].push(spot);
        parts.set(id, part);
      }
    });
    return parts;
  }

  /** The parts that have a say in a cell's next state. */
  partsAround(step: number, { x, y }: Spot): number[] {
    const parts = new Set<number>();
    for (const { dx, dy } of this.neighbourhood) {
      const number = this.numbers[step].get(x + dx, y + dy);
      if (number !== undefined) parts.add(this.find(number));
    }
    return [...parts];
  }

  joinAll(parts: readonly number[]): void {
    for (const part of parts) this.parents[this.find(part)] = this.find(parts[0]);
  }

  private partAt(step: number, { x, y }: Spot): number {
    return this.find(this.numbers[step].get(x, y) as number);
  }

  private find(number: number): number {
    const { parents } = this;
    let at = number;
    for (; parents[at] !== at; at = parents[at]) parents[at] = parents[parents[at]];
    return at;
  }
}

export interface Surroundings {
  /** A lab on the infinite plane. */
  readonly plane: Lab;
  readonly neighbourhood: readonly Shift[];
  /** Whether there are walls or hard edges, which can keep a part true that would go wrong on the plane. */
  readonly mayLean: boolean;
}

/** The parts keep the period of the whole. */
export async function split(whole: Orbit, surroundings: Surroundings): Promise<Orbit[]> {
  const partition = new Partition(whole, surroundings.neighbourhood);
  // The size at which each part was found to run true; a part that has grown since must be run again.
  const soundSizes = new Map<number, number>();
  for (;;) {
    const parts = partition.parts();
    if (parts.size === 1) return [whole];
    const needs = new Map<number, number[][]>();
    for (const [id, part] of parts) {
      if (soundSizes.get(id) === part.phases[0].length) continue;
      const faults = await findFaults(surroundings, partition, id, part);
      // A part that vanishes, or whose fault nothing here can mend, needs one across the seam of a small grid.
      if ([...part.phases, ...faults].some(({ length }) => length === 0)) return [whole];
      if (faults.length > 0) needs.set(id, faults);
      else soundSizes.set(id, part.phases[0].length);
    }
    if (needs.size === 0) return [...parts.values()];
    for (const pair of chooseJoins(needs)) partition.joinAll(pair);
  }
}

/** For each cell that first goes wrong when a part runs alone, the other parts beside it. */
async function findFaults({ plane, mayLean }: Surroundings, partition: Partition, id: number, part: Orbit) {
  let isOnCourse = false;
  for (const [step, phase] of part.phases.entries()) {
    const age = part.since + step;
    if (!isOnCourse) await plane.load({ age, cells: cellsOf(phase) });
    const [actual, expected] = [await plane.shapeAt(age + 1), shapeAt(part, age + 1)];
    const wrong = [...without(actual, expected), ...without(expected, actual)];
    const faults = wrong
      .map((spot) => partition.partsAround(step, spot).filter((other) => other !== id))
      .filter((others) => others.length > 0 || !mayLean);
    if (faults.length > 0) return faults;
    isOnCourse = wrong.length === 0;
  }
  return [];
}

/** Joins that leave no choice come first. Failing those, a part takes a neighbour that is in need too, if it can. */
function chooseJoins(needs: ReadonlyMap<number, number[][]>): number[][] {
  const forced = [...needs].flatMap(([id, faults]) =>
    faults.filter((others) => others.length === 1).map(([other]) => [id, other]),
  );
  if (forced.length > 0) return forced;
  const joins = [];
  const joined = new Set<number>();
  for (const [id, [others]] of needs) {
    if (joined.has(id)) continue;
    const other = others.find((candidate) => needs.has(candidate)) ?? others[0];
    joins.push([id, other]);
    joined.add(other);
  }
  return joins;
}
