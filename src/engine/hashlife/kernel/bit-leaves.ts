// Leaves for two-state rules: 16×16 bits. Four of them make a block of 32×32, which is stepped with SIMD.
//
// The block is eight vectors of four 32-bit rows. Vector i holds rows i, i + 8, i + 16 and i + 24, so
// the rows above and below are the same lanes of the adjacent vectors, and only the two ends need a
// shuffle. What lies outside the block is wrong, and the error creeps in a cell a generation: after
// eight generations the middle 16×16 cells are still right.

import { LEAF_LEVEL } from "../../../cells/quadtree/nodes.js";
import type { Rule, Transition } from "../../../rules/rule.js";
import { circuitOf } from "../../compile/circuit/circuit.js";
import { Emitter } from "../../compile/circuit/emit.js";
import { type Expression, op, shuffle } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { Register, Scratch } from "../layout.js";
import { address, type Four, findLeaf, type LeafKernel, read, sum, wordsOf } from "./table.js";

const WORDS = 4;

export function bitLeavesOf(rule: Rule): LeafKernel {
  return {
    level: LEAF_LEVEL,
    words: WORDS,
    step: (body, leaves, generations) => step(body, rule, leaves, generations),
    population: (_, leaf) => sum(wordsOf(leaf, WORDS).map((word) => word.bitCount())).toI32(),
    defineConversions(program) {
      program.define("fromBitPlanes", [], (body) => {
        const words = wordsOf(address(Scratch.bitPlanes), WORDS).map((word) => body.let(word));
        return findLeaf(body, words);
      });
    },
  };
}

function step(body: Body, rule: Rule, leaves: Four, generations: Expression): Expression {
  const rows = loadBlock(body, leaves);
  body.for(0, generations, 1, (done) => {
    const [even, odd] = rule.transitions.map((transition) => () => stepBlock(body, transition, rows));
    if (odd) body.if(done.add(read(Register.transition)).and(1), odd, even);
    else even();
  });
  return findLeaf(body, middleOf(body, rows));
}

/** A transpose in three rounds of interleaving: from two rows of a leaf to a word, to the block's layout. */
function loadBlock(body: Body, [nw, ne, sw, se]: Four): Expression[] {
  const bands = [
    [nw, ne],
    [sw, se],
  ].flatMap((pair) =>
    [0, 16].map((offset) => {
      const [west, east] = pair.map((leaf) => body.let(leaf.load("v128", offset)));
      return interleave(body, west, east, 8);
    }),
  );
  return [0, 1].flatMap((half) => {
    const upper = interleave(body, bands[0][half], bands[1][half], 4);
    const lower = interleave(body, bands[2][half], bands[3][half], 4);
    return [0, 1].flatMap((pair) => interleave(body, upper[pair], lower[pair], 2));
  });
}

function stepBlock(body: Body, transition: Transition, rows: readonly Expression[]): void {
  const above = body.let(shuffle(rows[7], rows[7], [3, 0, 1, 2]));
  const below = body.let(shuffle(rows[0], rows[0], [1, 2, 3, 0]));
  const lines = [above, ...rows, below];
  const shifted: Expression[][] = [];
  const neighbours = (line: number): Expression[] => {
    const row = lines[line];
    shifted[line] ??= [body.let(op("v128", "i32x4.shl", row, 1)), row, body.let(op("v128", "i32x4.shr_u", row, 1))];
    return shifted[line];
  };
  const emitter = new Emitter(body);
  const circuit = circuitOf(transition, 1);
  const next = rows.map((_, index) =>
    body.let(emitter.apply(circuit, (dx, dy) => neighbours(index + 1 + dy)[dx + 1], index)[0]),
  );
  for (const [index, row] of rows.entries()) body.set(row, next[index]);
}

/** Rows 8 to 23, which are lanes 1 and 2 of every vector, and columns 8 to 23, as a leaf's four words. */
function middleOf(body: Body, rows: readonly Expression[]): Four {
  const middles = rows.map((row) => body.let(op("v128", "i32x4.shr_u", row, 8)));
  // Lanes of 16 bits: the wanted rows are now lane 2 (north) and lane 4 (south) of each vector.
  const pairs = [0, 2, 4, 6].map((index) => interleave(body, middles[index], middles[index + 1], 8));
  const fours = (side: number, half: number) =>
    [0, 2].map((index) => interleave(body, pairs[index][side], pairs[index + 1][side], 4)[half]);
  return [...fours(0, 1), ...fours(1, 0)].map((vector) => body.let(op("i64", "i64x2.extract_lane 0", vector)));
}

/** Lanes taken in turn from two vectors of `lanes` lanes each: their first halves, and their second halves. */
function interleave(body: Body, first: Expression, second: Expression, lanes: number): Expression[] {
  return [0, lanes / 2].map((start) => {
    const order = Array.from({ length: lanes }, (_, lane) => start + (lane >> 1) + (lane & 1) * lanes);
    return body.let(shuffle(first, second, order));
  });
}
