// Between the reference stepper's worlds and the product's cells.

import { TileBuilder } from "../../src/cells/tiles/builder.js";
import { PLANE } from "../../src/pattern/grid.js";
import { parseRule } from "../../src/rules/parse.js";
import { key, place } from "./reference.js";

export const GOSPER_GUN = [
  "........................O...........",
  "......................O.O...........",
  "............OO......OO............OO",
  "...........O...O....OO............OO",
  "OO........O.....O...OO..............",
  "OO........O...O.OO....O.O...........",
  "..........O.....O.......O...........",
  "...........O...O....................",
  "............OO......................",
];

export function cellsOf(world) {
  const builder = new TileBuilder();
  for (const [at, state] of world) builder.fill(...place(at), 1, state);
  return builder.build();
}

export function worldOf(cells) {
  const world = new Map();
  const { bounds } = cells;
  for (const { y, runs } of cells.rows(bounds)) {
    for (let run = 0; run < runs.length; run += 3) {
      for (let x = runs[run]; x < runs[run] + runs[run + 1]; x++) {
        world.set(key(bounds.x + BigInt(x), bounds.y + BigInt(y)), runs[run + 2]);
      }
    }
  }
  return world;
}

/** `rule` is a Rule or its name. */
export function patternOf(world, { rule = "conway", grid = PLANE, generation = 0 } = {}) {
  return {
    rule: typeof rule === "string" ? parseRule(rule) : rule,
    grid,
    generation: BigInt(generation),
    cells: cellsOf(world),
    comments: [],
  };
}

/** A seeded soup in a rectangle, with states from 1 up to `states - 1`. */
export function randomWorld(seed, { x = 0, y = 0, width, height, states = 2, density = 0.4 }) {
  let state = seed >>> 0;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const world = new Map();
  for (let dy = 0; dy < height; dy++) {
    for (let dx = 0; dx < width; dx++) {
      // Squaring favours low states, so that many-state soups have enough live cells to do something.
      if (random() < density) world.set(key(x + dx, y + dy), 1 + Math.floor(random() ** 2 * (states - 1)));
    }
  }
  return world;
}

/** A world as sorted text, which compares quickly and shows a readable difference. */
export function listed(world) {
  return [...world]
    .map(([at, state]) => `${at}:${state}`)
    .sort()
    .join(" ");
}
