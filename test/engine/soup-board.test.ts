import { expect, test } from "vitest";
import { MIDDLE, SoupBoard, soupKernel } from "../../src/engine/soups/board.js";
import { IN_USE } from "../../src/engine/soups/layout.js";
import { parseRule } from "../../src/rules/parse.js";
import { key, picture, place, runReference } from "../support/reference.js";
import { RULES, randomMap } from "../support/rules.js";
import { listed, randomWorld } from "../support/worlds.js";

const boardOf = async (id) => new SoupBoard(await soupKernel(parseRule(id)));
const shapeOf = (world) => [...world.keys()].map(place).map(([x, y]) => ({ x: x + MIDDLE.x, y: y + MIDDLE.y }));
const worldOn = (board) => new Map(board.cells().map(({ x, y }) => [key(x - MIDDLE.x, y - MIDDLE.y), 1]));

function advance(board, generation) {
  while (board.generation < generation) board.stepTowards(generation);
}

const SEARCHABLE = [...RULES.filter(({ id, states }) => states === 2 && /^B[1-8]/.test(id)), randomMap(5)];

test.each(SEARCHABLE)("$id steps as the plain stepper does, across tiles and after edits", async ({ id, step }) => {
  const board = await boardOf(id);
  for (const seed of [1, 2]) {
    let world = randomWorld(seed, { x: -9, y: -7, width: 18, height: 14 });
    board.clear();
    board.paint(shapeOf(world));
    for (let generation = 1; generation <= 14; generation++) {
      advance(board, generation);
      world = runReference(world, 1, { rule: step });
      if (generation % 5 === 0) {
        const added = randomWorld(seed + generation, { x: 28, y: 12, width: 8, height: 8 });
        board.paint(shapeOf(added));
        world = new Map([...world, ...added]);
      }
      expect(listed(worldOn(board)), `seed ${seed}, generation ${generation}`).toBe(listed(world));
      expect(board.population).toBe(world.size);
    }
  }
});

test("still lifes and blinkers sleep, until a glider wakes them", async () => {
  const board = await boardOf("B3/S23");
  const ash = picture(["OO....OOO", "OO......."], { x: 28, y: 15 });
  board.paint(shapeOf(ash));
  advance(board, 4);
  expect(board.isAsleep).toBe(true);

  const glider = picture([".O.", "..O", "OOO"], { x: 10, y: -3 });
  board.paint(shapeOf(glider));
  advance(board, 124);
  expect(listed(worldOn(board))).toBe(listed(runReference(new Map([...ash, ...glider]), 120)));
});

test("a released tile is empty, and what leant on it goes on without it", async () => {
  const board = await boardOf("B3/S23");
  board.paint(shapeOf(picture([".OO.", "O..O", ".OO."], { x: 30, y: 4 })));
  advance(board, 4);
  board.release(board.tileOf(IN_USE, 0));
  const half = worldOn(board);
  expect(half.size).toBe(3);
  advance(board, 5);
  expect(listed(worldOn(board))).toBe(listed(runReference(half, 1)));
});
