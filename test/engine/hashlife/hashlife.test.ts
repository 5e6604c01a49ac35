import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { box } from "../../../src/cells/box.js";
import { commonCount } from "../../../src/cells/quadtree/overlap.js";
import { TreeCells } from "../../../src/cells/quadtree/tree-cells.js";
import { HASHLIFE_ENGINE } from "../../../src/engine/hashlife/engine.js";
import { parseRule } from "../../../src/rules/parse.js";
import {
  againstBackground,
  conway,
  key,
  lifeLike,
  lookUp,
  PLANE,
  picture,
  runReference,
} from "../../support/reference.js";
import { cellsOf, GOSPER_GUN, listed, randomWorld, worldOf } from "../../support/worlds.js";

const GLIDER = picture([".O.", "..O", "OOO"]);
const ACORN = picture([".O.....", "...O...", "OO..OOO"]);
const GUN = picture(GOSPER_GUN);
const KIB = 1024;

/** A rule with no symmetry, in which an empty neighbourhood stays empty. */
function lopsidedRule(seed) {
  const chosen = randomWorld(seed, { width: 512, height: 1, density: 0.3 });
  const bits = Array.from({ length: 512 }, (_, index) => Number(index > 0 && chosen.has(key(index, 0))));
  const bytes = Array.from({ length: 64 }, (_, at) => Number.parseInt(bits.slice(8 * at, 8 * at + 8).join(""), 2));
  return [`MAP${Buffer.from(bytes).toString("base64")}`, lookUp(bits)];
}

async function maker(name = "conway") {
  const make = await HASHLIFE_ENGINE.load(parseRule(name));
  return (world, { generation = 0, maxMemory = undefined } = {}) => {
    const universe = make(PLANE, { maxMemory });
    universe.restore({ generation: BigInt(generation), cells: cellsOf(world) });
    return universe;
  };
}

const life = await maker();
const cellsIn = (universe) => listed(worldOf(universe.snapshot().cells));
const near = fc.integer({ min: -70, max: 70 });
const soups = (side) =>
  fc
    .record({
      seed: fc.nat(),
      x: near,
      y: near,
      width: fc.integer({ min: 1, max: side }),
      height: fc.integer({ min: 1, max: side }),
    })
    .map(({ seed, ...area }) => randomWorld(seed, area));

describe("HashLife", () => {
  test.each([
    ["Conway's rule", "B3/S23", conway],
    ["a rule that grows at the speed of light", "B1/S1", lifeLike([1], [1])],
    ["a hexagonal rule", "B2/S34H", lifeLike([2], [3, 4], [2, 6])],
    ["a rule with a flashing background", "B03/S23", againstBackground(lifeLike([0, 3], [2, 3]))],
    ["a rule with no symmetry", ...lopsidedRule(1)],
  ])("agrees with the plain stepper under %s", async (_, name, rule) => {
    const create = await maker(name);
    const steps = fc.array(fc.integer({ min: 1, max: 19 }), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(soups(24), fc.nat(3), steps, (start, generation, steps) => {
        const universe = create(start, { generation });
        let world = start;
        for (const step of steps) {
          world = runReference(world, step, { rule, generation: Number(universe.generation) });
          universe.advance(universe.generation + BigInt(step));
          expect(cellsIn(universe)).toBe(listed(world));
          expect(universe.population).toBe(BigInt(world.size));
          expect(universe.bounds).toEqual(cellsOf(world).bounds);
        }
      }),
      { numRuns: 12 },
    );
  });

  test("gets the same cells in memory that another universe has used", () => {
    const soup = randomWorld(2, { width: 300, height: 300 });
    const [first, second] = [0, 1].map(() => {
      const universe = life(soup);
      universe.advance(64n);
      const digest = universe.digest();
      universe.dispose();
      return digest;
    });
    expect(second).toBe(first);
  });

  test("is exact past 2^53", () => {
    const gun = life(GUN);
    gun.advance(3n * 10n ** 20n);
    expect(gun.population).toBe(36n + 5n * 10n ** 19n);
    const before = gun.snapshot().cells;
    gun.advance(gun.generation + 30n);
    expect(commonCount(before, gun.snapshot().cells)).toBe(before.population);
  });

  test("flies a glider to the edge of the largest tree, and no further", () => {
    const glider = life(GLIDER);
    glider.advance(2n ** 2040n);
    expect(glider.bounds).toEqual(box(2n ** 2038n, 2n ** 2038n, 3, 3));
    expect(() => glider.advance(2n ** 2100n)).toThrow(/limit of 2\^2048/);
  });

  test("takes an empty plane to any generation", () => {
    const dying = life(picture(["OO"]));
    dying.advance(10n ** 5000n);
    expect([dying.generation, dying.population]).toEqual([10n ** 5000n, 0n]);
  });

  test("rasters what its snapshot does", () => {
    const acorn = life(ACORN);
    acorn.advance(700n);
    for (const zoom of [0, 2, 5]) {
      const viewport = { x: -(20n << BigInt(zoom)), y: -(15n << BigInt(zoom)), width: 40, height: 30, zoom };
      const [dots, expected] = [new Uint8Array(1200), new Uint8Array(1200)];
      acorn.raster(viewport, dots);
      cellsOf(worldOf(acorn.snapshot().cells)).raster(viewport, expected);
      expect(dots).toEqual(expected);
      expect(dots).toContain(1);
    }
  });

  test("paints cells in order, near and far, and steps on from them", () => {
    const place = fc.oneof(fc.integer({ min: -3, max: 3 }), near, fc.integer({ min: -(2 ** 31), max: 2 ** 31 }));
    const strokes = fc.array(fc.record({ x: place, y: place, state: fc.nat(1) }), { maxLength: 60, size: "max" });
    fc.assert(
      fc.property(soups(10), strokes, (start, cells) => {
        const universe = life(start);
        const world = new Map(start);
        for (const { x, y, state } of cells) state ? world.set(key(x, y), 1) : world.delete(key(x, y));
        universe.paint(cells.map(({ x, y, state }) => ({ x: BigInt(x), y: BigInt(y), state })));
        expect(cellsIn(universe)).toBe(listed(world));
        universe.advance(3n);
        expect(cellsIn(universe)).toBe(listed(runReference(world, 3)));
      }),
      { numRuns: 40 },
    );
  });

  test("goes back to a snapshot, which later steps leave alone", () => {
    const acorn = life(ACORN, { maxMemory: 100 * KIB });
    acorn.advance(100n);
    const snapshot = acorn.snapshot();
    expect(snapshot.cells).toBeInstanceOf(TreeCells);
    acorn.advance(1500n);
    acorn.restore(snapshot);
    acorn.advance(105n);
    expect(cellsIn(acorn)).toBe(listed(runReference(ACORN, 105)));
  });

  test("gives equal digests to equal cells in the same place only, through collections", () => {
    const acorn = life(ACORN, { maxMemory: 64 * KIB });
    const digests = new Set();
    for (let generation = 1n; generation <= 600n; generation++) {
      acorn.advance(generation);
      digests.add(acorn.digest());
    }
    expect(digests.size).toBe(600);
    const again = life(ACORN);
    again.advance(600n);
    expect(again.digest()).toBe(acorn.digest());
    expect(Number.isSafeInteger(acorn.digest())).toBe(true);

    const glider = life(GLIDER);
    const atStart = glider.digest();
    glider.advance(128n);
    expect(glider.digest()).not.toBe(atStart);
  });
});

describe("HashLife in little memory or time", () => {
  test("gets the same cells, with collections in mid-jump and a deadline at every turn", () => {
    fc.assert(
      fc.property(soups(40), fc.bigInt(1n, 1500n), fc.integer({ min: 80, max: 300 }), (world, target, memory) => {
        const roomy = life(world);
        roomy.advance(target);
        const cramped = life(world, { maxMemory: memory * KIB });
        while (cramped.generation < target) cramped.advance(target, 0);
        expect(cellsIn(cramped)).toBe(cellsIn(roomy));
      }),
      { numRuns: 30 },
    );
  });

  test("settles the acorn in a fraction of the memory that remembering it all takes", () => {
    const acorn = life(ACORN, { maxMemory: 400 * KIB });
    acorn.advance(1_000_000_007n);
    expect(acorn.population).toBe(633n);
  });

  test("flies a glider for 10^300 generations in a fraction of the memory that remembering it all takes", () => {
    const glider = life(GLIDER, { maxMemory: 500 * KIB });
    glider.advance(10n ** 300n);
    expect(glider.bounds).toEqual(box(10n ** 300n / 4n, 10n ** 300n / 4n, 3, 3));
  });

  test("gives up a run that its memory would slow to a crawl, though the cells fit", () => {
    const gun = life(GUN, { maxMemory: 32 * KIB });
    expect(() => gun.advance(10n ** 30n)).toThrow(/out of memory.*--max-memory/);
    const reached = gun.generation;
    gun.advance(reached + 30n);
    expect(gun.generation).toBe(reached + 30n);
  });

  test("can be read, painted and given a nearer target while a jump is unfinished", () => {
    const start = randomWorld(3, { width: 400, height: 400 });
    const universe = life(start, { maxMemory: 1000 * KIB });
    const twin = life(start);
    const expectSame = () => {
      twin.advance(universe.generation);
      expect(universe.digest()).toBe(twin.digest());
      expect(universe.population).toBe(twin.population);
    };
    for (let turn = 1; turn <= 60; turn++) {
      universe.advance(2n ** 40n, 0);
      expectSame();
      if (turn % 19 === 0) for (const each of [universe, twin]) each.paint([{ x: 90n, y: BigInt(turn), state: 1 }]);
      if (turn % 27 === 0) universe.advance(universe.generation + 1n);
    }
    expect(universe.generation).toBeGreaterThan(16n);
    expect(universe.generation).toBeLessThan(2n ** 20n);
  });

  test("says when a pattern outgrows its memory, and keeps the cells that it had reached", async () => {
    const create = await maker("B2/S");
    const start = randomWorld(5, { width: 12, height: 12 });
    const cramped = create(start, { maxMemory: 64 * KIB });
    expect(() => cramped.advance(10n ** 6n)).toThrow(/out of memory.*--max-memory/);
    const roomy = create(start);
    roomy.advance(cramped.generation);
    expect(cellsIn(cramped)).toBe(cellsIn(roomy));
  });

  test.each([0, 1, 100, 4 * KIB])("refuses cells that do not fit in %i bytes", (maxMemory) => {
    expect(() => life(randomWorld(1, { width: 200, height: 200 }), { maxMemory })).toThrow(/out of memory/);
  });
});
