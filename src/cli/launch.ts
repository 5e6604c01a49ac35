// Most jobs take less time than Node needs to find, parse and compile the program. So the command line is one
// script (see scripts/bundle-cli.js), compiled from the bytecode that the build saved. Under another Node or on
// another kind of machine there is none, and only the start is slower.
import { existsSync, readFileSync } from "node:fs";
import { Script } from "node:vm";
import { packageFile } from "../base/package-file.js";

type Exports = Record<string, unknown>;
type Chunk = (require: (name: string) => unknown, moduleUrl: string, performance: typeof CLOCK) => Exports | undefined;

/** Node takes milliseconds to load these. A default import of one loads it only when a member is first used. */
const SLOW_BUILTINS = ["node:tty", "node:worker_threads"];

/** Stands in for the global `performance`, which Node takes 2 ms to load. */
const CLOCK = { now: () => process.uptime() * 1000 };

/** Loading bytecode takes time too, so `life stats` has its own, which holds only what it runs. */
export function bytecodeFile(command: string | undefined): string {
  const machine = `${process.version}-${process.platform}-${process.arch}`;
  return packageFile(`dist/js/${command === "stats" ? "stats" : "cli"}.${machine}.bytecode`);
}

export function compileCli(): { script: Script; start(): void } {
  const filename = packageFile("dist/js/cli.chunks.js");
  const bytecode = bytecodeFile(process.argv[2]);
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  const script = new Script(readFileSync(filename, "latin1"), { filename, cachedData });
  return { script, start: () => run(script.runInThisContext()) };
}

function run(chunks: Record<string, Chunk>): void {
  const loaded = new Map<string, Exports | undefined>();
  const load = (name: string): unknown => {
    if (SLOW_BUILTINS.includes(name)) return new Proxy({}, { get: (_, member) => require(name)[member] });
    if (!Object.hasOwn(chunks, name)) return require(name);
    if (!loaded.has(name)) loaded.set(name, chunks[name](load, import.meta.url, CLOCK));
    return loaded.get(name);
  };
  load("./main.js");
}
