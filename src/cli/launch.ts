// Most jobs take less time than Node needs to find, parse and compile the program. So the command line
// is one CommonJS bundle, compiled from the bytecode that the build saved. V8 ignores bytecode from
// another version of itself, and then only the start is slower.
import fs from "node:fs";
import { Script } from "node:vm";
import { packageFile } from "../base/package-file.js";

export const BYTECODE_FILE = packageFile("dist/js/cli.bytecode");

export function compileCli(): { script: Script; start(): void } {
  const filename = packageFile("dist/js/cli.cjs");
  const source = `(function (require, __filename) {${fs.readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData: fs.readFileSync(BYTECODE_FILE) });
  return { script, start: () => script.runInThisContext()(require, filename) };
}
