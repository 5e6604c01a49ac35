import type { Grid } from "../pattern/grid.js";
import { TileMap } from "../pattern/tile-map.js";
import { inReadingOrder, type Shape, type Spot } from "./shape.js";
import { type Fold, foldOf } from "./topology.js";

/** Cells further apart than this share no neighbour, so neither affects what the other does next. */
export const REACH = 2;

interface Mark {
  /** Its place on the grid. */
  readonly column: number;
  readonly row: number;
  /** Its place on the cover, beside the rest of its cluster. */
  x: number;
  y: number;
  cluster?: number;
}

/**
 * Every cell that was alive during some generations. Its clusters are out of each other's reach, so in
 * those generations each ran exactly as it would have alone.
 */
export class Trail {
  private readonly marks: Mark[] = [];
  private readonly places = new TileMap();
  private readonly fold: Fold;
  private clusterCount = 0;

  constructor(private readonly grid: Grid) {
    this.fold = foldOf(grid);
  }

  add(shape: Shape): void {
    for (const { x, y } of shape) {
      if (this.places.get(x, y) === undefined) this.places.set(x, y, this.marks.push({ column: x, row: y, x, y }) - 1);
    }
  }

  /** Finds the clusters, once every generation has been added. It yields after each, as there may be very many. */
  *findClusters(): Iterable<void> {
    for (const mark of this.marks) {
      if (mark.cluster === undefined) yield this.flood(mark, this.clusterCount++);
    }
  }

  /** Deals a generation that was added out to the clusters, each in one piece and in reading order. */
  split(shape: Shape): Shape[] {
    const pieces = Array.from({ length: this.clusterCount }, (): Spot[] => []);
    for (const spot of shape) {
      const { x, y, cluster } = this.markAt(spot.x, spot.y) as Required<Mark>;
      pieces[cluster].push({ x, y, state: spot.state });
    }
    return pieces.map((piece) => piece.sort(inReadingOrder));
  }

  /**
   * Cells that touch are gathered before any gap is crossed. A cluster that reaches right round a small
   * torus is then cut open at a gap; one that has no gap to cut at is left as it lies on the grid.
   */
  private flood(first: Mark, cluster: number): void {
    const members = [first];
    let isRing = false;
    first.cluster = cluster;
    const join = (mark: Mark, x: number, y: number) => members.push(Object.assign(mark, { x, y, cluster }));
    let touched = 0;
    const gatherTouching = () => {
      for (; touched < members.length; touched++) {
        this.visitAround(members[touched], 1, (mark, x, y) => {
          if (mark.cluster === undefined) join(mark, x, y);
          else isRing ||= mark.x !== x || mark.y !== y;
        });
      }
    };
    gatherTouching();
    for (const member of members) {
      this.visitAround(member, REACH, (mark, x, y) => {
        if (mark.cluster !== undefined) return;
        join(mark, x, y);
        gatherTouching();
      });
    }
    if (!isRing || this.grid.edge !== "wrap") return;
    for (const mark of members) Object.assign(mark, { x: mark.column, y: mark.row });
  }

  private visitAround(centre: Mark, distance: number, visit: (mark: Mark, x: number, y: number) => void): void {
    for (let y = centre.y - distance; y <= centre.y + distance; y++) {
      for (let x = centre.x - distance; x <= centre.x + distance; x++) {
        const place = this.fold(x, y);
        const mark = this.markAt(place[0], place[1]);
        if (mark) visit(mark, x, y);
      }
    }
  }

  private markAt(column: number, row: number): Mark | undefined {
    const index = this.places.get(column, row);
    return index === undefined ? undefined : this.marks[index];
  }
}
