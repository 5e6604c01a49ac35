// Clusters that may lie across the seams of a grid whose edges join.
import type { Stages } from "../../base/stages.js";
import { TileMap } from "../../cells/tiles/tile-map.js";
import type { Grid } from "../../pattern/grid.js";
import { inReadingOrder, type Place } from "./shape.js";
import { foldOf } from "./topology.js";

/** Each cell looks at every place within reach of it, which a rule of great range cannot afford. */
const MAX_PLACES_VISITED = 2 ** 27;

/** The cell with this index, and where on the cover a cluster has met it. */
interface Sighting extends Place {
  readonly index: number;
}

/** Sorts cells of the grid into clusters, each laid out in one piece on the cover and in reading order. */
export function* joinAcrossSeams(cells: readonly Place[], grid: Grid, reach: number): Stages<Place[][] | undefined> {
  if (cells.length * (2 * reach + 1) ** 2 > MAX_PLACES_VISITED) return undefined;
  const fold = foldOf(grid);
  const indexes = new TileMap();
  for (const [index, { x, y }] of cells.entries()) indexes.set(x, y, index);
  const placed: (Sighting | undefined)[] = cells.map(() => undefined);

  /**
   * Cells that touch are gathered before any gap is crossed. A cluster that reaches right round a small
   * torus is then cut open at a gap; a ring, which has no gap to cut at, is left as it lies on the grid.
   */
  function* gather(first: Sighting): Stages<Place[]> {
    const members: Sighting[] = [];
    const acrossGaps = [first];
    let isRing = false;
    const add = (sighting: Sighting) => {
      placed[sighting.index] = sighting;
      members.push(sighting);
    };
    const visit = (x: number, y: number, isTouching: boolean) => {
      const index = indexes.get(...fold(x, y));
      if (index === undefined) return;
      const known = placed[index];
      if (known) isRing ||= isTouching && (known.x !== x || known.y !== y);
      else if (isTouching) add({ index, x, y });
      else acrossGaps.push({ index, x, y });
    };
    let visited = 0;
    for (const sighting of acrossGaps) {
      if (!placed[sighting.index]) add(sighting);
      for (; visited < members.length; visited++) {
        const { x, y } = members[visited];
        for (let dy = -reach; dy <= reach; dy++) {
          for (let dx = -reach; dx <= reach; dx++) visit(x + dx, y + dy, dx * dx <= 1 && dy * dy <= 1);
        }
        yield;
      }
    }
    return isRing && grid.edge === "wrap" ? members.map(({ index }) => cells[index]) : members;
  }

  const clusters: Place[][] = [];
  for (const [index, cell] of cells.entries()) {
    if (!placed[index]) clusters.push((yield* gather({ ...cell, index })).sort(inReadingOrder));
  }
  return clusters;
}
