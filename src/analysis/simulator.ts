import type { Cells } from "../cells/cells.js";
import { NO_CELLS } from "../cells/tiles/builder.js";
import { createUniverse } from "../engine/create.js";
import type { EngineOptions, Universe } from "../engine/universe.js";
import { type Grid, gridBox } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Rule } from "../rules/rule.js";
import { type Budget, LISTING_COST } from "./budget.js";
import { type Shape, shapeOf } from "./objects/shape.js";

/** Cells at an age: a number of generations after the start of the pattern under analysis. */
export interface Moment {
  readonly age: number;
  readonly cells: Cells;
}

/** An engine that steps a whole grid does this many cells for the cost of one live cell on the plane. */
const GRID_CELLS_PER_UNIT = 40;
/** Running sums make a cell cost about the same at any great range: this many times what it does in Life. */
const MAX_RANGE_COST = 16;
/** Copying or comparing a generation's cells costs this much for each, which is far less than listing them. */
export const COPYING_COST = 4;

/** The work that one generation takes. */
export function stepCost(
  { rule, grid }: Pick<Pattern, "rule" | "grid">,
  contents: Pick<Cells, "population" | "bounds">,
): number {
  const perCell = rule.bitPlanes * Math.min(rule.range ** 2, MAX_RANGE_COST);
  const population = Number(contents.population);
  if (grid.edge === "infinite") return population * perCell;
  const { width, height } = gridBox(grid, contents.bounds);
  // A large grid that is nearly empty is stepped only where it is alive.
  return Math.min(Number(width * height) / GRID_CELLS_PER_UNIT, population * GRID_CELLS_PER_UNIT) * perCell;
}

/** Runs copies of a pattern, or of its parts, for the proofs. Its universe is made only when one is first run. */
export class Simulator {
  readonly rule: Rule;
  readonly grid: Grid;
  /** The generation at age 0. */
  readonly generation: bigint;
  private universe?: Universe;

  constructor(
    { rule, grid, generation }: Pick<Pattern, "rule" | "grid" | "generation">,
    readonly budget: Budget,
    private readonly options: EngineOptions,
  ) {
    this.rule = rule;
    this.grid = grid;
    this.generation = generation;
  }

  /** Another simulator, on another grid. */
  on(grid: Grid): Simulator {
    return new Simulator({ rule: this.rule, grid, generation: this.generation }, this.budget, this.options);
  }

  async load({ age, cells }: Moment): Promise<void> {
    const { rule, grid, generation } = this;
    this.universe ??= await createUniverse({ rule, grid, generation, cells: NO_CELLS, comments: [] }, this.options);
    this.universe.restore({ generation: generation + BigInt(age), cells });
  }

  /** Runs what was loaded on to an age. */
  async runTo(age: number): Promise<Universe> {
    const { universe, budget } = this;
    if (!universe) throw new Error("nothing is loaded");
    const target = this.generation + BigInt(age);
    budget.spend(Number(target - universe.generation) * stepCost(this, universe));
    await budget.advance(universe, target);
    return universe;
  }

  async cellsAt(age: number): Promise<Cells> {
    const { cells } = (await this.runTo(age)).snapshot();
    this.budget.spend(Number(cells.population) * COPYING_COST);
    return cells;
  }

  async shapeAt(age: number): Promise<Shape> {
    const cells = await this.cellsAt(age);
    this.budget.spend(Number(cells.population) * LISTING_COST);
    return shapeOf(cells);
  }

  dispose(): void {
    this.universe?.dispose();
  }
}
