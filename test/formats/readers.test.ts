import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { MAX_FILE_BYTES } from "../../src/formats/readers.js";
import { cellsIn, drawn, GLIDER, open } from "../support/files.js";

test.each([
  ["rle", "bo$2bo$3o!"],
  ["cells", ".O\n..O\nOOO"],
  ["life105", "#Life 1.05\n.*\n..*\n***"],
  ["life106", "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2"],
  ["mcell", "#MCell 4.00\n#L .A$..A$3A"],
  ["json", '{"cells":[[1,0],[2,1],[0,2],[1,2],[2,2]]}'],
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
  ["<!DOCTYPE html>", /HTML/],
  [Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 16]), /JPEG/],
  [Buffer.from("\ufeffx = 1, y = 1\no!", "utf16le"), /UTF-16/],
  [Buffer.from("#N a\nx = 1, y = 1\no!", "utf16le"), /UTF-16/],
  [gzipSync("bo$2bo$3o!").subarray(0, 15), /gzip.*cut off/],
  ["#Life 1.06\n1 2\n3 x\n", /line 3.*"3 x"/],
  ["#Life 1.06\n0 0\n99999999999999 0\n", /line 3.*limit/],
  ["#Life 1.05\n#P 1\n*", /line 2/],
  ["#Life 1.05\n.*x", /line 2, column 3/],
  ["#MCell 4.20\n#L A?A", /line 2, column 5/],
  ["#MCell 4.20\n#GAME Margolus\n#RULE MS,D0\n#L A", /"Margolus" is not supported/],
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

test.each([
  ["RLE", (lines) => `${lines("#C")}o!`],
  ["RLE's trailer", (lines) => `o!\n${lines("hi")}`],
  ["plaintext", (lines) => `${lines("!")}O`],
])("%s with comments past the limit is refused", async (_, fileOf) => {
  await expect(open(fileOf((line) => `${line}\n`.repeat(250_001)))).rejects.toThrow(/limit of 250000 comment lines/);
});
