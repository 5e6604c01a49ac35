import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { BIN, ENV, folder, life } from "../support/cli.js";

const objectsOf = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("JSON has a line for each pattern, and goes on past those that cannot be read", () => {
  const cwd = folder({ "broken.rle": "x = 3, y = 1\n3o?!" });
  const { status, stdout, stderr } = life("analyze blinker gone.rle broken.rle - -f json", { cwd, input: "2o!" });
  expect(objectsOf(stdout)).toMatchObject([
    { file: "blinker", kind: "oscillator", period: 2, dx: 0, dy: 0, apgcode: "xp2_7", name: "blinker" },
    { file: "-", kind: "dies", generation: 1, population: 0 },
  ]);
  expect(stderr).toMatch(/gone\.rle.*broken\.rle/s);
  expect(status).toBe(1);
});

test("--each takes every pattern of a stream, and goes on past a broken one", () => {
  const input = "x = 3, y = 1\n3o!\nx = 2, y = 1\no?!\nxs4_33\nsoup:C1/test0\n";
  const { status, stdout, stderr } = life("analyze - --each -f json", { input });
  expect(objectsOf(stdout)).toMatchObject([
    { file: "-", line: 1, name: "blinker" },
    { file: "-", line: 5, pattern: "xs4_33", name: "block" },
    { file: "-", line: 6, pattern: "soup:C1/test0", kind: "settles" },
  ]);
  expect(stderr).toMatch(/^life: standard input, the pattern at line 3: /);
  expect(status).toBe(1);
});

test("text leaves out long codes, which JSON has", () => {
  const input = `${"2o3b".repeat(30)}$${"2o3b".repeat(30)}!`;
  expect(life("analyze -", { input }).stdout).not.toContain("xs120");
  expect(objectsOf(life("analyze - -f json", { input }).stdout)[0].apgcode).toMatch(/^xs120_33x33x/);
});

test("a failure among several patterns names its own", () => {
  const { stdout, stderr } = life("analyze siege block --gens 0");
  expect(stderr).toMatch(/siege: generation 0 is past/);
  expect(stdout).toMatch(/^block: undecided at generation 0/);
});

test("a wrong command line is refused once", () => {
  const { status, stdout, stderr } = life("analyze block glider --rules nonsense");
  expect([status, stdout, stderr.match(/^life: /gm).length]).toEqual([2, "", 1]);
});

test("generations are printed in full", () => {
  const { stdout } = life("analyze diehard --start-gen 1e30 -f json");
  expect(stdout).toContain(`"generation":${10n ** 30n + 130n},`);
});

test("it says who wins the siege", () => {
  expect(life("analyze siege --gens 22").stdout).toContain(
    "Red peaks at 988 cells and is still alive.\n  Blue peaks at 100 cells and dies out at generation 22.\n",
  );
});

test("an undecided pattern is an answer, with what was seen", () => {
  const { status, stdout } = life("analyze switch-engine --gens 50");
  expect(stdout).toMatch(/^switch-engine: undecided at generation 50, with \d+ cells\.\n.*larger --gens/);
  expect(status).toBe(0);
});

test("a file's name cannot write to the terminal", () => {
  const cwd = folder({ "a\x1b[2J.rle": "3o!" });
  expect(life(["analyze", "a\x1b[2J.rle"], { cwd }).stdout).toMatch(/^a\ufffd\[2J\.rle: an oscillator/);
});

test("an output file takes its format from its name, and is kept if there is nothing to put in it", () => {
  const cwd = folder();
  const saved = () => objectsOf(fs.readFileSync(path.join(cwd, "out.json"), "utf8"));
  expect(life("analyze block -o out.json", { cwd })).toMatchObject({ status: 0, stdout: "" });
  expect(life("analyze gone.rle -o out.json", { cwd }).status).toBe(1);
  expect(saved()).toMatchObject([{ name: "block" }]);
});

test("Ctrl-C ends a long search and leaves no file behind", async () => {
  const cwd = folder();
  const args = "analyze gone.rle acorn --size 512 --edge wrap --rules B345/S2345 --gens 1e9 -o out.json".split(" ");
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: ENV, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  // The first pattern's failure shows that the second has been reached.
  await once(child.stderr, "data");
  child.kill("SIGINT");
  expect(await exited).toEqual([null, "SIGINT"]);
  expect(fs.readdirSync(cwd)).toEqual([]);
});

test("--each goes on past a misspelt soup, and says where it is", () => {
  const { status, stdout, stderr } = life("analyze - --each -f json", { input: "xs4_33\nsoup:c9/x\nxp2_7\n" });
  expect([status, stdout.match(/"kind":"\S+?"/g)]).toEqual([1, ['"kind":"still-life"', '"kind":"oscillator"']]);
  expect(stderr).toMatch(/line 2.*symmetry/);
});
