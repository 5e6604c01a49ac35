// Builds dist/: the library, the command line, the threads' programs, the named rules' kernels and the public types.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const PUBLIC_TYPES = [
  "index.d.ts",
  "library/types.d.ts",
  "library/search.d.ts",
  "library/search-types.d.ts",
  "analysis/verdict.d.ts",
  "base/error.d.ts",
];

/**
 * esbuild makes a file for each set of lazy imports that need a module, which would scatter the usual code over a
 * hundred files. Here every lazy import needs all of the `usual` modules, so they stay in one.
 */
const keepTogether = (...usual) => ({
  name: "usual code",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, resolveDir, path: file }) =>
      kind === "dynamic-import"
        ? { namespace: "lazy", path: `./${path.relative(".", path.join(resolveDir, file))}` }
        : undefined,
    );
    onLoad({ filter: /./, namespace: "lazy" }, ({ path: file }) => ({
      contents: `${usual.map((module) => `import "./src/${module}.js";`).join("")} export * from ${JSON.stringify(file)};`,
      resolveDir: ".",
    }));
  },
});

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

await build({ ...settings, entryPoints: { cli: "src/cli/main.ts" }, plugins: [keepTogether("cli/usual")] });
await build({ ...settings, entryPoints: { worker: "src/engine/threads/worker.ts" } });
await build({
  ...settings,
  entryPoints: { "search-worker": "src/search/worker.ts" },
  plugins: [
    keepTogether(
      "search/kinds",
      "search/soups/searcher",
      "search/odds/battle-runner",
      "search/sweep/runner",
      "engine/grid/grid",
      "engine/tiles/tiles",
    ),
  ],
});
await build({
  ...settings,
  entryPoints: {
    index: "src/index.ts",
    "solver-worker": "src/solve/worker.ts",
    prebuild: "src/engine/prebuild.ts",
  },
});

await import("../dist/js/prebuild.js");

execSync("tsc --noCheck --outDir dist/all-types", { stdio: "inherit" });
for (const file of PUBLIC_TYPES) fs.cpSync(`dist/all-types/${file}`, `dist/types/${file}`);
fs.rmSync("dist/all-types", { recursive: true });
