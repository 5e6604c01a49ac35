import type { Stages } from "../../base/stages.js";
import { TileMap } from "../../cells/tiles/tile-map.js";
import type { Rule } from "../../rules/rule.js";
import { CELLS_BETWEEN_PAUSES } from "../budget.js";
import { DisjointSets } from "./clusters.js";
import { type PeriodicObject, shapeAt } from "./periodic-object.js";
import type { ListedCell, Shift } from "./shape.js";

/** A greater range has too many neighbours to look up. Every cell within the range is then taken to be one. */
const MAX_LISTED_RANGE = 16;

/** The cells of every phase of an object, numbered, and sorted into disjoint parts. */
export class Partition {
  private readonly sets = new DisjointSets();
  private readonly numbers: TileMap[];
  private readonly neighbourhood?: readonly Shift[];

  constructor(
    private readonly whole: PeriodicObject,
    private readonly rule: Rule,
  ) {
    if (rule.range <= MAX_LISTED_RANGE) this.neighbourhood = rule.neighbourhood();
    this.numbers = whole.phases.map((phase) => {
      const numbers = new TileMap();
      for (const { x, y } of phase) numbers.set(x, y, this.sets.add());
      return numbers;
    });
  }

  /** About how many places it takes to join the islands of an object. */
  static costOf({ phases }: PeriodicObject, { range }: Rule): number {
    return phases.reduce(
      (sum, { length }) => sum + length * (range <= MAX_LISTED_RANGE ? (2 * range + 1) ** 2 : length),
      0,
    );
  }

  /** Joins each cell to its neighbours, and to the cells of the phase before that decided it. */
  *joinIslands(): Stages {
    const { whole } = this;
    for (const [step, phase] of whole.phases.entries()) {
      const nextStep = (step + 1) % whole.phases.length;
      for (const [at, cell] of phase.entries()) {
        this.joinAll(this.partsAround(step, cell));
        if (at % CELLS_BETWEEN_PAUSES === 0) yield;
      }
      for (const [at, child] of shapeAt(whole, whole.since + step + 1).entries()) {
        this.joinAll([this.partAt(nextStep, whole.phases[nextStep][at]), ...this.partsAround(step, child)]);
        if (at % CELLS_BETWEEN_PAUSES === 0) yield;
      }
    }
  }

  /** Each part as an object with the period of the whole. */
  parts(): Map<number, PeriodicObject> {
    const parts = new Map<number, PeriodicObject & { phases: ListedCell[][] }>();
    this.whole.phases.forEach((phase, step, { length }) => {
      for (const cell of phase) {
        const id = this.partAt(step, cell);
        const part = parts.get(id) ?? { ...this.whole, phases: Array.from({ length }, (): ListedCell[] => []) };
        part.phases[step].push(cell);
        parts.set(id, part);
      }
    });
    return parts;
  }

  /** The parts that have a say in a cell's next state. */
  partsAround(step: number, { x, y }: ListedCell): number[] {
    const parts = new Set<number>();
    if (!this.neighbourhood) {
      for (const cell of this.whole.phases[step]) {
        if (Math.max(Math.abs(cell.x - x), Math.abs(cell.y - y)) <= this.rule.range) parts.add(this.partAt(step, cell));
      }
      return [...parts];
    }
    for (const { dx, dy } of this.neighbourhood) {
      const number = this.numbers[step].get(x + dx, y + dy);
      if (number !== undefined) parts.add(this.sets.find(number));
    }
    return [...parts];
  }

  joinAll(parts: readonly number[]): void {
    for (const part of parts) this.sets.join(parts[0], part);
  }

  private partAt(step: number, { x, y }: ListedCell): number {
    return this.sets.find(this.numbers[step].get(x, y) as number);
  }
}
