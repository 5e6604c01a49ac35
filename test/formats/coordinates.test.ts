import { expect, test } from "vitest";
import { cellsIn, drawn, GLIDER, open } from "../support/files.js";

const CELLS = [
  [1, 0],
  [2, 1],
  [0, 2],
  [1, 2],
  [2, 2],
];
const listOf = (spell, gap = "\n") => CELLS.map(([x, y], index) => spell(x, y, index)).join(gap);
const BARE = listOf((x, y) => `${x} ${y}`);
const everyCell = (gap) =>
  GLIDER.flatMap((row, y) => [...row].map((cell, x) => [x, y, Number(cell !== ".")].join(gap))).join("\n");

test.each([
  BARE,
  listOf((x, y) => `${x},${y}`, "\r\n"),
  listOf((x, y) => `${x};${y};`),
  listOf((x, y) => `  ${x}\t${y}`, "\n\n"),
  listOf((x, y) => `${x}.000000e+00 ${y}.000000e+00`),
  listOf((x, y) => `${x},${y}`, ";"),
  listOf((x, y) => `${x} ${y} 1`),
  listOf((x, y) => `(${x}, ${y})`),
  listOf((x, y) => `(${x},${y})`, " "),
  `{${listOf((x, y) => `(${x}, ${y})`, ", ")}}`,
  `glider = [${listOf((x, y) => `(${x}, ${y})`, ",\n  ")}]`,
  `(define glider '(${listOf((x, y) => `(${x} ${y})`, " ")}))`,
  `[${listOf((x, y) => `Cell(${x}, ${y})`, ", ")}]`,
  `cells:\n${listOf((x, y) => `  - [${x}, ${y}]`)}`,
  JSON.stringify(CELLS),
  JSON.stringify(CELLS, null, 2),
  `# a glider\n${BARE}\n`,
  BARE.replace("\n", "\n# the rest\n"),
  `Glider\n#N 1234\n#R B3/S23\n${BARE}`,
  `20\n20\n39\n5\n${BARE}`,
  `10 x 10\n${BARE}`,
  `10 10\n5\n${BARE}`,
  `10 10\n${BARE}`,
  `10 10 5\n${BARE}`,
  `${BARE}\n-1 -1`,
  `20 30\n${BARE}\n-1 -1\n`,
  everyCell(" "),
  `[${listOf((x, y) => `(np.int64(${x}), np.int64(${y}))`, ", ")}]`,
  `#{${listOf((x, y) => `[${x} ${y}]`, " ")}}`,
])("%j is a glider, with a note that x comes first", async (text) => {
  const loaded = await open(text);
  expect([cellsIn(loaded), loaded.format, loaded.warnings]).toEqual([drawn(GLIDER), "coordinates", []]);
  expect(loaded.notes.at(-1)).toMatch(/x and y/);
});

test.each([
  `x,y\n${listOf((x, y) => `${x},${y}`)}`,
  `"Y";"X"\n${listOf((x, y) => `"${y}";"${x}"`)}\n;\n`,
  `row col\n${listOf((x, y) => `${y} ${x}`)}`,
  `# row col\n${listOf((x, y) => `${y} ${x}`)}`,
  `# x y\n${BARE}`,
  `,x,y\n${listOf((x, y, index) => `${index},${x},${y}`)}`,
  `x,y,alive\n0,0,False\n${listOf((x, y) => `${x},${y},True`)}`,
  `(row, col)\n${listOf((x, y) => `(${y}, ${x})`)}`,
  `[${listOf((x, y) => `{ x: ${x}, y: ${y} }`, ", ")}]`,
  listOf((x, y) => `Point(x=${x}, y=${y})`),
  listOf((x, y) => `java.awt.Point[x=${x},y=${y}]`),
  `   x  y\n${listOf((x, y, index) => `${index}  ${x}  ${y}`)}`,
  `     row col\n${listOf((x, y, index) => `[${index + 1},]   ${y}   ${x}`)}`,
  `pxcor,pycor,living?\n${everyCell(",")}`,
  listOf((x, y) => JSON.stringify({ x, y })),
  JSON.stringify({ y: CELLS.map(([, y]) => y), x: CELLS.map(([x]) => x) }),
  JSON.stringify([0, 1, 2].map((x) => [0, 1, 2].map((y) => ({ x, y, isAlive: GLIDER[y][x] !== "." })))),
])("%j names its columns", async (text) => {
  const loaded = await open(text);
  expect([cellsIn(loaded), loaded.notes, loaded.warnings]).toEqual([drawn(GLIDER), [], []]);
});

test.each([
  ["10 10\n10 11\n11 10\n11 11", { x: 10, y: 10 }],
  ["-1 -1\n-1 0\n0 -1\n0 0", { x: -1, y: -1 }],
  ["(0, 0)\n(0, 1)\n(1, 0)\n(1, 1)", undefined],
  ["x,y\n0,0\n0,1\n1,0\n1,1", undefined],
])("%j is a block", async (text, corner) => {
  expect(cellsIn(await open(text))).toBe(drawn(["OO", "OO"], corner));
});

test.each([
  "1 0 # nose\n2 1\n0 2\n1 2\n2 2 # tail\n",
  "(1,0) // nose\n(2,1)\n(0,2)\n(1,2)\n(2,2)\n",
  "x,y\n1,0 # nose\n2,1\n0,2\n1,2\n2,2\n",
  "5 5 # width, height\n1 0\n2 1\n0 2\n1 2\n2 2\n",
])("a remark beside a cell is passed over, and the cell is kept: %j", async (text) => {
  expect(cellsIn(await open(text))).toBe(drawn(GLIDER));
});

test("pairs may share a line, and have a word processor's minus", async () => {
  expect(cellsIn(await open("1,0 2,1  0,2 1,2 2,2\n"))).toBe(drawn(GLIDER));
  expect(cellsIn(await open("(0,−1)\n(−2,3)\n"))).toBe(cellsIn(await open("(0,-1)\n(-2,3)\n")));
});

test("coordinates are exact at any size", async () => {
  const { pattern } = await open(`${2n ** 70n + 1n} -3\n${2n ** 70n + 2n} -3`);
  expect([pattern.cells.bounds.x, pattern.cells.population]).toEqual([2n ** 70n + 1n, 2n]);
});

test("a state may be a number, a name, a symbol or in the legend", async () => {
  const text = "x,y,species\n0,0,red\n1,0,2\n2,0,#\n3,0,Romans";
  expect(cellsIn(await open(text, { rule: "invasion", legend: { Romans: "red" } }))).toBe(drawn(["RB#R"]));
});

test("only the first generation of a log is read, and other columns get a note", async () => {
  const loaded = await open("generation,x,y,age\n0,5,5,1\n1,6,6,2");
  expect([cellsIn(loaded), loaded.notes, loaded.warnings]).toEqual([
    "5,5:1",
    [expect.stringMatching(/"age" was ignored/)],
    [expect.stringMatching(/line 3.*second pattern/)],
  ]);
});

test("a log may be in any order", async () => {
  expect(cellsIn(await open("x,y,step\n0,0,0\n0,0,1\n1,0,0\n5,5,1"))).toBe(drawn(["OO"]));
});

test("pairs of states under their size are a grid", async () => {
  for (const size of ["2\n2", "2", "2x2"]) {
    expect(cellsIn(await open(`${size}\n1 2\n2 1`, { rule: "invasion" }))).toBe(drawn(["RB", "BR"]));
  }
  expect(cellsIn(await open("4 2\n1 2\n2 1\n0 1\n1 2", { rule: "invasion" }))).toBe(drawn(["RB", "BR", ".R", "RB"]));
});

test.each([
  ["4 2\n1 2\n2 1\n0 1\n2 2", "x,y"],
  [BARE, "x,y"],
  [listOf((x, y) => `${x} ${y} 2`), "x,y,state"],
])("under invasion %j could be a list or a grid, and is either once it has the line advised", async (text, header) => {
  const options = { rule: "invasion" };
  await expect(open(text, options)).rejects.toThrow(
    `put a line "${header}" above them for coordinates, or a first line "!"`,
  );
  expect((await open(`${header}\n${text}`, options)).format).toBe("coordinates");
  expect((await open(`!\n${text}`, options)).format).toBe("cells");
});

test.each([
  ["0 0\n0 1\n1 0\n1 1", /could be coordinates, or a grid.*"x,y"/],
  ["[[0,1],[1,0],[1,1]]", /could be coordinates, or a grid/],
  [`3 3\n${BARE}`, /line 1.*"3 3" could be a cell or the board's size/],
  ["17 12\n9 1\n2 2\n3 7", /"17 12" could be a cell or the board's size/],
  ["9 9\n9 1\n2 2\n3 3", /could be a cell or the board's size/],
  [`x,y,z\n${everyCell(",")}`, /every cell of the board is listed.*"z"/],
  [`0 0\n${BARE}\n-1 -1`, /line 7.*a mark for the end/],
  [`${BARE}\n3 x\n4 4`, /line 6.*"3 x" is not a cell/],
  [`${BARE}\n3.5 1`, /line 6.*is not a cell/],
  [`${BARE}\n7`, /line 6.*is not a cell/],
  ["x,y\n#REF!,2\n3,4", /line 2.*is not a cell/],
  ["x,y\n,2\n3,4", /line 2.*is not a cell/],
  ["generation,population\n0,5\n1,5", /do not say where cells are/],
  ["x,y\n1,2,3", /line 2.*is not a cell/],
  ["x,y,state\n1,2,tree", /"tree".*--legend/],
  ["x,y\n0,0\n99999999999999,0", /line 3.*limit/],
])("%j is refused", async (text, message) => {
  await expect(open(text)).rejects.toThrow(message);
});
