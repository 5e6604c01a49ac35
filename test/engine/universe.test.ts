// What every bit-plane engine must do besides stepping.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { invasion, key, PLANE, picture, place, runReference } from "../support/reference.js";
import { expectToHold, GLIDER, startOn } from "../support/universes.js";
import { patternOf, randomWorld } from "../support/worlds.js";

const TORUS = { edge: "wrap", width: 70, height: 41 };
const STRIP = { ...TORUS, width: Infinity };

describe.each([
  ["tiles", "the plane", PLANE],
  ["tiles", "a torus", TORUS],
  ["tiles", "a strip", STRIP],
  ["grid", "a torus", TORUS],
  ["window", "the plane", PLANE],
  ["window", "a strip", STRIP],
])("%s on %s", (engine, _, grid) => {
  const start = (world, options) => startOn(engine, patternOf(world, options));

  test("painting mid-run is the same as starting from the painted cells", async () => {
    const stroke = fc.array(fc.tuple(fc.integer({ min: -35, max: 34 }), fc.integer({ min: -20, max: 20 }), fc.nat(3)));
    const property = fc.asyncProperty(fc.array(fc.tuple(stroke, fc.nat(3)), { maxLength: 4 }), async (edits) => {
      let world = picture(["RR..#", "RR...", "...BB", "...BB"], { x: -3, y: -2 });
      const universe = await start(world, { rule: "invasion", grid });
      for (const [cells, steps] of edits) {
        universe.paint(cells.map(([x, y, state]) => ({ x: BigInt(x), y: BigInt(y), state })));
        for (const [x, y, state] of cells) state ? world.set(key(x, y), state) : world.delete(key(x, y));
        expectToHold(universe, world);
        universe.advance(universe.generation + BigInt(steps));
        world = runReference(world, steps, { rule: invasion(), grid });
        expectToHold(universe, world);
      }
    });
    await fc.assert(property, { numRuns: 3 });
  });

  test("a snapshot restores the cells and the generation", async () => {
    const world = randomWorld(5, { x: -9, y: -9, width: 18, height: 18 });
    const universe = await start(world, { grid });
    universe.advance(7n);
    const snapshot = universe.snapshot();
    universe.advance(90n);
    universe.restore(snapshot);
    universe.advance(10n);
    expectToHold(universe, runReference(world, 10, { grid }));
  });

  test("only cells painted off the grid are ignored", async () => {
    const universe = await start(picture(GLIDER), { grid });
    universe.paint([-21n, 21n].map((y) => ({ x: 0n, y, state: 1 })));
    const kept = grid === PLANE ? [key(0, -21), key(0, 21)].map((at) => [at, 1]) : [];
    expectToHold(universe, new Map([...picture(GLIDER), ...kept]));
  });

  test("a raster loses no cell, and makes up no state, at any zoom", async () => {
    const world = randomWorld(9, { x: -30, y: -20, width: 60, height: 40, states: 4, density: 0.04 });
    const universe = await start(world, { rule: "invasion", grid });
    for (const zoom of [0, 1, 3, 6, 70]) {
      const dots = new Uint8Array(24 * 12).fill(9);
      universe.raster({ x: -12n << BigInt(zoom), y: -5n << BigInt(zoom), width: 24, height: 12, zoom }, dots);
      const allowed = Array.from(dots, () => []);
      for (const [at, state] of world) {
        const [x, y] = place(at);
        const [column, row] = [Math.floor(x / 2 ** zoom) + 12, Math.floor(y / 2 ** zoom) + 5];
        if (column >= 0 && column < 24 && row >= 0 && row < 12) allowed[row * 24 + column].push(state);
      }
      const isWrong = (state, dot) => (allowed[dot].length > 0 ? !allowed[dot].includes(state) : state !== 0);
      expect(dots.findIndex(isWrong)).toBe(-1);
    }
  });

  test("a deadline returns early, with progress", async () => {
    const universe = await start(picture(GLIDER), { grid });
    universe.advance(10n ** 15n, 0);
    expect(universe.generation).toBeGreaterThan(0n);
    expect(universe.generation).toBeLessThan(10n ** 15n);
  });
});
