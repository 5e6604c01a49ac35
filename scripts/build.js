// Builds dist/. The source is bundled because Node takes longer to find and link a hundred small
// modules than most jobs take to run; each command is a chunk of its own, loaded when it is used.
import fs from "node:fs";
import { build } from "esbuild";

fs.rmSync("dist", { recursive: true, force: true });

await build({
  entryPoints: { cli: "src/cli/main.ts" },
  outdir: "dist/js",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  packages: "external",
  logLevel: "warning",
});
