import compile from "watr/compile";
import type { Rule } from "../rules/rule.js";
import type { KernelKind } from "./compile/kernels.js";
import type { Program } from "./compile/wasm/program.js";
import { gridProgram } from "./grid/kernel.js";
import { hashlifeProgram } from "./hashlife/kernel.js";
import { tileProgram } from "./tiles/kernel.js";

const GENERATORS: Record<KernelKind, (rule: Rule) => Program> = {
  grid: gridProgram,
  tiles: tileProgram,
  hashlife: hashlifeProgram,
};

export function assemble(rule: Rule, kind: KernelKind): Uint8Array<ArrayBuffer> {
  return compile(GENERATORS[kind](rule).text) as Uint8Array<ArrayBuffer>;
}
