#!/usr/bin/env node
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

// When a package imports node:process, Node reads each of its enumerable properties. Reading `stdin` makes a pipe
// non-blocking, which breaks any other program that shares it, as `cmp` does in `a | cmp - <(life …)`.
Object.defineProperty(process, "stdin", { enumerable: false });

const cli = new URL("../dist/js/cli.js", import.meta.url);

// npm 12 runs no script when it installs a folder globally, so a fresh clone may not have been built.
if (existsSync(cli)) await import(cli);
else {
  console.error(
    "life: it has not been built yet; run `npm install` in %s",
    fileURLToPath(new URL("..", import.meta.url)),
  );
  process.exitCode = 1;
}
