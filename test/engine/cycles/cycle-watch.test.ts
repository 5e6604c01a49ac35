import { expect, test } from "vitest";
import { createUniverse } from "../../../src/engine/create.js";
import { picture, runReference } from "../../support/reference.js";
import { expectToHold, GLIDER } from "../../support/universes.js";
import { cellsOf, patternOf } from "../../support/worlds.js";

const start = (rows, grid) => createUniverse(patternOf(picture(rows), { grid }), { threads: 1 });

test.each([
  [23, 19],
  [16384, 16384],
])("a glider on a %i x %i torus skips ahead to the right cells", async (width, height) => {
  const universe = await start(GLIDER, { edge: "wrap", width, height });
  const target = 4n * BigInt(width * height) * 10n ** 15n + 9n;
  universe.advance(target);
  expect([universe.generation, universe.snapshot().generation]).toEqual([target, target]);
  expectToHold(universe, runReference(picture(GLIDER), 9));
});

test("a cycle is forgotten when the cells are replaced, or drawn on", async () => {
  const universe = await start(["OO", "OO"], { edge: "dead", width: 19, height: 19 });
  universe.advance(10n ** 12n);
  universe.restore({ generation: universe.generation, cells: cellsOf(picture(["OOO"])) });
  universe.advance(2n * 10n ** 12n + 1n);
  expectToHold(universe, picture(["O", "O", "O"], { x: 1, y: -1 }));
  universe.paint([{ x: 1n, y: 0n, state: 0 }]);
  universe.advance(universe.generation + 10n ** 12n);
  expectToHold(universe, new Map());
});

test("an oscillator on the plane skips ahead without HashLife", async () => {
  const tenInARow = picture(["OOOOOOOOOO"]);
  const universe = await createUniverse(patternOf(tenInARow), { engine: "bitboard" });
  universe.advance(15n * 10n ** 15n + 4n);
  expectToHold(universe, runReference(tenInARow, 4));
});

test("a strip in a cycle skips ahead", async () => {
  const universe = await start(["OOO"], { edge: "wrap", width: Infinity, height: 20 });
  universe.advance(10n ** 15n + 1n);
  expectToHold(universe, picture(["O", "O", "O"], { x: 1, y: -1 }));
});
