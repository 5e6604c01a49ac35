import fs from "node:fs";
import type { Rule } from "../../rules/rule.js";

export const KERNEL_KINDS = ["grid", "tiles", "hashlife"] as const;
export type KernelKind = (typeof KERNEL_KINDS)[number];

/** A rule's WebAssembly module of each kind, compiled when it is first asked for. */
export type Kernels = (kind: KernelKind) => WebAssembly.Module;

const MOST_REMEMBERED_RULES = 64;
const remembered = new Map<string, Kernels>();

/** Common rules' kernels are assembled when the package is built, so most jobs never load the assembler. */
export async function kernelsFor(rule: Rule): Promise<Kernels> {
  const known = remembered.get(rule.id);
  if (known) return known;

  const assembler = fs.existsSync(prebuiltFile(rule, "grid")) ? undefined : await import("../assemble.js");
  const modules: Partial<Record<KernelKind, WebAssembly.Module>> = {};
  const kernels: Kernels = (kind) => {
    modules[kind] ??= new WebAssembly.Module(
      assembler?.assemble(rule, kind) ?? fs.readFileSync(prebuiltFile(rule, kind)),
    );
    return modules[kind];
  };
  if (remembered.size === MOST_REMEMBERED_RULES) remembered.clear();
  remembered.set(rule.id, kernels);
  return kernels;
}

export function prebuiltFile(rule: Rule, kind: KernelKind): URL {
  return new URL(`../kernels/${rule.id.replaceAll("/", "_")}.${kind}.wasm`, import.meta.url);
}
