import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ORIENTATIONS, orient, ROTATIONS } from "../../src/base/orientation.js";
import { box } from "../../src/cells/box.js";
import { populationOf } from "../../src/cells/cells.js";
import { countSurvivors, sameCells } from "../../src/cells/compare.js";
import { COMBINATIONS, combined } from "../../src/cells/operations/combine.js";
import { cleared, cropped, stateAt } from "../../src/cells/operations/crop.js";
import { cellsFrom, filled } from "../../src/cells/operations/make.js";
import { mapStates } from "../../src/cells/operations/map-states.js";
import { oriented } from "../../src/cells/operations/orient.js";
import { TreeCells } from "../../src/cells/quadtree/tree-cells.js";
import { TileBuilder } from "../../src/cells/tiles/builder.js";
import { TileCells } from "../../src/cells/tiles/tile-cells.js";
import { key, picture, place } from "../support/reference.js";
import { cellsOf, listed, randomWorld, worldOf } from "../support/worlds.js";

const near = fc.integer({ min: -40, max: 40 });
const side = fc.integer({ min: 1, max: 50 });
const worlds = fc
  .record({
    seed: fc.nat(),
    x: near,
    y: near,
    width: side,
    height: side,
    states: fc.constantFrom(2, 2, 4, 256),
    density: fc.constantFrom(0, 0.01, 0.3, 0.3, 1),
  })
  .map(({ seed, ...options }) => randomWorld(seed, options));
const areas = fc.tuple(near, near, fc.nat(70), fc.nat(70)).map((sides) => box(...sides));

/** A world, and its cells as tiles or a tree that is cut anywhere. */
const samples = fc.tuple(worlds, near, near, fc.boolean()).map(([world, dx, dy, isTree]) => {
  const tiles = cellsOf(moved(world, (x, y) => [x - dx, y - dy])).moved(BigInt(dx), BigInt(dy));
  return { world, cells: isTree ? TreeCells.from(tiles) : tiles };
});

const check = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 80 });
const moved = (world, move) => new Map([...world].map(([at, state]) => [key(...move(...place(at))), state]));
const where = (world, keep) => new Map([...world].filter(([at, state]) => keep(at, state)));
const expectCells = (cells, world) => expect(listed(worldOf(cells))).toBe(listed(world));
const isIn = (area, [x, y]) => x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;

describe("on tiles and on trees", () => {
  test("a turn keeps the corner of the bounding box", () => {
    expectCells(oriented(cellsOf(picture(["OOO", "O.."])), ROTATIONS[90]), picture(["OO", ".O", ".O"]));
    check(samples, fc.constantFrom(...ORIENTATIONS), ({ world, cells }, orientation) => {
      const turned = moved(world, (x, y) => orient(orientation, x, y));
      const corner = (of, axis) => Math.min(...[...of.keys()].map((at) => place(at)[axis]));
      const [dx, dy] = [0, 1].map((axis) => corner(world, axis) - corner(turned, axis));
      expectCells(
        oriented(cells, orientation),
        moved(turned, (x, y) => [x + dx, y + dy]),
      );
    });
  });

  test("cropping keeps what is in an area, and clearing keeps the rest", () => {
    check(samples, areas, ({ world, cells }, area) => {
      const inside = where(world, (at) => isIn(area, place(at)));
      const outside = where(world, (at) => !inside.has(at));
      expectCells(cropped(cells, area), inside);
      expectCells(cleared(cells, area), outside);
    });
  });

  test.each(COMBINATIONS)("%s combines as sets of cells do", (operation) => {
    check(samples, samples, (base, other) => {
      const both = new Map([...base.world, ...other.world]);
      const expected = {
        or: both,
        xor: where(both, (at) => base.world.has(at) !== other.world.has(at)),
        and: where(base.world, (at) => other.world.has(at)),
        minus: where(base.world, (at) => !other.world.has(at)),
      };
      expectCells(combined(base.cells, other.cells, operation), expected[operation]);
    });
  });

  test("states are mapped, counted and read one by one", () => {
    check(samples, fc.nat(255), fc.constantFrom(2, 3, 256), ({ world, cells }, factor, states) => {
      const map = (state) => (state * factor + 1) % states;
      const mapped = new Map([...world].map(([at, state]) => [at, map(state)]).filter(([, state]) => state > 0));
      expectCells(mapStates(cells, map), mapped);
      const counts = new Array(256).fill(0n);
      for (const state of world.values()) counts[state]++;
      expect(counts.map((_, state) => (state === 0 ? 0n : cells.count(state)))).toEqual(counts);
      const line = Array.from({ length: 100 }, (_, index) => [index - 40, (factor % 60) - 20]);
      expect(line.map(([x, y]) => stateAt(cells, BigInt(x), BigInt(y)))).toEqual(
        line.map(([x, y]) => world.get(key(x, y)) ?? 0),
      );
    });
  });

  test("population and survivors leave out every state that the rule does not count", () => {
    const rule = { states: Array.from({ length: 256 }, (_, state) => ({ isPopulation: state % 2 === 1 })) };
    check(samples, samples, (before, after) => {
      const population = where(before.world, (_, state) => state % 2 === 1);
      expect(populationOf(rule, before.cells)).toBe(BigInt(population.size));
      const survivors = where(population, (at) => after.world.get(at) % 2 === 1);
      expect(countSurvivors(rule, before.cells, after.cells)).toBe(BigInt(survivors.size));
    });
  });
});

test("listed cells take their last state, however far apart they are", () => {
  const coordinate = fc.tuple(fc.bigInt(-2n, 2n), fc.constantFrom(0n, 2n ** 32n, -(2n ** 34n), 2n ** 90n));
  const cell = fc.record({ x: coordinate.map(([a, b]) => a + b), y: coordinate.map(([a, b]) => a + b), state: near });
  check(fc.array(cell, { minLength: 20, maxLength: 60 }), (signed) => {
    const list = signed.map(({ x, y, state }) => ({ x, y, state: Math.max(0, state) }));
    const cells = cellsFrom(list);
    const world = new Map(list.map(({ x, y, state }) => [key(x, y), state]));
    expect(list.map(({ x, y }) => stateAt(cells, x, y))).toEqual(list.map(({ x, y }) => world.get(key(x, y))));
    expect(cells.population).toBe(BigInt(where(world, (_, state) => state > 0).size));
  });
});

test("a filled area has just its own cells", () => {
  check(areas, fc.integer({ min: 1, max: 255 }), (area, state) => {
    const cells = filled(area, state);
    expect([cells.population, cells.count(state)]).toEqual([area.width * area.height, area.width * area.height]);
    if (cells.population > 0n) expect(cells.bounds).toEqual(area);
  });
});

test("patterns too large to list are worked on as trees", () => {
  const side = 2n ** 70n;
  const board = combined(filled(box(-3, 5, 2n * side, side), 6), cellsOf(picture(["RB"], { x: 9, y: 7 })), "or");
  expect([1, 2, 6].map((state) => board.count(state))).toEqual([1n, 1n, 2n * side * side - 2n]);
  const turned = oriented(board, ROTATIONS[90]);
  expect(turned.bounds).toEqual(box(-3, 5, side, 2n * side));
  expect(stateAt(turned, side - 6n, 18n)).toBe(2);
  expect(sameCells(oriented(turned, ROTATIONS[270]), board)).toBe(true);
  expect(sameCells(oriented(board, ROTATIONS[180]), board)).toBe(false);
  expect(combined(board, turned, "xor").population).toBe(2n * side * side);
  expect(cleared(board, box(0, 0, side, 6)).population).toBe(2n * side * side - side);
  expect(mapStates(board, (state) => state % 6).bounds).toEqual(box(9, 7, 2, 1));
});

test("parts stay tiles up to 2^34 cells a side, and then become a tree", () => {
  const dot = cellsOf(picture(["O"]));
  expect(combined(dot, dot.moved(2n ** 34n - 1n, 0n), "or")).toBeInstanceOf(TileCells);
  const far = combined(dot, dot.moved(0n, -(2n ** 34n)), "or");
  expect(far).toBeInstanceOf(TreeCells);
  expect(far.bounds).toEqual(box(0, -(2n ** 34n), 1, 2n ** 34n + 1n));
});

test.each([
  ["a run", (builder, x, y) => builder.fill(x, y, 1, 1)],
  ["a word", (builder, x, y) => builder.fillWords(x - (x & 31), y, 0, Int32Array.of(1 << (x & 31)), 1)],
])("%s may make a side of 2^34 cells, but no more", (_, add) => {
  const spanning = (width, height) => () => {
    const builder = new TileBuilder();
    add(builder, -5, -5);
    add(builder, width - 6, height - 6);
    return builder.build().bounds;
  };
  expect(spanning(2 ** 34, 2 ** 34)()).toEqual(box(-5, -5, 2 ** 34, 2 ** 34));
  expect(spanning(2 ** 34 + 1, 1)).toThrow("limit of 2^34");
  expect(spanning(1, 2 ** 34 + 1)).toThrow("limit of 2^34");
});
