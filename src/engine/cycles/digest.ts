// A digest is a 52-bit fingerprint of some cells and their place. It is the same in every engine.
//
// It is a sum over the cells, of stateWeight(state) × 2^x × rowBase^y, taken modulo each of two primes. So:
// - the digest of a whole is the sum of its parts' digests, and an engine need redo only the parts that change;
// - moving cells multiplies their digest by `weightAt(dx, dy)`, so a quadtree's node needs only one;
// - a word of a bit plane, read as a number, is already the sum of 2^x over its cells.
// Empty space has the digest 0. Equal digests suggest equal cells, but never prove it.
import type { Cells } from "../../cells/cells.js";
import { childOf, LEAF_LEVEL, LEAF_SIDE, leafRow, type Nodes, slotCount, slotOf } from "../../cells/quadtree/nodes.js";
import { TreeCells } from "../../cells/quadtree/tree-cells.js";
import { TILE_SIDE } from "../../cells/tiles/tile-cells.js";

/** The remainder for the first prime, plus 2^26 times that for the second. */
export type Digest = number;

/**
 * Each is below 2^26, so that a product is exact in a double. Each is twice a prime plus one, so that the
 * powers of any base take tens of millions of steps to repeat. The bases are arbitrary.
 */
export const PRIMES = [61_258_283, 56_391_299] as const;
const [FIRST, SECOND] = PRIMES;
const HALF = 2 ** 26;
const ONE = digestOfRemainders(1, 1);
const COLUMN_BASE = digestOfRemainders(2, 2);
export const ROW_BASE = digestOfRemainders(37_156_667, 20_996_011);
const BIT_PLANE_BASE = digestOfRemainders(13_466_917, 43_112_609);

export function digestOfRemainders(first: number, second: number): Digest {
  return first + second * HALF;
}

/** For kernels, which work on each prime apart. `which` is an index into PRIMES. */
export function remainderOf(digest: Digest, which: number): number {
  const second = Math.floor(digest / HALF);
  return which === 0 ? digest - second * HALF : second;
}

/** `a × b + c`. */
export function multiplyAdd(a: Digest, b: Digest, c: Digest = 0): Digest {
  return digestOfRemainders(
    reduce(remainderOf(a, 0) * remainderOf(b, 0) + remainderOf(c, 0), FIRST),
    reduce(remainderOf(a, 1) * remainderOf(b, 1) + remainderOf(c, 1), SECOND),
  );
}

export function addDigests(a: Digest, b: Digest): Digest {
  return multiplyAdd(ONE, b, a);
}

/** What a digest is multiplied by when its cells move so far. It takes about a microsecond, so keep it. */
export function weightAt(x: bigint | number, y: bigint | number): Digest {
  return multiplyAdd(power(COLUMN_BASE, x), power(ROW_BASE, y));
}

export function movedDigest(digest: Digest, dx: bigint | number, dy: bigint | number): Digest {
  return multiplyAdd(digest, weightAt(dx, dy));
}

/** A state's weight is the sum of these, for the bits that it has. */
export function bitPlaneWeight(bitPlane: number): Digest {
  return power(BIT_PLANE_BASE, bitPlane);
}

/** Of any cells, from scratch. */
export function digestOf(cells: Cells): Digest {
  if (cells instanceof TreeCells) {
    const { tree } = cells;
    return movedDigest(digestOfNode(tree, tree.root, tree.level, new Float64Array(slotCount(tree))), tree.x, tree.y);
  }
  const { store, originX, originY } = cells.toTiles();
  let sum = 0;
  store.offsets.forEach((column, row, offset) => {
    const tile = digestOfBits(
      store.bitPlanes.length,
      TILE_SIDE,
      (bitPlane, y) => store.bitPlanes[bitPlane][offset + y],
    );
    sum = multiplyAdd(tile, weightAt(column * TILE_SIDE, row * TILE_SIDE), sum);
  });
  return movedDigest(sum, originX, originY);
}

/** Of a quadtree's node, with its corner at (0, 0). `known` remembers them by `slotOf`, and starts as zeros. */
export function digestOfNode(nodes: Nodes, node: number, level: number, known: Float64Array): Digest {
  if (node === 0) return 0;
  known[slotOf(node)] ||=
    level === LEAF_LEVEL
      ? digestOfBits(nodes.bitPlanes, LEAF_SIDE, (bitPlane, y) => leafRow(nodes, node, y, bitPlane))
      : digestOfQuadrants(
          level,
          digestOfNode(nodes, childOf(nodes, node, 0), level - 1, known),
          digestOfNode(nodes, childOf(nodes, node, 1), level - 1, known),
          digestOfNode(nodes, childOf(nodes, node, 2), level - 1, known),
          digestOfNode(nodes, childOf(nodes, node, 3), level - 1, known),
        );
  return known[slotOf(node)];
}

/** For each level, the weights of a move across and of a move down by 2^level cells. */
const levelWeights = [[COLUMN_BASE, ROW_BASE]];

/** Of a square of 2^level cells a side, from those of its quadrants, each with its own corner at (0, 0). */
function digestOfQuadrants(level: number, nw: Digest, ne: Digest, sw: Digest, se: Digest): Digest {
  while (levelWeights.length < level) {
    levelWeights.push(levelWeights[levelWeights.length - 1].map((weight) => multiplyAdd(weight, weight)));
  }
  const [across, down] = levelWeights[level - 1];
  return multiplyAdd(multiplyAdd(se, across, sw), down, multiplyAdd(ne, across, nw));
}

/** For each prime, the weight of each state. */
let stateWeights: Int32Array[] | undefined;

/** Of a rectangle of cells that are a byte each, with its corner, `states[start]`, at (0, 0). */
export function digestOfStates(
  states: Uint8Array,
  start: number,
  width: number,
  height: number,
  stride = width,
): Digest {
  stateWeights ??= weighStates();
  const [firstWeights, secondWeights] = stateWeights;
  let sum = 0;
  for (let y = height - 1; y >= 0; y--) {
    const row = start + y * stride;
    let first = 0;
    let second = 0;
    for (let x = width - 1; x >= 0; x--) {
      first = 2 * first + firstWeights[states[row + x]];
      second = 2 * second + secondWeights[states[row + x]];
      if ((x & 15) !== 0) continue;
      first = reduce(first, FIRST);
      second = reduce(second, SECOND);
    }
    sum = multiplyAdd(sum, ROW_BASE, digestOfRemainders(first, second));
  }
  return sum;
}

/** For each prime, the weight of each half of each row's word. */
let halfWordWeights: number[][] | undefined;

/** Of a rectangle that is one word wide. Half a word has 16 bits and its weight 26, so a tile's sum is exact. */
function digestOfBits(bitPlanes: number, height: number, wordAt: (bitPlane: number, y: number) => number): Digest {
  halfWordWeights ??= PRIMES.map((_, which) =>
    Array.from({ length: 2 * TILE_SIDE }, (_, half) => remainderOf(weightAt(16 * (half & 1), half >> 1), which)),
  );
  const [firstWeights, secondWeights] = halfWordWeights;
  let sum = 0;
  for (let bitPlane = bitPlanes - 1; bitPlane >= 0; bitPlane--) {
    let first = 0;
    let second = 0;
    for (let y = 0; y < height; y++) {
      const word = wordAt(bitPlane, y);
      first += (word & 0xffff) * firstWeights[2 * y] + (word >>> 16) * firstWeights[2 * y + 1];
      second += (word & 0xffff) * secondWeights[2 * y] + (word >>> 16) * secondWeights[2 * y + 1];
    }
    sum = multiplyAdd(sum, BIT_PLANE_BASE, digestOfRemainders(reduce(first, FIRST), reduce(second, SECOND)));
  }
  return sum;
}

function weighStates(): Int32Array[] {
  const weights = [0];
  for (let state = 1; state < 256; state++) {
    weights.push(multiplyAdd(weights[state >> 1], BIT_PLANE_BASE, state & 1 ? ONE : 0));
  }
  return PRIMES.map((_, which) => Int32Array.from(weights, (weight) => remainderOf(weight, which)));
}

/** By Fermat's little theorem an exponent, negative or vast, counts only modulo one less than the prime. */
function power(base: Digest, exponent: bigint | number): Digest {
  const [first, second] = PRIMES.map((prime, which) => {
    const turns = typeof exponent === "number" ? exponent % (prime - 1) : Number(exponent % BigInt(prime - 1));
    let result = 1;
    let square = remainderOf(base, which);
    for (let rest = turns < 0 ? turns + prime - 1 : turns; rest !== 0; rest >>= 1) {
      if (rest & 1) result = reduce(result * square, prime);
      square = reduce(square * square, prime);
    }
    return result;
  });
  return digestOfRemainders(first, second);
}

/** Several times faster than `%`, and exact for whole numbers up to 2^52. */
function reduce(value: number, prime: number): number {
  return value - Math.floor(value / prime) * prime;
}
