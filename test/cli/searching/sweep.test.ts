import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { folder, shell } from "../../support/cli.js";

const MODELS = {
  "flu.model": `let catching = 0.2
let healing = 0.3
grid 12
state well
state ill
start well 0.8, ill 0.1
well -> ill with 1 - (1 - catching)^ill
ill -> empty with healing`,
  // Each gives way to the next, so a species that has gone can come back.
  "turns.model": `let pace = 0.5
grid 2
species a
species b
species c
a -> b with pace
b -> c with pace
c -> a with pace`,
};
const run = (command) => shell(command, { cwd: folder(MODELS) });
const rowsOf = (command) => JSON.parse(run(`life ${command} -f json`).stdout);
const csvOf = (args) => run(`life sweep ${args} --threads 1 -f csv`).stdout.trimEnd().split("\n");

test("each run is the run that stats gives for its seed, and the means are theirs", () => {
  const until = "--until 'ill == 0'";
  const measures = "--measure generation --measure well --measure 'most=peak(ill) / 3' --measure 'p=catching'";
  const sweep = `sweep flu.model --set catching=0,0.3 --seed 5 --runs 3 ${until} ${measures} --threads 1`;
  const runs = rowsOf(`${sweep} --each`);
  expect(runs).toHaveLength(6);
  for (const { catching, seed, record: _, ...measured } of runs) {
    const stats = rowsOf(`stats flu.model --set catching=${catching} --seed ${seed} ${until}`);
    const { generation, well } = stats.at(-1);
    expect(measured).toEqual({ generation, well, most: Math.max(...stats.map(({ ill }) => ill)) / 3, p: catching });
  }
  const values = runs.slice(3).map(({ most }) => most);
  const mean = (values[0] + values[1] + values[2]) / 3;
  const [, row] = rowsOf(sweep);
  expect(row.most).toBeCloseTo(mean, 12);
  expect(row.most_sd).toBeCloseTo(Math.hypot(...values.map((value) => value - mean)) / Math.SQRT2, 12);
});

test("lists have no rounding noise, and the last one typed changes fastest", () => {
  const args = "flu.model --set HEALING=0.3:0.1:0.2 --density 10%,0.5 --set catching=1e-7:3e-7:1e-7 --runs 1 --gens 0";
  const lines = csvOf(`${args} --measure ill`);
  expect(lines[0]).toBe("healing,density,catching,runs,ill,ill_sd");
  expect(lines.slice(1).map((line) => line.split(",").slice(0, 3).join())).toEqual(
    [0.3, 0.1].flatMap((a) => [0.1, 0.5].flatMap((b) => [1e-7, 2e-7, 3e-7].map((c) => [a, b, c].join()))),
  );
});

test("rules are a setting, and a rule with commas is one field", () => {
  const rules = "-r B3/S23..B3/S234 --rule R1,C0,S2-3,B3";
  expect(csvOf(`'3o$bo!' ${rules} --runs 1 --gens 1 --columns rule,population --no-header`)).toEqual([
    "B3/S23,7",
    "B3/S234,7",
    expect.stringMatching(/^"R1,.*",7$/),
  ]);
});

test("a run that has ended keeps its last values, and rows stop with the longest run unless --gens is given", () => {
  const dying = "'o$bo$2bo$3bo$4bo!' --runs 1 --until extinct --every 2 --columns generation,population --no-header";
  expect(csvOf(dying)).toEqual(["0,5", "2,1", "4,0"]);
  expect(csvOf(`${dying} --gens 7`)).toEqual(["0,5", "2,1", "4,0", "6,0", "7,0"]);
});

test.each([
  "flu.model --set catching=0:0.2:0.1 --runs 5 --until 'ill == 0' --every 3 --measure 'share=well / 7'",
  "flu.model --set catching=0:0.2:0.1 --runs 2 --each --gens 4 --measure 'odd=1 / (ill - ill)'",
  "-r B3/S23..B38/S238 --size 8 --runs 1",
])("threads, shards and resuming change no byte: %s", (args) => {
  const options = { cwd: folder(MODELS) };
  const whole = shell(`life sweep ${args} --threads 2 -f json`, options).stdout;
  expect(JSON.parse(whole).length).toBeGreaterThan(3);
  const shards = `for i in 1 2 3; do life sweep ${args} --threads 1 --shard $i/3 -o $i.json; done`;
  expect(shell(`${shards}; life merge 3.json 1.json 2.json -f json`, options).stdout).toBe(whole);
  const resumed = shell(`life merge 1.json 3.json -o part.json; life sweep ${args} -o part.json --resume`, options);
  expect(resumed.stderr).toMatch(/no file holds the seeds.*\n.*going on from/);
  expect(fs.readFileSync(path.join(options.cwd, "part.json"), "utf8")).toBe(whole);
});

test("a pattern may come through a pipe, and another pattern's results do not merge with its", () => {
  const shard = (name, index) => `life dump ${name} | life sweep - --runs 2 --shard ${index}/2 -f json`;
  expect(run(`(${shard("glider", 1)}; ${shard("blinker", 2)}) | life merge -`).stderr).toMatch(/differ in their start/);
});

test("a pipe that a sweep does not read is left as it was, for the program that does", () => {
  expect(run("(sleep 2; echo late) | cat <(life sweep blinker --runs 1 --columns runs) -").stdout).toBe(
    "runs\n   1\nlate\n",
  );
});

test("two lists and one measure are a heat map, or lines if asked, and merge draws the same", () => {
  const sweep = "life sweep flu.model --set healing=0.2,0.4 --set catching=0,0.5,1 --runs 3 --gens 5 --measure ill";
  const [heat, lines] = ["", "--lines"].map((more) => run(`${sweep} -f svg ${more}`).stdout);
  expect(heat).toMatch(/flu, 3 runs each/);
  expect([heat, lines].map((svg) => /healing 0.4/.test(svg))).toEqual([false, true]);
  expect(run(`${sweep} -f json | life merge - -f svg --lines`).stdout).toBe(lines);
});

test("a chart's axis gives the last generation, wherever the count began", () => {
  const { stdout } = run(
    "life dump acorn --start-gen 7 | life sweep - --rules B3/S23..B36/S23 --runs 1 --gens 20 -f svg",
  );
  expect(stdout).toContain("at generation 20<");
});

test("a chart of states leaves out the population, unless it is asked for", () => {
  const sweep = "life sweep flu.model --set healing=0.2,0.4 --runs 2 --gens 2";
  const usual = run(`${sweep} -f svg`).stdout;
  expect(usual).toMatch(/mean at generation \d+/);
  expect([usual.includes(">ill<"), usual.includes("population")]).toEqual([true, false]);
  expect(run(`${sweep} -f json | life merge - -f svg`).stdout).toBe(usual);
  expect(run(`${sweep} --measure population --measure ill -f svg`).stdout).toContain("population");
});

test("runs that never end, and measures that are no number, are warned of", () => {
  expect(run("life sweep blinker --runs 2 --gens 5 --until extinct --measure 'r=0 / 0' -f csv")).toEqual({
    status: 3,
    stdout: "runs,unfinished,r,r_sd\n2,2,,\n",
    stderr: expect.stringMatching(/r is sometimes no number.*\n.*2 of 2 runs had not met --until "extinct"/),
  });
});

test("odds end at the first generation with one species, though others would come back", () => {
  const ends = rowsOf("sweep turns.model --runs 40 --each --until '(a > 0) + (b > 0) + (c > 0) <= 1'");
  const [, row] = rowsOf("odds turns.model --set pace=0.1,0.5 --runs 40");
  const wins = (name) => ends.filter((end) => end[name] > 0).length;
  expect(row).toMatchObject({ density: 0.5, mix: "1:1:1", pace: 0.5, a: wins("a"), b: wins("b"), c: wins("c") });
  const odds = "life odds turns.model --set pace=0.1,0.5 --runs 40";
  const shards = `(${odds} --shard 1/2 -f json; ${odds} --shard 2/2 -f json) | life merge - -f json`;
  expect(run(shards).stdout).toBe(run(`${odds} -f json`).stdout);
});

test.each([
  ["flu.model --set caching=1", /did you mean catching/],
  ["flu.model --set healing=0:2:1", /healing/],
  ["flu.model --set healing=0:1", /--set must be/],
  ["flu.model --set healing=0:1:5", /FROM:TO:STEP/],
  ["flu.model --set healing=0:1:0.001 --set catching=0:1:0.01", /101101 combinations, and the limit is 20000/],
  ["flu.model --measure 'peak(ill)'", /a name and an expression/],
  ["flu.model --measure 'x=peak(healing)'", /no peak/],
  ["flu.model --measure runs=ill", /two columns would be named "runs"/],
  ["flu.model -o flu.model", /is the input itself/],
  ["flu.model --plot", /needs something to vary/],
  ["flu.model --every 1 --set healing=0:1:0.05 --plot", /42 lines/],
  ["glider --density 0.5", /either a pattern or --density/],
  ["--gens 1e7 --every 1", /limit is 1000000; raise --every/],
])("life sweep %s is refused", (args, message) => {
  const { status, stdout, stderr } = run(`life sweep ${args}`);
  expect([status > 0, stdout, stderr]).toEqual([true, "", expect.stringMatching(message)]);
});
