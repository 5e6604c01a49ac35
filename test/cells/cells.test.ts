import fc from "fast-check";
import { expect, test } from "vitest";
import { box } from "../../src/cells/box.js";
import { denseRows } from "../../src/cells/cells.js";
import { countSurvivors, sameCells } from "../../src/cells/compare.js";
import { readMacrocell } from "../../src/formats/macrocell/reader.js";
import { parseRule } from "../../src/rules/parse.js";
import { key, picture, place } from "../support/reference.js";
import { cellsOf, randomWorld } from "../support/worlds.js";

const offset = fc.integer({ min: -70, max: 70 });
const worlds = fc
  .tuple(fc.nat(), offset, offset)
  .map(([seed, x, y]) => randomWorld(seed, { x, y, width: 70, height: 40, states: 4, density: 0.7 }));

/** The same cells, in tiles that are cut at another place. */
function cutAt(world, dx, dy) {
  const shifted = [...world].map(([at, state]) => [key(place(at)[0] - dx, place(at)[1] - dy), state]);
  return cellsOf(new Map(shifted)).moved(BigInt(dx), BigInt(dy));
}

test("any area reads back cell for cell, wherever the tiles are cut", () => {
  fc.assert(
    fc.property(worlds, offset, offset, offset, offset, (world, dx, dy, left, top) => {
      const rows = Array.from(denseRows(cutAt(world, dx, dy), box(left, top, 45, 35)), (row) => row.join(""));
      const row = (y) => Array.from({ length: 45 }, (_, x) => world.get(key(left + x, top + y)) ?? 0).join("");
      expect(rows).toEqual(Array.from({ length: 35 }, (_, y) => row(y)));
      expect(sameCells(cutAt(world, dx, dy), cellsOf(world))).toBe(true);
    }),
    { numRuns: 30 },
  );
});

test("cells differ by state, by shape and by place", () => {
  const cells = cellsOf(picture(["RR.", "..B"]));
  expect(sameCells(cells, cellsOf(picture(["RB.", "..R"])))).toBe(false);
  expect(sameCells(cells, cellsOf(picture(["R..", ".RB"])))).toBe(false);
  expect(sameCells(cells, cells.moved(1n, 0n))).toBe(false);
  expect(sameCells(cells, cellsOf(picture(["RR.", "..B"], { x: 64 })))).toBe(false);
  expect(sameCells(cellsOf(picture(["RR.", "..R"])), cells)).toBe(false);
  expect(sameCells(cells, cutAt(picture(["RB.", "..R"]), 3, 1))).toBe(false);
});

test("survivors are places with population in both, whatever its colour, and never walls", () => {
  fc.assert(
    fc.property(worlds, worlds, offset, offset, (before, after, dx, dy) => {
      const expected = [...before].filter(([at, state]) => state < 3 && after.get(at) < 3).length;
      expect(countSurvivors(parseRule("invasion"), cellsOf(before), cutAt(after, dx, dy))).toBe(BigInt(expected));
    }),
    { numRuns: 30 },
  );
});

test("trees too large to list are compared as trees", () => {
  const blocks = (last) => {
    const levels = Array.from({ length: 60 }, (_, index) => `${index + 4} ${`${index + 1} `.repeat(4)}`);
    return readMacrocell(Buffer.from(["[M2]", "**$**$", ...levels, last].join("\n"))).cells;
  };
  expect(sameCells(blocks("64 61 0 0 61"), blocks("64 61 0 0 61"))).toBe(true);
  expect(sameCells(blocks("64 61 0 0 61"), blocks("64 0 61 61 0"))).toBe(false);
});
