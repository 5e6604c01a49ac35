import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { eachCell } from "../../src/cells/cells.js";
import { namedSoup } from "../../src/pattern/named-soup.js";
import { SOUP_SYMMETRIES } from "../../src/pattern/soup-symmetries.js";

const cellsOf = (cells) =>
  Array.from(eachCell(cells), ([x, y]) => [x + Number(cells.bounds.x), y + Number(cells.bounds.y)]);
const sorted = (cells) => [...new Set(cells.map(([x, y]) => `${x + 0},${y + 0}`))].sort();

/** Catagolue's definition, a cell at a time. */
function defined(symmetry, text) {
  const bytes = createHash("sha256").update(text).digest();
  const Q = Array.from({ length: 256 }, (_, bit) => [bit % 16, bit >> 4]).filter(
    (_, bit) => bytes[bit >> 3] & (128 >> (bit & 7)),
  );
  const transpose = (cells) => cells.map(([x, y]) => [y, x]);
  const [U, L] = [Q.filter(([x, y]) => x >= y), Q.filter(([x, y]) => x <= y)].map((half) => [
    ...half,
    ...transpose(half),
  ]);
  const T = transpose(Q);
  const [own, inX = [], inY = [], inBoth = []] = {
    C1: [Q],
    C2_: [Q, [], [], Q],
    C4_: [Q, T, T, Q],
    "D2_+": [Q, [], Q],
    D2_x: [U],
    "D4_+": [Q, Q, Q, Q],
    D4_x: [U, L, L, U],
    D8_: [U, U, U, U],
  }[symmetry === "C1" ? symmetry : symmetry.replace(/\d$/, "")];
  const [a, b] = symmetry === "D2_+2" ? [0, -1] : ({ 2: [-1, 0], 4: [-1, -1] }[symmetry.at(-1)] ?? [0, 0]);
  return [
    ...own,
    ...inX.map(([x, y]) => [a - x, y]),
    ...inY.map(([x, y]) => [x, b - y]),
    ...inBoth.map(([x, y]) => [a - x, b - y]),
  ];
}

test.each(SOUP_SYMMETRIES)("%s soups are as Catagolue defines them", (symmetry) => {
  for (const text of ["test12", "", "žluť/7"]) {
    expect(sorted(cellsOf(namedSoup(symmetry, text)))).toEqual(sorted(defined(symmetry, text)));
  }
});

test("a soup begins with the bits of its text's digest", () => {
  const topRow = cellsOf(namedSoup("C1", "test12")).filter(([, y]) => y === 0);
  expect(topRow.map(([x]) => x)).toEqual([0, 2, 4, 7, 8, 12, 13, 14]);
});

test("a symmetry may be in any letter case, and an unknown one lists the others", () => {
  expect(cellsOf(namedSoup("d2_X", "a"))).toEqual(cellsOf(namedSoup("D2_x", "a")));
  expect(() => namedSoup("C3", "a")).toThrow(/unknown symmetry "C3".*C1, C2_1/);
});
