import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { box } from "../../src/cells/box.js";
import { TileBuilder } from "../../src/cells/tiles/builder.js";
import { readRle } from "../../src/formats/rle/reader.js";
import { writeRle } from "../../src/formats/rle/writer.js";
import { cellsIn, drawn, GLIDER, open, textOf } from "../support/files.js";
import { key, picture } from "../support/reference.js";
import { listed, patternOf } from "../support/worlds.js";

describe("reading", () => {
  test.each([
    ["a byte-order mark and CRLF", "\ufeff#N Glider\r\nx = 3, y = 3\r\nbo$2bo$\r\n3o!\r\n"],
    ["CR alone", "#N Glider\rx = 3, y = 3\rbo$2bo$\r3o!"],
    ["no header", "bo$2bo$3o!"],
    ["comments and no header", "#C a glider\nbo$2bo$3o"],
    ["a header in capitals", "X=3,Y=3,RULE=b3/s23,\nbo$2bo$3o!"],
    ["a header that is too small", "x = 0, y = 0\nbo$2bo$3o!"],
    ["indentation and blank lines", "\n\n  #C hi\n\t x = 3, y = 3\n\n    bo$2bo$\n    3o!\n"],
    ["no-break spaces", "\u00a0\u00a0x\u00a0=\u00a03, y = 3\n\u00a0\u00a0bo$2bo$3o!"],
    ["lost line breaks", "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!"],
    ["the whole file on one line", "#N Glider #C a ship x = 3, y = 3, rule = B3/S23 bo$2b o$3o! #C [[ GRID ]]"],
    ["data in pieces on the header's line", "x = 3, y = 3, rule = B3/S23 b o $2bo$3o!"],
    ["data on the header's line and the next", "x = 3, y = 3 bo$2bo\n$3o!"],
    ["an old program's position in the header", "x=3, y=3, h=-1, v=0\nbo$2bo$3o!"],
    ["a comment after the header", "x = 3, y = 3, rule = B3/S23 # Life\nbo$2bo$3o!"],
    ["a comment amid the data", "x = 3, y = 3\nbo$\n#C 2 more rows!\n2bo$3o!"],
    ["spaces between items", "x = 3, y = 3\nb o $ 2b o $ 3o !"],
    ["a count parted from its symbol", "x = 3, y = 3\nbo$2 \r\n  bo$3\no!"],
    ["lone prefix letters", "x = 3, y = 3\nbx$2bz$3p!"],
    ["many-state letters", "x = 3, y = 3\n.A$2.A$3A!"],
    ["an old position line first", "#P 5 5\nx = 3, y = 3\nbo$2bo$3o!"],
    ["text after the end", "x = 3, y = 3\nbo$2bo$3o! found by hand\nsee the 2nd book\n"],
  ])("%s", async (_, text) => {
    const loaded = await open(text);
    expect(cellsIn(loaded)).toBe(drawn(GLIDER));
    expect([loaded.pattern.rule.id, loaded.warnings]).toEqual(["B3/S23", []]);
  });

  test.each([
    ["#r 23/36\nx = 1, y = 1\no!", "B36/S23"],
    ["#r 23/36\nx = 1, y = 1, rule = B2/S\no!", "B2/S"],
    ["#R 23/36\n#R -1 -1\nx = 1, y = 1\no!", "B36/S23"],
    ["#R HighLife\nx = 1, y = 1\no!", "B36/S23"],
    ["#R is for rule\n#Run it\nx = 1, y = 1\no!", "B3/S23"],
    ["x = 1, y = 1, rule = Pedestrian Life\no!", "B38/S23"],
    ["x = 1, y = 1, rule = Life without Death soup\no!", "B3/S012345678"],
    ["x = 1, y = 1, rule = WireWorld clock\no!", "WireWorld"],
    ["x = 1, y = 1, r = b36/s23\no!", "B36/S23"],
    ["x = 1, y = 1, h = 0, rule = B36/S23, v = 2\no!", "B36/S23"],
    ["x = 1, y = 1, rule = B36/S23:T20, 20\no!", "B36/S23"],
    ["x = 1, y = 1, rule = B36/S23 HighLife\no!", "B36/S23"],
    ["x = 1, y = 1, rule = Day & Night:T9,9 soup\no!", "B3678/S34678"],
    ["x = 1, y = 1, rule = Day & Night\no!", "B3678/S34678"],
  ])("the rule of %j", async (text, id) => {
    expect((await open(text)).pattern.rule.id).toBe(id);
  });

  test("states past 24 take a prefix", async () => {
    const loaded = await open("x = 4, y = 1, rule = /2/256\nXpA2yO!");
    expect(cellsIn(loaded)).toBe("0,0:24 1,0:25 2,0:255 3,0:255");
  });

  test("position and generation are exact at any size", async () => {
    const { pattern } = await open(`#CXRLE Pos=-${10n ** 30n},7\n#CXRLE Gen=${10n ** 25n}\nx = 1, y = 1\no!`);
    expect([pattern.cells.bounds, pattern.generation]).toEqual([box(-(10n ** 30n), 7, 1, 1), 10n ** 25n]);
  });

  test.each([
    ["#N a\n#CXRLE Gen=5\nx = 1, y = 1\no!", /line 2.*#CXRLE is ignored/],
    ["x = 1, y = 1\no!\n#N next\nx = 2, y = 1\n2o!", /line 3.*second pattern/],
    ["o!\nbo$2bo$3o!", /line 2.*second pattern/],
    ["x = 1, y = 1, rule = B3/S23 by Conway\no!", /"by Conway" after the rule is ignored/],
    ["x = 1, y = 1, rule = B3/S23, gen = 5\no!", /line 1.*"gen = 5" in the header is ignored/],
    ["x = 1, y = 9\no$", /1 of 9 rows.*cut off/],
    ["x = 1, y = 2\no$", /1 of 2 rows.*cut off/],
  ])("%j gets a warning", async (text, warning) => {
    const loaded = await open(text);
    expect([cellsIn(loaded), loaded.pattern.generation]).toEqual(["0,0:1", 0n]);
    expect(loaded.warnings).toEqual([expect.stringMatching(warning)]);
  });

  test.each([
    ["#N x\nx = 3, y = 3\nbo$2b?$3o!", /^in: line 3, column 6: "\?" means nothing/],
    ["x = 3, y = 3\r\nbo$\r\n\x1b!", /line 3, column 1: the character U\+001B/],
    ["x = 3, y = 1\n3 o!", /line 2, column 1: this count has no symbol/],
    ["x = 3, y = 1\no12", /line 2, column 2: .*cut off/],
    ["x = 3, y = 1\n0o!", /count of 0/],
    ["x = 3, y = 1\nyX!", /state 264/],
    ["x = 3, y = 3\n", /no cells follow/],
    ["x = 1, y = 1, rule = B3 S23x\no!", /B3 S23x/],
    ["x = three, y = 3\no!", /line 1.*header/],
    ["#CXRLE Gen=1,000\nx = 1, y = 1\no!", /line 1.*Gen=1,000/],
    ["x = 3, y = 2\n#C B\n3A$\nABA!", /line 4, column 2: the pattern uses state 2/],
    ["x = 1, y = 1\n99999999999999o!", /line 2.*limit/],
    ["x = 1, y = 1\n99999999o!", /line 2.*limit/],
    ["x = 99999999999999, y = 1\no!", /limit/],
  ])("%j is refused", async (text, message) => {
    await expect(open(text)).rejects.toThrow(message);
  });

  test("a table after the data is handed over, with its line", () => {
    const { embeddedRule, comments } = readRle(Buffer.from("x = 1, y = 1\r\no!\r\nhi\r\n@RULE A\r\n3o!\r\n"));
    expect([embeddedRule, comments]).toEqual([{ text: "@RULE A\r\n3o!\r\n", firstLine: 4 }, ["hi"]]);
  });

  test.each([
    ["past the size limit", `${"16777216o32$".repeat(9)}!`, undefined, /65536x65536/],
    [
      "past it side by side",
      `${Array.from({ length: 9 }, (_, y) => `${(y + 1) * 2 ** 24}b16777216o$`).join("")}!`,
      undefined,
      /65536x65536/,
    ],
    ["past the memory allowed", `${"16777216o$".repeat(200)}!`, 100 * 2 ** 20, /--max-memory/],
  ])("long runs %s are refused before any is stored", (_, text, maxMemory, message) => {
    const fill = vi.spyOn(TileBuilder.prototype, "fill");
    expect(() => readRle(Buffer.from(text), { maxMemory })).toThrow(message);
    expect(fill).not.toHaveBeenCalled();
    fill.mockRestore();
  });

  test("long runs that share their tiles are counted once", () => {
    const { cells } = readRle(Buffer.from(`${"32768o$".repeat(32)}bo!`), { maxMemory: 200_000 });
    expect(cells.population).toBe(2n ** 20n + 1n);
  });

  test("long data gives the cells that its items spell, wherever lines break", async () => {
    const count = fc.oneof({ weight: 30, arbitrary: fc.integer({ min: 1, max: 11 }) }, fc.integer({ min: 1, max: 70 }));
    const items = fc.array(fc.tuple(count, fc.nat(999), fc.nat(999)), { minLength: 1500, maxLength: 2500 });
    const property = fc.asyncProperty(items, fc.constantFrom(2, 3, 4, 9, 30), async (runs, states) => {
      const world = new Map();
      let [x, y, data] = [0, 0, ""];
      runs.forEach(([length, pick, layout], index) => {
        // Higher states come in late, so that planes are added on the way.
        const state = pick % Math.min(states, 2 + (index >> 5));
        const letter = `${state > 24 ? "p" : ""}${String.fromCharCode(65 + ((state - 1) % 24))}`;
        const symbol = ["b.", "oA"][state]?.[layout % 2] ?? letter;
        data += `${length > 1 ? length : ""}${layout % 97 === 1 ? "\n" : ""}${symbol}${layout % 31 === 1 ? "\r\n" : ""}`;
        for (const end = x + length; x < end; x++) if (state > 0) world.set(key(x, y), state);
        if (layout === 500) [x, y, data] = [0, y + 2, `${data}2$`];
      });
      expect(cellsIn(await open(`x = 0, y = 0, rule = 23/3/${states}\n${data}!`))).toBe(listed(world));
    });
    await fc.assert(property, { numRuns: 20 });
  });

  test("a row of the longest short runs does not overrun the window", async () => {
    const { pattern } = await open(`x = 0, y = 0\no${"9o".repeat(5000)}!`);
    expect([pattern.cells.population, pattern.cells.bounds]).toEqual([45001n, box(0, 0, 45001, 1)]);
  });
});

describe("writing", () => {
  test("is Golly's extended RLE", () => {
    const world = picture(["OO", "", "", "............O"], { x: -3, y: 5 });
    const pattern = { ...patternOf(world, { generation: 7 }), name: "Two", author: "Ann", comments: ["a", ""] };
    const lines = ["#CXRLE Pos=-3,5 Gen=7", "#N Two", "#O Ann", "#C a", "#C", "x = 13, y = 4, rule = B3/S23"];
    expect(textOf(writeRle(pattern))).toBe(`${lines.join("\n")}\n2o3$12bo!\n`);
  });

  test("an empty pattern", () => {
    expect(textOf(writeRle(patternOf(new Map())))).toBe("#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23\n!\n");
  });

  test("a view keeps the cells within it, in a tight box", () => {
    const text = textOf(writeRle(patternOf(picture(GLIDER)), { view: box(2, -5, 9, 9) }));
    expect(text).toBe("#CXRLE Pos=2,1\nx = 1, y = 2, rule = B3/S23\no$o!\n");
  });

  test("an embedded table makes the file stand alone", async () => {
    const table = "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";
    const { pattern } = await open(`x = 2, y = 1, rule = Mine\nAB!\n${table}`);
    const again = await open(textOf(writeRle(pattern)));
    expect([again.pattern.rule.source, cellsIn(again)]).toEqual([pattern.rule.source, "0,0:1 1,0:2"]);
    const withRuleFile = { ...pattern, rule: { ...pattern.rule, sourcePath: "Mine.rule" } };
    expect(textOf(writeRle(withRuleFile))).not.toContain("@RULE");
    expect(textOf(writeRle(withRuleFile, { embedRule: true }))).toContain(table);
  });

  test("lines hold at most 70 characters, and whole items", () => {
    const lines = textOf(writeRle(patternOf(picture([`${"O".repeat(12)}..`.repeat(99)])))).split("\n");
    expect(Math.max(...lines.map((line) => line.length))).toBe(70);
    for (const line of lines.slice(2, -1)) expect(line).toMatch(/^(12o|2b)*!?$/);
  });

  test("a comment cannot become a line of data", async () => {
    const pattern = { ...patternOf(picture(["O"])), name: "a\n3o!", comments: ["b\rx = 9, y = 9"] };
    expect(cellsIn(await open(textOf(writeRle(pattern))))).toBe("0,0:1");
  });
});
