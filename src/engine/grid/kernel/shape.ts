import { type Expression, typed } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { SHAPE, VECTOR_BYTES } from "../layout.js";

/** Reads one of the values that describe the rows. */
export function shape(body: Body, field: keyof typeof SHAPE): Expression {
  return body.let(typed("i32", SHAPE[field]).load("i32"));
}

/** Where each bit plane lies in a slot. */
export function bitPlaneOffsets(bitPlanes: number): number[] {
  return Array.from({ length: bitPlanes }, (_, bitPlane) => bitPlane * VECTOR_BYTES);
}
