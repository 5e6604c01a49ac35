// Steps a model whose circuit would be too large. The cells are spread out to a byte each, and looked up one by one.
import { RING } from "../../../rules/counting/combinations.js";
import { type Expression, isNonZero, op, select, shuffle, typed, vectorOf } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { bitPlaneOffsets } from "../kernel/shape.js";
import { VECTOR_BITS, VECTOR_BYTES } from "../layout.js";
import { BITS_PER_BLOCK, BLOCKS, LOOK_UP, OUTCOME, STAYS } from "./layout.js";
import type { Draws, Place, Stepper } from "./stepper.js";

/** A thread's working space: three rows of states with 16 more at each end, a byte of result for each cell, and draws. */
const ROW_BYTES = VECTOR_BITS + 2 * VECTOR_BYTES;
const stateOffset = (dx: number, dy: number) => (1 + dy) * ROW_BYTES + VECTOR_BYTES + dx;
const RESULTS = 3 * ROW_BYTES;
const DRAWS = RESULTS + VECTOR_BITS;

/** A vector is eight pieces of 16 cells. */
const PIECES = [0, 1, 2, 3, 4, 5, 6, 7];
const HIGHEST_DRAW = -1;

export function lookUpStepper(bitPlanes: number, fillsEmptySpace: boolean): Stepper {
  const slotBytes = bitPlanes * VECTOR_BYTES;
  const offsets = bitPlaneOffsets(bitPlanes);

  /** Gives the low bits of each cell's result. They are 0 in empty space, if that stays empty. */
  function forEachCell(
    body: Body,
    place: Place,
    bits: number,
    resultOf: (cell: Expression, state: Expression, outcome: Expression) => Expression,
  ): Expression[] {
    const results = Array.from({ length: bits }, () => body.let(0, "v128"));
    const starts = place.rows.map((slot) => body.let(slot.sub(slotBytes)));
    const near = starts.flatMap((start) => bitPlaneOffsets(3 * bitPlanes).map((offset) => start.load("v128", offset)));
    body.if(fillsEmptySpace ? typed("i32", 1) : isNonZero(near.reduce((a, b) => a.or(b))), () => {
      for (const [row, start] of starts.entries()) spread(body, start, place.scratch, row * ROW_BYTES);
      body.for(0, VECTOR_BITS, 1, (cell) => {
        const at = body.let(place.scratch.add(cell));
        const state = body.let(at.loadByte(stateOffset(0, 0)));
        body.storeByte(at, resultOf(cell, state, firstOutcome(body, place.table, at, state)), RESULTS);
      });
      for (const [bit, vector] of results.entries()) {
        for (const piece of PIECES) {
          const bytes = place.scratch.load("v128", RESULTS + piece * VECTOR_BYTES);
          const gathered = op("i32", "i8x16.bitmask", op("v128", "i16x8.shl", bytes, 7 - bit));
          body.set(vector, op("v128", `i16x8.replace_lane ${piece}`, vector, gathered));
        }
      }
    });
    return results;
  }

  /** Writes a byte for each cell of the slot after `start`, and for the 16 on either side. */
  function spread(body: Body, start: Expression, scratch: Expression, row: number): void {
    const ownBit = body.let(vectorOf([0x08040201, 0x80402010, 0x08040201, 0x80402010]));
    const pieces = [VECTOR_BYTES - 2, ...PIECES.map((piece) => slotBytes + 2 * piece), 2 * slotBytes];
    pieces.forEach((piece, index) => {
      const bits = offsets.map((offset, bitPlane) => {
        const pair = body.let(op("v128", `v128.load16_splat offset=${piece + offset}`, start));
        const bytes = shuffle(pair, pair, [...Array(8).fill(0), ...Array(8).fill(1)]);
        return op("v128", "i8x16.eq", bytes.and(ownBit), ownBit).and(0x01010101 * 2 ** bitPlane);
      });
      body.store(
        scratch,
        bits.reduce((a, b) => a.or(b)),
        row + index * VECTOR_BYTES,
      );
    });
  }

  return {
    next(body, place, draws) {
      const hasDrawn = body.let(0);
      return forEachCell(body, place, bitPlanes, (cell, state, outcome) => {
        const highest = outcome.load("i32", OUTCOME.highest);
        body.if(highest.ne(HIGHEST_DRAW), () => {
          body.if(hasDrawn.eq(0), () => storeDraws(body, place.scratch, draws));
          body.set(hasDrawn, 1);
          const draw = body.let(place.scratch.add(cell.and(31).shl(4)).add(cell.shr(5).shl(2)).load("i32", DRAWS));
          body.while(highest.lt(draw), () => body.set(outcome, outcome.add(OUTCOME.bytes)));
        });
        return stateAfter(body, outcome, state);
      });
    },
    canChange: (body, place) =>
      forEachCell(body, place, 1, (_, state, outcome) => {
        const differs = body.let(stateAfter(body, outcome, state).ne(state));
        body.while(outcome.load("i32", OUTCOME.highest).ne(HIGHEST_DRAW), () => {
          body.set(outcome, outcome.add(OUTCOME.bytes));
          body.set(differs, differs.or(stateAfter(body, outcome, state).ne(state)));
        });
        return differs;
      })[0],
  };
}

/** A variable that holds the address of the first of a cell's outcomes. */
function firstOutcome(body: Body, table: Expression, at: Expression, state: Expression): Expression {
  const behaviour = body.let(table.add(state.shl(2)).load("i32"));
  const node = body.let(behaviour.add(LOOK_UP.firstNode));
  for (const [place, { dx, dy }] of RING.entries()) {
    const column = behaviour.add(at.loadByte(stateOffset(dx, dy))).loadByte(LOOK_UP.columns(place));
    body.set(node, node.add(column.shl(2)).load("i32"));
  }
  return node;
}

function stateAfter(body: Body, outcome: Expression, state: Expression): Expression {
  const next = body.let(outcome.load("i32", OUTCOME.state));
  return select(next.eq(STAYS), state, next);
}

/** Once the 32 vectors of bits are transposed, lane l of vector i is the draw of cell 32·l + i. */
function storeDraws(body: Body, scratch: Expression, draws: Draws): void {
  body.for(0, BLOCKS, 1, (block) => {
    const lowest = body.let(scratch.add(block.xor(BLOCKS - 1).mul(BITS_PER_BLOCK * VECTOR_BYTES)));
    for (const [bit, drawn] of draws(block).toReversed().entries())
      body.store(lowest, drawn, DRAWS + bit * VECTOR_BYTES);
  });
  body.do("call $transpose", scratch.add(DRAWS));
}
