// The range engine's WebAssembly. layout.ts describes its memory and its functions, and plan.ts the method.
import { type Expression, isNonZero, op, select, typed } from "../../compile/wasm/expression.js";
import { type Body, Program } from "../../compile/wasm/program.js";
import {
  BLOCK,
  cellsPerRun,
  FOUND,
  FOUND_COLUMNS,
  MAX_TILE_SIDE,
  SPREAD_LAST,
  SPREAD_MIDDLE,
  STATE_WEIGHTS,
  VECTOR_BYTES,
  WEIGHED_STATES,
  ZEROS,
} from "../layout.js";
import type { LaneBytes } from "../plan.js";
import {
  constantAt,
  highBits,
  lanes,
  listedRule,
  nonZeroBytes,
  type RuleReader,
  SHAPES,
  squareRule,
  vector,
  ZERO,
} from "./rule-kernel.js";

export function rangeProgram(): Program {
  const program = new Program();
  for (const laneBytes of [1, 2, 4] as const) {
    defineWeigh(program, laneBytes);
    defineSumAlong(program, `sumAlong${laneBytes}`, laneBytes, laneBytes);
    defineSumAlong(program, `sumAlongAndDown${laneBytes}`, laneBytes, laneBytes, true);
    defineSumAlong(program, `sumAlternate${laneBytes}`, laneBytes, 2 * laneBytes);
    defineSumAcross(program, laneBytes);
    defineStep(program, `step${laneBytes}`, laneBytes, listedRule);
    defineStep(program, `stepSquare${laneBytes}`, laneBytes, squareRule);
  }
  defineReaders(program);
  return program;
}

function defineWeigh(program: Program, laneBytes: LaneBytes): void {
  const parameters = ["cells", "cellStride", "patch", "stride", "width", "height"] as const;
  program.define(`weigh${laneBytes}`, parameters, (body, { cells, cellStride, patch, stride, width, height }) => {
    const firstWeights = constantAt(body, STATE_WEIGHTS);
    const weighed = body.let(typed("i32", WEIGHED_STATES).load("i32"));
    // It goes down each column of vectors in turn, since the pieces at a patch's sides are tall and narrow.
    const weighRows = (weigh: (states: Expression) => Expression) =>
      body.for(0, width, VECTOR_BYTES, (x) => {
        const from = body.let(cells.add(x));
        const top = body.let(patch.add(x.mul(laneBytes)));
        body.for(top, top.add(height.mul(stride)), stride, (to) => {
          for (const [index, part] of widened(body, weigh(body.let(from.load("v128"))), laneBytes).entries()) {
            body.store(to, part, index * VECTOR_BYTES);
          }
          body.set(from, from.add(cellStride));
        });
      });
    // A swizzle looks up 16 states at a time, and gives 0 for any other.
    const amongFirst = (states: Expression) => body.let(lanes(1, "swizzle", firstWeights, states));
    const amongAll = (states: Expression) => {
      const weights = amongFirst(states);
      body.for(VECTOR_BYTES, weighed, VECTOR_BYTES, (first) => {
        const indices = lanes(1, "sub", states, lanes(1, "splat", first));
        body.set(weights, weights.or(lanes(1, "swizzle", first.load("v128", STATE_WEIGHTS), indices)));
      });
      return weights;
    };
    body.if(
      weighed.eq(VECTOR_BYTES),
      () => weighRows(amongFirst),
      () => weighRows(amongAll),
    );
  });
}

/** A vector of signed bytes, as vectors of wider lanes. */
function widened(body: Body, bytes: Expression, laneBytes: LaneBytes): Expression[] {
  if (laneBytes === 1) return [bytes];
  const narrower = laneBytes === 4 ? 2 : 1;
  return widened(body, bytes, narrower).flatMap((part) =>
    ["low", "high"].map((half) => body.let(lanes(laneBytes, `extend_${half}_${SHAPES[narrower]}_s`, part))),
  );
}

/** Sums each half of a vector by doubling shifts, then adds the low half's total, and then the row's so far. */
function defineSumAlong(program: Program, name: string, laneBytes: LaneBytes, lag: number, addsRowAbove = false): void {
  program.define(name, ["patch", "stride", "bytes", "height"], (body, { patch, stride, bytes, height }) => {
    const [spreadLast, spreadMiddle] = [constantAt(body, SPREAD_LAST), constantAt(body, SPREAD_MIDDLE)];
    body.for(patch, patch.add(height.mul(stride)), stride, (row) => {
      const carry = body.let(ZERO);
      body.for(row, row.add(bytes), VECTOR_BYTES, (at) => {
        const sums = body.let(at.load("v128"));
        const add = (more: Expression) => body.set(sums, lanes(laneBytes, "add", sums, more));
        for (let shift = lag; shift < 8; shift *= 2) add(vector("i64x2.shl", sums, 8 * shift));
        add(lanes(1, "swizzle", sums, spreadMiddle));
        add(carry);
        body.store(at, addsRowAbove ? lanes(laneBytes, "add", sums, at.sub(stride).load("v128")) : sums);
        body.set(carry, lanes(1, "swizzle", sums, spreadLast));
      });
    });
  });
}

function defineSumAcross(program: Program, laneBytes: LaneBytes): void {
  const parameters = ["patch", "stride", "bytes", "height", "lag"] as const;
  program.define(`sumAcross${laneBytes}`, parameters, (body, { patch, stride, bytes, height, lag }) => {
    body.for(patch, patch.add(height.mul(stride)), stride, (row) => {
      body.for(row, row.add(bytes), VECTOR_BYTES, (at) => {
        body.store(at, lanes(laneBytes, "add", at.load("v128"), at.sub(lag).load("v128")));
      });
    });
  });
}

function defineStep(program: Program, name: string, laneBytes: LaneBytes, readRule: RuleReader): void {
  // biome-ignore format: in the order of RangeKernel's
  const parameters = ["patch", "stride", "transition", "from", "to", "side", "columns", "left", "top", "right", "bottom"] as const;
  program.define(name, parameters, (body, rectangle) => {
    const { patch, stride, transition, from, to, side, columns, left, right } = rectangle;
    const onGrid = body.let(typed("i32", ZEROS).sub(columns));
    const rule = readRule(body, transition, laneBytes);
    findInRows(body, rectangle, (y, report) => {
      const lane = body.let(patch);
      const [fromRow, toRow] = [from, to].map((square) => body.let(square.add(y.mul(side))));
      body.for(left, right, cellsPerRun(laneBytes), (x) => {
        const counts = rule.count(lane, y);
        const notBorn = rule.notBorn(counts);
        const [source, target] = [fromRow, toRow].map((row) => body.let(row.add(x)));
        const at = (row: Expression, index: number) => row.load("v128", index * VECTOR_BYTES);
        // Most of what is stepped is the empty space around a pattern, which stays empty.
        const isUsed = notBorn.map((mask, index) =>
          vector("v128.not", mask).or(at(source, index)).or(at(target, index)),
        );
        body.if(isNonZero(isUsed.reduce((any, used) => any.or(used))), () => {
          const notSurviving = rule.notSurviving(counts);
          const mask = body.let(onGrid.add(x));
          const changes = notBorn.map((_, index) => {
            const states = body.let(at(source, index));
            const next = body.let(rule.next(states, notBorn[index], notSurviving[index]).and(at(mask, index)));
            const change = body.let(next.xor(at(target, index)));
            body.store(target, next, index * VECTOR_BYTES);
            return change;
          });
          report(x, changes);
        });
        body.set(lane, lane.add(4 * VECTOR_BYTES));
      });
      body.set(patch, patch.add(stride));
    });
  });
}

/** Visits each row of a rectangle, and writes to FOUND the box around the reported bytes that are not 0. */
function findInRows(
  body: Body,
  { left, top, right, bottom }: Record<"left" | "top" | "right" | "bottom", Expression>,
  visit: (y: Expression, report: (x: Expression, vectors: readonly Expression[]) => void) => void,
): void {
  const found = [MAX_TILE_SIDE, MAX_TILE_SIDE, 0, 0].map((start) => body.let(start));
  const widen = (axis: number, first: Expression, end: Expression) => {
    body.set(found[axis], select(first.lt(found[axis]), first, found[axis]));
    body.set(found[axis + 2], end);
  };
  body.for(top, bottom, 1, (y) => {
    const inRow = body.let(ZERO);
    visit(y, (x, vectors) => {
      for (const [index, bytes] of vectors.entries()) {
        const offset = FOUND_COLUMNS + index * VECTOR_BYTES;
        body.store(x, x.load("v128", offset).or(bytes), offset);
        body.set(inRow, inRow.or(bytes));
      }
    });
    body.if(isNonZero(inRow), () => widen(1, y, y.add(1)));
  });
  body.for(left, right, VECTOR_BYTES, (x) => {
    const bits = body.let(nonZeroBytes(x.load("v128", FOUND_COLUMNS)));
    body.store(x, ZERO, FOUND_COLUMNS);
    body.if(bits, () => widen(0, body.let(x.add(bits.lowestBit())), x.add(32).sub(op("i32", "i32.clz", bits))));
  });
  for (const [index, edge] of found.entries()) body.store(typed("i32", FOUND), edge, 4 * index);
}

function defineReaders(program: Program): void {
  program.define("measure", ["square", "side", "left", "top", "right", "bottom"], (body, rectangle) => {
    const { square, side, left, right } = rectangle;
    const population = body.let(0);
    findInRows(body, rectangle, (y, report) => {
      const row = body.let(square.add(y.mul(side)));
      body.for(left, right, VECTOR_BYTES, (x) => {
        const states = body.let(row.add(x).load("v128"));
        body.set(population, population.add(nonZeroBytes(states).bitCount()));
        report(x, [states]);
      });
    });
    return population;
  });

  program.define("pack", ["cells", "side", "bitPlanes"], (body, { cells, side, bitPlanes }) => {
    const word = body.let(BLOCK);
    body.for(0, bitPlanes, 1, (bitPlane) => {
      const shift = body.let(typed("i32", 7).sub(bitPlane));
      body.for(cells, cells.add(side.mul(32)), side, (row) => {
        const [west, east] = [0, VECTOR_BYTES].map((offset) =>
          highBits(lanes(2, "shl", row.load("v128", offset), shift)),
        );
        body.store(word, west.or(east.shl(16)));
        body.set(word, word.add(4));
      });
    });
  });
}
