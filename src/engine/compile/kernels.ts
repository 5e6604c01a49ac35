// A kernel is an engine's WebAssembly module for one rule. The named rules' kernels are assembled when the
// package is built, so most jobs load neither the generators nor the assembler.
import fs from "node:fs";
import type { Rule } from "../../rules/rule.js";
import type { Program } from "./wasm/program.js";

/** Gives the module, which is compiled when it is first asked for. */
export type Kernel = () => WebAssembly.Module;

const MOST_REMEMBERED_KERNELS = 192;
const remembered = new Map<string, Kernel>();

/** Gives the bytes of each kernel that has been loaded without a prebuilt file, by its name. */
export const assemblers = new Map<string, () => Uint8Array<ArrayBuffer>>();

/** A name for a rule in a kernel's name. Two rules from files may share an id, so those go by their text. */
export async function ruleKey({ id, source }: Rule): Promise<string> {
  if (source === undefined) return id;
  return (await import("node:crypto")).createHash("sha256").update(source).digest("hex");
}

/**
 * `name` must differ whenever the program does. Make it from `ruleKey`.
 * `loadGenerator` is called only if the kernel is not prebuilt, so it should import the generator itself.
 */
export async function loadKernel(name: string, loadGenerator: () => Promise<() => Program>): Promise<Kernel> {
  const known = remembered.get(name);
  if (known) return known;
  if (remembered.size === MOST_REMEMBERED_KERNELS) for (const cache of [remembered, assemblers]) cache.clear();

  const file = prebuiltFile(name);
  const bytesOf = fs.existsSync(file) ? () => fs.readFileSync(file) : await assemblerOf(name, loadGenerator);
  let module: WebAssembly.Module | undefined;
  const kernel = () => {
    module ??= new WebAssembly.Module(bytesOf());
    return module;
  };
  remembered.set(name, kernel);
  return kernel;
}

async function assemblerOf(name: string, loadGenerator: () => Promise<() => Program>) {
  const [generate, { default: compile }] = await Promise.all([loadGenerator(), import("watr/compile")]);
  const assemble = () => compile(generate().text) as Uint8Array<ArrayBuffer>;
  assemblers.set(name, assemble);
  return assemble;
}

export function prebuiltFile(name: string): URL {
  return new URL(`../kernels/${encodeURIComponent(name).replaceAll("%", "_")}.wasm`, import.meta.url);
}
