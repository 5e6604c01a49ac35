import { finished } from "../../base/stages.js";
import { type Box, moveBox } from "../box.js";
import type { Cells, Row, Viewport } from "../cells.js";
import type { TileCells } from "../tiles/tile-cells.js";
import { TreeBuilder } from "./builder.js";
import { boundsOf, cellCountOf, highestStateOf, stateCountsOf } from "./measure.js";
import type { Quadtree } from "./nodes.js";
import { rasterTree } from "./raster.js";
import { rowsOf } from "./rows.js";
import { tilesOfTree, treeOfTiles } from "./tiles.js";

/** What holds wherever the tree is, filled in when first asked for. `bounds` count from the root's corner. */
interface Measures {
  bounds?: Box;
  population?: bigint;
  highestState?: number;
  /** Indexed by state. */
  counts?: readonly bigint[];
}

/** Cells as a quadtree (see nodes.ts). Only `toTiles` expands it. */
export class TreeCells implements Cells {
  constructor(
    readonly tree: Quadtree,
    private readonly measures: Measures = {},
  ) {}

  /** The same cells as a tree. */
  static from(cells: Cells): TreeCells {
    if (cells instanceof TreeCells) return cells;
    const tiles = cells.toTiles();
    const builder = new TreeBuilder(tiles.store.bitPlanes.length);
    return new TreeCells(builder.build(finished(treeOfTiles(tiles, builder))));
  }

  get bounds(): Box {
    this.measures.bounds ??= boundsOf({ ...this.tree, x: 0n, y: 0n });
    return moveBox(this.measures.bounds, this.tree.x, this.tree.y);
  }

  get population(): bigint {
    this.measures.population ??= cellCountOf(this.tree);
    return this.measures.population;
  }

  get highestState(): number {
    this.measures.highestState ??= highestStateOf(this.tree);
    return this.measures.highestState;
  }

  get byteSize(): number {
    return this.tree.words.byteLength;
  }

  count(state: number): bigint {
    if (this.tree.bitPlanes === 1) return state === 1 ? this.population : 0n;
    this.measures.counts ??= stateCountsOf(this.tree);
    return this.measures.counts[state] ?? 0n;
  }

  rows(area: Box): Iterable<Row> {
    return rowsOf(this.tree, area);
  }

  raster(viewport: Viewport, dots: Uint8Array): void {
    rasterTree(this.tree, viewport, dots);
  }

  moved(dx: bigint, dy: bigint): TreeCells {
    return new TreeCells({ ...this.tree, x: this.tree.x + dx, y: this.tree.y + dy }, this.measures);
  }

  toTiles(): TileCells {
    return tilesOfTree(this.tree, this.bounds);
  }
}
