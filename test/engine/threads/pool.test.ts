// Jobs large enough to be stepped in bands, several generations at a time, and by threads.
import { setImmediate } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import compile from "watr/compile";
import { box, EMPTY_BOX } from "../../../src/cells/box.js";
import { sameCells } from "../../../src/cells/compare.js";
import { op, typed } from "../../../src/engine/compile/wasm/expression.js";
import { Heap } from "../../../src/engine/compile/wasm/heap.js";
import { Program } from "../../../src/engine/compile/wasm/program.js";
import { ThreadPool } from "../../../src/engine/threads/pool.js";
import { Tasks } from "../../../src/engine/threads/tasks.js";
import { gridBox, PLANE } from "../../../src/pattern/grid.js";
import { soup } from "../../../src/pattern/soup.js";
import { parseRule } from "../../../src/rules/parse.js";
import { startOn } from "../../support/universes.js";

afterEach(() => vi.restoreAllMocks());

function soupOn(grid, id, area = gridBox(grid, EMPTY_BOX)) {
  const rule = parseRule(id);
  return { rule, grid, generation: 0n, comments: [], cells: soup(area, rule, 0.4, 11) };
}

const MIDDLE = box(-1800, -1800, 3600, 3600);

test.each([
  ["grid", { edge: "dead", width: 2050, height: 1331 }, "conway", 3],
  ["grid", { edge: "wrap", width: 2048, height: 1400 }, "B03/S23", 2],
  ["grid", { edge: "mirror", width: 1999, height: 1500 }, "day-and-night", 2],
  ["grid", { edge: "wrap", width: 40_001, height: 40 }, "star-wars", 2],
  ["grid", { edge: "klein", width: 1500, height: 1100, twist: "y" }, "invasion", 2],
  ["grid", { edge: "border", width: 2100, height: 1300 }, "day-and-night", 2],
  ["tiles", { edge: "cross", width: 3600, height: 3600 }, "conway", 2],
  ["tiles", PLANE, "conway", 2],
])("threads on %s give the cells that single steps do, on %j", async (engine, grid, id, threads) => {
  const pattern = soupOn(grid, id, gridBox(grid, MIDDLE));
  const alone = await startOn(grid === PLANE ? "window" : "grid", pattern);
  for (let generation = 1n; generation <= 301n; generation++) alone.advance(generation);
  // This thread claims no task, or it could finish the job before the workers had started.
  const sharedRounds = vi.spyOn(Tasks.prototype, "drain").mockImplementation(() => {});
  const shared = await startOn(engine, pattern, { threads, lastGeneration: 10n ** 9n });
  shared.advance(301n);
  expect(sharedRounds).toHaveBeenCalled();
  expect(alone.population).toBeGreaterThan(0n);
  expect(shared.population).toBe(alone.population);
  expect(shared.digest()).toBe(alone.digest());
  expect(sameCells(shared.snapshot().cells, alone.snapshot().cells)).toBe(true);
  for (const universe of [shared, alone]) universe.dispose();
  // Node tells of new workers a moment later.
  await setImmediate();
});

test.each([
  [1024, 10n ** 9n, 3],
  [512, 100n, 1],
])("a torus of side %i that is run to %i takes %i threads of 32", async (side, target, threads) => {
  const onWorker = vi.fn();
  process.on("worker", onWorker);
  const universe = await startOn("grid", soupOn({ edge: "wrap", width: side, height: side }, "conway"), {
    threads: 32,
  });
  universe.advance(target, 0);
  await setImmediate();
  process.off("worker", onWorker);
  expect(onWorker).toHaveBeenCalledTimes(threads - 1);
  universe.dispose();
});

test("a thread that fails in a task is an error, not a hang", () => {
  // The first task, which falls to this thread, waits until the worker has begun the second. That one traps.
  const program = new Program();
  program.define("stepTiles", ["buffer", "first"], (body, { first }) => {
    body.if(first, () => {
      body.store(typed("i32", 0), 1);
      body.do("unreachable");
    });
    body.while(op("i32", "i32.atomic.load", 0).eq(0), () => {});
  });
  const module = new WebAssembly.Module(compile(program.text));
  const pool = new ThreadPool({ kind: "tiles", module, memory: new Heap(1).memory }, 2);
  pool.expect(0, 1e6);
  expect(() => pool.run(2, [0, 1])).toThrow(/worker thread failed/);
  pool.stop();
});
