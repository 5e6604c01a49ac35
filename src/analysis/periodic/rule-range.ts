// The rules in which a pattern runs just the same: those that agree on every neighbourhood that one of its cells,
// or an empty cell beside it, ever has.
import type { Stages } from "../../base/stages.js";
import type { Cells } from "../../cells/cells.js";
import { TileBuilder } from "../../cells/tiles/builder.js";
import type { Grid } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import { CELLS_BETWEEN_PAUSES } from "../budget.js";
import { readerOf, type StateReader, shapeOf } from "../objects/shape.js";
import { coverReaderOf, foldOf, isOnGrid } from "../objects/topology.js";
import type { Properties } from "../verdict.js";

/** Reading neighbours is slow, so no range is given for a pattern in which more cells than this change. */
const MAX_CHANGES = 2 ** 20;

export class RuleRange {
  /** The 3×3 blocks that have been seen, as indexes of a rule's `Table`. */
  private readonly blocks = new Set<number>();
  private changeCount = 0;

  private constructor(
    private readonly rule: Rule,
    private readonly grid: Grid,
  ) {}

  static under(rule: Rule, grid: Grid): RuleRange | undefined {
    return rule.extremesAgreeingOn && new RuleRange(rule, grid);
  }

  /** Notes the neighbourhoods of the cells in and beside `places`. */
  *observe(cells: Cells, places: Cells): Stages {
    this.changeCount += Number(places.population);
    if (this.changeCount > MAX_CHANGES) return;
    const stateAt = this.readerBeyondEdges(cells);
    for (const [index, { x, y }] of shapeOf(this.around(places)).entries()) {
      let block = 0;
      for (let dy = -1; dy <= 1; dy++) for (let dx = -1; dx <= 1; dx++) block = 2 * block + stateAt(x + dx, y + dy);
      this.blocks.add(block);
      if (index % CELLS_BETWEEN_PAUSES === 0) yield;
    }
  }

  extremes(): Properties | undefined {
    return this.changeCount > MAX_CHANGES ? undefined : this.rule.extremesAgreeingOn?.(this.blocks);
  }

  /** The places and their neighbours, less any that the rule does not decide: those off the grid, or in its border. */
  private around(places: Cells): Cells {
    const { grid } = this;
    const fold = foldOf(grid);
    const margin = grid.edge === "border" ? -1 : 0;
    const builder = new TileBuilder();
    for (const place of shapeOf(places)) {
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) {
          const [x, y] = fold(place.x + dx, place.y + dy);
          if (isOnGrid(grid, x, y, margin)) builder.fill(x, y, 1, 1);
        }
      }
    }
    return builder.build();
  }

  private readerBeyondEdges(cells: Cells): StateReader {
    const { grid } = this;
    if (grid.edge !== "mirror") return coverReaderOf(cells, grid);
    const stateAt = readerOf(cells);
    const nearest = (at: number, side: number) =>
      Math.max(-Math.floor(side / 2), Math.min(at, Math.ceil(side / 2) - 1));
    return (x, y) => stateAt(nearest(x, grid.width), nearest(y, grid.height));
  }
}
