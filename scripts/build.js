// Builds dist/: the command, the library, the threads' programs, the named rules' kernels and the public types.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const PROGRAMS = {
  "js/cli": "./src/cli/main.ts",
  "js/index": "./src/index.ts",
  "js/worker": "./src/engine/threads/worker.ts",
  "js/search-worker": "./src/search/worker.ts",
  "js/solver-worker": "./src/solve/worker.ts",
  "prebuild/prebuild": "./src/engine/prebuild.ts",
};

const PUBLIC_TYPES = [
  "index.d.ts",
  "library/types.d.ts",
  "library/search.d.ts",
  "library/search-types.d.ts",
  "analysis/verdict.d.ts",
  "base/error.d.ts",
];

/**
 * esbuild makes a file for each set of lazy imports that share a module, even one that is loaded already, and Node
 * takes most of a millisecond to load each file. Here every lazy import also imports the program's entry, which tells
 * esbuild that all that the entry imports can stay in one file.
 */
const alreadyLoaded = (entry) => ({
  name: "already loaded",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, resolveDir, path: file }) =>
      kind === "dynamic-import"
        ? { namespace: "lazy", path: `./${path.relative(".", path.join(resolveDir, file))}` }
        : undefined,
    );
    onLoad({ filter: /./, namespace: "lazy" }, ({ path: file }) => ({
      contents: `import "${entry}"; export * from ${JSON.stringify(file)};`,
      resolveDir: ".",
    }));
  },
});

fs.rmSync("dist", { recursive: true, force: true });

for (const [output, entry] of Object.entries(PROGRAMS)) {
  await build({
    entryPoints: { [path.basename(output)]: entry },
    outdir: path.join("dist", path.dirname(output)),
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    // Few jobs load these, and most of them read files of their own.
    external: ["@resvg/resvg-wasm", "cli-progress", "piscina", "watr", "z3-solver"],
    // The CommonJS packages need it, to load Node's modules.
    banner: {
      js: 'import { createRequire as requireIn } from "node:module"; const require = requireIn(import.meta.url);',
    },
    minifyWhitespace: true,
    lineLimit: 200,
    sourcemap: true,
    logLevel: "warning",
    plugins: [alreadyLoaded(entry)],
  });
}

await (await import("../dist/prebuild/prebuild.js")).prebuildKernels();

execSync("tsc --noCheck --outDir dist/prebuild/types", { stdio: "inherit" });
for (const file of PUBLIC_TYPES) fs.cpSync(`dist/prebuild/types/${file}`, `dist/types/${file}`);
fs.rmSync("dist/prebuild", { recursive: true });
