// A kernel is an engine's WebAssembly module for one rule. The named rules' kernels are assembled when the
// package is built, so most jobs load neither the generators nor the assembler.
import fs from "node:fs";
import type { Program } from "./wasm/program.js";

/** Gives the module, which is compiled when it is first asked for. */
export type Kernel = () => WebAssembly.Module;

/** It is relative to this module, so tests that import the source never meet a stale build's kernels. */
const PREBUILT_FOLDER = new URL("../kernels/", import.meta.url);

const MOST_REMEMBERED_KERNELS = 192;
const remembered = new Map<string, { readonly kernel: Kernel; bytesOf(): Uint8Array }>();

/**
 * `name` must differ whenever the program does. Make it from `ruleKey`.
 * `loadGenerator` is called only if the kernel is not prebuilt, so it should import the generator itself.
 */
export async function loadKernel(name: string, loadGenerator: () => Promise<() => Program>): Promise<Kernel> {
  const known = remembered.get(name);
  if (known) return known.kernel;
  if (remembered.size === MOST_REMEMBERED_KERNELS) remembered.clear();

  const file = prebuiltFile(name);
  const bytesOf = fs.existsSync(file) ? () => fs.readFileSync(file) : await assemblerOf(loadGenerator);
  let module: WebAssembly.Module | undefined;
  const kernel = () => {
    module ??= new WebAssembly.Module(bytesOf());
    return module;
  };
  remembered.set(name, { kernel, bytesOf });
  return kernel;
}

/** For the build: writes each remembered kernel to the file where `loadKernel` looks for it. */
export function saveLoadedKernels(): void {
  fs.mkdirSync(PREBUILT_FOLDER, { recursive: true });
  for (const [name, { bytesOf }] of remembered) fs.writeFileSync(prebuiltFile(name), bytesOf());
}

async function assemblerOf(loadGenerator: () => Promise<() => Program>) {
  const [generate, { default: compile }] = await Promise.all([loadGenerator(), import("watr/compile")]);
  return () => compile(generate().text) as Uint8Array<ArrayBuffer>;
}

function prebuiltFile(name: string): URL {
  return new URL(`${encodeURIComponent(name).replaceAll("%", "_")}.wasm`, PREBUILT_FOLDER);
}
