// What the two ways of stepping with chance have in common: the walk over a band, a stack at a time.
// A stack is some slots that lie one above the other. A stepper goes down it several times, and keeps what it has
// found out about each slot in that slot's record.
import type { Emitter, Neighbours } from "../../compile/circuit/emit.js";
import { type Expression, op, select, shuffle, typed } from "../../compile/wasm/expression.js";
import type { Body, Program } from "../../compile/wasm/program.js";
import { shape } from "../kernel/shape.js";
import { VECTOR_BYTES } from "../layout.js";
import { HEADER, SCRATCH } from "./layout.js";
import { type Block, startBlock, startGeneration, startRow } from "./threefry.js";

/** A stack's records fit a core's nearest cache. */
const STACK_BYTES = 24 * 1024;
const TALLEST_STACK = 32;
/** A search for a cell that can change mostly ends in the first few rows. */
const SEARCHED_ROWS = 4;
/** Threads' working spaces are whole pages, so that they share no cache line. */
const PAGE_BYTES = 4096;
const CACHE_LINE_BYTES = 64;

/** 128 cells of a row. */
export interface Slot {
  /** Their address, or that of the slot so many rows below. */
  address(dy?: number): Expression;
  /** The same for their record. */
  record(dy?: number): Expression;
}

export interface Stack {
  /** In each slot, the cells that are on the grid. */
  readonly mask: Expression;
  /** The addresses of the first slot's record, of the room for lists, and of the rule's table. */
  readonly records: Expression;
  readonly lists: Expression;
  readonly table: Expression;
  /** A `margin` of 1 takes in the slots just above and below. */
  forEachSlot(visit: (slot: Slot) => void, margin?: 0 | 1): void;
}

export interface SteppedStack extends Stack {
  /** A block of the draws, by its number. */
  draws(block: Expression): Block;
  /** Stores the next state of the slot at an address, a vector for each bit plane. */
  finish(slot: Expression, next: Expression[]): void;
}

export interface Stepper {
  /** What it needs for each slot. */
  readonly recordBytes: number;
  readonly listBytes: number;
  step(body: Body, stack: SteppedStack): void;
  /** Returns 1 from the function if some draw would change a cell. */
  seekChange(body: Body, stack: Stack): void;
}

export function header(body: Body, field: keyof typeof HEADER, type: "i32" | "i64" = "i32"): Expression {
  return body.let(typed("i32", HEADER[field]).load(type));
}

export function defineStepper(program: Program, stepper: Stepper, bitPlanes: number): void {
  const { recordBytes, listBytes } = stepper;
  const slotBytes = bitPlanes * VECTOR_BYTES;
  const tallest = Math.min(TALLEST_STACK, Math.ceil(STACK_BYTES / recordBytes));
  const listsAt = SCRATCH.records + (tallest + 2) * recordBytes;
  const scratchBytes = PAGE_BYTES * Math.ceil((listsAt + tallest * listBytes) / PAGE_BYTES);
  const recordOf = (scratch: Expression, row: Expression) =>
    scratch.add(SCRATCH.records + recordBytes).add(row.mul(recordBytes));

  /** Divides `count` rows into strips of up to `most`. */
  function forEachStrip(
    body: Body,
    count: Expression,
    most: number,
    visit: (top: Expression, rows: Expression) => void,
  ) {
    body.for(0, count, most, (top) => visit(top, body.let(select(count.sub(top).lt(most), count.sub(top), most))));
  }

  /** Visits each stack of the strip whose first row is at an address. */
  function forEachStack(
    body: Body,
    scratch: Expression,
    first: Expression,
    rows: Expression,
    visit: (stack: Stack) => void,
  ) {
    const [stride, maskRow, table] = [shape(body, "stride"), shape(body, "maskRow"), header(body, "table")];
    const [records, lists] = [recordOf(scratch, typed("i32", 0)), scratch.add(listsAt)].map((at) => body.let(at));
    body.for(slotBytes, stride.sub(slotBytes), slotBytes, (offset) => {
      const forEachSlot: Stack["forEachSlot"] = (visitSlot, margin = 0) => {
        const address = body.let(first.add(offset).sub(stride.mul(margin)));
        const [start, end] = [typed("i32", -margin), rows.add(margin)].map((row) => recordOf(scratch, row));
        body.for(start, end, recordBytes, (record) => {
          visitSlot({
            address: (dy = 0) => address.add(stride.mul(dy)),
            record: (dy = 0) => record.add(dy * recordBytes),
          });
          body.set(address, address.add(stride));
        });
      };
      visit({ mask: maskRow.add(offset).load("v128"), records, lists, table, forEachSlot });
    });
  }

  program.define("scratchBytes", [], () => typed("i32", scratchBytes));

  const parameters = ["age", "source", "target", "count", "firstRow", "thread"] as const;
  program.define("step", parameters, (body, { age, source, target, count, firstRow, thread }) => {
    const scratch = body.let(header(body, "scratch").add(thread.mul(scratchBytes)));
    startGeneration(body, scratch, age);
    const toTarget = body.let(target.sub(source));
    const finish: SteppedStack["finish"] = (slot, next) => {
      for (const [bitPlane, vector] of next.entries()) body.store(slot.add(toTarget), vector, bitPlane * VECTOR_BYTES);
    };
    forEachStrip(body, count, tallest, (top, rows) => {
      const y = body.let(header(body, "top", "i64").add(firstRow.add(top).toI64()));
      body.for(0, rows, 1, (row) => startRow(body, scratch, body.let(recordOf(scratch, row)), y.add(row.toI64())));
      const [first, column] = [body.let(source.add(top.mul(shape(body, "stride")))), header(body, "columns")];
      // The processor fetches ahead only along rows, so a strip is read into the cache before it is gone down.
      body.for(first, first.add(rows.mul(shape(body, "stride"))), CACHE_LINE_BYTES, (at) => {
        for (const address of [at, at.add(toTarget)]) body.do("drop", address.loadByte());
      });
      const draws = (block: Expression) =>
        startBlock(body, scratch, [
          column.load("v128").or(op("v128", "i32x4.splat", block)),
          column.load("v128", VECTOR_BYTES),
        ]);
      forEachStack(body, scratch, first, rows, (stack) => {
        stepper.step(body, { ...stack, draws, finish });
        body.set(column, column.add(2 * VECTOR_BYTES));
      });
      body.do("call $closeRows", first.add(toTarget), rows);
    });
  });

  program.define("canChange", ["first", "count"], (body, { first, count }) => {
    const [scratch, stride] = [header(body, "scratch"), shape(body, "stride")];
    forEachStrip(body, count, Math.min(tallest, SEARCHED_ROWS), (top, rows) =>
      forEachStack(body, scratch, first.add(top.mul(stride)), rows, (stack) => stepper.seekChange(body, stack)),
    );
    return typed("i32", 0);
  });
}

/** The cells to one side are the vector moved by a bit, which its halves take from the halves beside them. */
export function neighboursAt(emitter: Emitter, { address }: Slot, bitPlanes: number): Neighbours {
  const slotBytes = bitPlanes * VECTOR_BYTES;
  return (dx, dy, bitPlane) => {
    const before = emitter.once(address(dy).sub(slotBytes));
    const slot = (offset: number) => before.load("v128", (1 + offset) * slotBytes + bitPlane * VECTOR_BYTES);
    if (dx === 0) return slot(0);
    const own = emitter.once(slot(0));
    const [low, high] = dx < 0 ? [shuffle(slot(-1), own, [1, 2]), own] : [own, shuffle(own, slot(1), [1, 2])];
    const bits = dx < 0 ? 63 : 1;
    return op("v128", "i64x2.shr_u", low, bits).or(op("v128", "i64x2.shl", high, 64 - bits));
  };
}
