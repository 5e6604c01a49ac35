// Grids large enough to be stepped in bands, several generations at a time, and by threads.
import { expect, test, vi } from "vitest";
import { box, EMPTY_BOX } from "../../src/cells/box.js";
import { sameCells } from "../../src/cells/compare.js";
import { Heap } from "../../src/engine/compile/wasm/heap.js";
import { createUniverse } from "../../src/engine/create.js";
import { ThreadPool } from "../../src/engine/threads/pool.js";
import { tileKernel } from "../../src/engine/tiles/engine.js";
import { gridBox, PLANE } from "../../src/pattern/grid.js";
import { soup } from "../../src/pattern/soup.js";
import { parseRule } from "../../src/rules/parse.js";
import { key, runReference } from "../support/reference.js";
import { RULES, randomMap } from "../support/rules.js";
import { cellsOf, randomWorld } from "../support/worlds.js";

function soupOn(grid, id, area = gridBox(grid, EMPTY_BOX)) {
  const rule = parseRule(id);
  return { rule, grid, generation: 0n, comments: [], cells: soup(area, rule, 0.4, 11) };
}

/** A universe at its start, whose threads are already running. Otherwise a run could end before they begin. */
async function withThreadsAtWork(pattern, options) {
  const universe = await createUniverse(pattern, options);
  universe.pool.expect(1e6);
  const hasHelped = () => {
    universe.advance(universe.generation + 16n);
    universe.restore(pattern);
    return universe.pool.hasHelped;
  };
  await vi.waitUntil(hasHelped, { timeout: 30_000, interval: 1 });
  return universe;
}

test("a torus stepped deep in bands agrees with the reference on the small torus that it repeats", async () => {
  const { id, step } = RULES.find((rule) => rule.id === "B03/S23");
  const small = { edge: "wrap", width: 16, height: 14 };
  const world = randomWorld(1, { x: -8, y: -7, width: 16, height: 14 });
  const repeated = (cells) => {
    const copies = new Map();
    for (const [at] of cells) {
      const [x, y] = at.split(",").map(Number);
      for (let copy = -1000; copy <= 1000; copy++) copies.set(key(x, y + 14 * copy), 1);
    }
    return copies;
  };
  const grid = { ...small, height: 14 * 2001 };
  const universe = await createUniverse({ ...soupOn(grid, id), cells: cellsOf(repeated(world)) }, { threads: 1 });
  universe.advance(37n);
  const expected = cellsOf(repeated(runReference(world, 37, { rule: step, grid: small })));
  expect(sameCells(universe.snapshot().cells, expected)).toBe(true);
});

test.each([
  [{ edge: "dead", width: 2050, height: 1331 }, "conway"],
  [{ edge: "wrap", width: 2048, height: 1400 }, "B03/S23"],
  [{ edge: "mirror", width: 1999, height: 1500 }, randomMap(1).id],
  [{ edge: "wrap", width: 90_001, height: 40 }, "star-wars"],
  [{ edge: "klein", width: 1500, height: 1100, twist: "y" }, "invasion"],
  [{ edge: "border", width: 2100, height: 1300 }, "day-and-night"],
])("any thread count and depth give the same cells on %j", async (grid, id) => {
  const results = [];
  for (const threads of [1, 2, 3]) {
    const universe = await (threads === 1 ? createUniverse : withThreadsAtWork)(soupOn(grid, id), { threads });
    if (threads === 1) for (let generation = 1n; generation <= 1801n; generation++) universe.advance(generation);
    else universe.advance(1801n);
    expect([universe.pool.size, universe.pool.hasHelped]).toEqual([threads, threads > 1]);
    results.push(universe.snapshot().cells);
    universe.dispose();
  }
  expect(results[0].population).toBeGreaterThan(0n);
  expect(results.map((cells) => sameCells(cells, results[0]))).toEqual([true, true, true]);
});

test("threads on the plane give the cells of a bounded grid with room to spare", async () => {
  const area = box(-750, -750, 1500, 1500);
  const bounded = await createUniverse(soupOn({ edge: "dead", width: 2400, height: 2400 }, "conway", area));
  const plane = await withThreadsAtWork(soupOn(PLANE, "conway", area), { engine: "bitboard", threads: 3 });
  for (const universe of [bounded, plane]) universe.advance(801n);
  expect(plane.population).toBe(bounded.population);
  expect(sameCells(plane.snapshot().cells, bounded.snapshot().cells)).toBe(true);
  for (const universe of [bounded, plane]) universe.dispose();
});

test("a long job starts threads, as many as its grid has work for", async () => {
  const universe = await createUniverse(soupOn({ edge: "wrap", width: 1024, height: 1024 }, "conway"), { threads: 32 });
  universe.advance(10n ** 9n, 0);
  expect(universe.pool.size).toBe(3);
  universe.dispose();
});

test("a small job starts no thread", async () => {
  const universe = await createUniverse(soupOn({ edge: "wrap", width: 512, height: 512 }, "conway"), { threads: 4 });
  universe.advance(1000n);
  expect(universe.pool.size).toBe(1);
});

test("a thread that fails in a task is an error, not a hang", async () => {
  const heap = new Heap();
  const module = (await tileKernel(parseRule("conway")))();
  const pool = new ThreadPool({ kind: "tiles", module, memory: heap.memory }, 2);
  pool.expect(1e6);
  // The memory is too small for the task, so the worker traps. This thread only pretends to work.
  pool.run(0, []);
  pool.tasks.drain = () => {};
  expect(() => pool.run(1, [0, 2 ** 20])).toThrow(/worker thread failed/);
  pool.dismiss();
});
