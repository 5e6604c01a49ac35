// Leaves for any number of states: 4×4 cells, a byte each, row by row. Four of them make a block of 8×8,
// which is stepped by walking the rule's diagram for each cell. That costs far more a cell than a circuit
// does, so the leaves are small, and nearly every block has been met before.
import { LEAF_LEVEL, LEAF_WORDS } from "../../../cells/quadtree/nodes.js";
import { populationOfState, withDiagram } from "../../bytes/diagram-kernel.js";
import { bitsOfCells } from "../../bytes/kernel.js";
import { MAX_BIT_PLANES } from "../../bytes/layout.js";
import { type Expression, shuffle, typed } from "../../compile/wasm/expression.js";
import { type Body, call, type Program } from "../../compile/wasm/program.js";
import { BLOCK_SIDE, DIAGRAM, Scratch } from "../layout.js";
import { childrenOf, type Four, findLeaf, type LeafKernel, storeHalf, sum } from "./table.js";

const LEVEL = 2;
const SIDE = 4;
const WORDS = 2;
const BLOCK_BYTES = BLOCK_SIDE * BLOCK_SIDE;

export const BYTE_LEAVES: LeafKernel = { level: LEVEL, words: WORDS, step, population, defineConversions };

function step(body: Body, [nw, ne, sw, se]: Four, generations: Expression): Expression {
  const [from, to] = [body.let(Scratch.blocks), body.let(Scratch.blocks + BLOCK_BYTES)];
  const vectors = [nw, ne, sw, se].map((leaf) => body.let(leaf.load("v128")));
  for (const half of [0, 1]) {
    const [west, east] = vectors.slice(2 * half);
    body.store(from, shuffle(west, east, [0, 4, 1, 5]), 32 * half);
    body.store(from, shuffle(west, east, [2, 6, 3, 7]), 32 * half + 16);
  }

  withDiagram(body, DIAGRAM, (nextState) => {
    // The last generation is needed inside a margin of 2 cells, and the one before it inside a margin of 1.
    body.for(typed("i32", 3).sub(generations), 3, 1, (margin) => {
      const side = body.let(typed("i32", BLOCK_SIDE).sub(margin.shl(1)));
      const corner = body.let(margin.sub(1).mul(BLOCK_SIDE + 1));
      body.for(corner, corner.add(side.mul(BLOCK_SIDE)), BLOCK_SIDE, (row) =>
        body.for(row, row.add(side), 1, (northWest) =>
          body.storeByte(to.add(northWest), nextState(body.let(from.add(northWest))), BLOCK_SIDE + 1),
        ),
      );
      const done = body.let(to);
      body.set(to, from);
      body.set(from, done);
    });
  });
  return leafAt(body, from.add(2 * (BLOCK_SIDE + 1)), BLOCK_SIDE);
}

/** The leaf whose top-left cell is at an address, among rows that are `rowBytes` apart. */
function leafAt(body: Body, corner: Expression, rowBytes: number): Expression {
  const row = (y: number) => corner.load("i32", y * rowBytes).toI64();
  const words = [0, 2].map((y) => body.let(row(y).or(row(y + 1).shl(32))));
  return findLeaf(body, words);
}

function population(body: Body, leaf: Expression): Expression {
  const count = body.let(0);
  body.for(leaf, leaf.add(SIDE * SIDE), 1, (cell) =>
    body.set(count, count.add(populationOfState(DIAGRAM, cell.loadByte()))),
  );
  return count;
}

/** Eight bytes of 1 or 0: each takes a copy of the bits, keeps its own, and carries that to its top. */
function byteForEachBit(bits: Expression): Expression {
  const ones = 0x0101_0101_0101_0101n;
  const ownBits = bits.toI64().mul(ones).and(0x8040_2010_0804_0201n);
  return ownBits
    .add(0x7fn * ones)
    .shr(7)
    .and(ones);
}

/** Both go by way of the scratch square, whose 16 rows are a vector each. */
function defineConversions(program: Program): void {
  const rowBytes = 1 << LEAF_LEVEL;
  const quadrantAt = (corner: Expression, level: Expression, quadrant: number) =>
    corner.add(typed("i32", (quadrant & 1) + (quadrant >> 1) * rowBytes).shl(level.sub(1)));
  const bitPlanes = Array.from({ length: MAX_BIT_PLANES }, (_, bitPlane) => bitPlane);
  const bitPlaneAt = (bitPlane: number) => Scratch.bitPlanes + 4 * LEAF_WORDS * bitPlane;

  program.define("fromSquare", ["corner", "level"], (body, { corner, level }) => {
    body.if(level.eq(LEVEL), () => body.do("return", leafAt(body, corner, rowBytes)));
    const quadrants = [0, 1, 2, 3].map((quadrant) =>
      call("fromSquare", quadrantAt(corner, level, quadrant), level.sub(1)),
    );
    return call("branch", ...quadrants);
  });

  program.define("fromBitPlanes", [], (body) => {
    body.for(0, (rowBytes * rowBytes) / 8, 1, (eight) => {
      const states = bitPlanes.map((bitPlane) => byteForEachBit(eight.loadByte(bitPlaneAt(bitPlane))).shl(bitPlane));
      body.store(eight.shl(3), sum(states), Scratch.square);
    });
    return call("fromSquare", Scratch.square, LEAF_LEVEL);
  });

  program.define("toSquare", ["node", "corner", "level"], (body, { node, corner, level }) => {
    body.if(level.eq(LEVEL), () => {
      for (let y = 0; y < SIDE; y++) body.store(corner, node.load("i32", y * SIDE), y * rowBytes);
      body.do("return");
    });
    childrenOf(node).forEach((child, quadrant) => {
      body.do("call $toSquare", child, quadrantAt(corner, level, quadrant), level.sub(1));
    });
  });

  program.define("toBitPlanes", ["node"], (body, { node }) => {
    body.do("call $toSquare", node, Scratch.square, LEAF_LEVEL);
    body.for(0, rowBytes, 1, (y) => {
      const cells = body.let(y.mul(rowBytes).load("v128", Scratch.square));
      for (const bitPlane of bitPlanes) {
        storeHalf(body, y.shl(1), bitsOfCells(cells, bitPlane), bitPlaneAt(bitPlane));
      }
    });
  });
}
