import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { box } from "../../../src/cells/box.js";
import { sameCells } from "../../../src/cells/compare.js";
import { filled } from "../../../src/cells/operations/make.js";
import { load } from "../../../src/load/load.js";
import { Document } from "../../../src/player/document/document.js";
import { Checkpoints } from "../../../src/player/document/time/checkpoints.js";
import { parseRule } from "../../../src/rules/parse.js";
import { folder } from "../../support/cli.js";

async function soupDocument() {
  const { pattern } = await load({ kind: "soup" }, { seed: 3, size: { width: 16, height: 16 } });
  return Document.open(pattern, { title: "soup", notes: [] });
}

function step(document, by) {
  const generation = document.universe.generation + by;
  document.goTo(generation < 0n ? 0n : generation, "step");
  document.playback.work(Infinity);
}

const coordinate = fc.bigInt({ min: -8n, max: 7n });
const move = fc.oneof(
  fc.constantFrom("forward", "forward", "back"),
  fc.record({ x: coordinate, y: coordinate, state: fc.integer({ min: 0, max: 1 }) }),
);

test("stepping back shows each generation as it was last seen, drawing and all", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(move, { maxLength: 60, size: "max" }), async (moves) => {
      const document = await soupDocument();
      const seen = [document.universe.snapshot().cells];
      for (const each of moves) {
        if (typeof each === "object") document.paint([each], true);
        else step(document, each === "back" ? -1n : 1n);
        const { generation, cells } = document.universe.snapshot();
        if (each === "back") expect(sameCells(cells, seen[Number(generation)])).toBe(true);
        seen[Number(generation)] = cells;
      }
    }),
    { numRuns: 30 },
  );
});

test("undoing back to the saved drawing leaves nothing unsaved", async () => {
  const document = await soupDocument();
  document.paint([{ x: 0n, y: 0n, state: 1 }], true);
  expect(document.isUnsaved).toBe(true);
  await document.save({ path: `${folder()}/a.rle`, moment: "start" });
  document.paint([{ x: 1n, y: 0n, state: 1 }], true);
  await document.undo();
  expect(document.isUnsaved).toBe(false);
  await document.redo();
  expect(document.isUnsaved).toBe(true);
});

test("drawing on every generation of a long run forgets the oldest, but not the start", async () => {
  const document = await soupDocument();
  const start = document.universe.snapshot().cells;
  for (let generation = 0; generation < 2100; generation++) {
    step(document, 1n);
    document.paint([{ x: 0n, y: 0n, state: 1 }], false);
  }
  expect(document.timeline.earliest).toBeGreaterThan(0n);
  expect(document.universe.generation - document.timeline.earliest).toBeGreaterThan(1000n);
  document.goTo(0n, "travel");
  expect(sameCells(document.universe.snapshot().cells, start)).toBe(true);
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

test("undo and redo go through every kind of change, with its rule, generation and selection", async () => {
  const changes = {
    paint: (document) => document.paint([{ x: 0n, y: 0n, state: 1 }], true),
    edit: (document) => document.edit(() => filled(box(0, 0, 3, 2), 1), box(0, 0, 3, 2)),
    rule: (document) => document.startAgain({ ...document.present(), rule: parseRule("B36/S23") }, true),
  };
  const lookAt = (document) => {
    const { cells, generation } = document.universe.snapshot();
    return [
      document.rule.id,
      generation,
      document.selection,
      cells.bounds,
      [...cells.rows(cells.bounds)].map(({ runs }) => [...runs]),
    ];
  };
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.constantFrom(...Object.keys(changes)), fc.bigInt(0n, 2n))), async (moves) => {
      const document = await soupDocument();
      const seen = [];
      for (const [name, steps] of moves) {
        step(document, steps);
        seen.push(lookAt(document));
        await changes[name](document);
      }
      const last = lookAt(document);
      for (const before of seen.toReversed()) {
        await document.undo();
        expect(lookAt(document)).toEqual(before);
      }
      expect(document.canUndo).toBe(false);
      while (document.canRedo) await document.redo();
      expect(lookAt(document)).toEqual(last);
    }),
    { numRuns: 15 },
  );
});

test("an edit that the engine has no memory for changes nothing", async () => {
  const { pattern } = await load({ kind: "name", name: "glider" });
  const document = await Document.open(pattern, { title: "", notes: [] }, { engine: "bitboard", maxMemory: 2 ** 20 });
  expect(() => document.edit(() => filled(box(0, 0, 4096, 4096), 1))).toThrow(/memory/);
  expect([document.universe.population, document.canUndo, document.isUnsaved]).toEqual([5n, false, false]);
});

test("a checkpoint that takes the whole slice leaves the next step to another slice", async () => {
  const document = await soupDocument();
  const { universe, playback } = document;
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const [advance, snapshot] = [universe.advance.bind(universe), universe.snapshot.bind(universe)];
  const slowly = (act) => () => {
    now += 20;
    return act();
  };
  vi.spyOn(universe, "advance").mockImplementation(slowly(() => advance(universe.generation + 1n)));
  const snapshots = vi.spyOn(universe, "snapshot").mockImplementation(slowly(snapshot));

  document.goTo(3n, "travel");
  while (playback.isBusy) {
    const start = now;
    playback.work(start + 12);
    expect(now - start).toBe(20);
  }
  expect(snapshots).toHaveBeenCalled();
  expect(universe.generation).toBe(3n);
});
