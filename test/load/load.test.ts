import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { box } from "../../src/cells/box.js";
import { load } from "../../src/load/load.js";
import { gridSuffix } from "../../src/pattern/grid-suffix.js";
import { folder } from "../support/cli.js";
import { cellsIn, drawn, GLIDER, open } from "../support/files.js";

const size = (width, height = width) => ({ width, height });
const glider = (rule, top = "") => `${top}\nx = 3, y = 3, rule = ${rule}\nbo$2bo$3o!`;
const named = (name, options) => load({ kind: "name", name }, options);

describe("names", () => {
  test("a local file wins over a bundled name, but a folder does not", async () => {
    const before = process.cwd();
    process.chdir(folder({ acorn: "3o!" }));
    onTestFinished(() => process.chdir(before));
    fs.mkdirSync("glider");
    expect(await named("acorn")).toMatchObject({ path: "acorn", pattern: { cells: { population: 3n } } });
    const bundled = await named("glider");
    expect([cellsIn(bundled), bundled.path]).toEqual([drawn(GLIDER), undefined]);
  });

  test("an apgcode", async () => {
    expect(cellsIn(await named("xs4_33"))).toBe(drawn(["OO", "OO"]));
  });

  test.each([
    ["glidergun", /did you mean glider-gun\?/],
    ["gosper", /did you mean glider-gun\?/],
    ["seige.png", /did you mean siege\.png\?/],
    ["gone.rle", /life patterns/],
    ["no/such.rle", /no\/such\.rle: no such file/],
    ["\x1b[2J", /^\P{Cc}+$/u],
  ])("%j is not found", async (name, message) => {
    await expect(named(name)).rejects.toMatchObject({ code: "not-found", message: expect.stringMatching(message) });
  });

  test("a folder, and a file past the limit, are refused", async () => {
    const directory = folder({ "huge.rle": "" });
    fs.truncateSync(path.join(directory, "huge.rle"), 2 ** 30);
    await expect(named(directory)).rejects.toThrow(/is a folder/);
    await expect(named(path.join(directory, "huge.rle"))).rejects.toThrow(/huge\.rle: .*limit/);
  });
});

describe("the rule and the grid", () => {
  test.each([
    ["B3/S23", {}, "B3/S23", "infinite"],
    ["B3/S23", { size: size(9, 8) }, "B3/S23:P9,8", "dead"],
    ["B3/S23", { edge: "mirror" }, "B3/S23:P100,100", "mirror"],
    ["B3/S23", { edge: "wrap", defaultSize: size(2, 40) }, "B3/S23:T3,40", "wrap"],
    ["B3/S23:T9,8", { rule: "HighLife" }, "B36/S23:T9,8", "wrap"],
    ["B3/S23:T9,8", { rule: "seeds:P5" }, "B2/S:P5,5", "dead"],
    ["B3/S23:T9,8", { rule: "seeds:T0,0" }, "B2/S", "infinite"],
    ["B3/S23:T9,8", { size: size(20) }, "B3/S23:T20,20", "wrap"],
    ["B3/S23:T9+2,8", { edge: "dead" }, "B3/S23:P9,8", "dead"],
    ["B3/S23:T9,8", { edge: "infinite" }, "B3/S23", "infinite"],
    ["B3/S23:K8*+1,8", { size: size(9) }, "B3/S23:K9*,9", "klein"],
    ["B3/S23:T0,8", { edge: "dead" }, "B3/S23:P0,8", "dead"],
    ["B3/S23:T0,8", { edge: "border" }, "B3/S23:P100,8", "border"],
    ["Codd:T9,8", { rule: "life" }, "B3/S23:T9,8", "wrap"],
  ])("%s with %j is %s", async (rule, options, expected, edge) => {
    const { pattern } = await open(glider(rule), options);
    expect([pattern.rule.id + gridSuffix(pattern.grid), pattern.grid.edge]).toEqual([expected, edge]);
  });

  test.each([
    [glider("Codd"), {}, "bad-pattern", /Codd/],
    [glider("B3/S23:Q1"), {}, "bad-pattern", /:Q1/],
    [glider("B3/S23"), { rule: "B9/S" }, "bad-rule", /B9\/S/],
    [glider("B3/S23:S9"), { size: size(9, 8) }, "conflict", /sphere/],
    [glider("B3/S23"), { size: size(9, 2) }, "conflict", /3x3.*9x2/],
    [glider("B3/S23"), { size: size(10 ** 6) }, "limit", /too large/],
    [glider("B3/S23"), { size: size(0.5) }, "usage", /size/],
  ])("%j with %j is refused", async (text, options, code, message) => {
    await expect(open(text, options)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });
});

describe("placement", () => {
  test.each([
    ["by its header's size", "x = 8, y = 5\no!", box(-4, -2, 1, 1), 0],
    ["by its data, if that is larger", "x = 1, y = 1\n2b3o!", box(0, 0, 3, 1), 0],
    ["by its picture's size", "O....\n.....\n", box(-2, -1, 1, 1), 0],
    ["where it says", glider("life", "#CXRLE Pos=2,-5"), box(2, -5, 3, 3), 0],
    ["in the centre, if it lies outside", glider("life", "#CXRLE Pos=3,-5"), box(-1, -1, 3, 3), 1],
    ["in the centre, if its margin is too wide", "x = 99, y = 99\n2o!", box(-1, 0, 2, 1), 1],
  ])("a pattern goes %s", async (_, text, bounds, noteCount) => {
    const { pattern, notes } = await open(text, { size: size(10) });
    expect([pattern.cells.bounds, notes]).toEqual([bounds, Array(noteCount).fill(expect.stringMatching(/centred/))]);
  });

  test("on a strip only the bounded way is centred", async () => {
    const { pattern } = await open(glider("B3/S23:T0,10", "#CXRLE Pos=500,500"));
    expect(pattern.cells.bounds).toEqual(box(500, -1, 3, 3));
  });
});

describe("History and Super", () => {
  test.each([
    ["LifeHistory", "BA$2BC$AEA!", "B3/S23"],
    ["B36/S23Super", "HI$2.G$ApAC!", "B36/S23"],
    ["LifeInvestigator", ".A$2.A$3A!", "B3/S23"],
  ])("%s runs as its base rule", async (rule, data, id) => {
    const loaded = await open(`x = 3, y = 3, rule = ${rule}\n${data}`);
    expect([cellsIn(loaded), loaded.pattern.rule.id]).toEqual([drawn(GLIDER), id]);
    expect(loaded.notes).toEqual([expect.stringMatching(/base rule/)]);
  });

  test.each([
    ["LifeHistory", "AF!", /state 6/],
    ["LifeSuper", "AFG!", /state 6/],
    ["LifeHistory", "G!", /state 7/],
    ["LifeInvestigator", "AC!", /state 3/],
  ])("%s with %s is refused", async (rule, data, message) => {
    await expect(open(`x = 3, y = 1, rule = ${rule}\n${data}`)).rejects.toThrow(message);
  });
});

describe("soups and demos", () => {
  test.each([
    [{}, ":T100,100", box(-50, -50, 100, 100)],
    [{ defaultSize: size(7) }, ":T100,100", box(-50, -50, 100, 100)],
    [{ size: size(5, 4), edge: "dead" }, ":P5,4", box(-2, -2, 5, 4)],
    [{ size: size(5, 4), edge: "infinite" }, "", box(0, 0, 5, 4)],
    [{ rule: "life:K6,4" }, ":K6,4*", box(-3, -2, 6, 4)],
    [{ rule: "life:T0,4" }, ":T0,4", box(-50, -2, 100, 4)],
  ])("a soup with %j", async (options, suffix, bounds) => {
    const { pattern, notes } = await load({ kind: "soup" }, { ...options, density: 1, seed: 1 });
    expect([gridSuffix(pattern.grid), pattern.cells.bounds, notes]).toEqual([suffix, bounds, []]);
  });

  test("a note says how to repeat a random soup", async () => {
    const first = await load({ kind: "soup" }, { defaultSize: size(30, 20) });
    const [, seed] = /--seed (\d+) --size 30x20/.exec(first.notes[0]);
    expect(cellsIn(await load({ kind: "soup" }, { seed: Number(seed), size: size(30, 20) }))).toBe(cellsIn(first));
  });

  test.each([
    [undefined, "B3/S23", /glider-gun/],
    ["invasion2-4", "Invasion2-4", /siege/],
    ["highlife", "B36/S23", /soup.*highlife-replicator/],
  ])("the demo of %s is named in a note, and never varies", async (rule, id, note) => {
    const [first, second] = [await load({ kind: "demo" }, { rule }), await load({ kind: "demo" }, { rule })];
    expect([first.pattern.rule.id, first.notes]).toEqual([id, [expect.stringMatching(note)]]);
    expect(cellsIn(first)).toBe(cellsIn(second));
  });

  test("an empty pattern takes the options", async () => {
    const { pattern } = await load({ kind: "empty" }, { rule: "invasion", size: size(9), startGeneration: 4n });
    expect(pattern).toMatchObject({ grid: { edge: "dead", width: 9 }, generation: 4n, cells: { population: 0n } });
  });

  test("an image's options on anything else get a warning", async () => {
    expect((await named("glider", { invert: true })).warnings).toEqual([expect.stringMatching(/--invert/)]);
  });
});
