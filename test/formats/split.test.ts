import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { splitPatterns } from "../../src/formats/split.js";

async function split(text) {
  const pieces = [...(await splitPatterns(Buffer.from(text)))];
  return pieces.map((piece) => [piece.line, piece.name ?? Buffer.from(piece.bytes).toString().trim()]);
}

test.each([
  ["RLEs with their comments", ["#CXRLE Pos=0,0\n#N a!\nx = 1, y = 1\no! by Ann\nin 1970", "#N b\nx = 2, y = 1\n2o!"]],
  ["RLEs with no header", ["bo$2bo$3o!", "3o!"]],
  ["names among RLEs", ["xq4_153", "x = 1, y = 1\no!", "soup:C1/test 1", "xs4_33"]],
  ["an RLE that is cut off", ["x = 2, y = 2\n2o$", "x = 1, y = 1\no!"]],
  ["RLEs with tables", ["x = 1, y = 1\no!\n@RULE A\nx = 1, y = 1\n@TABLE\n# no!", "#CXRLE Gen=1\no!"]],
  ["macrocells", ["[M2]\n*$\n4 1 0 0 0", "[M2]\n#G 1"]],
  ["lines of JSON", ['{"cells":[]}', '{"cells":[[0,0]]}']],
  ["plaintext files", ["!Name: a\nO", "!Name: b\n!Rule: B3/S23\n\nO"]],
  ["one picture", ["!a\n.O\n! b\nO."]],
])("%s", async (_, parts) => {
  const firstLines = parts.map((_, index) => ["", ...parts.slice(0, index)].join("\n").split("\n").length);
  expect(await split(parts.join("\n"))).toEqual(parts.map((part, index) => [firstLines[index], part]));
});

test("takes gzip, CRLF and blank lines", async () => {
  expect(await split(gzipSync("\r\nxs4_33\r\n\r\n3o!\r\n"))).toEqual([
    [2, "xs4_33"],
    [4, "3o!"],
  ]);
});

test("an empty input is one piece, for the reader to refuse", async () => {
  expect(await split("")).toEqual([[1, ""]]);
});
