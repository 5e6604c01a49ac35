import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { box } from "../../src/cells/box.js";
import { TreeBuilder } from "../../src/cells/quadtree/builder.js";
import { MAX_LEVEL } from "../../src/cells/quadtree/nodes.js";
import { commonCount } from "../../src/cells/quadtree/overlap.js";
import { cropped, reframed } from "../../src/cells/quadtree/reframe.js";
import { TreeCells } from "../../src/cells/quadtree/tree-cells.js";
import { key, picture, place } from "../support/reference.js";
import { cellsOf, listed, randomWorld, worldOf } from "../support/worlds.js";

const near = fc.integer({ min: -150, max: 150 });
const side = fc.integer({ min: 1, max: 90 });
const worlds = fc
  .record({
    seed: fc.nat(),
    x: near,
    y: near,
    width: side,
    height: side,
    states: fc.constantFrom(2, 2, 4, 200),
    density: fc.constantFrom(0, 0.003, 0.05, 0.5, 1),
  })
  .map(({ seed, ...options }) => randomWorld(seed, options));

/** A world, and a tree of it whose nodes line up with nothing in particular. */
const trees = fc.tuple(worlds, near, near).map(([world, dx, dy]) => {
  const elsewhere = cellsOf(world).moved(BigInt(dx), BigInt(dy));
  return { world, cells: TreeCells.from(cellsOf(worldOf(elsewhere))).moved(BigInt(-dx), BigInt(-dy)) };
});
const areas = fc.tuple(near, near, fc.nat(250), fc.nat(250)).map((sides) => box(...sides));

function within(world, area) {
  const isInside = ([x, y]) => x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
  return new Map([...world].filter(([at]) => isInside(place(at))));
}

/** A square of 2^level cells a side with the first cell of every leaf alive. */
function lattice(level) {
  const builder = new TreeBuilder(1);
  let root = builder.leaf(Int32Array.of(1, 0, 0, 0, 0, 0, 0, 0), 0);
  for (let height = 4; height < level; height++) root = builder.branch(root, root, root, root);
  return new TreeCells(builder.build({ root, level, x: 0n, y: 0n }));
}

describe("a tree", () => {
  test("has the measures and rows of the same cells as tiles", () => {
    fc.assert(
      fc.property(trees, areas, ({ world, cells }, area) => {
        const tiles = cellsOf(world);
        expect(cells.bounds).toEqual(tiles.bounds);
        expect(cells.population).toBe(BigInt(world.size));
        expect(cells.highestState).toBe(Math.max(0, ...world.values()));
        for (const state of [1, 2, 3, 130]) expect(cells.count(state)).toBe(tiles.count(state));
        expect([...cells.rows(area)]).toEqual([...tiles.rows(area)]);
        expect(listed(worldOf(cells.toTiles()))).toBe(listed(world));
      }),
    );
  });

  test("lights just the dots that hold a cell, with the state of one of them", () => {
    const corner = fc.integer({ min: -6, max: 1 });
    fc.assert(
      fc.property(trees, fc.nat(12), corner, corner, ({ world, cells }, zoom, column, row) => {
        const [width, height] = [Math.max(7, 90 >> zoom), Math.max(6, 70 >> zoom)];
        const dots = new Uint8Array(width * height).fill(9);
        cells.raster({ x: BigInt(column << zoom), y: BigInt(row << zoom), width, height, zoom }, dots);
        const allowed = new Map();
        for (const [at, state] of world) {
          const [x, y] = place(at);
          const dot = key((x >> zoom) - column, (y >> zoom) - row);
          allowed.set(dot, (allowed.get(dot) ?? new Set()).add(state));
        }
        const statesAt = (index) => allowed.get(key(index % width, Math.floor(index / width))) ?? new Set([0]);
        expect(dots.findIndex((state, index) => !statesAt(index).has(state))).toBe(-1);
      }),
      { numRuns: 500 },
    );
  });

  test("can be cropped, and given any square as its root", () => {
    fc.assert(
      fc.property(trees, areas, fc.integer({ min: 4, max: 11 }), ({ world, cells }, area, level) => {
        expect(listed(worldOf(new TreeCells(cropped(cells.tree, area))))).toBe(listed(within(world, area)));
        const square = box(area.x, area.y, 2 ** level, 2 ** level);
        const moved = new TreeCells(reframed(cells.tree, area.x, area.y, level));
        expect(listed(worldOf(moved))).toBe(listed(within(world, square)));
      }),
    );
  });

  test("counts the places that it shares with another", () => {
    fc.assert(
      fc.property(trees, near, near, ({ world, cells }, dx, dy) => {
        const other = cells.moved(BigInt(dx >> 3), BigInt(dy >> 3));
        const shared = [...worldOf(other).keys()].filter((at) => world.has(at));
        expect(commonCount(cells, other)).toBe(BigInt(shared.length));
      }),
    );
  });

  test("keeps cells that are far apart", () => {
    const world = new Map([...picture(["OO"], { x: -(2 ** 32), y: 5 }), ...picture(["O"], { x: 7, y: 2 ** 33 })]);
    const cells = TreeCells.from(cellsOf(world));
    expect(listed(worldOf(cells))).toBe(listed(world));
    expect(listed(worldOf(cells.toTiles()))).toBe(listed(world));
  });
});

describe.each([100, MAX_LEVEL])("a tree of level %i", (level) => {
  const cells = lattice(level);
  const leavesAcross = 2n ** BigInt(level - 4);
  const last = 16n * (leavesAcross - 1n);

  test("is measured exactly", () => {
    expect(cells.population).toBe(leavesAcross ** 2n);
    expect(cells.bounds).toEqual(box(0, 0, last + 1n, last + 1n));
    expect(commonCount(cells, cells.moved(16n, 0n))).toBe(leavesAcross * (leavesAcross - 1n));
    expect(new TreeCells(cropped(cells.tree, box(1, 0, last, last))).population).toBe((leavesAcross - 1n) ** 2n);
  });

  test("shows its far corner, and the whole", () => {
    expect([...cells.rows(box(last - 20n, last - 3n, 40, 40))]).toEqual([{ y: 3, runs: [4, 1, 1, 20, 1, 1] }]);
    const dots = new Uint8Array(8);
    const dot = 2n ** BigInt(level - 1);
    cells.moved(-1n, 1n).raster({ x: -dot, y: dot, width: 4, height: 2, zoom: level - 1 }, dots);
    expect([...dots]).toEqual([1, 1, 1, 0, 0, 0, 0, 0]);
  });

  test("refuses to become tiles", () => {
    expect(() => cells.toTiles()).toThrow(expect.objectContaining({ code: "limit" }));
  });
});
