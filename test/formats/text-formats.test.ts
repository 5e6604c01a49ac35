import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { Identifier } from "../../src/analysis/census/identify.js";
import { box } from "../../src/cells/box.js";
import { eachCell } from "../../src/cells/cells.js";
import { decodeApgcode } from "../../src/formats/apgcode/apgcode.js";
import { writeJson } from "../../src/formats/json/writer.js";
import { MAX_FILE_BYTES } from "../../src/formats/readers.js";
import { writeLife106 } from "../../src/formats/text/life106.js";
import { writeCells } from "../../src/formats/text/plaintext.js";
import { parseRule } from "../../src/rules/parse.js";
import { cellsIn, drawn, GLIDER, open, textOf } from "../support/files.js";
import { picture, place, runReference } from "../support/reference.js";
import { patternOf, worldOf } from "../support/worlds.js";

describe("plaintext", () => {
  test.each([
    ["comments", "!Name: Glider\n!\n.O.\n..O\nOOO\n"],
    ["stars and CRLF", ".*.\r\n..*\r\n***\r\n"],
    ["blanks, and blank lines around", "\n\n o\n  o  \nooo\n\n"],
    ["RLE's comment lines", "#N Glider\n# typed in\n.o.\n..o\nooo\n"],
    ["a comment below", ".o.\n..o\nooo\n! the glider\n"],
  ])("with %s", async (_, text) => {
    expect(cellsIn(await open(text))).toBe(drawn(GLIDER));
  });

  test("a blank line is an empty row", async () => {
    expect(cellsIn(await open("!Name: two\nO\n\n..O\n"))).toBe(drawn(["O", "", "..O"]));
  });

  test("a picture may start with a wall", async () => {
    expect(cellsIn(await open("#RB\n#O\n", { rule: "invasion" }))).toBe(drawn(["#RB", "#R"]));
  });

  test("writes full rows of a bounded grid, and species by their initials", () => {
    const grid = { edge: "wrap", width: 5, height: 3 };
    const pattern = { ...patternOf(picture(["RB#"], { x: -1 }), { rule: "invasion", grid }), name: "Three" };
    expect(textOf(writeCells(pattern))).toBe("!Name: Three\n!Rule: Invasion\n.....\n.RB#.\n.....\n");
  });

  test("comments that look like labels stay comments", async () => {
    const comments = ["Rule: B2/S", "Name: none", "  indented"];
    const { pattern } = await open(textOf(writeCells({ ...patternOf(picture(GLIDER)), comments })));
    expect([pattern.rule.id, pattern.name, pattern.comments]).toEqual(["B3/S23", undefined, comments]);
  });

  test("cannot hold dying states", () => {
    expect(() => writeCells(patternOf(picture(GLIDER), { rule: "/2/3" }))).toThrow(/--format rle/);
  });
});

describe("Life 1.05 and 1.06", () => {
  test("blocks add together under the file's rule", async () => {
    const loaded = await open("#Life 1.05\n#D two\n#R 23/36\n#P -2 -1\n**\n.\n\n*\n#P 5 5\n  .*\n");
    expect(cellsIn(loaded)).toBe("-1,-1:1 -2,-1:1 -2,1:1 6,5:1");
    expect([loaded.pattern.rule.id, loaded.pattern.comments]).toEqual(["B36/S23", ["two"]]);
  });

  test("blocks need no version line", async () => {
    expect(cellsIn(await open("#P 4 4\n.*\n"))).toBe("5,4:1");
  });

  test("pairs come in any order, indented or twice, at any distance", async () => {
    const far = 10n ** 20n;
    expect(cellsIn(await open(`#life 1.06\n  ${far}\t-1\n${far - 3n} +2\n${far} -1\n`))).toBe(
      `${far},-1:1 ${far - 3n},2:1`,
    );
  });

  test("only live cells are written", () => {
    const walled = patternOf(picture(["R#B"], { y: -2 }), { rule: "invasion" });
    expect(textOf(writeLife106(walled))).toBe("#Life 1.06\n0 -2\n2 -2\n");
  });
});

describe("MCell", () => {
  test("joins its data lines, and prefixes states with a to j", async () => {
    const loaded = await open("#MCell 4.20\n#GAME Generations\n#RULE /2/99\n#SPEED 5\n#D hi\n#L A2\n#L .aA$bB\n");
    expect([cellsIn(loaded), loaded.pattern.comments]).toEqual(["0,0:1 0,1:50 3,0:25", ["hi"]]);
  });

  test("centres the cells on a board", async () => {
    const { pattern } = await open("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 10x7\n#WRAP 1\n#L 2$4.3A$4.A\n");
    expect([pattern.grid, pattern.cells.bounds]).toEqual([{ edge: "wrap", width: 10, height: 7 }, box(-1, 0, 3, 2)]);
  });

  test("reads colours that the rule lacks as alive, with a note", async () => {
    const loaded = await open("#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L ABC\n");
    expect([cellsIn(loaded), loaded.notes]).toEqual([drawn(["OOO"]), [expect.stringMatching(/read as alive/)]]);
  });
});

describe("apgcodes", () => {
  test.each([
    "xs4_33",
    "xs6_696",
    "xp2_7",
    "xq4_153",
    "xq4_6frc",
    "xp15_4r4z4r4",
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
  ])("%s is the canonical code of what it draws", (code) => {
    const [prefix, body] = code.split("_");
    const world = worldOf(decodeApgcode(code));
    const period = prefix[1] === "s" ? 1 : Number(prefix.slice(2));
    const phases = Array.from({ length: period }, (_, steps) =>
      [...runReference(world, steps).keys()].map(place).map(([x, y]) => ({ x, y, state: 1 })),
    );
    const [dx, dy] = prefix[1] === "q" ? [1, 0] : [0, 0];
    expect(new Identifier(parseRule("conway")).identify({ since: 0, phases, dx, dy }).apgcode).toBe(
      `${prefix}_${body}`,
    );
  });

  test.each([
    [1, "101"],
    [2, "1w1"],
    [3, "1x1"],
    [4, "1y01"],
    [39, "1yz1"],
    [41, "1yzw1"],
  ])("a gap of %i columns is %s", (gap, body) => {
    expect([...eachCell(decodeApgcode(`xs2_${body}`))].map(([x]) => x)).toEqual([0, gap + 1]);
  });

  test("an empty strip is a lone z", () => {
    expect([...eachCell(decodeApgcode("xs2_1zz1"))].map(([, y]) => y)).toEqual([0, 10]);
  });
});

describe("JSON", () => {
  test("lists states, and leaves walls out of the population", () => {
    const text = textOf(writeJson(patternOf(picture(["R#", ".B"]), { rule: "invasion", generation: 3 })));
    expect(text).toBe('{"generation":3,"rule":"Invasion","population":2,"cells":[[0,0,1],[1,0,3],[1,1,2]]}\n');
  });

  test("keeps every digit", () => {
    const pattern = patternOf(picture(["O"]));
    const text = textOf(writeJson({ ...pattern, cells: pattern.cells.moved(2n ** 70n + 1n, -1n) }));
    expect(text).toContain("[[1180591620717411303425,-1]]");
  });
});

describe("any format", () => {
  test.each([
    ["rle", "bo$2bo$3o!"],
    ["cells", ".O\n..O\nOOO"],
    ["life105", "#Life 1.05\n.*\n..*\n***"],
    ["life106", "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2"],
    ["mcell", "#MCell 4.00\n#L .A$..A$3A"],
    ["apgcode", "xq4_456\n"],
  ])("%s may be gzipped, and warns of a second pattern", async (format, text) => {
    const loaded = await open(gzipSync(text));
    expect([loaded.format, cellsIn(loaded)]).toEqual([format, drawn(GLIDER)]);
    const twice = await open(format === "cells" ? `${text}\n!Name: b\nO` : `${text}\n${text}`);
    expect([cellsIn(twice), twice.warnings]).toEqual([drawn(GLIDER), [expect.stringMatching(/second pattern/)]]);
  });

  test.each([
    ["", /^in: it is empty/],
    [" \r\n", /empty/],
    ["#C nothing\n", /only comments/],
    ["!Name: nothing\n", /only comments/],
    ["Dear Sir, the glider is in the post.\n", /no pattern/],
    ["Glider\nx = 3, y = 3\nbo$2bo$3o!", /line 1.*before the RLE header/],
    ["<!DOCTYPE html>", /HTML/],
    ["0 1\n1 2\n", /#Life 1\.06/],
    [Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 16]), /JPEG/],
    [Buffer.from("\ufeffx = 1, y = 1\no!", "utf16le"), /UTF-16/],
    [Buffer.from("#N a\nx = 1, y = 1\no!", "utf16le"), /UTF-16/],
    [gzipSync("bo$2bo$3o!").subarray(0, 15), /gzip.*cut off/],
    [".O.\n..X\n", /line 2, column 3: "X"/],
    [".O.\n\tO\n", /line 2, column 1: a tab/],
    [".#.\n", /line 1, column 2: "#" is a wall.*--rules invasion/],
    ["#Life 1.06\n1 2\n3 x\n", /line 3.*"3 x"/],
    ["#Life 1.06\n0 0\n99999999999999 0\n", /line 3.*limit/],
    ["#Life 1.05\n#P 1\n*", /line 2/],
    ["#Life 1.05\n.*x", /line 2, column 3/],
    ["#MCell 4.20\n#L A?A", /line 2, column 5/],
    ["#MCell 4.20\n#GAME Margolus\n#RULE MS,D0\n#L A", /"Margolus" is not supported/],
    ["#MCell 4.20\n#GAME Rules table\n#RULE 1,0\n#GOLLY WireWorld\n#L A", /WireWorld/],
    ["yl144_1_16_afb5f3db909e60548f086e22ee3353ac", /no picture/],
    ["xs5_33", /promises 5 cells but draws 4/],
  ])("%j is refused", async (content, message) => {
    await expect(open(content)).rejects.toThrow(message);
  });

  test("gzip that declares a size past the limit is refused unread", async () => {
    const file = Buffer.concat([gzipSync("o!"), Buffer.alloc(2 ** 20)]);
    file.writeUInt32LE(MAX_FILE_BYTES + 1, file.length - 4);
    await expect(open(file)).rejects.toMatchObject({ code: "limit" });
  });

  test("gzip that unpacks past the limit is refused", async () => {
    const megabyte = gzipSync(Buffer.alloc(2 ** 20, "b"));
    const bomb = Buffer.concat(Array(MAX_FILE_BYTES / 2 ** 20 + 1).fill(megabyte));
    await expect(open(bomb)).rejects.toMatchObject({ code: "limit" });
  });
});
