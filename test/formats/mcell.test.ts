import { expect, test } from "vitest";
import { box } from "../../src/cells/box.js";
import { readPatternFile } from "../../src/formats/readers.js";
import { cellsIn, drawn, open } from "../support/files.js";
import { listed, worldOf } from "../support/worlds.js";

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

const HISTORICAL = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

test.each([
  [`#GAME Rules table\n#RULE ${HISTORICAL}\n#L AB`, "LifeHistory", "0,0:1 1,0:2"],
  [`#GAME Rules table\n#RULE ${HISTORICAL},0,8,8\n#L CEH`, "LifeHistory", "0,0:5 1,0:3 2,0:4"],
  ["#GAME User DLL\n#RULE HistoricalLife\n#L AB", "LifeHistory", "0,0:1 1,0:2"],
  ["#GAME Rules table\n#RULE 1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1\n#L A", "B3/S23", "0,0:1"],
  ["#GAME Rules table\n#RULE 1,0,0,0,\n#RULE 2,2\n#GOLLY WireWorld\n#L C", "WireWorld", "0,0:3"],
  [
    "#GAME Larger than Life\n#RULE R5,C0,M1,S34..58,B34..45,NM\n#BOARD 20x30\n#WRAP 1\n#L 2A",
    "R5,C0,M1,S34..58,B34..45,NM:T20,30",
    "-1,0:1 0,0:1",
  ],
])("%j is under %s", async (text, rule, cells) => {
  const { file } = await readPatternFile(Buffer.from(`#MCell 4.20\n${text}`));
  expect([file.rule, listed(worldOf(file.cells))]).toEqual([rule, cells]);
});
