// Finding where small patterns lie in a large one.
//
// A template becomes a list of probes: places, each with the state that it must hold. They are measured from the
// template's first cell, its anchor, so only the non-empty cells of the large pattern need be tried as anchors. One
// probe tests a whole word of 32 anchors, and a word is given up as soon as none of them is left.
import { finished } from "../../base/stages.js";
import type { Cells } from "../cells.js";
import { eachCell } from "../cells.js";
import { TreeBuilder } from "../quadtree/builder.js";
import {
  childOf,
  copyNodes,
  LEAF_LEVEL,
  LEAF_SIDE,
  leafRow,
  levelFor,
  type Nodes,
  type Quadtree,
  sideOf,
} from "../quadtree/nodes.js";
import { blockWithin } from "../quadtree/reframe.js";
import { treeOfTiles } from "../quadtree/tiles.js";
import { TreeCells } from "../quadtree/tree-cells.js";
import { NO_CELLS, TileBuilder } from "../tiles/builder.js";
import { TILE_SIDE, type TileCells, type TileStore } from "../tiles/tile-cells.js";
import { combined } from "./combine.js";
import { haloOf } from "./make.js";

export interface Template {
  /** Not empty, and under 2^30 cells a side with its halo. Where they lie does not matter. */
  readonly cells: Cells;
  /** If given, a match counts only where x + y of its top-left corner is even (0), or odd (1). */
  readonly parity?: number;
}

/** Triples of dx, dy and state: first the template's cells, from the anchor on, and then its halo. */
export type Probes = Int32Array;

/** A template, ready for one pattern. */
interface Search {
  readonly probes: Probes;
  /** The anchors to try in an even row of a tile, and in an odd one. */
  readonly allowed: readonly [number, number];
}

const EVEN_BITS = 0x55555555;
/** From this level up, half of a node is a whole number of tiles. */
const LEAST_SEARCHED_LEVEL = 6;

/**
 * For each template, a cell at the top-left corner of each of its matches. A match has the template's cells in their
 * states, and nothing else within `halo` cells of them. A tree gives trees, and is never expanded.
 */
export function cornersOfMatches(cells: Cells, templates: readonly Template[], halo: number): Cells[] {
  const source = cells instanceof TreeCells ? cells.tree : cells.toTiles();
  const [x, y] = "store" in source ? [source.originX, source.originY] : [source.x, source.y];
  const searches = templates.map((template): Search => {
    const probes = probesOf(template.cells, halo);
    if (template.cells.highestState > cells.highestState) return { probes, allowed: [0, 0] };
    if (template.parity === undefined) return { probes, allowed: [-1, -1] };
    const inEvenRow = EVEN_BITS << Number((x + y + anchorColumnOf(template.cells) + BigInt(template.parity)) & 1n);
    return { probes, allowed: [inEvenRow, ~inEvenRow] };
  });
  const anchors = "store" in source ? anchorsInTiles(source, searches) : anchorsInTree(source, searches);
  return anchors.map((found, index) => found?.moved(-anchorColumnOf(templates[index].cells), 0n) ?? NO_CELLS);
}

export function probesOf(cells: Cells, halo: number): Probes {
  const left = cells.bounds.x + anchorColumnOf(cells);
  const probes: number[] = [];
  // The halo goes from the inside outwards, since a near cell is the likeliest to rule a match out.
  const parts = [cells];
  for (let done = 0; done < halo; done = Math.min(4 * done + 1, halo)) {
    parts.push(combined(haloOf(cells, Math.min(4 * done + 1, halo)), haloOf(cells, done), "minus"));
  }
  for (const part of parts) {
    const [dx, dy] = [Number(part.bounds.x - left), Number(part.bounds.y - cells.bounds.y)];
    for (const [x, y, state] of eachCell(part)) probes.push(x + dx, y + dy, part === cells ? state : 0);
  }
  return Int32Array.from(probes);
}

/** How far the first cell is from the left of the bounds. It is in their top row. */
export function anchorColumnOf(cells: Cells): bigint {
  return BigInt(eachCell(cells).next().value[0]);
}

/** The anchors of each search's matches; undefined if it has none. Only the tiles that are wanted are searched. */
function anchorsInTiles(
  { store, originX, originY }: TileCells,
  searches: readonly Search[],
  isWanted = (_column: number, _row: number) => true,
): (TileCells | undefined)[] {
  const builders: (TileBuilder | undefined)[] = searches.map(() => undefined);
  const reader = new TileReader(store);
  const anchors = new Int32Array(TILE_SIDE);
  store.offsets.forEach((column, row) => {
    if (!isWanted(column, row)) return;
    reader.moveTo(column, row);
    for (let index = 0; index < searches.length; index++) {
      if (!reader.findAnchors(searches[index], anchors)) continue;
      builders[index] ??= new TileBuilder();
      builders[index]?.addBlock(column, row, anchors);
    }
  });
  return builders.map((builder) => builder?.build(originX, originY));
}

const NO_TILE = -1;

/** Reads words at any distance from one tile. It looks up the eight tiles around that one only once. */
class TileReader {
  private readonly around = new Int32Array(9);
  /** The non-empty cells in each row of the tile. */
  private readonly occupied = new Int32Array(TILE_SIDE);
  private column = 0;
  private row = 0;

  constructor(private readonly store: TileStore) {}

  moveTo(column: number, row: number): void {
    this.column = column;
    this.row = row;
    for (let at = 0; at < 9; at++) this.around[at] = this.lookUp((at % 3) - 1, Math.floor(at / 3) - 1);
    for (let y = 0; y < TILE_SIDE; y++) this.occupied[y] = ~this.inState(0, y, 0);
  }

  /** Writes a word of anchors for each row of the tile, and says whether there are any. */
  findAnchors({ probes, allowed }: Search, anchors: Int32Array): boolean {
    // With only one state to be in, any non-empty cell passes the anchor's own probe.
    const first = this.store.bitPlanes.length === 1 ? 3 : 0;
    let any = 0;
    for (let y = 0; y < TILE_SIDE; y++) {
      let left = allowed[y & 1] & this.occupied[y];
      for (let at = first; left !== 0 && at < probes.length; at += 3) {
        left &= this.inState(probes[at], y + probes[at + 1], probes[at + 2]);
      }
      anchors[y] = left;
      any |= left;
    }
    return any !== 0;
  }

  /** Which of the 32 cells from (x, y) rightwards are in a state. The place counts from the tile's corner. */
  private inState(x: number, y: number, state: number): number {
    const { bitPlanes } = this.store;
    const shift = x & 31;
    const west = this.offsetOf(x >> 5, y >> 5);
    const east = shift === 0 ? NO_TILE : this.offsetOf((x >> 5) + 1, y >> 5);
    let cells = -1;
    for (let bitPlane = 0; bitPlane < bitPlanes.length; bitPlane++) {
      const words = bitPlanes[bitPlane];
      let word = west === NO_TILE ? 0 : words[west + (y & 31)] >>> shift;
      if (east !== NO_TILE) word |= words[east + (y & 31)] << (TILE_SIDE - shift);
      cells &= (state >> bitPlane) & 1 ? word : ~word;
    }
    return cells;
  }

  private offsetOf(across: number, down: number): number {
    const isAround = across >= -1 && across <= 1 && down >= -1 && down <= 1;
    return isAround ? this.around[3 * down + across + 4] : this.lookUp(across, down);
  }

  private lookUp(across: number, down: number): number {
    return this.store.offsets.get(this.column + across, this.row + down) ?? NO_TILE;
  }
}

/**
 * Take two by two nodes of one level, and a margin that no probe reaches beyond. They decide every anchor in a square
 * of their own size that lies the margin right of and below the first. Its quarters are decided in the same way by
 * nodes of the level below. Each different two by two is searched once, however often it occurs.
 */
function anchorsInTree(tree: Quadtree, searches: readonly Search[]): (Cells | undefined)[] {
  const reach = searches.reduce(
    (most, { probes }) => probes.reduce((a, b, at) => (at % 3 === 2 ? a : Math.max(a, Math.abs(b))), most),
    1,
  );
  const lowest = Math.max(LEAST_SEARCHED_LEVEL, levelFor(BigInt(2 * reach)));
  const marginTiles = 2 ** (lowest - 1) / TILE_SIDE;
  const isDecided = (...place: number[]) => place.every((at) => at >= marginTiles && at < 3 * marginTiles);
  const [blocks, results] = [new TreeBuilder(tree.bitPlanes), new TreeBuilder(1)];

  const searchTiles = (block: number): number[] =>
    anchorsInTiles(tilesOfNode(blocks, block, lowest + 1, -marginTiles), searches, (column, row) =>
      isDecided(column + marginTiles, row + marginTiles),
    ).map((anchors) => {
      if (!anchors) return 0;
      // A tree of tiles has their origin in its middle, and all of these lie right of it and below.
      const { root, level } = finished(treeOfTiles(anchors, results));
      return raised(results, childOf(results, root, 3), level - 1, lowest);
    });

  /** For each search, a node of anchors; undefined if none has any. */
  const known = new Map<number, number[] | undefined>([[0, undefined]]);
  const search = (block: number, level: number): number[] | undefined => {
    if (known.has(block)) return known.get(block);
    const nodes = level === lowest ? searchTiles(block) : searchQuarters(block, level);
    known.set(block, nodes.some(Boolean) ? nodes : undefined);
    return known.get(block);
  };
  const searchQuarters = (block: number, level: number): number[] => {
    const [nw, ne, sw, se] = [0, 1, 2, 3].map((at) => search(blockWithin(blocks, block, at & 1, at >> 1), level - 1));
    if (!nw && !ne && !sw && !se) return [];
    return searches.map((_, at) => results.branch(nw?.[at] ?? 0, ne?.[at] ?? 0, sw?.[at] ?? 0, se?.[at] ?? 0));
  };

  // The tree is put in the last quarter of a larger one, so that the margin skips none of it.
  const level = Math.max(tree.level, lowest);
  const padded = blocks.branch(0, 0, 0, raised(blocks, copyNodes(tree, blocks), tree.level, level));
  const roots = search(blocks.branch(padded, 0, 0, 0), level + 1);
  const shift = sideOf(lowest - 1) - sideOf(level);
  const shared = results.build({ root: 0, level: level + 1, x: tree.x + shift, y: tree.y + shift });
  return searches.map((_, index) => (roots?.[index] ? new TreeCells({ ...shared, root: roots[index] }) : undefined));
}

/** A node of a higher level, with this one in its top-left corner. */
function raised(builder: TreeBuilder, node: number, level: number, wanted: number): number {
  return level >= wanted ? node : raised(builder, builder.branch(node, 0, 0, 0), level + 1, wanted);
}

/** The node's first tile is at the column and row `first`. */
function tilesOfNode(nodes: Nodes, root: number, rootLevel: number, first: number): TileCells {
  const builder = new TileBuilder(4);
  const add = (node: number, level: number, x: number, y: number): void => {
    if (node === 0) return;
    if (level > LEAF_LEVEL) {
      const half = 2 ** (level - 1);
      for (let at = 0; at < 4; at++)
        add(childOf(nodes, node, at), level - 1, x + (at & 1) * half, y + (at >> 1) * half);
      return;
    }
    const offset = builder.tile(x >> 5, y >> 5) + (y & 31);
    for (let bitPlane = 0; bitPlane < nodes.bitPlanes; bitPlane++) {
      const words = builder.bitPlane(bitPlane);
      for (let line = 0; line < LEAF_SIDE; line++)
        words[offset + line] |= leafRow(nodes, node, line, bitPlane) << (x & 31);
    }
  };
  add(root, rootLevel, first * TILE_SIDE, first * TILE_SIDE);
  return builder.build();
}
