import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { box } from "../../../src/cells/box.js";
import { BYTE_ENGINE } from "../../../src/engine/registry.js";
import { findRule } from "../../../src/rules/find.js";
import { key, PLANE, picture, place, runReference } from "../../support/reference.js";
import { randomTable } from "../../support/rule-tables.js";
import { expectToHold } from "../../support/universes.js";
import { cellsOf, listed, randomWorld, worldOf } from "../../support/worlds.js";

async function universeOf(rule, world, { grid = PLANE, maxMemory = undefined, shift = 0 } = {}) {
  const universe = (await BYTE_ENGINE.load(rule))(grid, { maxMemory });
  // Tiles count from the cells' origin, so this moves their borders against the grid's edges.
  const moved = new Map([...world].map(([at, state]) => [key(...place(at).map((each) => each - shift)), state]));
  universe.restore({ generation: 0n, cells: cellsOf(moved).moved(BigInt(shift), BigInt(shift)) });
  return universe;
}

const cellsIn = (universe) => listed(worldOf(universe.snapshot().cells));
const onBlocks = (next) => (block) => next((dx, dy) => block[3 * dy + dx + 4]);

/** Every cell moves one step to the south-east. */
const drift = await findRule("Drift", {
  embedded: {
    firstLine: 1,
    text: `@RULE Drift
@TABLE
n_states:3
neighborhood:Moore
symmetries:none
${[..."abcdefghi"].map((name) => `var ${name}={0,1,2}`).join("\n")}
a,b,c,d,e,f,g,h,i,i
`,
  },
});

const side = fc.constantFrom(1, 2, 3, 7, 31, 32, 33);
const sized = (edge, more = {}) => fc.record({ edge: fc.constant(edge), width: side, height: side, ...more });
const slide = fc.integer({ min: -3, max: 3 });
const endless = fc.constant(Infinity);
const GRIDS = {
  plane: fc.constant(PLANE),
  "dead edges": sized("dead"),
  "cleared border": sized("border"),
  "mirror edges": sized("mirror"),
  torus: sized("wrap"),
  "shifted torus": fc.oneof(sized("wrap", { shiftX: slide }), sized("wrap", { shiftY: slide })),
  "Klein bottle": fc.oneof(
    sized("klein", { twist: fc.constant("x"), shiftX: fc.nat(1) }),
    sized("klein", { twist: fc.constant("y"), shiftY: fc.nat(1) }),
  ),
  "cross-surface": sized("cross"),
  sphere: side.map((length) => ({ edge: "sphere", width: length, height: length })),
  strip: fc.oneof(
    ...["dead", "wrap"].flatMap((edge) => [sized(edge, { width: endless }), sized(edge, { height: endless })]),
  ),
};

/** The whole grid or, where it is infinite, a stretch across the border of two tiles. */
function areaOf({ width, height }) {
  const [across, down] = [width, height].map((length) => (length === Infinity ? 8 : length));
  return { x: -Math.floor(across / 2), y: -Math.floor(down / 2), width: across, height: down };
}

describe("the byte engine", () => {
  test.each(Object.entries(GRIDS))("agrees with the plain stepper under random tables: %s", async (_, grids) => {
    const runs = fc.asyncProperty(fc.nat(9999), grids, fc.nat(31), async (seed, grid, shift) => {
      const { rule, next } = await randomTable(seed);
      const [states, area] = [rule.states.length, areaOf(grid)];
      let world = randomWorld(seed, { ...area, states });
      const universe = await universeOf(rule, world, { grid, shift });
      for (const steps of [1, 3, 2]) {
        world = runReference(world, steps, { rule: onBlocks(next), grid });
        universe.advance(universe.generation + BigInt(steps));
        expectToHold(universe, world);

        const strokes = [...randomWorld(seed + steps, { ...area, states: states + 1, density: 0.1 })];
        const cells = strokes.map(([at, state]) => ({ at, state: state - 1 }));
        for (const { at, state } of cells) state ? world.set(at, state) : world.delete(at);
        universe.paint(cells.map(({ at, state }) => ({ x: BigInt(place(at)[0]), y: BigInt(place(at)[1]), state })));
        expectToHold(universe, world);
      }
      universe.dispose();
    });
    await fc.assert(runs, { numRuns: 8 });
  });

  test("carries every cell of an edge, and its corners, to where the plain stepper does", async () => {
    const runs = fc.asyncProperty(fc.oneof(...Object.values(GRIDS)), fc.nat(), async (grid, seed) => {
      const world = randomWorld(seed, { ...areaOf(grid), states: 3, density: 0.7 });
      const universe = await universeOf(drift, world, { grid, shift: seed % 32 });
      universe.advance(3n);
      expect(cellsIn(universe)).toBe(listed(runReference(world, 3, { rule: (block) => block[0], grid })));
      universe.dispose();
    });
    await fc.assert(runs, { numRuns: 100 });
  });

  test("crosses the corner of the largest torus, in the memory of a few tiles", async () => {
    const grid = { edge: "wrap", width: 2e9, height: 2e9 };
    const universe = await universeOf(drift, picture(["12"], { x: 1e9 - 9, y: 1e9 - 9 }), { grid, maxMemory: 100_000 });
    universe.advance(50_000n);
    expectToHold(universe, picture(["12"], { x: -1e9 + 49_991, y: -1e9 + 49_991 }));
  });

  test("goes to any generation at once when every tile is asleep", async () => {
    const grid = { edge: "wrap", width: 2, height: 2 };
    const universe = await universeOf(drift, picture(["1"]), { grid });
    universe.advance(10n ** 30n + 1n);
    expectToHold(universe, picture(["1"], { x: -1, y: -1 }));
  });

  test("keeps every cell as it outgrows memory that another universe has used", async () => {
    const scattered = (count) => new Map(Array.from({ length: count }, (_, index) => [key(40 * index + 5, 5), 2]));
    for (const count of [1, 100, 1000, 3000]) {
      const universe = await universeOf(drift, scattered(count));
      expect(cellsIn(universe)).toBe(listed(scattered(count)));
      universe.dispose();
    }
  });

  test("counts only the states that are population", async () => {
    const marked = { ...drift, states: drift.states.with(2, { ...drift.states[2], isPopulation: false }) };
    const universe = await universeOf(marked, picture(["1221", "2..1"]));
    universe.advance(40n);
    expect([universe.population, universe.bounds]).toEqual([3n, box(40, 40, 4, 2)]);
  });

  test("ignores painting outside the grid", async () => {
    const universe = await universeOf(drift, new Map(), { grid: { edge: "wrap", width: 4, height: 4 } });
    universe.paint([2n, -3n, 10n ** 20n].map((x) => ({ x, y: 0n, state: 1 })));
    universe.advance(1n);
    expectToHold(universe, new Map());
  });

  test("rasters what its snapshot does", async () => {
    const universe = await universeOf(drift, randomWorld(1, { x: -50, y: -50, width: 100, height: 90, states: 3 }));
    universe.advance(7n);
    const viewport = { x: -33n, y: -20n, width: 70, height: 40, zoom: 0 };
    const [dots, expected] = [new Uint8Array(2800), new Uint8Array(2800)];
    universe.raster(viewport, dots);
    universe.snapshot().cells.raster(viewport, expected);
    expect(dots).toEqual(expected);
    expect(dots).toContain(2);
  });

  test("says when a pattern outgrows its memory, and keeps the cells that it had reached", async () => {
    const text = "@RULE Line\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0,2,0,2\n";
    const line = await findRule("Line", { embedded: { text, firstLine: 1 } });
    const universe = await universeOf(line, picture(["2"]), { maxMemory: 100_000 });
    expect(() => universe.advance(10n ** 6n)).toThrow(/out of memory.*--max-memory/);
    expectToHold(universe, picture(["2".repeat(Number(universe.generation) + 1)]));
  });
});
