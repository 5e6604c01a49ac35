import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { box } from "../../../src/cells/box.js";
import { sameCells } from "../../../src/cells/compare.js";
import { AutoUniverse } from "../../../src/engine/auto/auto.js";
import { StepperReview } from "../../../src/engine/auto/estimates.js";
import { createUniverse } from "../../../src/engine/create.js";
import { RepeatFinder } from "../../../src/engine/cycles/repeats.js";
import { soup } from "../../../src/pattern/soup.js";
import { againstBackground, conway, key, lifeLike, picture, runReference } from "../../support/reference.js";
import { blinkerField, loadEngine, startOn } from "../../support/universes.js";
import { listed, patternOf, randomWorld, worldOf } from "../../support/worlds.js";

const GLIDER = picture([".O.", "..O", "OOO"]);
const KIB = 1024;
const cellsIn = (universe) => listed(worldOf(universe.snapshot().cells));

/** A universe that changes between tiles and HashLife whenever `wantsChange` says so, and looks as often as it can. */
async function changing(pattern, wantsChange, options = {}) {
  const chooser = { turn: 0, startedOnHashLife() {}, ran() {}, changed() {}, refused() {}, wantsChange };
  const engines = await Promise.all(["tiles", "hashlife"].map((name) => loadEngine(name, pattern)));
  return new AutoUniverse(pattern.rule, pattern.grid, pattern, engines, options, () => chooser);
}

/** Makes every turn seem long, so that the choice of a stepper goes by the estimates and not by this machine's speed. */
function reviewAfterEveryTurn() {
  const { ran } = StepperReview.prototype;
  const spy = vi.spyOn(StepperReview.prototype, "ran").mockImplementation(function () {
    ran.call(this, 1e9);
  });
  onTestFinished(() => spy.mockRestore());
}

describe("auto", () => {
  const near = fc.integer({ min: -70, max: 70 });
  const soups = (side) =>
    fc
      .record({ seed: fc.nat(), x: near, y: near })
      .map(({ seed, ...at }) => randomWorld(seed, { ...at, width: side, height: side }));

  test.each([
    ["B3/S23", conway],
    ["B03/S23", againstBackground(lifeLike([0, 3], [2, 3]))],
  ])("agrees with the plain stepper under %s, changing engine at every chance", async (name, rule) => {
    const legs = fc.array(fc.integer({ min: 2, max: 11 }), { minLength: 2, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(soups(16), legs, async (start, legs) => {
        const universe = await changing(patternOf(start, { rule: name }), () => true);
        let world = start;
        for (const steps of legs) {
          world = runReference(world, steps, { rule, generation: Number(universe.generation) });
          universe.advance(universe.generation + BigInt(steps));
          expect(cellsIn(universe)).toBe(listed(world));
        }
      }),
      { numRuns: 4 },
    );
  });

  test.each(["goes on", "is painted on", "is restored"])("a hand-over that a deadline cuts short %s", async (then) => {
    const start = randomWorld(1, { x: 0, y: 0, width: 20, height: 20 });
    const pattern = patternOf(start);
    let changes = 1;
    const universe = await changing(pattern, () => changes-- > 0);
    universe.advance(5n, 0);
    expect([universe.engine, universe.generation, cellsIn(universe)]).toEqual(["tiles", 0n, listed(start)]);
    const world = then === "goes on" ? start : GLIDER;
    if (then === "is restored") universe.restore(patternOf(GLIDER));
    if (then === "is painted on") {
      const cells = (each, state) =>
        [...each.keys()].map((place) => place.split(",").map(BigInt)).map(([x, y]) => ({ x, y, state }));
      universe.paint([...cells(start, 0), ...cells(GLIDER, 1)]);
    }
    universe.advance(5n);
    expect(universe.engine).toBe(then === "goes on" ? "hashlife" : "tiles");
    expect(cellsIn(universe)).toBe(listed(runReference(world, 5)));
  });

  test("a large pattern goes to HashLife over several calls, and arrives whole", async () => {
    const field = blinkerField(13);
    const tiles = { ...field, cells: field.cells.toTiles() };
    const universe = await changing(tiles, ({ isOnHashLife }) => !isOnHashLife);
    let calls = 0;
    for (; universe.engine === "tiles"; calls++) universe.advance(2n, 0);
    expect(calls).toBeGreaterThan(tiles.cells.store.tileCount / 4096);
    expect(universe.generation).toBe(0n);
    expect(sameCells(universe.snapshot().cells, tiles.cells)).toBe(true);
  });

  test("agrees with the tiles over long runs, through changes, collections and deadlines", async () => {
    const whims = fc.infiniteStream(fc.nat(5));
    await fc.assert(
      fc.asyncProperty(soups(60), fc.bigInt(2n, 3000n), whims, async (world, target, whims) => {
        const tiles = await createUniverse(patternOf(world), { engine: "bitboard", threads: 1 });
        tiles.advance(target);
        const auto = await changing(patternOf(world), () => whims.next().value === 0, { maxMemory: 400 * KIB });
        while (auto.generation < target) auto.advance(target, 0);
        expect(cellsIn(auto)).toBe(cellsIn(tiles));
      }),
      { numRuns: 8 },
    );
  });

  test("finds the first repeat though the engine changes on the way", async () => {
    const universe = await changing(patternOf(picture(["OOOOOOOOOO"])), () => true);
    const [finder, engines] = [new RepeatFinder(universe), new Set()];
    let period = finder.observe();
    for (; !period; period = finder.observe()) {
      universe.advance(universe.generation + 1n);
      engines.add(universe.engine);
    }
    // Ten in a row is a pentadecathlon from generation 2.
    expect([universe.generation, period, engines.size]).toEqual([17n, 15n, 2]);
  });

  test("moves a spreading pattern on a large torus to the dense engine", async () => {
    reviewAfterEveryTurn();
    const grid = { edge: "wrap", width: 1024, height: 1024 };
    const pattern = patternOf(randomWorld(5, { width: 12, height: 12 }), { rule: "B2/S", grid });
    const [universe, dense] = [await createUniverse(pattern, { threads: 1 }), await startOn("grid", pattern)];
    expect(universe.engine).toBe("tiles");
    while (universe.engine === "tiles" && universe.generation < 10n ** 5n) universe.advance(universe.generation + 100n);
    expect(universe.engine).toBe("grid");
    dense.advance(universe.generation);
    expect(sameCells(universe.snapshot().cells, dense.snapshot().cells)).toBe(true);
  });

  test("moves a soup on a torus to tiles as it settles", async () => {
    reviewAfterEveryTurn();
    const grid = { edge: "wrap", width: 1024, height: 1024 };
    const { rule } = patternOf(GLIDER);
    const pattern = { ...patternOf(GLIDER, { grid }), cells: soup(box(-512, -512, 1024, 1024), rule, 0.4, 1) };
    const [universe, tiles] = [await createUniverse(pattern, { threads: 1 }), await startOn("tiles", pattern)];
    expect(universe.engine).toBe("grid");
    while (universe.engine === "grid" && universe.generation < 10n ** 6n) universe.advance(universe.generation + 100n);
    tiles.advance(universe.generation);
    expect(universe.engine).toBe("tiles");
    expect(sameCells(universe.snapshot().cells, tiles.snapshot().cells)).toBe(true);
  });

  test("reaches a far generation", async () => {
    const universe = await createUniverse(patternOf(GLIDER));
    universe.advance(2n ** 62n);
    expect(universe.bounds).toEqual(box(2n ** 60n, 2n ** 60n, 3, 3));
  });

  test("starts a repetitive tree in HashLife, and stays there when tiles cannot hold it", async () => {
    expect((await changing(blinkerField(6), () => false)).engine).toBe("tiles");
    const universe = await changing(blinkerField(60), () => true);
    universe.advance(1001n);
    expect([universe.engine, universe.population]).toEqual(["hashlife", 3n * 4n ** 56n]);
  });

  test("falls back on HashLife when the tiles run out of memory, or of reach", async () => {
    const pattern = patternOf(picture(["O"]), { rule: "B1357/S1357" });
    const options = { maxMemory: 300 * KIB };
    const tiles = await createUniverse(pattern, { ...options, engine: "bitboard" });
    expect(() => tiles.advance(4096n)).toThrow(/out of memory/);
    const replicator = await changing(pattern, () => false, options);
    replicator.advance(4096n);
    expect([replicator.engine, replicator.population]).toEqual(["hashlife", 8n]);

    const painted = await changing(patternOf(GLIDER), () => false);
    painted.paint([{ x: 2n ** 50n, y: 0n, state: 1 }]);
    expect(cellsIn(painted)).toBe(listed(new Map([...GLIDER, [key(2 ** 50, 0), 1]])));
  });

  test("does not give up on a job that one engine can finish, however often it is called off", async () => {
    const pattern = patternOf(picture(["O"]), { rule: "B1357/S1357" });
    const universe = await changing(pattern, ({ engine }) => engine === "hashlife", { maxMemory: 300 * KIB });
    universe.advance(2048n);
    expect(universe.population).toBe(8n);
  });

  test("says so when neither engine has the memory", async () => {
    const seeds = patternOf(randomWorld(5, { width: 12, height: 12 }), { rule: "B2/S" });
    const universe = await createUniverse(seeds, { maxMemory: 64 * KIB });
    expect(() => universe.advance(10n ** 6n)).toThrow(/out of memory/);
  });
});
