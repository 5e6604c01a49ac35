// Files as a release saved them. Each must open, whole, for ever: add samples, but never edit one.
import { expect, test } from "vitest";
import { life } from "../support/cli.js";

const SIEGE = "siege --size 31x20 --edge mirror --gens 5";
const dump = (args) => life(`dump ${args}`, { cwd: import.meta.dirname }).stdout;
const withoutComments = (text) => text.replace(/^(#C (?!life:)|!(?!Rule)).*\n/gm, "");

test.each([
  ["siege-mirror.rle", SIEGE, "rle"],
  ["siege-mirror.mc", SIEGE, "rle"],
  ["siege.cells --size 31x20", SIEGE, "cells"],
  ["siege.png", SIEGE, "cells"],
  ["glider-border.rle.gz", "glider --size 9x7 --edge border --gens 3", "rle"],
  ["glider-far.mc", "glider --gens 2^70", "rle"],
  ["glider.lif", "glider --gens 400", "life106"],
  ["star-wars-klein.rle", "--seed 1 --rules 345/2/4:K10*+1,8 --gens 2", "rle"],
])("%s", (file, origin, format) => {
  const opened = dump(`${file} --format ${format}`);
  expect(opened).not.toBe("");
  expect(withoutComments(opened)).toBe(withoutComments(dump(`${origin} --format ${format}`)));
});

// They need nothing but themselves, so the cells that they lead to are pinned here, and owe nothing to a bundled model.
test.each([
  ["epidemic.rle", "40,384,29,37,318"],
  ["wildfire.mc", "40,59,59,0,3,232"],
])("%s carries its model, and goes on as it always has", (file, row) => {
  const { stdout, stderr } = life(`stats ${file} --gens 40 --last -f csv --no-header`, { cwd: import.meta.dirname });
  expect([stdout.trim(), stderr]).toEqual([row, ""]);
});

const merge = (args) => life(`merge ${args}`, { cwd: import.meta.dirname }).stdout;

test("the shards of a search", () => {
  expect(merge("search-2.json search-1.json --format apg")).toBe(
    life("search --root saved --soups 40 --format apg").stdout,
  );
});

test("the shards of a series of battles", () => {
  const odds = life("odds --runs 40 --size 12 --density 0.3,0.5 --mix 1:1,3:2 --format csv").stdout;
  expect(odds.split("\n")).toHaveLength(6);
  expect(merge("odds-2.json odds-1.json --format csv")).toBe(odds);
});

test("the shards of a sweep, with each other and with a new one", () => {
  const sweep = "sweep sweep.model --set catching=0.05,0.2 --runs 4 --gens 12 --every 6 --measure share=peak(ill)/63";
  const run = (args, input) => life(args, { cwd: import.meta.dirname, input }).stdout;
  const whole = run(`${sweep} --format csv`);
  expect(whole.split("\n")).toHaveLength(8);
  expect(merge("sweep-2.json sweep-1.json --format csv")).toBe(whole);
  expect(run("merge sweep-1.json - --format csv", run(`${sweep} --shard 2/2 --format json`))).toBe(whole);
});
