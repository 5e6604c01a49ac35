import { expect, test } from "vitest";
import { paste } from "../../src/engine/engine.js";
import { PLANE, picture, runReference } from "../support/reference.js";
import { expectToHold, GLIDER, startOn } from "../support/universes.js";
import { cellsOf, patternOf, randomWorld } from "../support/worlds.js";

test.each(["tiles", "window", "hashlife"])("cells pasted into a run on %s go on with it", async (engine) => {
  const universe = await startOn(engine, patternOf(picture(GLIDER)));
  universe.advance(5n);
  const blinker = picture(["OOO"], { x: 4, y: 5 });
  paste(universe, cellsOf(blinker));
  universe.advance(25n);
  expectToHold(universe, runReference(new Map([...runReference(picture(GLIDER), 5), ...blinker]), 20));
});

test("a paste takes an operation, and ignores what lies off the grid", async () => {
  const universe = await startOn("grid", patternOf(picture(["OO"]), { grid: { edge: "wrap", width: 6, height: 6 } }));
  paste(universe, cellsOf(picture(["OOOOO"], { x: 1 })), "xor");
  expectToHold(universe, picture(["O.O"]));
});

test("a paste that does not fit in memory changes nothing", async () => {
  const universe = await startOn("tiles", patternOf(picture(GLIDER), { grid: PLANE }), { maxMemory: 5000 });
  const soup = cellsOf(randomWorld(1, { width: 300, height: 300, density: 0.01 }));
  expect(() => paste(universe, soup)).toThrow(/out of memory/);
  expectToHold(universe, picture(GLIDER));
});
