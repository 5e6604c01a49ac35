import { expect, test } from "vitest";
import { writeLife106 } from "../../src/formats/list-writers.js";
import { cellsIn, open, textOf } from "../support/files.js";
import { picture } from "../support/reference.js";
import { patternOf } from "../support/worlds.js";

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

test("a side may be 2^34 cells, and no more", async () => {
  const ends = (side) => `#Life 1.06\n0 0\n0 ${side - 1}\n`;
  expect((await open(ends(2 ** 34))).pattern.cells.bounds.height).toBe(2n ** 34n);
  await expect(open(ends(2 ** 34 + 1))).rejects.toMatchObject({ code: "limit" });
});

test("pairs and blocks may share a file, and a fault in either names its line", async () => {
  expect(cellsIn(await open("#Life 1.06\n0 0\n#P 2 0\n.*\n5,1\n"))).toBe("0,0:1 3,0:1 5,1:1");
  await expect(open("#Life 1.06\n0 0\n1 2 3\n")).rejects.toThrow(/line 3.*"1 2 3" is not a cell/);
  await expect(open("#Life 1.05\n.*\n .?\n")).rejects.toThrow(/line 3, column 3.*Life 1.05/);
});
