import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TreeCells } from "../../../src/cells/quadtree/tree-cells.js";
import { speciesCountsOf } from "../../../src/engine/universe.js";
import { generations, key, lifeLike, PLANE, picture, runReference } from "../../support/reference.js";
import { randomTable, TABLE_KINDS } from "../../support/rule-tables.js";
import { RULES } from "../../support/rules.js";
import { expectAgreement, expectToHold, startOn } from "../../support/universes.js";
import { cellsOf, patternOf, randomWorld } from "../../support/worlds.js";

const patternUnder = (rule, world) => ({ ...patternOf(world), rule });
const MOST_STATES = { id: "23/3/256", states: 256, step: generations(lifeLike([3], [2, 3]), 256) };

describe("HashLife with more than two states", () => {
  test.each([...RULES.filter(({ states }) => states > 2), MOST_STATES])(
    "agrees with the plain stepper under $id",
    async (rule) => {
      const world = randomWorld(7, { x: -5, y: 9, width: 14, height: 12, states: rule.states, density: 0.6 });
      await expectAgreement(["hashlife"], world, rule, PLANE, [1, 2, 11]);
    },
  );

  test.each(TABLE_KINDS.map((kind, seed) => ({ ...kind, seed })))(
    "agrees with a $neighbourhood table read line by line, with the symmetry $symmetry",
    async ({ seed }) => {
      const { rule, next } = await randomTable(seed);
      const step = (block) => next((dx, dy) => block[3 * dy + dx + 4]);
      let world = randomWorld(seed, { x: -3, y: -2, width: 7, height: 6, states: rule.states.length });
      const universe = await startOn("hashlife", patternUnder(rule, world));
      for (const steps of [1, 8]) {
        world = runReference(world, steps, { rule: step });
        universe.advance(universe.generation + BigInt(steps));
        expectToHold(universe, world);
      }
      universe.dispose();
    },
  );

  test("agrees with the byte engine over long runs, with collections in mid-jump", async () => {
    const runs = fc.asyncProperty(fc.nat(9999), fc.bigInt(40n, 130n), async (seed, target) => {
      const { rule } = await randomTable(seed);
      const pattern = patternUnder(rule, randomWorld(seed, { width: 40, height: 40, states: rule.states.length }));
      const [bytes, hashlife] = [
        await startOn("bytes", pattern),
        await startOn("hashlife", pattern, { maxMemory: 1e6 }),
      ];
      bytes.advance(target);
      while (hashlife.generation < target) hashlife.advance(target, 0);
      expect([hashlife.digest(), hashlife.population]).toEqual([bytes.digest(), bytes.population]);
      for (const universe of [bytes, hashlife]) universe.dispose();
    });
    await fc.assert(runs, { numRuns: 10 });
  });

  test("counts each species exactly, past 2^53 generations", async () => {
    const apart = new Map([...picture([".R.", "..R", "RRR"], { x: 9 }), ...picture(["BBB", "B..", ".B."])]);
    const universe = await startOn("hashlife", patternOf(apart, { rule: "Immigration" }));
    universe.advance(2n ** 80n);
    expect([speciesCountsOf(universe), universe.bounds.height]).toEqual([[5n, 5n], 2n ** 79n + 3n]);
  });

  test("takes a tree with fewer bit planes than the rule's, and is painted in any state", async () => {
    const world = picture(["OO.O"]);
    const pattern = patternOf(world, { rule: MOST_STATES.id });
    const universe = await startOn("hashlife", { ...pattern, cells: TreeCells.from(cellsOf(world)) });
    const strokes = [
      [0, 255],
      [1, 0],
      [-40, 6],
      [-40, 129],
    ];
    universe.paint(strokes.map(([x, state]) => ({ x: BigInt(x), y: 0n, state })));
    expectToHold(
      universe,
      new Map([
        [key(0, 0), 255],
        [key(3, 0), 1],
        [key(-40, 0), 129],
      ]),
    );
  });
});
