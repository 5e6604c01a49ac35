import compile from "watr/compile";
import type { Rule } from "../rules/rule.js";
import { gridProgram } from "./bitboard/grid-kernel.js";
import { planeProgram } from "./bitboard/plane-kernel.js";
import { hashlifeProgram } from "./hashlife/kernel.js";
import type { KernelKind } from "./kernels.js";
import type { Program } from "./wasm/program.js";

const GENERATORS: Record<KernelKind, (rule: Rule) => Program> = {
  grid: gridProgram,
  tiles: planeProgram,
  hashlife: hashlifeProgram,
};

export function assemble(rule: Rule, kind: KernelKind): Uint8Array<ArrayBuffer> {
  return compile(GENERATORS[kind](rule).text) as Uint8Array<ArrayBuffer>;
}
