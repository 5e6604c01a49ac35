// Builds dist/. The source is bundled because Node takes longer to find and link a hundred small
// modules than most jobs take to run; each command is a chunk of its own, loaded when it is used.
import fs from "node:fs";
import { build } from "esbuild";

const common = {
  outdir: "dist/js",
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  logLevel: "warning",
};

fs.rmSync("dist", { recursive: true, force: true });

await build({ ...common, entryPoints: { cli: "src/cli/main.ts", index: "src/index.ts" }, splitting: true });
await build({
  ...common,
  entryPoints: { worker: "src/engine/bitboard/worker.ts", prebuild: "src/engine/prebuild.ts" },
});

await import("../dist/js/prebuild.js");
fs.rmSync("dist/js/prebuild.js");
