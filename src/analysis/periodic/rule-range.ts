// The totalistic rules in which a pattern runs just the same: those that agree on every count of neighbours
// that one of its cells, or an empty cell beside it, ever has.
import type { Cells } from "../../cells/cells.js";
import { TileBuilder } from "../../cells/tiles/builder.js";
import type { Grid } from "../../pattern/grid.js";
import type { Rule, Totalistic } from "../../rules/rule.js";
import { CELLS_BETWEEN_PAUSES, type Steps } from "../budget.js";
import { readerOf, type StateReader, shapeOf } from "../objects/shape.js";
import { coverReaderOf, foldOf, isOnGrid } from "../objects/topology.js";
import type { Properties } from "../verdict.js";

/** Counting neighbours is slow, so no range is given for a pattern in which more cells than this change. */
const MAX_CHANGES = 2 ** 20;

export class RuleRange {
  /** By a cell's state and then its count of neighbours: its next state, if the case has been seen. */
  private readonly outcomes: (number | undefined)[][] = [[0], []];
  private changeCount = 0;

  private constructor(
    private readonly totalistic: Totalistic,
    private readonly grid: Grid,
  ) {}

  static under({ totalistic }: Rule, grid: Grid): RuleRange | undefined {
    return totalistic && new RuleRange(totalistic, grid);
  }

  /** Notes what one step did to the cells in and beside `places`. */
  *observe(before: Cells, after: Cells, places: Cells): Steps<void> {
    this.changeCount += Number(places.population);
    if (this.changeCount > MAX_CHANGES) return;
    const { neighbours } = this.totalistic;
    const [stateBefore, stateAfter] = [this.readerBeyondEdges(before), readerOf(after)];
    for (const [index, { x, y }] of shapeOf(this.around(places)).entries()) {
      let count = 0;
      for (const { dx, dy } of neighbours) count += stateBefore(x + dx, y + dy);
      this.outcomes[stateBefore(x, y)][count] = stateAfter(x, y);
      if (index % CELLS_BETWEEN_PAUSES === 0) yield;
    }
  }

  extremes(): Properties {
    if (this.changeCount > MAX_CHANGES) return {};
    const counts = Array.from({ length: this.totalistic.neighbours.length + 1 }, (_, count) => count);
    const ruleWith = (unseen: number) => {
      const [births, survivals] = this.outcomes.map((seen) => counts.filter((count) => (seen[count] ?? unseen) === 1));
      return this.totalistic.idWith(births, survivals);
    };
    return { minRule: ruleWith(0), maxRule: ruleWith(1) };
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
