import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { box } from "../../src/cells/box.js";
import { AutoUniverse } from "../../src/engine/auto/auto.js";
import { EngineChooser } from "../../src/engine/auto/chooser.js";
import { createUniverse } from "../../src/engine/create.js";
import { hashlifeKernel } from "../../src/engine/hashlife/engine.js";
import { tileKernel } from "../../src/engine/tiles/engine.js";
import { readMacrocell } from "../../src/formats/macrocell/reader.js";
import { againstBackground, conway, key, lifeLike, picture, runReference } from "../support/reference.js";
import { listed, patternOf, randomWorld, worldOf } from "../support/worlds.js";

const GLIDER = picture([".O.", "..O", "OOO"]);
const KIB = 1024;
const cellsIn = (universe) => listed(worldOf(universe.snapshot().cells));

/** A universe that changes engine whenever `wantsChange` says so, and looks as often as it can. */
async function refereed(pattern, wantsChange, options = {}) {
  const chooser = { turn: 0, ran() {}, changed() {}, refused() {}, wantsChange };
  const universe = new AutoUniverse(
    pattern.rule,
    { tiles: await tileKernel(pattern.rule), hashlife: await hashlifeKernel(pattern.rule) },
    options,
    () => chooser,
  );
  universe.restore(pattern);
  return universe;
}

/** Blinkers, 16 cells apart, all over a square of 2^level cells a side. */
function blinkerField(level) {
  const branches = Array.from({ length: level - 4 }, (_, index) => `${index + 5}${` ${index + 2}`.repeat(4)}`);
  const { cells } = readMacrocell(Buffer.from(["[M2]", "$$.***$", "4 1 0 0 0", ...branches].join("\n")));
  return { ...patternOf(new Map()), cells };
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
        const universe = await refereed(patternOf(start, { rule: name }), () => true);
        let world = start;
        for (const steps of legs) {
          world = runReference(world, steps, { rule, generation: Number(universe.generation) });
          universe.advance(universe.generation + BigInt(steps));
          expect(cellsIn(universe)).toBe(listed(world));
        }
      }),
      { numRuns: 15 },
    );
  });

  test("agrees with the tiles over long runs, through changes, collections and deadlines", async () => {
    const whims = fc.infiniteStream(fc.nat(5));
    await fc.assert(
      fc.asyncProperty(soups(60), fc.bigInt(2n, 3000n), whims, async (world, target, whims) => {
        const tiles = await createUniverse(patternOf(world), { engine: "bitboard", threads: 1 });
        tiles.advance(target);
        const auto = await refereed(patternOf(world), () => whims.next().value === 0, { maxMemory: 400 * KIB });
        while (auto.generation < target) auto.advance(target, 0);
        expect(cellsIn(auto)).toBe(cellsIn(tiles));
      }),
      { numRuns: 25 },
    );
  });

  test("keeps its engine for single steps", async () => {
    const universe = await refereed(patternOf(GLIDER), () => true);
    for (let generation = 1n; generation < 4n; generation++) {
      universe.advance(generation);
      expect(universe.engine).toBe("tiles");
    }
    universe.advance(5n);
    expect(universe.engine).toBe("hashlife");
  });

  test("reaches a far generation", async () => {
    const universe = await createUniverse(patternOf(GLIDER));
    universe.advance(2n ** 62n);
    expect(universe.bounds).toEqual(box(2n ** 60n, 2n ** 60n, 3, 3));
  });

  test("starts a repetitive tree in HashLife, and stays there when tiles cannot hold it", async () => {
    expect((await refereed(blinkerField(6), () => false)).engine).toBe("tiles");
    const universe = await refereed(blinkerField(60), () => true);
    universe.advance(1001n);
    expect([universe.engine, universe.population]).toEqual(["hashlife", 3n * 4n ** 56n]);
  });

  test("falls back on HashLife when the tiles run out of memory, or of reach", async () => {
    const pattern = patternOf(picture(["O"]), { rule: "B1357/S1357" });
    const options = { maxMemory: 300 * KIB };
    const tiles = await createUniverse(pattern, { ...options, engine: "bitboard" });
    expect(() => tiles.advance(4096n)).toThrow(/out of memory/);
    const replicator = await refereed(pattern, () => false, options);
    replicator.advance(4096n);
    expect([replicator.engine, replicator.population]).toEqual(["hashlife", 8n]);

    const painted = await refereed(patternOf(GLIDER), () => false);
    painted.paint([{ x: 2n ** 50n, y: 0n, state: 1 }]);
    expect(cellsIn(painted)).toBe(listed(new Map([...GLIDER, [key(2 ** 50, 0), 1]])));
  });

  test("does not give up on a job that one engine can finish, however often it is called off", async () => {
    const pattern = patternOf(picture(["O"]), { rule: "B1357/S1357" });
    const universe = await refereed(pattern, ({ engine }) => engine === "hashlife", { maxMemory: 300 * KIB });
    universe.advance(2048n);
    expect(universe.population).toBe(8n);
  });

  test("says so when neither engine has the memory", async () => {
    const seeds = patternOf(randomWorld(5, { width: 12, height: 12 }), { rule: "B2/S" });
    const universe = await createUniverse(seeds, { maxMemory: 64 * KIB });
    expect(() => universe.advance(10n ** 6n)).toThrow(/out of memory/);
  });
});

describe("the chooser", () => {
  /** Plays out a run. Each engine's pace, in ms a generation, is a function of the generation. */
  function timeTaken(target, paces, advanceBy = target) {
    const chooser = new EngineChooser();
    const standing = { engine: "tiles", population: 1000n, tileCount: 1000, awakeTiles: 1000 };
    let [generation, time] = [0, 0];
    while (generation < target) {
      const remaining = Math.min(advanceBy, target - generation);
      if (chooser.wantsChange(standing, remaining)) {
        standing.engine = standing.engine === "tiles" ? "hashlife" : "tiles";
        chooser.changed(standing, remaining, 2);
        time += 2;
      }
      const pace = paces[standing.engine](generation);
      standing.awakeTiles = Math.ceil(paces.tiles(generation + 1) * 25_000);
      standing.tileCount = standing.engine === "tiles" ? standing.awakeTiles : 0;
      const steps = Math.min(Math.ceil(chooser.turn / pace), remaining);
      chooser.ran(standing, steps, steps * pace);
      generation += steps;
      time += steps * pace;
    }
    return time;
  }

  test.each([100, 1e4, 1e6])("loses little on %i generations that suit the tiles", (target) => {
    expect(timeTaken(target, { tiles: () => 0.05, hashlife: () => 1 })).toBeLessThan(1.2 * 0.05 * target);
  });

  test("is not misled by a slow first turn", () => {
    const time = timeTaken(2e4, { tiles: (at) => (at === 0 ? 20 : 0.02), hashlife: () => 0.5 });
    expect(time).toBeLessThan(1.3 * 0.02 * 2e4);
  });

  test("goes straight to HashLife for a far target", () => {
    expect(timeTaken(1e9, { tiles: () => 0.001, hashlife: (at) => (at < 2e4 ? 0.005 : 1e-7) })).toBeLessThan(250);
  });

  test("foresees that a breeder will slow the tiles down", () => {
    expect(timeTaken(2e4, { tiles: (at) => 0.002 + 2e-9 * at ** 2, hashlife: () => 1e-3 })).toBeLessThan(200);
  });

  test("leaves chaos to the tiles, and what follows to HashLife", () => {
    const time = timeTaken(1e9, { tiles: () => 0.05, hashlife: (at) => (at < 1e5 ? 2 : 1e-8) });
    expect(time).toBeLessThan(2.5 * 0.05 * 1e5);
  });

  test("goes back to the tiles when order turns to chaos", () => {
    const time = timeTaken(2e6, { tiles: () => 0.05, hashlife: (at) => (at < 1e6 ? 0.001 : 2) });
    expect(time).toBeLessThan(1.3 * 0.05 * 1e6);
  });

  test("tries HashLife in a run of short advances", () => {
    expect(timeTaken(1e6, { tiles: () => 0.05, hashlife: () => 0.001 }, 100)).toBeLessThan(1.5 * 0.001 * 1e6);
  });
});

describe("a forced engine that cannot run the job", () => {
  test.each([
    ["hashlife", patternOf(GLIDER, { rule: "invasion" }), /two-state rules.*Invasion has 4 states/],
    ["hashlife", patternOf(GLIDER, { grid: { edge: "wrap", width: 9, height: 8 } }), /infinite plane.*9x8 torus/],
    ["bitboard", blinkerField(60), /too large.*--engine auto or hashlife/s],
  ])("says why: %s", async (engine, pattern, message) => {
    await expect(createUniverse(pattern, { engine })).rejects.toThrow(message);
  });
});
