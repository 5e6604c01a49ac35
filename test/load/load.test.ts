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

  test("RLE itself, and a named soup", async () => {
    expect(cellsIn(await named("bo$2bo$3o!"))).toBe(drawn(GLIDER));
    await expect(named("bo$2?o!")).rejects.toThrow(/^the RLE argument: /);
    const { pattern } = await named("soup:C1/a/b", { rule: "highlife" });
    expect([pattern.rule.id, pattern.grid.edge, pattern.cells.bounds.width]).toEqual(["B36/S23", "infinite", 16n]);
    await expect(named("soup:C1")).rejects.toMatchObject({ code: "usage" });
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
    [glider("Nowhere"), {}, "bad-pattern", /Nowhere.*--rule-path/s],
    [glider("B3/S23:Q1"), {}, "bad-pattern", /:Q1/],
    [glider("B3/S23"), { rule: "B9/S" }, "bad-rule", /B9\/S/],
    [glider("B3/S23:S9"), { size: size(9, 8) }, "conflict", /sphere/],
    [glider("B3/S23"), { size: size(9, 2) }, "conflict", /3x3.*9x2/],
    [glider("B3/S23"), { size: size(3e9) }, "limit", /too large/],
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
    ["LifeHistory", "AF!", {}],
    ["LifeSuper", "AFG!", {}],
    ["LifeInvestigator", "AC!", {}],
    ["LifeHistory", "AB!", { marks: true }],
  ])("%s with %s and %j keeps every state", async (rule, data, options) => {
    const { pattern, notes } = await open(`x = 3, y = 1, rule = ${rule}\n${data}`, options);
    expect([pattern.rule.id, pattern.cells.population, notes]).toEqual([rule, BigInt(data.length - 1), []]);
  });

  test.each(["B03/S23", "/2/3"])("%s has no marks to keep, and so runs without them", async (base) => {
    const loaded = await open(`x = 3, y = 3, rule = ${base}History\nBA$2BC$AEA!`, { marks: true });
    expect([cellsIn(loaded), loaded.pattern.rule.id]).toEqual([drawn(GLIDER), base]);
  });

  test("a plain --rules drops the marks, unless one of them acts", async () => {
    const marked = (data) => open(`x = 3, y = 3, rule = LifeHistory\n${data}`, { rule: "highlife", marks: true });
    expect(cellsIn(await marked("BA$2BC$AEA!"))).toBe(drawn(GLIDER));
    await expect(marked("AF!")).rejects.toThrow(/--rules B36\/S23History/);
    await expect(marked("G!")).rejects.toThrow(/state 7/);
  });
});

describe("rule tables", () => {
  const table = (name, states) =>
    `@RULE ${name}\n@TABLE\nn_states:${states}\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n`;
  const rle = "x = 1, y = 1, rule = Mine\nA!\n";
  const statesOf = async (file, options) => (await named(file, options)).pattern.rule.states.length;

  test("the pattern's own table wins, then the rule path, then the pattern's folder", async () => {
    const beside = folder({ "a.rle": rle, "own.rle": rle + table("Mine", 3), "Mine.rule": table("Mine", 4) });
    const rulePath = [folder(), folder({ "Mine.rule": table("Mine", 5) })];
    expect(await statesOf(path.join(beside, "own.rle"), { rulePath })).toBe(3);
    expect(await statesOf(path.join(beside, "a.rle"), { rulePath })).toBe(5);
    expect(await statesOf(path.join(beside, "a.rle"))).toBe(4);
  });

  test("the option may name a path, or a table in the pattern; a pattern may not name a path", async () => {
    const here = folder({ "own.rle": `x = 1, y = 1\no!\n${table("Mine", 3)}`, "Mine.rule": table("Mine", 4) });
    const rule = path.join(here, "Mine.rule");
    expect((await named("glider", { rule: `${rule}:T9,8` })).pattern.grid).toMatchObject({ edge: "wrap", width: 9 });
    fs.renameSync(rule, path.join(here, "Other.rule"));
    expect(await statesOf(path.join(here, "own.rle"), { rule: "Mine" })).toBe(3);
    const byPath = open(`x = 1, y = 1, rule = ${path.join(here, "Other.rule")}\no!`);
    await expect(byPath).rejects.toMatchObject({ code: "bad-pattern" });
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
    ["rule30", "W30", /one-cell/],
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

test("a suffix's grid that is too small for a Larger than Life rule is enlarged, as in Golly", async () => {
  const bosco = "R5,C0,M1,S34..58,B34..45,NM";
  const { pattern, notes } = await open(`x = 1, y = 1, rule = ${bosco}:P6,30\no!`);
  expect(pattern.grid).toEqual({ edge: "dead", width: 10, height: 30 });
  expect(notes).toEqual([expect.stringContaining("enlarged")]);
  const soup = await load({ kind: "soup" }, { rule: "R2,C2,S2-5,B3,NL:T2,2", seed: 1 });
  expect(soup.pattern.grid).toEqual({ edge: "wrap", width: 8, height: 8 });
});
