import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { folder, life, shell } from "../../support/cli.js";
import { openShell } from "../../support/terminal.js";

const read = (cwd, name) => fs.readFileSync(path.join(cwd, name), "utf8");

/** Makes each worker thread do something once it has drawn this many soups. */
function afterSoups(count, action) {
  const script = `
    const crypto = require("node:crypto"), { createHash } = crypto;
    let drawn = 0;
    if (!require("node:worker_threads").isMainThread) {
      crypto.createHash = (name) => { if (++drawn === ${count}) { ${action} } return createHash(name); };
    }`;
  const cwd = folder({ "meddle.cjs": script });
  return { cwd, env: { NODE_OPTIONS: `--require ${path.join(cwd, "meddle.cjs")}` } };
}

const INTERRUPT = 'process.kill(process.pid, "SIGINT"); for (;;);';

test("a job that is stopped keeps its work beside a file that holds another part of the job", () => {
  const search = "search --root t --soups 300 --threads 1 -o a.json";
  const { cwd, env } = afterSoups(60, INTERRUPT);
  life(`${search} --shard 2/2`, { cwd });
  expect(life(search, { cwd, env }).stderr).toMatch(/a\.2\.json holds \d+ soups/);
  expect(JSON.parse(read(cwd, "a.json")).soups).toBe(150);
  expect(JSON.parse(read(cwd, "a.2.json")).soups).toBeGreaterThan(0);
});

test("threads, shards, Ctrl-C and a thread that dies never change the result", () => {
  const search = "search --root t --soups 300 --threads 1";
  const whole = life("search --root t --soups 300 --threads 2 --format json").stdout;

  const { cwd, env } = afterSoups(60, INTERRUPT);
  expect(shell(`life ${search} -o a.json; echo $?`, { cwd, env }).stdout).toBe("130\n");
  const stopped = JSON.parse(read(cwd, "a.json")).soups;
  expect(stopped).toBeGreaterThan(0);

  const died = life(`${search} -o a.json --resume`, { cwd, env: afterSoups(60, "process.exit(9);").env });
  expect([died.status, died.stderr]).toEqual([1, expect.stringMatching(/a worker thread failed/)]);
  expect(JSON.parse(read(cwd, "a.json")).soups).toBeGreaterThan(stopped);

  life("search --soups 300 --shard 1/1 -o a.json --resume", { cwd });
  expect(read(cwd, "a.json")).toBe(whole);

  // Forgetting --resume must not cost the finished result.
  shell(`life ${search} -o a.json`, { cwd, env });
  expect(read(cwd, "a.json")).toBe(whole);
  expect(life(`${search} --shard 1/2 -o a.json --resume`, { cwd }).stderr).toMatch(
    /holds the soups 0 to 299.*only the soups 0 to 149/,
  );
  expect(life(`${search} -r highlife -o a.json --resume`, { cwd }).stderr).toMatch(
    /a.json and this command differ in their rule/,
  );

  const shards = `life ${search} --shard 1/2 -o 1.json.gz; life ${search} --shard 2/2 -f json | life merge - 1.json.gz -f json`;
  expect(shell(shards, { cwd }).stdout).toBe(whole);
});

test("on a terminal an endless search shows its finds, and Ctrl-C gives way to its report", async () => {
  const terminal = await openShell({ columns: 70, rows: 200 });
  terminal.type("life search --root test --threads 1\r");
  await terminal.sees(/soups a second[\s\S]*soup:C1\/test\d+/);
  terminal.type("\x03");
  await terminal.sees(/Census[\s\S]*Longest-lived[\s\S]*ready\$/);
  expect(terminal.text).not.toMatch(/soups a second/);
});

test("a find's argument replays it, whatever the root and the rule", () => {
  const { stdout } = life(["search", "--root", "it's $HOME", "--soups", "3", "-r", "B36/S125"]);
  const [, code, replay] = /Rarest\n +\d+ +(\w+) +(.*)/.exec(stdout);
  expect(shell(`life analyze ${replay} --format json`).stdout).toContain(`"${code}"`);
});

test.each(["search --root saved --soups 5", "search -q --soups 99", "odds --runs 1 -f csv", "merge b.json"])(
  "life %s does not replace a result that it would not give again",
  (command) => {
    const saved = read(import.meta.dirname, "../../saved/search-1.json");
    const cwd = folder({ "a.json": saved, "b.json": read(import.meta.dirname, "../../saved/search-2.json") });
    expect(life(`${command} -o a.json`, { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/20 soups that this command would lose/),
    });
    expect(read(cwd, "a.json")).toBe(saved);
  },
);

test.each(["dump glider", "stats glider", "analyze glider"])(
  "life %s does not replace a result, even one that is packed, reformatted or from a later release",
  (command) => {
    const [search, odds] = ["search", "odds"].map((kind) => read(import.meta.dirname, `../../saved/${kind}-1.json`));
    const files = {
      "a.json": search.replace('"version":1', '"version":9'),
      "b.json": `\ufeff${JSON.stringify(JSON.parse(odds), undefined, 2)}`,
      "c.json.gz": gzipSync(search),
    };
    const cwd = folder(files);
    for (const [name, content] of Object.entries(files)) {
      expect(life(`${command} -o ${name}`, { cwd })).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(/would be lost/),
      });
      expect(fs.readFileSync(path.join(cwd, name))).toEqual(Buffer.from(content));
    }
    expect(fs.readdirSync(cwd).sort()).toEqual(Object.keys(files));
  },
);

test("when another job takes the file meanwhile, both results are kept", () => {
  const other = path.join(import.meta.dirname, "../../saved/search-1.json");
  const takesFile = afterSoups(10, `require("node:fs").copyFileSync(${JSON.stringify(other)}, "a.json");`);
  const { cwd } = takesFile;
  expect(life("search --root slow --soups 40 --threads 1 -o a.json", takesFile)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/a.json holds the work of another job.*goes to a.2.json/),
  });
  expect(read(cwd, "a.json")).toBe(fs.readFileSync(other, "utf8"));
  expect(JSON.parse(read(cwd, "a.2.json"))).toMatchObject({ root: "slow", soups: 40 });

  // A requeued copy of the same job, which has got further, keeps the file, and nothing is amiss.
  fs.rmSync(path.join(cwd, "a.json"));
  expect(life("search --root saved --soups 15 --threads 1 -o a.json", takesFile).status).toBe(0);
  expect(JSON.parse(read(cwd, "a.json")).soups).toBe(20);
  expect(fs.readdirSync(cwd).sort()).toEqual(["a.2.json", "a.json", "meddle.cjs"]);
});

test("unfinished work is given, or said to be lost", () => {
  const stopped = afterSoups(30, INTERRUPT);
  expect(life("search --soups 999 --threads 1 -o a.txt", stopped).stderr).toMatch(/of 999 soups, and nothing was kept/);
  expect(fs.existsSync(path.join(stopped.cwd, "a.txt"))).toBe(false);
  const failed = life("search --threads 1", afterSoups(30, "process.exit(9);"));
  expect(failed).toMatchObject({ status: 1, stdout: expect.stringMatching(/soups? left/) });
});

test("a file that holds no result is named, and is not replaced", () => {
  const cwd = folder({ "notes.json": "{ mine" });
  for (const command of ["merge notes.json", "search --soups 1 -o notes.json --resume"]) {
    expect(life(command, { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/notes.json: the JSON is damaged/),
    });
  }
  expect(read(cwd, "notes.json")).toBe("{ mine");
});

test.each([
  ["search --soups 9 --shard 1/2", /--shard needs --root/],
  ["search --soups 9 --root a --shard 3/2", /--shard must be/],
  ["search --resume", /--resume needs -o/],
  ["search -r B03/S23", /has B0/],
  ["odds -r conway", /no species/],
  ["odds --columns red,green", /--columns must be.*"green"/],
])("life %s is a mistake", (command, message) => {
  expect(life(command)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});
