import { expect, test } from "vitest";
import { gridSuffix, parseGridSuffix } from "../../src/pattern/grid-suffix.js";

const SIZE = { width: 30, height: 20 };

test.each([
  ["P30,20", ":P30,20", { edge: "dead", ...SIZE }],
  ["t30", ":T30,30", { edge: "wrap", width: 30, height: 30 }],
  ["T30+35,20", ":T30+5,20", { edge: "wrap", ...SIZE, shiftX: 5 }],
  ["T30,20-2", ":T30,20-2", { edge: "wrap", ...SIZE, shiftY: -2 }],
  ["T30-30,20", ":T30,20", { edge: "wrap", ...SIZE }],
  ["T0,20", ":T0,20", { edge: "wrap", width: Infinity, height: 20 }],
  ["T0,0", "", { edge: "infinite", width: Infinity, height: Infinity }],
  ["K30*+3,20", ":K30*+1,20", { edge: "klein", ...SIZE, twist: "x", shiftX: 1 }],
  ["K31*+1,20", ":K31*,20", { edge: "klein", width: 31, height: 20, twist: "x" }],
  ["K30,20", ":K30,20*", { edge: "klein", ...SIZE, twist: "y" }],
  ["C30,20", ":C30,20", { edge: "cross", ...SIZE }],
  ["S30", ":S30", { edge: "sphere", width: 30, height: 30 }],
])(":%s is written %s", (text, canonical, grid) => {
  expect(parseGridSuffix(text)).toStrictEqual(grid);
  expect(gridSuffix(grid)).toBe(canonical);
});

test.each(["", "Q3", "T", "T3x3", "T3*,3", "K3*,3*", "K0,3", "S3,4", "P3+1,3", "T0,3+1", "T3+1,3+1", "K4*,4+1"])(
  ":%s is refused",
  (text) => {
    expect(() => parseGridSuffix(text)).toThrow(`bad grid suffix ":${text}"`);
  },
);

test("a size past the limit is refused", () => {
  expect(() => parseGridSuffix(`T${"9".repeat(400)},5`)).toThrow(/limit/);
});
