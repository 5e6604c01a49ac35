import fc from "fast-check";
import { expect, test } from "vitest";
import { box, contains } from "../../src/cells/box.js";
import { TileBuilder } from "../../src/cells/tiles/builder.js";
import { THEME_NAMES } from "../../src/export/options.js";
import { PLANE } from "../../src/pattern/grid.js";
import { drawBoard } from "../../src/render/board/board.js";
import { areaIn, cellAt, fitting, placeOf } from "../../src/render/board/camera.js";
import { Shades } from "../../src/render/board/shades.js";
import { Palette } from "../../src/render/palette.js";
import { pictureColours, THEMES } from "../../src/render/theme.js";
import { parseRule } from "../../src/rules/parse.js";

const GLIDER = [
  [1, 0],
  [2, 1],
  [0, 2],
  [1, 2],
  [2, 2],
];

function cellsOf(points) {
  const builder = new TileBuilder();
  for (const [x, y, state = 1] of points) builder.fill(x, y, 1, state);
  return builder.build();
}

function draw(cells, camera, size, rule = "B3/S23") {
  const lines = Array.from({ length: size.rows }, () => []);
  const screen = { put: (column, row, glyph) => lines[row].splice(column, 1, glyph) };
  const shades = new Shades(new Palette(THEMES.dark, 0), parseRule(rule));
  drawBoard(screen, { column: 0, row: 0, ...size }, { cells, grid: PLANE, camera }, shades);
  return lines.map((line) => line.join(""));
}

test.each([
  [1, { columns: 5, rows: 3 }, ["· ██·", "· · █", "█████"]],
  [0, { columns: 3, rows: 2 }, [" ▀▄", "▀▀▀"]],
  [-1, { columns: 2, rows: 1 }, ["⠬⠆"]],
  [-2, { columns: 1, rows: 1 }, ["⠛"]],
])("a glider at zoom %d", (zoom, size, lines) => {
  expect(draw(cellsOf(GLIDER), { x: 0n, y: 0n, zoom }, size)).toEqual(lines);
});

test("without colour, species differ by letter at every zoom", () => {
  const cells = cellsOf([
    [0, 0, 1],
    [0, 1, 1],
    [2, 0, 2],
    [4, 1, 3],
  ]);
  expect(draw(cells, { x: 0n, y: 0n, zoom: 0 }, { columns: 5, rows: 1 }, "invasion")).toEqual(["R b #"]);
  expect(draw(cells, { x: 0n, y: 0n, zoom: -1 }, { columns: 3, rows: 1 }, "invasion")).toEqual(["rb#"]);
});

const size = fc.record({ columns: fc.integer({ min: 1, max: 30 }), rows: fc.integer({ min: 1, max: 10 }) });
const far = fc.integer({ min: -100_000, max: 100_000 });

test("a fitted view shows every live cell, in the character that placeOf names", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(far, far), { minLength: 1 }), size, (points, board) => {
      const cells = cellsOf(points);
      const camera = fitting(cells.bounds, board, 1);
      const lines = draw(cells, camera, board);
      for (const [x, y] of points) {
        const { column, row } = placeOf(camera, { x: BigInt(x), y: BigInt(y) });
        expect(lines[row][column]).toMatch(/[▀▄█⠁-⣿]/);
      }
    }),
  );
});

test("fitting is exact far past 2^53", () => {
  const area = box(2n ** 90n + 1n, -(2n ** 80n), 2n ** 70n, 3n);
  const camera = fitting(area, { columns: 80, rows: 23 }, 1);
  expect(contains(areaIn(camera, { columns: 80, rows: 23 }), area)).toBe(true);
  expect(placeOf(camera, cellAt(camera, { column: 7, row: 9 }))).toEqual({ column: 7, row: 9 });
  expect(camera.zoom).toBe(-64);
});

test.each(THEME_NAMES)("%s tells every state from empty, and the species apart, at each depth", (name) => {
  for (const level of [1, 2, 3]) {
    const shades = new Shades(new Palette(THEMES[name], level), parseRule("invasion"));
    expect(new Set([1, 2, 3].map((state) => shades.style(state, 0).ink)).size).toBe(3);
  }
  expect(new Set(pictureColours(name, parseRule("/2/8")).map(String)).size).toBe(8);
});
