// Starts one particular engine, and checks what it holds against the reference stepper.
import { expect } from "vitest";
import { box } from "../../src/cells/box.js";
import { digestOf } from "../../src/engine/cycles/digest.js";
import { filled } from "../../src/engine/engine.js";
import { ENGINES } from "../../src/engine/registry.js";
import { readMacrocell } from "../../src/formats/macrocell/reader.js";
import { place, runReference } from "./reference.js";
import { cellsOf, listed, patternOf, randomWorld, worldOf } from "./worlds.js";

export const GLIDER = [".O.", "..O", "OOO"];

/** Every kind of bounded grid, given its size. */
export const GRID_SHAPES = {
  "dead edges": (width, height) => ({ edge: "dead", width, height }),
  "a torus": (width, height) => ({ edge: "wrap", width, height }),
  mirrors: (width, height) => ({ edge: "mirror", width, height }),
  "a cleared border": (width, height) => ({ edge: "border", width, height }),
  "a torus shifted across": (width, height) => ({ edge: "wrap", width, height, shiftX: 5 % width }),
  "a torus shifted down": (width, height) => ({ edge: "wrap", width, height, shiftY: -2 % height }),
  "a Klein bottle twisted across": (width, height) => ({
    edge: "klein",
    width,
    height,
    twist: "x",
    shiftX: 1 - (width % 2),
  }),
  "a Klein bottle twisted down": (width, height) => ({ edge: "klein", width, height, twist: "y" }),
  "a cross-surface": (width, height) => ({ edge: "cross", width, height }),
  "a sphere": (_, height) => ({ edge: "sphere", width: height, height }),
};

export const STRIPS = ["dead", "wrap"].flatMap((edge) => [
  { edge, width: Infinity, height: 5 },
  { edge, width: 4, height: Infinity },
]);

export async function loadEngine(name, { rule, grid }) {
  const row = ENGINES.find((engine) => engine.name === name && engine.supports(rule, grid));
  return { ...row, make: await row.load(rule) };
}

export async function startOn(name, pattern, options = {}) {
  const { make } = await loadEngine(name, pattern);
  return filled(make(pattern.grid, { threads: 1, ...options }), pattern);
}

export function expectToHold(universe, world) {
  expect(listed(worldOf(universe.snapshot().cells))).toBe(listed(world));
  const { species, states } = universe.rule;
  const count = (isWanted) => BigInt([...world.values()].filter(isWanted).length);
  const present = [...new Set([...species, ...world.values()])];
  expect(present.map((state) => universe.count(state))).toEqual(
    present.map((state) => count((other) => other === state)),
  );
  expect(universe.population).toBe(count((state) => states[state].isPopulation));
  const [xs, ys] = [0, 1].map((axis) => [...world.keys()].map((at) => place(at)[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const bounds = world.size ? box(left, top, Math.max(...xs) - left + 1, Math.max(...ys) - top + 1) : box(0, 0, 0, 0);
  expect(universe.bounds).toEqual(bounds);
  expect(universe.digest()).toBe(digestOf(cellsOf(world)));
}

/** Runs some engines and the reference for each number of steps in `legs`, and compares them after each. */
export async function expectAgreement(engines, world, { id, step }, grid, legs, generation = 0) {
  const pattern = patternOf(world, { rule: id, grid, generation });
  const universes = await Promise.all(engines.map((name) => startOn(name, pattern)));
  let [expected, now] = [world, generation];
  for (const steps of [0, ...legs]) {
    expected = runReference(expected, steps, { rule: step, grid, generation: now });
    now += steps;
    for (const universe of universes) {
      universe.advance(BigInt(now));
      expectToHold(universe, expected);
    }
  }
  // The next universes then start in used memory.
  for (const universe of universes) universe.dispose();
}

export function soupOn({ width, height }, seed, states) {
  return randomWorld(seed, { x: -Math.floor(width / 2), y: -Math.floor(height / 2), width, height, states });
}

/** Blinkers, 16 cells apart, all over a square of 2^level cells a side. */
export function blinkerField(level) {
  const branches = Array.from({ length: level - 4 }, (_, index) => `${index + 5}${` ${index + 2}`.repeat(4)}`);
  const { cells } = readMacrocell(Buffer.from(["[M2]", "$$.***$", "4 1 0 0 0", ...branches].join("\n")));
  return { ...patternOf(new Map()), cells };
}
