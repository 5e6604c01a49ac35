import { lowBits, lowestBit } from "../../base/arithmetic.js";
import { areaOf, type Viewport } from "../viewport.js";
import { childOf, LEAF_LEVEL, LEAF_SIDE, occupiedRow, type Quadtree, sideOf, slotOf, stateAt } from "./nodes.js";
import { bandsOf, visibleColumns } from "./rows.js";

/** As `Cells.raster`. It never descends into a node whose dots are settled. */
export function rasterTree(tree: Quadtree, viewport: Viewport, dots: Uint8Array): void {
  dots.fill(0);
  if (viewport.zoom < LEAF_LEVEL) rasterLeaves(tree, viewport, dots);
  else rasterNodes(tree, viewport, dots);
}

function rasterLeaves(tree: Quadtree, viewport: Viewport, dots: Uint8Array): void {
  const { width, height, zoom } = viewport;
  const corner = bandsOf(tree, areaOf(viewport), LEAF_LEVEL);
  const [left, top] = [Number(corner.x - viewport.x), Number(corner.y - viewport.y)];
  for (const { row, nodes } of corner.bands) {
    for (let index = 0; index < nodes.length; index += 2) {
      const x = left + nodes[index] * LEAF_SIDE;
      const leaf = nodes[index + 1];
      const visible = visibleColumns(x, width << zoom);
      for (let line = 0; line < LEAF_SIDE; line++) {
        const y = (top + row * LEAF_SIDE + line) >> zoom;
        if (y < 0 || y >= height) continue;
        for (let cells = occupiedRow(tree, leaf, line) & visible; cells !== 0; cells &= cells - 1) {
          const bit = lowestBit(cells);
          dots[y * width + ((x + bit) >> zoom)] ||= stateAt(tree, leaf, bit, line);
        }
      }
    }
  }
}

// A tree need not line up with the dots, so a node the size of a dot is cut, once each way, by the
// lines between dots. Along one axis, a part of a node is one of these:
const BEFORE_CUT = 0;
const AFTER_CUT = 1;
const WHOLE = 2;
const NOTHING = 3;

/** A smaller node is searched again in less time than it takes to look up. */
const LEAST_REMEMBERED_LEVEL = 8;

function rasterNodes(tree: Quadtree, viewport: Viewport, dots: Uint8Array): void {
  const { width, height, zoom } = viewport;
  const level = Math.min(zoom, tree.level);
  const corner = bandsOf(tree, areaOf(viewport), level);
  const across = new Cut(corner.x - viewport.x, zoom, level);
  const down = new Cut(corner.y - viewport.y, zoom, level);
  const found = new Map<number, number>();

  /** The state of some cell in a part of a node; 0 if it is empty. */
  const find = (node: number, level: number, partX: number, partY: number): number => {
    if (node === 0 || partX === NOTHING || partY === NOTHING) return 0;
    if (tree.bitPlanes === 1 && partX === WHOLE && partY === WHOLE) return 1;
    if (level === LEAF_LEVEL) return findInLeaf(tree, node, across.leafLines(partX), down.leafLines(partY));
    if (level < LEAST_REMEMBERED_LEVEL) return findInChildren(node, level, partX, partY);
    const key = slotOf(node) * 9 + partX * 3 + partY;
    const state = found.get(key) ?? findInChildren(node, level, partX, partY);
    found.set(key, state);
    return state;
  };
  const findInChildren = (node: number, level: number, partX: number, partY: number): number => {
    let state = 0;
    for (let quadrant = 0; quadrant < 4 && state === 0; quadrant++) {
      const [inX, inY] = [across.inHalf(partX, level, quadrant & 1), down.inHalf(partY, level, quadrant >> 1)];
      state = find(childOf(tree, node, quadrant), level - 1, inX, inY);
    }
    return state;
  };

  for (const { row, nodes } of corner.bands) {
    for (let index = 0; index < nodes.length; index += 2) {
      for (let part = 0; part < 4; part++) {
        const x = across.firstDot + nodes[index] + (part & 1);
        const y = down.firstDot + row + (part >> 1);
        if (x < 0 || x >= width || y < 0 || y >= height) continue;
        dots[y * width + x] ||= find(nodes[index + 1], level, across.at(part & 1, level), down.at(part >> 1, level));
      }
    }
  }
}

function findInLeaf(tree: Quadtree, leaf: number, columns: number, rows: number): number {
  for (let left = rows; left !== 0; left &= left - 1) {
    const cells = occupiedRow(tree, leaf, lowestBit(left)) & columns;
    if (cells !== 0) return stateAt(tree, leaf, lowestBit(cells), lowestBit(left));
  }
  return 0;
}

/** Where the line between two dots crosses nodes, along one axis. It is the same place in each node of a level. */
class Cut {
  /** The dot that holds what is before the cut in the first node. */
  readonly firstDot: number;
  /** The binary digits of the cut's distance into a node, lowest first. */
  private readonly digits: number[];
  /** Nodes up to this level are not cut. */
  private readonly uncutLevel: number;
  private readonly intoLeaf: number;

  /** The first node, of `level`, starts `distance` cells along the viewport. */
  constructor(distance: bigint, zoom: number, level: number) {
    const toNextDot = BigInt.asUintN(zoom, -distance);
    const cut = toNextDot < sideOf(level) ? toNextDot : 0n;
    this.firstDot = Number(distance >> BigInt(zoom)) - (cut === 0n ? 1 : 0);
    this.digits = Array.from(cut.toString(2), Number).reverse();
    this.uncutLevel = cut === 0n ? Infinity : this.digits.indexOf(1);
    this.intoLeaf = Number(BigInt.asUintN(LEAF_LEVEL, cut));
  }

  /** What a side of the cut comes to in a node of a level. */
  at(side: number, level: number): number {
    if (level > this.uncutLevel) return side;
    return side === AFTER_CUT ? WHOLE : NOTHING;
  }

  /** How much of a node's first (0) or second (1) half lies in a part of it. */
  inHalf(part: number, level: number, half: number): number {
    if (part === WHOLE) return WHOLE;
    if (half === (this.digits[level - 1] ?? 0)) return this.at(part, level - 1);
    return half === part ? WHOLE : NOTHING;
  }

  leafLines(part: number): number {
    if (part === WHOLE) return lowBits(LEAF_SIDE);
    return lowBits(this.intoLeaf) ^ (part === BEFORE_CUT ? 0 : lowBits(LEAF_SIDE));
  }
}
