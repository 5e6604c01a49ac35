import { expect, test } from "vitest";
import { eachCell } from "../../src/cells/cells.js";
import { load } from "../../src/load/load.js";
import { cellsIn, drawn, open, painted, pngFile } from "../support/files.js";
import { harshScreenshot } from "../support/screenshots.js";

const ROWS = ["", "", "...OO", "..OO", "...O", "", "..........O", "...........O", ".........OOO", "", ""];
const COLUMNS = 14;
const HARSH_SAMPLES = Number(process.env.SCREENSHOTS ?? 25);
const [WHITE, BLACK, GREY, SLATE, BLUE] = [
  [255, 255, 255],
  [0, 0, 0],
  [190, 190, 190],
  [48, 48, 48],
  [60, 90, 170],
];
const TIGHT = { pitch: 12, rows: [".O.", "..O", "OOO"], columns: 3 };
const SUBPIXELS = [1 / 6, 1 / 2, 5 / 6];

const shapeOf = (points) => {
  const [left, top] = [0, 1].map((axis) => Math.min(...points.map((point) => point[axis])));
  return points.map(([x, y]) => `${x - left},${y - top}`).join(" ");
};
const pointsOf = (rows) => rows.flatMap((row, y) => [...row.matchAll(/[^.]/g)].map(({ index }) => [index, y]));

/** A smoothed picture of a board. `isInk` and `cover` are asked about a point of a cell, and of the image. */
function screenshot(style) {
  const { rows = ROWS, columns = COLUMNS, pitch, pitchY = pitch, paper = WHITE, ink = BLACK, line, blur } = style;
  const { margin = [0, 0, 0, 0], around = paper, isInk = () => true, cover = () => undefined } = style;
  const isAlive = (x, y) => Number((rows[y]?.[x] ?? ".") !== ".");
  const colourAt = (x, y) => {
    const [across, down] = [(x - margin[0]) / pitch, (y - margin[1]) / pitchY];
    if (across < 0 || down < 0 || across >= columns || down >= rows.length) return around;
    if (line && Math.min((across % 1) * pitch, (down % 1) * pitchY) < 1) return line;
    let share = isAlive(Math.floor(across), Math.floor(down)) * isInk((across % 1) - 0.5, (down % 1) - 0.5);
    if (blur) {
      const weight = (at, cell) => Math.max(0, 1 - Math.abs(at - cell - 0.5));
      share = pointsOf(rows).reduce((sum, [cellX, cellY]) => sum + weight(across, cellX) * weight(down, cellY), 0);
    }
    return paper.map((channel, at) => channel + (ink[at] - channel) * share);
  };
  const [width, height] = [columns * pitch + margin[0] + margin[2], rows.length * pitchY + margin[1] + margin[3]].map(
    Math.round,
  );
  const pixelAt = (x, y) => {
    const samples = SUBPIXELS.map((dx, at) => colourAt(x + dx, y + SUBPIXELS[(at + 1) % 3]));
    return cover(x, y) ?? [0, 1, 2].map((at) => Math.round(samples.reduce((sum, colour) => sum + colour[at], 0) / 3));
  };
  const lines = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => pixelAt(x, y)).flat());
  return pngFile({ width, height, colourType: 2 }, lines);
}

const disc = (radius) => (dx, dy) => Math.hypot(dx, dy) < radius;
const read = (style, options) => open(screenshot(style), { cellSize: "auto", ...options });

test.each([
  ["an enlarged drawing", { pitch: 5 }],
  ["two pixels to a cell", { pitch: 2 }],
  ["a pitch that is not whole", { pitch: 6.4 }],
  ["grey grid lines", { pitch: 8, line: GREY }],
  ["black grid lines", { pitch: 8, line: BLACK }],
  ["gaps", { pitch: 10, isInk: (dx, dy) => Math.max(Math.abs(dx), Math.abs(dy)) < 0.4 }],
  ["round cells, off the corner", { pitch: 12, isInk: disc(0.42), margin: [5, 3, 0, 0] }],
  [
    "small round cells between faint lines",
    { pitch: 15, isInk: disc(0.3), paper: SLATE, ink: WHITE, line: [80, 80, 80] },
  ],
  ["heavy smoothing", { pitch: 8, blur: true }],
  ["pale cells", { pitch: 6, ink: [130, 190, 250] }],
  ["yellow on grey", { pitch: 7, paper: [126, 126, 126], ink: [255, 255, 0], line: [153, 153, 153] }],
  ["a terminal's cells", { pitch: 8, pitchY: 9.5 }],
  ["a dark board on a white page", { pitch: 6, paper: SLATE, ink: WHITE, around: WHITE, margin: [30, 12, 24, 42] }],
  [
    "a toolbar",
    {
      pitch: 7,
      margin: [0, 19, 0, 0],
      around: BLUE,
      cover: (x, y) => (y > 4 && y < 12 && x % 5 < 2 && x < 50 ? WHITE : undefined),
    },
  ],
  [
    "a ruled board on a page of its own colour, under a heading",
    {
      pitch: 8,
      line: GREY,
      margin: [12, 30, 12, 12],
      cover: (x, y) => (y > 6 && y < 16 && x % 7 < 2 ? BLACK : undefined),
    },
  ],
  ["large squares with round corners", { pitch: 30, isInk: (dx, dy) => dx ** 4 + dy ** 4 < 0.45 ** 4 }],
  [
    "lone cells with gaps around them",
    { pitch: 12, isInk: disc(0.42), rows: ["", ".O..O", "", "..O", ""], columns: 6 },
  ],
  ["green on black, cropped tight", { ...TIGHT, paper: BLACK, ink: [40, 230, 90] }],
  ["round white cells on black, cropped tight", { ...TIGHT, paper: BLACK, ink: WHITE, isInk: disc(0.45) }],
  ["white on grey with faint lines, cropped tight", { ...TIGHT, paper: SLATE, ink: WHITE, line: [80, 80, 80] }],
  [
    "sparse white on black, cropped tight",
    { pitch: 9, rows: [".O", "...O", "OO..OOO"], columns: 7, paper: BLACK, ink: WHITE },
  ],
  ["a glider cropped tight", { pitch: 9, rows: [".O.", "..O", "OOO"], columns: 3 }],
  ["a lone blinker", { pitch: 9, rows: ["", ".OOO", ""], columns: 5 }],
  ["a lone block between grid lines", { pitch: 9, line: GREY, rows: ["", "", "..OO", "..OO", "", ""], columns: 6 }],
  [
    "one cell out of step with blocks",
    { pitch: 4, rows: ["", "OO..OO", "OO..OO", "", "", "OO...O", "OO", ""], columns: 8 },
  ],
])("%s", async (_, style) => {
  const { pattern, notes } = await read(style);
  expect(shapeOf([...eachCell(pattern.cells)])).toBe(shapeOf(pointsOf(style.rows ?? ROWS)));
  expect(pattern.grid).toMatchObject({ width: style.columns ?? COLUMNS, height: (style.rows ?? ROWS).length });
  expect(notes[0]).toMatch(/found \d+x\d+ cells of/);
});

test("a line between two colours is an edge too", async () => {
  const rows = ["......", ".RRRR.", ".RBRR.", ".RRRR.", ".RRRR.", "......"];
  const enlarged = rows.flatMap((row) => Array(5).fill(row.replace(/./g, (cell) => cell.repeat(5))));
  const loaded = await open(painted(enlarged), { cellSize: "auto", edge: "infinite" });
  expect(cellsIn(loaded)).toBe(drawn(rows));
});

test("the bundled images are not taken for enlarged ones", async () => {
  for (const name of ["siege.png", "glider-gun.png"]) {
    expect((await load({ kind: "name", name })).notes.join()).not.toContain("--cell-size");
  }
});

test.each([
  ["three large squares", [...Array(4).fill("....OOOO...."), ...Array(4).fill("OOOO....OOOO")]],
  ["a thick bar", [...Array(5).fill(".".repeat(30)), ...Array(3).fill(`....${"O".repeat(21)}.....`), ".".repeat(30)]],
  ["blocks in a row", ["............", ".OO.OO.OO.OO", ".OO.OO.OO.OO", "............"]],
])("a drawing of %s is not taken for an enlarged one", async (_, rows) => {
  expect((await open(painted(rows))).notes.join()).not.toContain("--cell-size");
});

test("the notes say what was found, and what was assumed", async () => {
  const { notes, pattern } = await read({ pitch: 10, paper: SLATE, ink: WHITE });
  expect(pattern.cells.population).toBe(10n);
  expect(notes).toEqual(["in: found 14x11 cells of 10 pixels, from pixel 0,0", expect.stringMatching(/light on dark/)]);
});

test("a note says when black on white is only assumed", async () => {
  expect((await read(TIGHT)).notes.join()).toMatch(/background is unclear.*--invert/);
  expect((await read({ pitch: 9 })).notes.join()).not.toContain("--invert");
});

test("where either colour could be the paper, an option must say which", async () => {
  const style = { pitch: 9, rows: [".O.", "..O", "OOO"], columns: 3, paper: SLATE, ink: WHITE };
  await expect(read(style)).rejects.toThrow(/--legend.*--invert/);
  for (const option of [{ invert: true }, { legend: { white: 1 } }]) {
    expect(cellsIn(await read(style, { ...option, edge: "infinite" }))).toBe(drawn(style.rows));
  }
});

test.each([
  ["a short row, which might be two larger cells", 3087],
  ["a narrow toolbar, which might be rows of cells", 3433],
  ["a blurred pointer, which might be a cell", 3450],
])("%s, is not misread", async (_, seed) => {
  const { png, rows } = harshScreenshot(seed);
  const outcome = await open(png, { cellSize: "auto" }).then(
    ({ pattern }) => shapeOf([...eachCell(pattern.cells)]),
    (error) => error.code,
  );
  expect([shapeOf(pointsOf(rows)), "bad-pattern"]).toContain(outcome);
});

test("harsh screenshots are read exactly or refused", { timeout: 120_000 }, async () => {
  const first = Number(process.env.SEED ?? 0) * HARSH_SAMPLES;
  const exact = [];
  for (let seed = first; seed < first + HARSH_SAMPLES; seed++) {
    const { png, rows, style } = harshScreenshot(seed);
    const loaded = await open(png, { cellSize: "auto" }).catch((error) => {
      expect(error.code).toBe("bad-pattern");
    });
    if (!loaded) continue;
    expect(shapeOf([...eachCell(loaded.pattern.cells)]), JSON.stringify({ seed, style })).toBe(shapeOf(pointsOf(rows)));
    exact.push(seed);
  }
  expect(exact.length).toBeGreaterThan(HARSH_SAMPLES / 2);
});

test.each([
  ["a blank image", { pitch: 5, rows: ["", ""] }],
  ["a drawing of single pixels", { pitch: 1 }],
  [
    "a pointer over cells",
    { pitch: 10, cover: (x, y) => (x >= 32 && x < 35 && y >= 20 && y < 30 ? WHITE : undefined) },
  ],
  [
    "a beacon, which could be two cells",
    { pitch: 6, rows: ["", "", "..OO", "..OO", "....OO", "....OO", "", ""], columns: 8 },
  ],
  [
    "two blocks, which could be two cells with a gap",
    { pitch: 6, rows: ["", "", "..OO.OO", "..OO.OO", "", ""], columns: 9 },
  ],
  ["a ring", { pitch: 60, rows: ["O"], columns: 1, isInk: (dx, dy) => Math.abs(Math.hypot(dx, dy) - 0.4) < 0.03 }],
])("%s has no sure grid", async (_, style) => {
  await expect(read(style)).rejects.toThrow(/found no grid/);
});

test.each([
  [{ pitch: 8, line: GREY }, 1, true],
  [{ pitch: 12, isInk: disc(0.42) }, 1, true],
  [{ pitch: 8 }, 2, true],
  [{ pitch: 8 }, 8, false],
  [{ pitch: 1 }, 1, false],
])("%j at cell size %i: a note names --cell-size auto, %s", async (style, cellSize, isNoted) => {
  const { notes } = await read(style, { cellSize });
  expect(notes.some((note) => note.includes("--cell-size auto"))).toBe(isNoted);
});
