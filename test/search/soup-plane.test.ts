import { expect, test } from "vitest";
import { parseRule } from "../../src/rules/parse.js";
import { IN_USE } from "../../src/search/soups/plane/layout.js";
import { MIDDLE, SoupPlane, soupKernel } from "../../src/search/soups/plane/plane.js";
import { key, picture, place, runReference } from "../support/reference.js";
import { RULES, randomMap } from "../support/rules.js";
import { listed, randomWorld } from "../support/worlds.js";

const planeOf = async (id) => new SoupPlane(await soupKernel(parseRule(id)));
const shapeOf = (world) => [...world.keys()].map(place).map(([x, y]) => ({ x: x + MIDDLE.x, y: y + MIDDLE.y }));
const worldOn = (plane) => new Map(plane.cells().map(({ x, y }) => [key(x - MIDDLE.x, y - MIDDLE.y), 1]));

function advance(plane, generation) {
  while (plane.generation < generation) plane.stepTowards(generation);
}

const SEARCHABLE = [...RULES.filter(({ id, states }) => states === 2 && /^B[1-8]/.test(id)), randomMap(5)];

test.each(SEARCHABLE)("$id steps as the plain stepper does, across tiles and after edits", async ({ id, step }) => {
  const plane = await planeOf(id);
  for (const seed of [1, 2]) {
    let world = randomWorld(seed, { x: -9, y: -7, width: 18, height: 14 });
    plane.clear();
    plane.paint(shapeOf(world));
    for (let generation = 1; generation <= 14; generation++) {
      advance(plane, generation);
      world = runReference(world, 1, { rule: step });
      if (generation % 5 === 0) {
        const added = randomWorld(seed + generation, { x: 28, y: 12, width: 8, height: 8 });
        plane.paint(shapeOf(added));
        world = new Map([...world, ...added]);
      }
      expect(listed(worldOn(plane)), `seed ${seed}, generation ${generation}`).toBe(listed(world));
      expect(plane.population).toBe(world.size);
    }
  }
});

test("still lifes and blinkers sleep, until a glider wakes them", async () => {
  const plane = await planeOf("B3/S23");
  const ash = picture(["OO....OOO", "OO......."], { x: 28, y: 15 });
  plane.paint(shapeOf(ash));
  advance(plane, 4);
  expect(plane.isAsleep).toBe(true);

  const glider = picture([".O.", "..O", "OOO"], { x: 10, y: -3 });
  plane.paint(shapeOf(glider));
  advance(plane, 124);
  expect(listed(worldOn(plane))).toBe(listed(runReference(new Map([...ash, ...glider]), 120)));
});

test("a released tile is empty, and what leant on it goes on without it", async () => {
  const plane = await planeOf("B3/S23");
  plane.paint(shapeOf(picture([".OO.", "O..O", ".OO."], { x: 30, y: 4 })));
  advance(plane, 4);
  plane.release(plane.tileOf(IN_USE, 0));
  const half = worldOn(plane);
  expect(half.size).toBe(3);
  advance(plane, 5);
  expect(listed(worldOn(plane))).toBe(listed(runReference(half, 1)));
});
