import { expect, test } from "vitest";
import { writeCells } from "../../src/formats/plaintext/writer.js";
import { readPatternFile } from "../../src/formats/readers.js";
import { cellsIn, drawn, GLIDER, open, textOf } from "../support/files.js";
import { picture } from "../support/reference.js";
import { patternOf } from "../support/worlds.js";

test.each([
  ["comments", "!Name: Glider\n!\n.O.\n..O\nOOO\n"],
  ["remarks beside rows", ".O. # top\n..O\nOOO  <- glider\n"],
  ["remarks in capitals, or with figures", ".#. # 1st row\n..#\n### # LAST\n"],
  ["remarks beside digits", "010 // top row\n001\n111 (last)\n"],
  ["remarks beside fields", "0,1,0 # top\r\n0,0,1\r\n1,1,1 # bottom\r\n"],
  ["a frame with no corners", "-----\n| * |\n|  *|\n|***|\n-----\n"],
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
  ["at signs", ".@.\n..@\n@@@"],
  ["true and false", "false,true,false\nfalse,false,true\ntrue,true,true\n"],
  ["Excel's TRUE and FALSE", "FALSE\tTRUE\tFALSE\r\nFALSE\tFALSE\tTRUE\r\nTRUE\tTRUE\tTRUE\r\n"],
  ["words", "dead alive dead\ndead dead alive\nalive alive alive"],
  ["NumPy's booleans", "[[False  True False]\n [False False  True]\n [ True  True  True]]"],
  ["NumPy's repr", "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], shape=(3, 3), dtype=int8)"],
  ["NumPy's strings", "[['.' 'O' '.']\n ['.' '.' 'O']\n ['O' 'O' 'O']]"],
  ["NumPy's wrapped rows", "[[0 1\n  0]\n [0 0\n  1]\n [1 1\n  1]]"],
  ["Python's lists of blanks", "[' ', '#', ' ']\n[' ', ' ', '#']\n['#', '#', '#']\n"],
  ["Python's tuples", "glider = (\n  (0, 1, 0),  # top\n  (0, 0, 1),\n  (1, 1, 1),\n)"],
  ["a C array", "int glider[3][3] = {{0,1,0},{0,0,1},{1,1,1}};"],
  ["MATLAB's semicolons", "[0 1 0; 0 0 1; 1 1 1]"],
  ["MATLAB's lines", "[0 1 0\n 0 0 1\n 1 1 1]"],
  ["a list on one line", "[[0,1,0],[0,0,1],[1,1,1]]"],
  [
    "a list with a number to a line",
    JSON.stringify(
      [
        [0, 1, 0],
        [0, 0, 1],
        [1, 1, 1],
      ],
      null,
      1,
    ),
  ],
  ["a list of strings", '[".O.", "..O", "OOO"]'],
  ["a list of strings of digits", 'const glider = [\n  "010",\n  "001",\n  "111",\n];'],
  ["quoted lines", '".O.",\n"..O",\n"OOO"'],
  ["bracketed rows of characters", "[.O.]\n[..O]\n[OOO]"],
  ["bracketed cells", "[ ][X][ ]\n[ ][ ][X]\n[X][X][X]"],
  ["slashes between rows", ".O./..O/OOO"],
  ["semicolons between rows", "0,1,0;0,0,1;1,1,1"],
  ["a frame", "+---+\n| O |\n|  O|\n|OOO|\n+---+"],
  ["bars between cells", "| |X| |\n| | |X|\n|X|X|X|"],
  ["ragged rows parted by blanks", ". O\n. . O\nO O O"],
  ["a fence", "Like this:\n```\n.O.\n..O\nOOO\n```\nIt moves."],
  ["quote marks", "> .O.\n> ..O\n> OOO\n"],
  ["a plain PBM", "P1\n# a glider\n3 3\n01000\n1111"],
  ["a raw PBM", Buffer.from("P4\n3 3\n\x5f\x20\xe0", "latin1")],
])("a glider with %s", async (_, text) => {
  const loaded = await open(text);
  expect([cellsIn(loaded), loaded.notes, loaded.warnings]).toEqual([drawn(GLIDER), [], []]);
});

const redrawn = (rows, empty, alive, gap = "") =>
  rows.map((row) => [...row].map((cell) => (cell === "O" ? alive : empty)).join(gap)).join("\n");

test.each([
  [".", "0"],
  ["_", "0"],
  [" ", "0"],
  [" ", "."],
  [".", "+"],
  [".", "$"],
  [".", "|"],
  [".", ">"],
  [".", "B"],
  ["0", "X"],
  ["0", "2"],
  ["O", "X"],
  ["b", "o"],
  ["D", "A"],
  ["F", "T"],
  ["□", "■"],
  ["⬜", "⬛"],
  ["⬛", "🟩"],
  ["◻️", "◼️"],
  ["·", "👩‍🔬"],
])("of %j and %j the second is alive, and a note says so", async (empty, alive) => {
  for (const gap of empty === " " ? [""] : ["", " ", ",", "\t"]) {
    const loaded = await open(redrawn(GLIDER, empty, alive, gap));
    expect(cellsIn(loaded), JSON.stringify(gap)).toBe(drawn(GLIDER));
    if (empty !== "0") expect(loaded.notes).toEqual([expect.stringMatching(/read as alive; --legend/)]);
  }
});

test.each([
  ["~", "@"],
  ["*", "O"],
  ["⬛", "⬜"],
])("%j is empty where it fills most of the grid", async (empty, alive) => {
  const rows = [...GLIDER, "...", "...", "..."].map((row) => `${row}...`);
  expect(cellsIn(await open(redrawn(rows, empty, alive)))).toBe(drawn(GLIDER));
});

test.each([
  [{ "@": 1 }, "~", "@"],
  [{ "~": "empty" }, "~", "@"],
  [{ ".": "alive" }, "O", "."],
  [{ ",": 0 }, ",", "#"],
  [{ 0: 1 }, "1", "0"],
])("the legend %j decides both symbols", async (legend, empty, alive) => {
  const loaded = await open(redrawn(GLIDER, empty, alive), { legend });
  expect([cellsIn(loaded), loaded.notes, loaded.warnings]).toEqual([drawn(GLIDER), [], []]);
});

test.each([
  ["wireworld", "THCC\n...C", undefined],
  ["wireworld", "2133\n0003", undefined],
  ["wireworld", "~@##\n   #", { "@": "Electron head", "~": "electron-tail", "#": 3 }],
  ["wireworld", "tH..\n   .", { t: 2, ".": 3 }],
  [undefined, "!Rule: WireWorld\nTHCC\n...C", undefined],
  [undefined, "!Rule: WireWorld\n~@##\n...#", { "@": 1, "~": 2, "#": "copper wire" }],
])("under %s, %j is a wire with an electron", async (rule, text, legend) => {
  expect(cellsIn(await open(text, { rule, legend }))).toBe("0,0:2 1,0:1 2,0:3 3,0:3 3,1:3");
});

test.each([
  ["wireworld", "XO######"],
  ["wireworld", "######\n.....#"],
  ["wireworld", "TH..\n   ."],
  ["brians-brain", ".O*\n.O*"],
  ["brians-brain", ".0.\n..0"],
  ["invasion", "XX.OO"],
])("under %s, %j needs a legend", async (rule, text) => {
  await expect(open(text, { rule })).rejects.toThrow(/not clear.*--legend/s);
});

test.each([{ "@": 4 }, { "@": "tree" }])("the legend %j names no state", async (legend) => {
  await expect(open("@", { rule: "wireworld", legend })).rejects.toThrow(/no such state.*1 \(electron head\)/);
});

test("a rule's own symbols are written and read back, whatever they are", async () => {
  const pattern = patternOf(picture(["#RB", "B.R"]), { rule: "invasion" });
  const states = pattern.rule.states.map((state, at) => ({ ...state, symbol: [".", "É", "🌲", ","][at] }));
  const rule = { ...pattern.rule, states };
  const text = textOf(writeCells({ ...pattern, rule }));
  expect(text).toContain(",É🌲\n🌲.É\n");
  const { file } = await readPatternFile(Buffer.from(text), { rule });
  expect(cellsIn({ pattern: file })).toBe(drawn(["#RB", "B.R"]));
});

test.each([
  ["a frame of hashes", "#####\n#.*.#\n#..*#\n#***#\n#####\n"],
  ["a frame of stars around blanks", "*****\n* O *\n*  O*\n*OOO*\n*****\n"],
  ["a spaced frame", "# # # # #\n# . O . #\n# . . O #\n# O O O #\n# # # # #\n"],
])("%s is skipped, with a note", async (_, text) => {
  const loaded = await open(text);
  expect([cellsIn(loaded), loaded.notes]).toEqual([drawn(GLIDER), [expect.stringMatching(/seems to be a frame/)]]);
});

test.each([
  ["####\n#..#\n####\n", undefined, 10n],
  ["#####\n#.#.#\n#####\n", undefined, 13n],
  ["!\n####\n#.O#\n####\n", undefined, 11n],
  ["####\n#RB#\n####\n", "invasion", 12n],
])("the border of %j is cells", async (text, rule, count) => {
  expect((await open(text, { rule })).pattern.cells.population).toBe(count);
});

test.each([
  [".O.\n..0\nOOO\n", /"0" was read as empty; --legend/],
  ["010\no01\n111\n", /"o" was read as alive; --legend/],
])("a zero beside the letter, as in %j, gets a note", async (text, note) => {
  expect((await open(text)).notes).toEqual([expect.stringMatching(note)]);
});

test("a remark beside a row is kept as a comment, but letters after a # that is a cell are no remark", async () => {
  expect((await open(".O. # the nose\n..O\nOOO\n")).pattern.comments).toEqual(["# the nose"]);
  expect(cellsIn(await open("b # b\nb b #\n# # #\n"))).toBe(drawn(GLIDER));
  const legend = { "#": "wall", r: "red" };
  expect((await open("r\n # # rrr\n", { rule: "invasion", legend })).pattern.cells.population).toBe(6n);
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
  "Generation 3:\n3 4\n.*..\n..*.\n***.\n",
  "11\n3\n01000000000\n00100000000\n11100000000\n",
  "20\n50 50\n.*\n..*\n***",
  "Glider\n======\n\n.O....\n..O...\nOOO...",
  "Glider (3, 3)\n.O.\n..O\nOOO",
  "width=3\nheight=3\n010\n001\n111",
  "3\nGLIDER\n010\n001\n111",
  "My board,,\n,,\n0,1,0\n0,0,1\n1,1,1",
  "3\n3\n0 1 0 0 0 1 1 1 1",
  "3 3\n.O...OOOO",
  "a,b,c\n0,1,0\n0,0,1\n1,1,1",
  '"","V1","V2","V3"\n"1",0,1,0\n"2",0,0,1\n"3",1,1,1',
  "0,1,2\n0,1,0\n0,0,1\n1,1,1",
  ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
  "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
  "Step 0, shape (3, 3):\n[[0 1 0]\n [0 0 1]\n [1 1 1]]",
  ".O.\n..O\nOOO\n\nPopulation: 5",
])("the headings and sizes of %j are skipped, with a note", async (text) => {
  const loaded = await open(text);
  expect([cellsIn(loaded), loaded.notes]).toEqual([drawn(GLIDER), [expect.stringMatching(/heading.*size.*skipped/)]]);
});

test.each([
  ["3 3\n0 0 1\n1 0 1\n0 1 1", ["..O", "O.O", ".OO"]],
  ["3 2\n0 1\n1 0\n1 0", [".O", "O.", "O."]],
  ["2 4\n11 1\n1 11", ["OO.O", "O.OO"]],
  ["3\n1\n1\n0\n1", ["O", ".", "O"]],
  ["4\n1\nO\n.\nO\nO", ["O", ".", "O", "O"]],
  ["10,2\n1 1\n  1 11", ["O.O", "..O.OO"]],
])("%j is a grid under its size, though its rows could be coordinates", async (text, rows) => {
  expect(cellsIn(await open(text))).toBe(drawn(rows));
});

test("a heading is kept as a comment, and may give the rule", async () => {
  const { pattern } = await open("A glider\nRule: B36/S23\n.O.\n..O\nOOO");
  expect([pattern.rule.id, pattern.comments]).toEqual(["B36/S23", ["A glider", "Rule: B36/S23"]]);
});

test.each([
  "Generation 0:\n.O.\n..O\nOOO\n\nGeneration 1:\nO.O\n.OO\n.O.",
  "[[0 1 0]\n [0 0 1]\n [1 1 1]]\n[[1 0 1]\n [0 1 1]\n [0 1 0]]",
  "[[[0,1,0],[0,0,1],[1,1,1]],[[1,0,1],[0,1,1],[0,1,0]]]",
])("of the two grids in %j, the first is read, with a warning", async (text) => {
  const loaded = await open(text);
  expect([cellsIn(loaded), loaded.warnings]).toEqual([drawn(GLIDER), [expect.stringMatching(/second pattern/)]]);
});

test("a size of ones and zeros is known by being right", async () => {
  const rows = Array(10).fill("1000000000");
  expect(cellsIn(await open(["10", ...rows].join("\n")))).toBe(drawn(Array(10).fill("O")));
});

test.each([
  ["10\n01", ["O.", ".O"]],
  ["11\n11", ["OO", "OO"]],
  ["1\n1", ["O", "O"]],
  ["  101\n  100\n  111", ["..O.O", "..O", "..OOO"]],
  ["1 1\n1 1", ["OO", "OO"]],
  ["1 0\n0 1", ["O.", ".O"]],
  ["11 11\n11 11", ["OO.OO", "OO.OO"]],
  ["1 0\n0 1\n1 0", ["O.", ".O", "O."]],
  ["!\n0 0\n0 1\n1 0\n1 1", ["..", ".O", "O.", "OO"]],
  ["11\n1.1\n.1.", ["OO", "O.O", ".O"]],
  ["  ...\n  ...", []],
  ["0 0 0\n0 0 0", []],
  [".oOx\n*X#.", [".OOO", "OOO"]],
  ["0O0", [".O"]],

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
  [".O.\n..?\n", /line 2, column 3: .*"\?".*--legend/s],
  ["..1..\n..2..\n", /line 2, column 3: .*"2".*--rules/s],
  [".O.\n\tO\n", /line 2, column 1: a tab/],
  [".RB\n", /line 1, column 2: .*--rules invasion/s],
  ["0,1,0\n0,0.5,1\n", /line 2, column 3: .*"0.5"/],
  ["0,1,0\n0,0,2\n", /line 2, column 5: .*"2"/],
  ["~@~\n~~@\n@@@", /which of "~" and "@" is alive.*--legend/],
  [".O....\n..abc.\nOOO...", /line 2, column 3/],
  ["100\n00000000\n00111000\n00000000", /"100" could be a size or a short row/],
  ["[[0 1 ... 0 0]\n [0 0 ... 0 1]]", /NumPy has left cells out/],
  ["[[0 1 0]\n ...\n [0 0 1]]", /NumPy has left cells out/],
  ["[[0,1,0],[0,0,1],[1,1", /cut off/],
  ["[0,1,0,0,0,1,1,1,1]", /flat list/],
  [" ▀▄\n▀▀▀", /draws several cells/],
  ["0 0.1 1\n1 1.1 0", /"0.1"/],
  ["0 10 1\n1 11 0", /"10"/],
  [".O\n..abc..\nOOO", /line 2, column 3/],
  ["Infinity,1,0\n0,0,1\n1,1,1", /line 1, column 1/],
  ["0 1 0\n0 0 1\n1 1 oops", /line 3/],
  ["3 4\n010000101110", /rows could be 3 or 4 long/],
  ["404", /not clear/],
  ["#DIV/0!,1,0\n0,0,1\n1,1,1", /line 1, column 1: it is not clear/],
  [`11\n${"01\n".repeat(11)}`, /"11" could be a size or a row.*"!"/],
  ["⬛⬜⬛⬛\n⬛⬛⬜⬛\n⬜⬜⬜⬛\n⬛⬛⬛⬛", /which of "⬜" and "⬛" is alive/],
  ["#C a column\n#\n.\n#\n.", /empty comment or a live cell/],
  ["P1\n3 3\n0 1 0\n0 0 1\n", /PBM.*cut off/],
  ["P4\n99999 99999\nab", /PBM.*cut off/],
  ["P2\n3 3\n255\n0 0 0", /Netpbm/],
])("%j is refused", async (text, message) => {
  await expect(open(text)).rejects.toThrow(message);
});

const gliderRows = (spell) =>
  [".O..", "..O.", "OOO."].map((row, y) =>
    spell(
      [...row].map((cell) => Number(cell === "O")),
      y,
    ),
  );

test.each([
  ["R's print", ["     [,1] [,2] [,3] [,4]", ...gliderRows((row, y) => `[${y + 1},]    ${row.join("    ")}`)]],
  ["R's write.table", ['"V1" "V2" "V3" "V4"', ...gliderRows((row, y) => `"${y + 1}" ${row.join(" ")}`)]],
  ["pandas with no header", gliderRows((row, y) => [y, ...row].join())],
  ["pandas' print", ["   0  1  2  3", ...gliderRows((row, y) => [y, ...row].join("  ")), "", "[3 rows x 4 columns]"]],
  ["numbered rows and columns", ["   0123", "0: .#..", "1: ..#.", "2: ###."]],
  ["MATLAB on one line", ["glider = [0 1 0; 0 0 1; 1 1 1];"]],
  ["MATLAB on several", ["A = [0 1 0;", "     0 0 1;", "     1 1 1];"]],
  ["a Python dictionary", ["{'grid': [[0, 1, 0], [0, 0, 1], [1, 1, 1]], 'gen': 3}"]],
  ["a reply", ["Ann wrote:", "> .O.", "> ..O", "> OOO"]],
  ["dashes in a frame", ["+---+", "|-X-|", "|--X|", "|XXX|", "|---|", "+---+"]],
  ["rows under a title as wide as they are", ["Generation 10", "0100000000000", "0010000000000", "1110000000000"]],
  ["JSON rows of objects", [JSON.stringify(gliderRows((row) => row.map((cell) => ({ alive: cell === 1 }))))]],
  ["a flat JSON list of data", [JSON.stringify({ rows: 3, cols: 4, data: gliderRows((row) => row).flat() })]],
])("a glider is read from %s", async (_, lines) => {
  expect(cellsIn(await open(lines.join("\n")))).toBe(drawn(GLIDER));
});

test.each([
  ["!\nO O O\nO O", ["O.O.O", "O.O"]],
  ["██  ██\n██  ██", ["OO..OO", "OO..OO"]],
])("%j has a cell in each column", async (text, rows) => {
  expect(cellsIn(await open(text))).toBe(drawn(rows));
});

const WIDE_CELLS = [
  ["  ", "* "],
  ["  ", "1 "],
  ["  ", "██"],
  ["░░", "██"],
  ["  ", "🟩"],
];

test.each(WIDE_CELLS)(
  "a glider in %j and %j needs --cell-size, but a larger pattern does not",
  async (empty, alive) => {
    const text = redrawn(GLIDER, empty, alive);
    await expect(open(text)).rejects.toThrow(/two columns wide; give --cell-size 2/);
    const loaded = await open(text, { cellSize: 2 });
    expect([cellsIn(loaded), loaded.warnings]).toEqual([drawn(GLIDER), []]);
    const fleet = GLIDER.map((row) => `${row}.`.repeat(4));
    expect(cellsIn(await open(redrawn(fleet, empty, alive)))).toBe(drawn(fleet));
  },
);

test("stripes on even columns are refused at any size, until --cell-size says how wide a cell is", async () => {
  const text = "O O O O O O\n".repeat(6);
  await expect(open(text)).rejects.toThrow(/--cell-size 1/);
  expect(cellsIn(await open(text, { cellSize: 1 }))).toBe(drawn(Array(6).fill("O.O.O.O.O.O")));
});

test("under many states, a first row that counts up is refused, unless rows are numbered too", async () => {
  const options = { rule: "/2/12" };
  await expect(open("0,1,2,3\n5,0,0,1", options)).rejects.toThrow(/numbers of the columns or a row/);
  expect(cellsIn(await open(",0,1\n0,5,0\n1,0,11", options))).toBe("0,0:5 1,1:11");
  await expect(open("5\n11\n0", options)).rejects.toThrow(/"11" could be one cell.*comma/);
  expect(cellsIn(await open("5,\n11,\n0,", options))).toBe("0,0:5 0,1:11");
});
