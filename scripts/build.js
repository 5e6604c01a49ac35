// Builds dist/: the library, the command line, the threads' programs, the named rules' kernels and the public types.
import { execSync } from "node:child_process";
import fs from "node:fs";
import { build } from "esbuild";

const PUBLIC_TYPES = [
  "index.d.ts",
  "library/types.d.ts",
  "library/search.d.ts",
  "library/search-types.d.ts",
  "analysis/verdict.d.ts",
  "base/error.d.ts",
];

fs.rmSync("dist", { recursive: true, force: true });

const settings = {
  outdir: "dist/js",
  bundle: true,
  splitting: true,
  packages: "external",
  format: "esm",
  platform: "node",
  target: "node20",
  sourcemap: true,
  logLevel: "warning",
};

// A module that is injected is imported by every other, so esbuild never splits it up.
await build({ ...settings, entryPoints: { cli: "src/cli/main.ts" }, inject: ["src/cli/usual.ts"] });
await build({
  ...settings,
  entryPoints: {
    index: "src/index.ts",
    worker: "src/engine/threads/worker.ts",
    "search-worker": "src/search/worker.ts",
    "solver-worker": "src/solve/worker.ts",
    prebuild: "src/engine/prebuild.ts",
  },
});

await import("../dist/js/prebuild.js");

execSync("tsc --noCheck --outDir dist/all-types", { stdio: "inherit" });
for (const file of PUBLIC_TYPES) fs.cpSync(`dist/all-types/${file}`, `dist/types/${file}`);
fs.rmSync("dist/all-types", { recursive: true });
