#!/usr/bin/env node
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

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
