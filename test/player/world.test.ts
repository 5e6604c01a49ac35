import fc from "fast-check";
import { expect, test } from "vitest";
import { sameCells } from "../../src/cells/compare.js";
import { createUniverse } from "../../src/engine/create.js";
import { load } from "../../src/load/load.js";
import { Checkpoints } from "../../src/player/document/checkpoints.js";
import { World } from "../../src/player/document/world.js";
import { faster, Pace, slower } from "../../src/player/speed.js";

async function soupWorld() {
  const { pattern } = await load({ kind: "soup" }, { seed: 3, size: { width: 16, height: 16 } });
  return new World(await createUniverse(pattern), pattern);
}

const coordinate = fc.bigInt({ min: -8n, max: 7n });
const move = fc.oneof(
  fc.constantFrom("forward", "forward", "back"),
  fc.record({ x: coordinate, y: coordinate, state: fc.integer({ min: 0, max: 1 }) }),
);

test("stepping back shows each generation as it was last seen, drawing and all", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(move, { maxLength: 60, size: "max" }), async (moves) => {
      const world = await soupWorld();
      const seen = [world.universe.snapshot().cells];
      for (const each of moves) {
        if (typeof each === "object") world.paint([each], true);
        else world.step(each === "back" ? -1n : 1n);
        world.work(Infinity);
        const { generation, cells } = world.universe.snapshot();
        if (each === "back") expect(sameCells(cells, seen[Number(generation)])).toBe(true);
        seen[Number(generation)] = cells;
      }
    }),
    { numRuns: 30 },
  );
});

test("undoing back to the saved drawing leaves nothing unsaved", async () => {
  const world = await soupWorld();
  world.paint([{ x: 0n, y: 0n, state: 1 }], true);
  expect(world.timeline.isUnsaved).toBe(true);
  world.timeline.saving(world.timeline.start)("a.rle", false);
  world.paint([{ x: 1n, y: 0n, state: 1 }], true);
  world.undo();
  expect(world.timeline.isUnsaved).toBe(false);
  world.redo();
  expect(world.timeline.isUnsaved).toBe(true);
});

test("drawing on every generation of a long run forgets the oldest, but not the start", async () => {
  const world = await soupWorld();
  const start = world.universe.snapshot().cells;
  for (let generation = 0; generation < 2100; generation++) {
    world.step(1n);
    world.work(Infinity);
    world.paint([{ x: 0n, y: 0n, state: 1 }], false);
  }
  expect(world.timeline.earliest).toBeGreaterThan(0n);
  expect(world.universe.generation - world.timeline.earliest).toBeGreaterThan(1000n);
  world.reset();
  expect(sameCells(world.universe.snapshot().cells, start)).toBe(true);
});

test("checkpoints stay within their budget and keep the newest", () => {
  const checkpoints = new Checkpoints(1000);
  for (let generation = 1n; generation < 200n; generation++) {
    checkpoints.countWork(Infinity);
    checkpoints.keepUp({ snapshot: () => ({ generation, cells: { byteSize: 90 } }) });
    expect(checkpoints.byteSize).toBeLessThanOrEqual(1000);
    expect(checkpoints.latest.generation).toBe(generation);
  }
});

test.each([1, 20, 60, 1000, 60 * 2 ** 40])("a pace of %d keeps to it in at most 60 strides a second", (speed) => {
  const pace = new Pace(speed, 0);
  let strides = 0;
  for (let now = 0; now < 100_000; now++) if (pace.take(now)) strides++;
  expect((strides * Number(pace.stride)) / (100 * speed)).toBeCloseTo(1, 2);
  expect(strides).toBeLessThanOrEqual(6000);
});

test("a speed off the ladder moves to the next rung", () => {
  expect([slower(7), faster(7), slower(1), faster(60 * 2 ** 40)]).toEqual([5, 10, 1, 60 * 2 ** 41]);
});
