// The package as its users get it: unpacked from the tarball, outside the checkout.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { isBuiltin } from "node:module";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ENV, ROOT } from "../support/cli.js";

const project = fs.mkdtempSync(path.join(os.tmpdir(), "life-package-"));
const installed = path.join(project, "node_modules/life");
const manifest = JSON.parse(fs.readFileSync(path.join(ROOT, "package.json"), "utf8"));
const run = (program, ...args) =>
  execFileSync(program, args, { cwd: project, env: ENV, encoding: "utf8", stdio: "pipe" });

const PACKAGE_IMPORT = /(?:\bimport\(?|}\s*from|\bimport \w+ from)\s*"((?:@[\w.-]+\/)?\w[\w.-]*)["/]/g;

beforeAll(() => {
  // Some versions of npm run `prepare` even with --ignore-scripts, and that would rebuild dist/ under the
  // other tests. So what is packed is a copy with no scripts.
  const copy = path.join(project, "copy");
  const isLeftOut = (file) => /^(node_modules|\.git)$/.test(path.basename(file));
  fs.cpSync(ROOT, copy, { recursive: true, filter: (file) => !isLeftOut(file) });
  fs.writeFileSync(
    path.join(copy, "package.json"),
    JSON.stringify({ ...manifest, scripts: {}, bundleDependencies: [] }),
  );
  const tarball = run("npm", "pack", "--silent", copy).trim();

  fs.mkdirSync(installed, { recursive: true });
  run("tar", "-xzf", tarball, "-C", installed, "--strip-components=1");
  for (const name of Object.keys(manifest.dependencies)) {
    const link = path.join(project, "node_modules", name);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(path.join(ROOT, "node_modules", name), link);
  }
});

afterAll(() => fs.rmSync(project, { recursive: true, force: true }));

test("the command runs from another folder", () => {
  const life = (args) => run(path.join(installed, manifest.bin.life), ...args.split(" "));
  expect(life("run glider-gun.png --gens 1")).toContain("generation 1 population 39");
  expect(life("stats glider --rules B35/S236 --gens 1 --last -f csv")).toBe("generation,population\n1,6\n");
  expect(life("--version")).toBe(`${manifest.version}\n`);
});

test("every package that the build imports is a dependency, and an install from git keeps each", () => {
  const folder = path.join(installed, "dist/js");
  const imported = fs
    .readdirSync(folder)
    .filter((name) => name.endsWith(".js"))
    .flatMap((name) => [...fs.readFileSync(path.join(folder, name), "utf8").matchAll(PACKAGE_IMPORT)])
    .map(([, name]) => name);
  expect(imported).toEqual(expect.arrayContaining(["piscina", "z3-solver"]));
  expect(imported.filter((name) => !isBuiltin(name) && !(name in manifest.dependencies))).toEqual([]);
  expect(manifest.bundleDependencies).toBe(true);
});

test("a stack trace leads back to the source", () => {
  const script = `try { (await import("life")).parseRule("B9"); } catch (error) { console.log(error.stack); }`;
  expect(run(process.execPath, "--enable-source-maps", "--input-type=module", "-e", script)).toMatch(
    /src.rules.*\.ts:\d+/,
  );
});

test("a strict TypeScript program compiles against it, runs, and exits with threads still alive", () => {
  const files = ["consumer.mts", "verdict-shapes.mts"];
  for (const file of files) fs.copyFileSync(path.join(import.meta.dirname, file), path.join(project, file));
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", lib: ["es2022", "dom"], types: [] };
  fs.writeFileSync(path.join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files }));
  run(path.join(ROOT, "node_modules/.bin/tsc"));
  expect(run(process.execPath, "consumer.mjs").split("\n")).toEqual([
    "B36/S23 empty,alive",
    "22 808 0",
    "dead 100",
    "1,-1 1,0 1,1",
    "true",
    "2000 5",
    "not-found",
    "usage",
    "usage",
    "",
  ]);
});

test("importing it exports little and does nothing", () => {
  const script = `
    const before = process.eventNames().length;
    console.log(Object.keys(await import("life")).join(), process.eventNames().length - before);`;
  expect(run(process.execPath, "--input-type=module", "-e", script)).toBe(
    "LifeError,analyze,createUniverse,find,loadPattern,loadRule,odds,parsePattern,parseRule,patternFromCells,randomSoup,search,solve,sweep,writePattern 0\n",
  );
});
