// Bundles the command line and its packages into one script, for src/cli/launch.ts to run.
//
// The script is an object with a function for each of esbuild's chunks. V8 compiles a function only when it
// is first called, so the chunks that a job never imports add nothing to its start, nor to the saved bytecode.
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";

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

export async function bundleCli() {
  const { outputFiles, metafile } = await build({
    entryPoints: { main: "src/cli/main.ts" },
    outdir: "dist/chunks",
    write: false,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    chunkNames: "[hash]",
    define: { "import.meta.url": "moduleUrl" },
    // piscina starts its threads from a file beside its own.
    external: ["piscina"],
    plugins: [withoutChildProcess],
    minify: true,
    metafile: true,
    logLevel: "warning",
  });
  const chunks = outputFiles.map(asFunction);
  // V8 keeps a source that is all ASCII in half the memory. Other characters occur only in regular expressions.
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  fs.writeFileSync("dist/js/cli.chunks.js", `({\n${chunks.join(",\n")}\n})`.replace(/[^\0-\x7f]/g, escaped));
  writeLicences(metafile);
}

/** Turns the imports and exports of esbuild's minified output into calls and a result. No exported variable is ever reassigned. */
function asFunction({ path: file, text }) {
  const body = text
    .replace(/\bimport(?: ([\w$]+),?)?(?:\{([^}]*)\})? ?(?:from)?("[^"]+");/g, (_, whole, names, from) => {
      const patterns = [whole, names && `{${names.replaceAll(" as ", ":")}}`].filter(Boolean);
      return patterns.map((pattern) => `const ${pattern}=require(${from});`).join("") || `require(${from});`;
    })
    .replace(/\bimport\(("[^"]+")\)/g, "(async()=>require($1))()")
    .replace(/\bexport default ([\w$]+\(\));/, "return (all=>({...all,default:all}))($1);")
    .replace(/\bexport\{([^}]*)\};/, (_, names) => `return{${names.replace(/([\w$]+) as ([\w$]+)/g, "$2:$1")}};`);
  return `"./${path.basename(file)}"(require,moduleUrl,performance){"use strict";${body}}`;
}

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
