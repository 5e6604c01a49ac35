// The package as its users get it: unpacked from the tarball, outside the checkout.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { ENV, ROOT } from "../support/cli.js";

const project = fs.mkdtempSync(path.join(os.tmpdir(), "life-package-"));
const installed = path.join(project, "node_modules/life");
const manifest = JSON.parse(fs.readFileSync(path.join(ROOT, "package.json"), "utf8"));
const run = (program, ...args) =>
  execFileSync(program, args, { cwd: project, env: ENV, encoding: "utf8", stdio: "pipe" });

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
    fs.symlinkSync(path.join(ROOT, "node_modules", name), path.join(project, "node_modules", name));
  }
});

afterAll(() => fs.rmSync(project, { recursive: true, force: true }));

test("the command runs from another folder", () => {
  const life = (args) => run(path.join(installed, manifest.bin.life), ...args.split(" "));
  expect(life("run glider-gun.png --gens 1")).toContain("generation 1 population 39");
  expect(life("stats glider --rules B35/S236 --gens 1 --last -f csv")).toBe("generation,population\n1,6\n");
  expect(life("--version")).toBe(`${manifest.version}\n`);
});

test("it runs without its bytecode, as under another version of Node", () => {
  const saved = fs.readdirSync(path.join(installed, "dist/js")).filter((name) => name.endsWith(".bytecode"));
  expect(saved).not.toEqual([]);
  for (const name of saved) fs.rmSync(path.join(installed, "dist/js", name));
  const args = [path.join(installed, manifest.bin.life), "stats", "acorn", "-g", "0", "-f", "csv"];
  expect(run(process.execPath, ...args)).toBe("generation,population\n0,7\n");
});

test("a strict TypeScript program compiles against it, runs, and exits with threads still alive", () => {
  fs.copyFileSync(path.join(import.meta.dirname, "consumer.mts"), path.join(project, "consumer.mts"));
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", lib: ["es2022", "dom"], types: [] };
  fs.writeFileSync(path.join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["consumer.mts"] }));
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
    "LifeError,analyze,createUniverse,loadPattern,loadRule,odds,parsePattern,parseRule,patternFromCells,randomSoup,search,writePattern 0\n",
  );
});
