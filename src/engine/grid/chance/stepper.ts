// What the two ways of stepping with chance have in common: the walk over a band's vectors.
import type { Emitter, Neighbours } from "../../compile/circuit/emit.js";
import { type Expression, isNonZero, op, shuffle, typed } from "../../compile/wasm/expression.js";
import type { Body, Program } from "../../compile/wasm/program.js";
import { shape } from "../kernel/shape.js";
import { VECTOR_BYTES } from "../layout.js";
import { HEADER } from "./layout.js";
import { drawBlock, startGeneration, startRow } from "./threefry.js";

/** The 128 cells of one slot. */
export interface SlotCells {
  /** The address of the slot above them, of their own, and of the one below. */
  readonly rows: readonly Expression[];
  /** Those that are on the grid. */
  readonly mask: Expression;
  /** The addresses of the thread's working space and of the rule's table. */
  readonly scratch: Expression;
  readonly table: Expression;
}

/** Gives a block of a place's draws, by its number. */
export type Draws = (block: Expression) => Expression[];

export interface Stepper {
  /** The next state, a vector for each bit plane. */
  next(body: Body, place: SlotCells, draws: Draws): Expression[];
  /** The cells that some draw would change. */
  canChange(body: Body, place: SlotCells): Expression;
}

export function header(body: Body, field: keyof typeof HEADER, type: "i32" | "i64" = "i32"): Expression {
  return body.let(typed("i32", HEADER[field]).load(type));
}

export function defineStepper(program: Program, stepper: Stepper, bitPlanes: number, scratchBytes: number): void {
  const slotBytes = bitPlanes * VECTOR_BYTES;

  /** Gives a function that visits each slot of a row. */
  function walker(body: Body, scratch: Expression) {
    const [stride, maskRow, table] = [shape(body, "stride"), shape(body, "maskRow"), header(body, "table")];
    return (first: Expression, row: Expression, visit: (place: SlotCells) => void) => {
      const start = body.let(first.add(row.mul(stride)));
      body.for(slotBytes, stride.sub(slotBytes), slotBytes, (offset) => {
        const slot = body.let(start.add(offset));
        const rows = [body.let(slot.sub(stride)), slot, body.let(slot.add(stride))];
        visit({ rows, mask: maskRow.add(offset).load("v128"), scratch, table });
      });
    };
  }

  const parameters = ["age", "source", "target", "count", "firstRow", "thread"] as const;
  program.define("step", parameters, (body, { age, source, target, count, firstRow, thread }) => {
    const scratch = body.let(header(body, "scratch").add(thread.mul(scratchBytes)));
    startGeneration(body, scratch, age);
    const top = header(body, "top", "i64");
    const toTarget = body.let(target.sub(source));
    const forEachSlot = walker(body, scratch);
    body.for(0, count, 1, (row) => {
      startRow(body, scratch, top.add(firstRow.add(row).toI64()));
      const column = header(body, "columns");
      forEachSlot(source, row, (place) => {
        const draws: Draws = (block) => {
          const low = column.load("v128").or(op("v128", "i32x4.splat", block));
          return drawBlock(body, scratch, [low, column.load("v128", VECTOR_BYTES)]);
        };
        const next = stepper.next(body, place, draws);
        const slot = body.let(place.rows[1].add(toTarget));
        for (const [bitPlane, vector] of next.entries()) body.store(slot, vector, bitPlane * VECTOR_BYTES);
        body.set(column, column.add(2 * VECTOR_BYTES));
      });
    });
    body.do("call $closeRows", target, count);
  });

  program.define("canChange", ["first", "count"], (body, { first, count }) => {
    const forEachSlot = walker(body, header(body, "scratch"));
    body.for(0, count, 1, (row) =>
      forEachSlot(first, row, (place) =>
        body.if(isNonZero(stepper.canChange(body, place).and(place.mask)), () => body.do("return", 1)),
      ),
    );
    return typed("i32", 0);
  });
}

/** The cells to one side are the vector moved by a bit, which its halves take from the halves beside them. */
export function neighboursAt(emitter: Emitter, { rows }: SlotCells, bitPlanes: number): Neighbours {
  const slotBytes = bitPlanes * VECTOR_BYTES;
  return (dx, dy, bitPlane) => {
    const before = emitter.once(rows[1 + dy].sub(slotBytes));
    const slot = (offset: number) => before.load("v128", (1 + offset) * slotBytes + bitPlane * VECTOR_BYTES);
    if (dx === 0) return slot(0);
    const own = emitter.once(slot(0));
    const [low, high] = dx < 0 ? [shuffle(slot(-1), own, [1, 2]), own] : [own, shuffle(own, slot(1), [1, 2])];
    const bits = dx < 0 ? 63 : 1;
    return op("v128", "i64x2.shr_u", low, bits).or(op("v128", "i64x2.shl", high, 64 - bits));
  };
}
