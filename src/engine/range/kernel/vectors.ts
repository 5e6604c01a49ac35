// Shorthand for the vector instructions that the range kernel uses.
import { type Expression, type Operand, op, typed } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import type { LaneBytes } from "../plan.js";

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
