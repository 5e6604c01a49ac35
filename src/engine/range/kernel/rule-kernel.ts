// The part of the kernel's step that reads the rule from memory (see layout.ts), and applies it to a run of cells.
import { type Expression, type Operand, op, typed } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { LAST_STATE, ONES, RULE, VECTOR_BYTES } from "../layout.js";
import type { LaneBytes } from "../plan.js";

// Shorthand for the vector instructions that the range kernel uses.

export const SHAPES = { 1: "i8x16", 2: "i16x8", 4: "i32x4" } as const;
export const ZERO = typed("v128", 0);

export const vector = (instruction: string, ...operands: Operand[]) => op("v128", instruction, ...operands);
export const lanes = (laneBytes: LaneBytes, name: string, ...operands: Operand[]) =>
  vector(`${SHAPES[laneBytes]}.${name}`, ...operands);
export const andNot = (kept: Expression, removed: Expression) => vector("v128.andnot", kept, removed);
export const highBits = (bytes: Expression) => op("i32", "i8x16.bitmask", bytes);
export const nonZeroBytes = (bytes: Expression) => highBits(lanes(1, "eq", bytes, ZERO)).xor(0xffff);
/** Reading a constant once keeps it in a register, where a literal would be built afresh at each use. */
export const constantAt = (body: Body, address: number) => body.let(typed("i32", address).load("v128"));

/** For each run these are called in order. A mask has a byte for each cell. */
interface RuleCode {
  /** Four vectors of counts, for the cells of row `y` whose lanes start at an address. */
  count(lane: Expression, y: Expression): Expression[];
  notBorn(counts: Expression[]): Expression[];
  notSurviving(counts: Expression[]): Expression[];
  /** The next states of one vector of cells. */
  next(states: Expression, notBorn: Expression, notSurviving: Expression): Expression;
}

export type RuleReader = (body: Body, transition: Expression, laneBytes: LaneBytes) => RuleCode;

const RUN = [0, 1, 2, 3].map((index) => index * VECTOR_BYTES);

/** Any rule, by going through its lists for each run. */
export const listedRule: RuleReader = (body, transition, laneBytes) => {
  const [ones, lastState] = [constantAt(body, ONES), constantAt(body, LAST_STATE)];
  const cursor = body.let(0);
  /** Visits the items of the list at the cursor, and leaves the cursor after it. `visit` moves it past one item. */
  const forEachItem = (visit: () => void): void => {
    const end = body.let(cursor.add(cursor.load("i32")).add(4));
    body.set(cursor, cursor.add(4));
    body.while(cursor.lt(end), visit);
  };

  const sumGroup = (lane: Expression): Expression[] => {
    const sums = RUN.map(() => body.let(ZERO));
    for (const operation of ["add", "sub"]) {
      forEachItem(() => {
        const tap = body.let(lane.add(cursor.load("i32")));
        for (const [index, sum] of sums.entries()) {
          body.set(sum, lanes(laneBytes, operation, sum, tap.load("v128", RUN[index])));
        }
        body.set(cursor, cursor.add(4));
      });
    }
    return sums;
  };

  const outsideSpans = (counts: Expression[]): Expression[] => {
    const masks = counts.map(() => body.let(typed("v128", -1)));
    forEachItem(() => {
      const isOutside = spanAt(body, cursor, laneBytes);
      for (const [index, mask] of masks.entries()) body.set(mask, mask.and(isOutside(counts[index])));
      body.set(cursor, cursor.add(2 * VECTOR_BYTES));
    });
    return asBytes(body, masks, laneBytes);
  };

  return {
    count(lane, y) {
      body.set(cursor, RULE);
      const counts = sumGroup(lane);
      if (laneBytes === 1) return counts;
      forEachItem(() => {
        const weights = body.let(cursor.add(y.and(1).mul(VECTOR_BYTES)).load("v128"));
        body.set(cursor, cursor.add(2 * VECTOR_BYTES));
        for (const [index, sum] of sumGroup(lane).entries()) {
          body.set(counts[index], lanes(laneBytes, "add", counts[index], lanes(laneBytes, "mul", sum, weights)));
        }
      });
      return counts;
    },
    notBorn(counts) {
      body.set(cursor, transition);
      return outsideSpans(counts);
    },
    notSurviving: outsideSpans,
    next(states, notBorn, notSurviving) {
      const isEmpty = body.let(lanes(1, "eq", states, ZERO));
      const isAlive = andNot(isEmpty, notBorn).or(andNot(lanes(1, "eq", states, ones), notSurviving));
      const aged = andNot(lanes(1, "add", states, ones), isEmpty.or(lanes(1, "eq", states, lastState)));
      return vector("v128.bitselect", ones, aged, isAlive);
    },
  };
};

/** The commonest kind of rule, with no loops: two states, two added taps and two subtracted, and one span each. */
export const squareRule: RuleReader = (body, transition, laneBytes) => {
  const ones = constantAt(body, ONES);
  const offsets = [1, 2, 4, 5].map((word) => body.let(typed("i32", RULE).load("i32", 4 * word)));
  const [birth, survival] = [4, 8 + 2 * VECTOR_BYTES].map((offset) => spanAt(body, transition.add(offset), laneBytes));
  return {
    count(lane) {
      const taps = offsets.map((offset) => body.let(lane.add(offset)));
      return RUN.map((offset) => {
        const [a, b, c, d] = taps.map((tap) => tap.load("v128", offset));
        return body.let(lanes(laneBytes, "sub", lanes(laneBytes, "add", a, b), lanes(laneBytes, "add", c, d)));
      });
    },
    notBorn: (counts) => asBytes(body, counts.map(birth), laneBytes),
    notSurviving: (counts) => asBytes(body, counts.map(survival), laneBytes),
    next: (states, notBorn, notSurviving) => andNot(states, notSurviving).or(andNot(ones.xor(states), notBorn)),
  };
};

/** Reads a span, and gives its test: a mask of the counts that are outside it. */
function spanAt(body: Body, address: Expression, laneBytes: LaneBytes): (counts: Expression) => Expression {
  const [bias, limit] = [0, VECTOR_BYTES].map((offset) => body.let(address.load("v128", offset)));
  return (counts) => lanes(laneBytes, "gt_s", lanes(laneBytes, "add", counts, bias), limit);
}

/** Masks of lanes, as fewer masks of bytes. */
function asBytes(body: Body, masks: readonly Expression[], laneBytes: LaneBytes): Expression[] {
  if (laneBytes === 1) return masks.map((mask) => body.let(mask));
  const narrower = laneBytes === 4 ? 2 : 1;
  const pairs = Array.from({ length: masks.length / 2 }, (_, pair) =>
    lanes(narrower, `narrow_${SHAPES[laneBytes]}_s`, masks[2 * pair], masks[2 * pair + 1]),
  );
  return asBytes(body, pairs, narrower);
}
