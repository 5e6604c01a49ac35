// Most jobs take less time than Node needs to find, parse and compile the program. So the command line
// is one CommonJS bundle, compiled from the bytecode that the build saved. Under another Node or on
// another kind of machine there is none, and only the start is slower.
import fs from "node:fs";
import { Script } from "node:vm";
import { packageFile } from "../base/package-file.js";

export const BYTECODE_FILE = packageFile(`dist/js/cli.${process.version}-${process.platform}-${process.arch}.bytecode`);

export function compileCli(): { script: Script; start(): void } {
  const filename = packageFile("dist/js/cli.cjs");
  const source = `(function (require, __filename) {${fs.readFileSync(filename, "utf8")}\n})`;
  const cachedData = fs.existsSync(BYTECODE_FILE) ? fs.readFileSync(BYTECODE_FILE) : undefined;
  const script = new Script(source, { filename, cachedData });
  return { script, start: () => script.runInThisContext()(require, filename) };
}
