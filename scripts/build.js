// Builds dist/: the library, the command line, the named rules' kernels and the public types.
import { execFileSync, execSync } from "node:child_process";
import fs from "node:fs";
import { build } from "esbuild";

const PUBLIC_TYPES = [
  "index.d.ts",
  "library/types.d.ts",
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

/** commander loads child_process, and so most of Node's networking, for a kind of subcommand that life does not have. */
const withoutChildProcess = {
  name: "without child_process",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:child_process$/ }, ({ importer, path }) =>
      importer.includes("commander") ? { path, namespace: "unused" } : undefined,
    );
    onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};

/** These modules of Node's take milliseconds to load, so the bundle requires each when something of it is first used. */
const withLazyBuiltins = {
  name: "lazy built-ins",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:(tty|worker_threads)$/ }, ({ path, namespace }) =>
      namespace === "lazy" ? { path, external: true } : { path, namespace: "lazy" },
    );
    onLoad({ filter: /./, namespace: "lazy" }, async ({ path }) => {
      const names = Object.keys((await import(path)).default);
      return {
        contents: `module.exports = { ${names.map((name) => `get ${name}() { return require("${path}").${name}; }`)} };`,
      };
    });
  },
};

/** The command line carries copies of its packages, so it must carry their licences. */
function writeLicences({ inputs }) {
  const folders = new Set(Object.keys(inputs).map((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0]));
  const notices = [...folders].filter(Boolean).map((folder) => {
    const { name, version, license, author } = JSON.parse(fs.readFileSync(`${folder}/package.json`, "utf8"));
    const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const text = file
      ? fs.readFileSync(`${folder}/${file}`, "utf8")
      : `${license} licence, ${author?.name ?? author}\n`;
    return `${name} ${version}\n\n${text}`;
  });
  fs.writeFileSync("dist/bundled-licences.txt", notices.join(`\n${"-".repeat(80)}\n`));
}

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
const { metafile } = await build({
  ...asScripts,
  entryPoints: { cli: "src/cli/main.ts" },
  // piscina starts its threads from a file beside its own.
  external: ["piscina"],
  plugins: [withoutChildProcess, withLazyBuiltins],
  inject: ["src/cli/clock.ts"],
  minify: true,
  metafile: true,
});
writeLicences(metafile);

await build({ ...asModules, entryPoints: ["src/search/prebuild.ts"] });
await import("../dist/js/prebuild.js");
fs.rmSync("dist/js/prebuild.js");

execFileSync(process.execPath, ["scripts/bytecode.js"], { stdio: ["ignore", "ignore", "inherit"] });

execSync("tsc --noCheck --outDir dist/all-types", { stdio: "inherit" });
for (const file of PUBLIC_TYPES) fs.cpSync(`dist/all-types/${file}`, `dist/types/${file}`);
fs.rmSync("dist/all-types", { recursive: true });
