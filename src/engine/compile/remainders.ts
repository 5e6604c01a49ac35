// The arithmetic of digests (see cycles/digest.ts) in a kernel, on an i64 for each prime.
import { digestOfRemainders, PRIMES } from "../cycles/digest.js";
import type { Expression } from "./wasm/expression.js";

/** A number below 2^59 with the same remainder as a variable's. It is much quicker than dividing. */
export function shrunk(variable: Expression, which: number): Expression {
  return variable.and(0xffffffff).add(variable.shr(32).mul(2 ** 32 % PRIMES[which]));
}

export function packedDigest([first, second]: Expression[]): Expression {
  return first.add(second.mul(digestOfRemainders(0, 1)));
}
