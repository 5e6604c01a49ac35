import { EMPTY_BOX } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import { NO_CELLS } from "../cells/tiles/builder.js";
import { createUniverse } from "../engine/create.js";
import type { EngineOptions, Universe } from "../engine/universe.js";
import { type Grid, gridBox, isBounded } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Rule } from "../rules/rule.js";
import { type Effort, SPOT_COST } from "./effort.js";
import { type Shape, shapeOf } from "./objects/shape.js";

/** Cells at an age: a number of generations after the start of the pattern under analysis. */
export interface Moment {
  readonly age: number;
  readonly cells: Cells;
}

const CELLS_PER_UNIT = 40;

/** The effort that one generation takes. */
export function stepCost(
  { rule, grid }: Pick<Pattern, "rule" | "grid">,
  contents: Pick<Cells, "population" | "bounds">,
): number {
  if (grid.edge === "infinite") return Number(contents.population) * rule.bitPlanes;
  const { width, height } = gridBox(grid, isBounded(grid) ? EMPTY_BOX : contents.bounds);
  return (Number(width * height) * rule.bitPlanes) / CELLS_PER_UNIT;
}

/** A spare universe for experiments, which is only made if one is run. */
export class Lab {
  readonly rule: Rule;
  readonly grid: Grid;
  private made?: Universe;

  constructor(
    readonly pattern: Pattern,
    readonly effort: Effort,
    private readonly options: EngineOptions,
  ) {
    this.rule = pattern.rule;
    this.grid = pattern.grid;
  }

  get start(): Moment {
    return { age: 0, cells: this.pattern.cells };
  }

  async load({ age, cells }: Moment): Promise<void> {
    this.made ??= await createUniverse({ ...this.pattern, cells: NO_CELLS }, this.options);
    this.made.restore({ generation: this.pattern.generation + BigInt(age), cells });
  }

  /** Runs what was loaded on to an age. */
  async runTo(age: number): Promise<Universe> {
    const { made: universe, effort } = this;
    if (!universe) throw new Error("nothing is loaded");
    const target = this.pattern.generation + BigInt(age);
    effort.spend(Number(target - universe.generation) * stepCost(this, universe));
    while (universe.generation < target) {
      universe.advance(target, effort.deadline);
      if (effort.isPauseDue) await effort.pause();
    }
    return universe;
  }

  async cellsAt(age: number): Promise<Cells> {
    const { cells } = (await this.runTo(age)).snapshot();
    this.effort.spend(Number(cells.population) * SPOT_COST);
    return cells;
  }

  async shapeAt(age: number): Promise<Shape> {
    return shapeOf(await this.cellsAt(age));
  }

  dispose(): void {
    this.made?.dispose();
  }
}
