// Steps a model whose circuit would be too large. Cells that lie among their own kind mostly cannot change, and are
// passed over 128 at a time. For the rest, the states and the top bits of the draws are turned into bytes, 128 at a
// time too, and each cell is then looked up in the table with no branch that depends on its neighbours or its draw.
//
// As bytes, cell 8j + k of a slot is byte j of vector k. So the cells to either side lie a vector before and after.
import { RING } from "../../../rules/counting/combinations.js";
import { Emitter } from "../../compile/circuit/emit.js";
import { Gates } from "../../compile/circuit/gates.js";
import { type Expression, isNonZero, op, select, shuffle, typed } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { VECTOR_BITS, VECTOR_BYTES } from "../layout.js";
import { BITS_PER_BLOCK, LOOK_UP, type LookUpShape, OUTCOME, RECORD, STAYS } from "./layout.js";
import { neighboursAt, type Slot, type Stack, type SteppedStack, type Stepper } from "./stepper.js";

const BITS_PER_BYTE = 8;
const SLOT_BYTES = BITS_PER_BYTE * VECTOR_BYTES;

/** In a record: the cells that are looked up, and those that differ from one beside them. */
const WANTED = RECORD.free;
const UNEVEN = WANTED + VECTOR_BYTES;
/** As bytes: the states, with a vector more at each end; the top of each draw; and the next states. */
const STATES = UNEVEN + 2 * VECTOR_BYTES;
const DRAWS = STATES + SLOT_BYTES + VECTOR_BYTES;
const RESULTS = DRAWS + SLOT_BYTES;
/** One more block of draws, for a cell that the top byte has not settled. */
const BLOCK = RESULTS + SLOT_BYTES;
const RECORD_BYTES = BLOCK + BITS_PER_BLOCK * VECTOR_BYTES;

/** A Cell, in the list of those whose outcome is still to be chosen. */
const LISTED = { byte: 0, outcome: 4, bytes: 8 } as const;

const HIGHEST_DRAW = -1;
const OUTCOMES_AT_ONCE = 4;

interface Cell {
  /** The address of its record, plus its place among a slot's bytes. */
  readonly byte: Expression;
  /** A variable that holds the address of the first of its outcomes. */
  readonly outcome: Expression;
}

export function lookUpStepper(bitPlanes: number, { restless, isDirect }: LookUpShape): Stepper {
  const gates = new Gates();
  const stateAt = (dx: number, dy: number) => Array.from({ length: bitPlanes }, (_, at) => gates.input(dx, dy, at));
  const own = stateAt(0, 0);
  const differs = (dx: number, dy: number) => gates.any(stateAt(dx, dy).map((bit, at) => gates.xor(bit, own[at])));
  const isUneven = gates.or(differs(-1, 0), differs(1, 0));
  const isUnsettled = gates.any([differs(0, -1), differs(0, 1), ...restless.map((state) => gates.equals(own, state))]);

  function runner(body: Body, slot: Slot) {
    const emitter = new Emitter(body);
    return (outputs: number[]) => emitter.apply({ gates: gates.list, outputs }, neighboursAt(emitter, slot, bitPlanes));
  }

  /** Visits each slot with the cells in it that may be able to change, and with its bit planes. */
  function forEachSlot(body: Body, stack: Stack, visit: (slot: Slot, wanted: Expression, own: Expression[]) => void) {
    stack.forEachSlot((slot) => {
      const run = runner(body, slot);
      const [west, middle, east] = [-1, 0, 1].map((dx) => transposed(body, run(stateAt(dx, 0))));
      storeAll(body, slot.record(), STATES - VECTOR_BYTES, [west[0], ...middle, east[BITS_PER_BYTE - 1]]);
      body.store(slot.record(), run([isUneven])[0], UNEVEN);
    }, 1);
    stack.forEachSlot((slot) => {
      const [unsettled, ...planes] = runner(body, slot)([isUnsettled, ...own]);
      const wanted = [-1, 0, 1].reduce((cells, dy) => cells.or(slot.record(dy).load("v128", UNEVEN)), unsettled);
      visit(slot, body.let(wanted.and(stack.mask)), planes);
    });
  }

  /** Follows a cell's neighbours through the table, to the first of its outcomes. */
  function outcomesOf(body: Body, { table }: Stack, byte: Expression): Expression {
    const behaviour = body.let(table.add(byte.loadByte(STATES).shl(2)).load("i32"));
    const [node, above] = [body.let(behaviour.add(LOOK_UP.firstNode)), body.let(byte.sub(RECORD_BYTES))];
    for (const [place, { dx, dy }] of RING.entries()) {
      const state = above.loadByte((1 + dy) * RECORD_BYTES + STATES + dx * VECTOR_BYTES);
      const column = isDirect ? state : behaviour.add(state).loadByte(LOOK_UP.columns(place));
      body.set(node, node.add(column.shl(2)).load("i32"));
    }
    return node;
  }

  return {
    recordBytes: RECORD_BYTES,
    listBytes: VECTOR_BITS * LISTED.bytes,
    step(body, stack) {
      const end = body.let(stack.lists);
      forEachSlot(body, stack, (slot, wanted, planes) => {
        const record = slot.record();
        const listCells = () => {
          const top = [0, 1].flatMap((block) => stack.draws(typed("i32", block))(record));
          storeAll(body, record, DRAWS, transposed(body, top.toReversed()));
          storeAll(body, record, RESULTS, bytesAt(record, STATES));
          forEachCell(body, slot, wanted, (byte) => {
            body.store(end, byte, LISTED.byte);
            body.store(end, outcomesOf(body, stack, byte), LISTED.outcome);
            body.set(end, end.add(LISTED.bytes));
          });
        };
        body.store(record, wanted, WANTED);
        body.if(isNonZero(wanted), listCells, () => stack.finish(slot.address(), planes));
      });
      // In a loop of their own, more cells can be waiting for memory at once.
      body.for(stack.lists, end, LISTED.bytes, (item) => {
        const [byte, outcome] = [LISTED.byte, LISTED.outcome].map((field) => body.let(item.load("i32", field)));
        chooseOutcome(body, stack, { byte, outcome });
        body.storeByte(byte, nextState(body, { byte, outcome }), RESULTS);
      });
      stack.forEachSlot(({ address, record }) =>
        body.if(isNonZero(record().load("v128", WANTED)), () =>
          stack.finish(address(), transposed(body, bytesAt(record(), RESULTS), [4, 2, 1]).slice(0, bitPlanes)),
        ),
      );
    },
    seekChange: (body, stack) =>
      forEachSlot(body, stack, (slot, wanted) =>
        forEachCell(body, slot, wanted, (byte) => {
          const cell = { byte, outcome: outcomesOf(body, stack, byte) };
          const hasMore = body.let(1);
          body.while(hasMore, () => {
            body.if(nextState(body, cell).ne(cell.byte.loadByte(STATES)), () => body.do("return", 1));
            body.set(hasMore, cell.outcome.load("i32", OUTCOME.highest).ne(HIGHEST_DRAW));
            body.set(cell.outcome, cell.outcome.add(OUTCOME.bytes));
          });
        }),
      ),
  };
}

function forEachCell(body: Body, slot: Slot, wanted: Expression, visit: (byte: Expression) => void): void {
  const [left, later] = [0, 1].map((half) => body.let(op("i64", `i64x2.extract_lane ${half}`, wanted)));
  body.for(0, VECTOR_BITS, 64, (first) => {
    body.while(left.ne(0), () => {
      const number = body.let(left.lowestBit().toI32().add(first));
      const byte = body.let(slot.record().add(number.and(7).mul(VECTOR_BYTES)).add(number.shr(3)));
      visit(byte);
      body.set(left, left.and(left.sub(1)));
    });
    body.set(left, later);
  });
}

/** Moves a cell's `outcome` on to the one that it draws. */
function chooseOutcome(body: Body, stack: SteppedStack, { byte, outcome }: Cell): void {
  // The draw is known to be `lowest`, plus some of the `unknown` bits.
  const [lowest, unknown] = [body.let(byte.loadByte(DRAWS).shl(24)), body.let(2 ** 24 - 1)];
  // What lies past a list's end does no harm, since its last outcome is never too low.
  const highests = shuffle(outcome.load("v128"), outcome.load("v128", VECTOR_BYTES), [0, 2, 4, 6]);
  const reached = op("i32", "i32x4.bitmask", op("v128", "i32x4.ge_u", highests, op("v128", "i32x4.splat", lowest)));
  body.set(
    outcome,
    outcome.add(
      reached
        .or(2 ** OUTCOMES_AT_ONCE)
        .lowestBit()
        .mul(OUTCOME.bytes),
    ),
  );

  const highest = outcome.load("i32", OUTCOME.highest);
  const block = body.let(BITS_PER_BYTE / BITS_PER_BLOCK);
  const drawMore = () => {
    const place = body.let(byte.sub(stack.records).rem(RECORD_BYTES));
    const record = body.let(byte.sub(place));
    storeAll(body, record, BLOCK, stack.draws(block)(record));
    for (let at = 0; at < BITS_PER_BLOCK; at++) {
      const bits = record.add(place.rem(VECTOR_BYTES)).loadByte(BLOCK + at * VECTOR_BYTES);
      const bit = bits.shr(place.shr(4)).and(1);
      body.set(unknown, unknown.shr(1));
      body.set(lowest, lowest.or(bit.mul(unknown.add(1))));
    }
    body.set(block, block.add(1));
  };
  body.while(highest.lt(lowest.or(unknown)), () =>
    body.if(highest.lt(lowest), () => body.set(outcome, outcome.add(OUTCOME.bytes)), drawMore),
  );
}

function nextState(body: Body, { byte, outcome }: Cell): Expression {
  const next = body.let(outcome.load("i32", OUTCOME.state));
  return select(next.ne(STAYS), next, byte.loadByte(STATES));
}

function bytesAt(record: Expression, offset: number): Expression[] {
  return Array.from({ length: BITS_PER_BYTE }, (_, index) => record.load("v128", offset + index * VECTOR_BYTES));
}

function storeAll(body: Body, record: Expression, offset: number, vectors: Expression[]): void {
  for (const [index, vector] of vectors.entries()) body.store(record, vector, offset + index * VECTOR_BYTES);
}

/** For a distance, the bits of each byte whose place does not have that bit set. */
const LOW_BITS: Record<number, number> = { 1: 0x55555555, 2: 0x33333333, 4: 0x0f0f0f0f };

/**
 * Turns bit planes into bytes, or back: in each byte, bit k of vector p changes places with bit p of vector k. Missing
 * vectors are zeros. The `distances` may come in any order, which decides only how much can be left out.
 */
function transposed(body: Body, given: Expression[], distances = [1, 2, 4]): Expression[] {
  const vectors: (Expression | undefined)[] = given.map((vector) => body.let(vector));
  for (const distance of distances) {
    for (let low = 0; low < BITS_PER_BYTE; low++) {
      const [a, b] = [vectors[low], vectors[low + distance]];
      if (low & distance || !a) continue;
      const down = op("v128", "i32x4.shr_u", a, distance);
      const swapped = body.let((b ? down.xor(b) : down).and(LOW_BITS[distance]));
      vectors[low] = body.let(b ? a.xor(op("v128", "i32x4.shl", swapped, distance)) : a.and(LOW_BITS[distance]));
      vectors[low + distance] = b ? body.let(b.xor(swapped)) : swapped;
    }
  }
  return vectors as Expression[];
}
