import { expect, test } from "vitest";
import { writeCells } from "../../src/formats/plaintext/writer.js";
import { cellsIn, drawn, GLIDER, open, textOf } from "../support/files.js";
import { picture } from "../support/reference.js";
import { patternOf } from "../support/worlds.js";

test.each([
  ["comments", "!Name: Glider\n!\n.O.\n..O\nOOO\n"],
  ["stars and CRLF", ".*.\r\n..*\r\n***\r\n"],
  ["blanks, and blank lines around", "\n\n o\n  o  \nooo\n\n"],
  ["RLE's comment lines", "#N Glider\n# typed in\n.o.\n..o\nooo\n"],
  ["ones among dots", ".1.\n..1\n111\n"],
  ["crosses", ".X.\n..x\nXXX"],
  ["hashes", ".#.\n..#\n###\n"],
  ["blocks and dashes", "-█_\n--█\n███"],
  ["zeros and ones", "010\n001\n111\n"],
  ["zeros and letters", "!\n0O0\n00O\nOOO\n"],
  ["tabs before it", "\t\t.O.\n\t\t..O\n\t\tOOO\n"],
  ["commas", "0,1,0\r\n0,0,1\r\n1,1,1\r\n"],
  ["the blank lines that Python's csv writes on Windows", "0,1,0\r\r\n0,0,1\r\r\n \n1,1,1\r\r\n"],
  ["exponents", "0E+00,1E+00,0\n0,0,1\n1,1,1\n"],
  ["commas and empty fields", ",1,\n,,1\n1,1,1\n,,\n"],
  ["Excel's semicolons", '\ufeffsep=;\n"0";"1";"0"\n0;0;1,0\n1;1;1;\n'],
  ["crosses in a spreadsheet", ",x,\n,,x\nx,x,x"],
  ["tabs between cells", "\t1\t\n\t\t1\n1\t1\t1\n"],
  ["blanks between digits", "0 1\n0 0 1\n1 1 1 \n"],
  ["blanks between letters", ". O .\n. . O\nO O O\n"],
  ["blanks for the empty cells among ones", " 1\n  1\n111\n"],
  [
    "NumPy's savetxt",
    `# board\n${GLIDER.map((row) => [...row].map((cell) => `${+(cell === "O")}.000000e+00`).join(" ")).join("\n")}`,
  ],
  ["NumPy's print", "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]\n"],
  ["a list of lists", "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n"],
  ["dblife's position and counts", "! a ship\n2k4h@!\n.O\n2.O\n3O\n"],
  ["a comment with ornaments", "#####\n# A glider\n#\n# ----\n.O.\n..O\nOOO\n"],
  ["a comment below ones", ".1.\n..1\n111\n! the glider\n"],
  ["a comment below", ".o.\n..o\nooo\n! the glider\n"],
])("a glider with %s", async (_, text) => {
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

test.each([
  "3\n.o.\n..o\nooo",
  "3 3\n010\n001\n111",
  "3x3\n.O\n..O\nOOO",
  "3,3\n0,1,0\n0,0,1\n1,1,1",
  "10\n.O\n..O\nOOO",
  "!\n3 3\n0 1 0\n0 0 1\n1 1 1",
])("the first line of %j is skipped as its size, with a note", async (text) => {
  const loaded = await open(text);
  expect([cellsIn(loaded), loaded.notes]).toEqual([drawn(GLIDER), [expect.stringMatching(/first line.*size/)]]);
});

test("a size of ones and zeros is known by being right", async () => {
  const rows = Array(10).fill("1000000000");
  expect(cellsIn(await open(["10", ...rows].join("\n")))).toBe(drawn(Array(10).fill("O")));
});

test.each([
  ["10\n01", ["O.", ".O"]],
  ["11\n11", ["OO", "OO"]],
  ["1\n1", ["O", "O"]],
  ["1 1\n1 1", ["OO", "OO"]],
  ["1 0\n0 1", ["O.", ".O"]],
  ["11 11\n11 11", ["OO.OO", "OO.OO"]],
  ["O O\nO O", ["O.O", "O.O"]],
  ["##\n##", ["OO", "OO"]],
  ["#C a boat\n##.\n#.#\n.#.", ["OO", "O.O", ".O"]],
  ["#C all rows start alike\n#.#\n##.", ["O.O", "OO"]],
])("%j is all picture", async (text, rows) => {
  const loaded = await open(text);
  expect([cellsIn(loaded), loaded.notes]).toEqual([drawn(rows), []]);
});

test("# is a wall only under a rule that has walls, the file's own included", async () => {
  expect(cellsIn(await open("!Rule: Invasion\n#B"))).toBe("0,0:3 1,0:2");
  expect(cellsIn(await open("!Rule: Invasion\n#B", { rule: "immigration" }))).toBe("0,0:1 1,0:2");
});

test("numbers are states under a rule that has them", async () => {
  expect(cellsIn(await open("0 2 11\n1 0 0", { rule: "/2/12" }))).toBe("0,1:1 1,0:2 2,0:11");
});

test.each([
  [".O.\n..?\n", /line 2, column 3: "\?" means nothing/],
  ["..1..\n..2..\n", /line 2, column 3: "2" means nothing/],
  [".O.\n\tO\n", /line 2, column 1: a tab/],
  [".RB\n", /line 1, column 3: "B" is blue.*--rules invasion/],
  ["0,1,0\n0,0.5,1\n", /line 2, column 3: "0.5" is not a cell/],
  ["a,b,c\n0,1,0\n", /line 1, column 1: "a" is not a cell.*headings/],
  ["0,1,0\n0,0,2\n", /line 2, column 5: .*state 2/],
])("%j is refused", async (text, message) => {
  await expect(open(text)).rejects.toThrow(message);
});
