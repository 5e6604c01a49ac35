#!/usr/bin/env node
const launcher = require("node:path").join(__dirname, "../dist/js/launch.cjs");

// npm 12 runs no script when it installs a folder globally, so a fresh clone may not have been built.
if (require("node:fs").existsSync(launcher)) require(launcher).compileCli().start();
else {
  console.error("life: it has not been built yet; run `npm install` in %s", require("node:path").dirname(__dirname));
  process.exitCode = 1;
}
