import type { Grid } from "../../pattern/grid.js";
import { inReadingOrder, type ListedCell, type Shape } from "../objects/shape.js";
import { type Fold, foldOf, isJoined } from "../objects/topology.js";

/** Cells further apart than this share no neighbour, so neither affects what the other does next. */
export const REACH = 2;

const NO_CLUSTER = -1;

interface Mark {
  /** Its place on the grid. */
  readonly column: number;
  readonly row: number;
  /** Its place on the cover, beside the rest of its cluster. */
  x: number;
  y: number;
  cluster: number;
}

/**
 * Every cell that was alive during some generations. Its clusters are out of each other's reach, so in
 * those generations each ran exactly as it would have alone.
 */
export class Trail {
  /** By row, then column. */
  private readonly marks = new Map<number, Map<number, Mark>>();
  /** Only where edges join. */
  private readonly fold?: Fold;
  private clusterCount = 0;

  constructor(private readonly grid: Grid) {
    if (isJoined(grid)) this.fold = foldOf(grid);
  }

  add(shape: Shape): void {
    for (const { x, y } of shape) {
      let row = this.marks.get(y);
      if (!row) {
        row = new Map();
        this.marks.set(y, row);
      }
      if (!row.has(x)) row.set(x, { column: x, row: y, x, y, cluster: NO_CLUSTER });
    }
  }

  /** Finds the clusters, once every generation has been added. It yields after each row, as there may be very many. */
  *findClusters(): Iterable<void> {
    for (const row of this.marks.values()) {
      for (const mark of row.values()) if (mark.cluster === NO_CLUSTER) this.flood(mark, this.clusterCount++);
      yield;
    }
  }

  /** Deals a generation that was added out to the clusters, each in one piece and in reading order. */
  split(shape: Shape): Shape[] {
    const pieces = Array.from({ length: this.clusterCount }, (): ListedCell[] => []);
    for (const cell of shape) {
      const { x, y, cluster } = this.markAt(cell.x, cell.y) as Mark;
      pieces[cluster].push(this.fold ? { x, y, state: cell.state } : cell);
    }
    return this.fold ? pieces.map((piece) => piece.sort(inReadingOrder)) : pieces;
  }

  /**
   * Cells that touch are gathered before any gap is crossed. A cluster that reaches right round a small
   * torus is then cut open at a gap; one that has no gap to cut at is left as it lies on the grid.
   */
  private flood(first: Mark, cluster: number): void {
    const members: Mark[] = [];
    const acrossGaps = [{ mark: first, x: first.x, y: first.y }];
    let isRing = false;
    const join = (mark: Mark, x: number, y: number) => {
      mark.x = x;
      mark.y = y;
      mark.cluster = cluster;
      members.push(mark);
    };
    const visit = (mark: Mark, x: number, y: number, isTouching: boolean) => {
      if (mark.cluster !== NO_CLUSTER) isRing ||= isTouching && (mark.x !== x || mark.y !== y);
      else if (isTouching) join(mark, x, y);
      else acrossGaps.push({ mark, x, y });
    };
    let visited = 0;
    for (const { mark, x, y } of acrossGaps) {
      if (mark.cluster === NO_CLUSTER) join(mark, x, y);
      while (visited < members.length) this.visitInReach(members[visited++], visit);
    }
    if (isRing && this.grid.edge === "wrap") {
      for (const mark of members) Object.assign(mark, { x: mark.column, y: mark.row });
    }
  }

  private markAt(column: number, row: number): Mark | undefined {
    return this.marks.get(row)?.get(column);
  }

  private visitInReach({ x, y }: Mark, visit: (mark: Mark, x: number, y: number, isTouching: boolean) => void): void {
    const { marks, fold } = this;
    for (let dy = -REACH; dy <= REACH; dy++) {
      const row = marks.get(y + dy);
      if (!row && !fold) continue;
      for (let dx = -REACH; dx <= REACH; dx++) {
        const place = fold?.(x + dx, y + dy);
        const mark = place ? this.markAt(...place) : row?.get(x + dx);
        if (mark) visit(mark, x + dx, y + dy, dx * dx <= 1 && dy * dy <= 1);
      }
    }
  }
}
