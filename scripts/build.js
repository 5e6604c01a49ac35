// Builds dist/: the library, the command line, the named rules' kernels and the public types.
import { execFileSync, execSync } from "node:child_process";
import fs from "node:fs";
import { build } from "esbuild";
import { bundleCli } from "./bundle-cli.js";

const PUBLIC_TYPES = [
  "index.d.ts",
  "library/types.d.ts",
  "library/search.d.ts",
  "library/search-types.d.ts",
  "library/analysis-types.d.ts",
  "base/error.d.ts",
];

const common = { outdir: "dist/js", bundle: true, platform: "node", target: "node20", logLevel: "warning" };
const asModules = { ...common, format: "esm", packages: "external" };
const asScripts = {
  ...common,
  format: "cjs",
  outExtension: { ".js": ".cjs" },
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "moduleUrl" },
  banner: { js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename);' },
};

fs.rmSync("dist", { recursive: true, force: true });

await build({ ...asModules, entryPoints: ["src/index.ts"], splitting: true });
await build({
  ...asScripts,
  entryPoints: {
    launch: "src/cli/launch.ts",
    worker: "src/engine/threads/worker.ts",
    "search-worker": "src/search/worker.ts",
  },
});
await bundleCli();

await build({ ...asModules, entryPoints: ["src/search/prebuild.ts"] });
await import("../dist/js/prebuild.js");
fs.rmSync("dist/js/prebuild.js");

for (const command of ["stats", "any other"]) {
  execFileSync(process.execPath, ["scripts/bytecode.js", command], { stdio: ["ignore", "ignore", "inherit"] });
}

execSync("tsc --noCheck --outDir dist/all-types", { stdio: "inherit" });
for (const file of PUBLIC_TYPES) fs.cpSync(`dist/all-types/${file}`, `dist/types/${file}`);
fs.rmSync("dist/all-types", { recursive: true });
