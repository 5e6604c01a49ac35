// Verdicts on seeded soups, checked with the plain stepper.
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyzePattern } from "../../src/analysis/analyze.js";
import { foldOf } from "../../src/analysis/objects/topology.js";
import { lcm } from "../../src/base/arithmetic.js";
import { cellBeyondEdge } from "../../src/pattern/grid.js";
import * as plain from "../support/reference.js";
import { listed, patternOf, randomWorld } from "../support/worlds.js";

const { key, place, runReference } = plain;
const SEARCHED = 80n;
const BEYOND = 120;

/** Conway's rule, less one birth and one survival, each in one orientation only. */
const LOPSIDED = Array.from({ length: 512 }, (_, index) => {
  const block = [...index.toString(2).padStart(9, "0")].map(Number);
  return index === 0b111_000_000 || index === 0b100_110_000 ? 0 : plain.conway(block);
});
const mapRule = (bits) => {
  const bytes = bits
    .join("")
    .match(/.{8}/g)
    .map((byte) => Number.parseInt(byte, 2));
  return `MAP${Buffer.from(bytes).toString("base64")}`;
};

const RULES = [
  { name: mapRule(LOPSIDED), rule: plain.lookUp(LOPSIDED) },
  { name: "B3/S23", rule: plain.conway },
  { name: "B368/S245", rule: plain.lifeLike([3, 6, 8], [2, 4, 5]) },
  { name: "B2/S34H", rule: plain.lifeLike([2], [3, 4], [2, 6]) },
  { name: "B017/S1", rule: plain.againstBackground(plain.lifeLike([0, 1, 7], [1])), side: 3, searched: 8n },
  { name: "23/3/3", rule: plain.generations(plain.conway, 3), states: 3 },
  { name: "/2/3", rule: plain.generations(plain.lifeLike([2], []), 3), states: 3, side: 3, searched: 12n },
  { name: "immigration", rule: plain.immigration, states: 3 },
];

const GRIDS = [
  ...["dead", "wrap", "mirror", "border", "cross", "sphere"].map((edge) => ({ edge, width: 8, height: 8 })),
  { edge: "wrap", width: 9, height: 7, shiftX: 2 },
  { edge: "wrap", width: 7, height: 9, shiftY: 4 },
  { edge: "klein", width: 8, height: 7, twist: "x", shiftX: 1 },
  { edge: "klein", width: 7, height: 8, twist: "y" },
];

const moved = (world, dx, dy) => [...world].map(([at, state]) => [key(place(at)[0] + dx, place(at)[1] + dy), state]);
const corner = (world) => [0, 1].map((axis) => Math.min(...[...world.keys()].map((at) => place(at)[axis])));
const periodOf = ({ apgcode }) => (apgcode.startsWith("xs") ? 1 : Number.parseInt(apgcode.slice(2), 10));

/** Groups of cells with at least eight empty ones between them. */
function groupsOf(world) {
  const left = new Map(world);
  const groups = [];
  for (const first of left) {
    const group = new Map([first]);
    for (const [at] of group) {
      const isNear = (other) => place(other).every((value, axis) => Math.abs(value - place(at)[axis]) <= 8);
      for (const [other, state] of left) if (isNear(other) && left.delete(other)) group.set(other, state);
    }
    groups.push(group);
  }
  return groups;
}

/** Whether the world is what its objects of much later, each run backwards alone, would be. */
function isFinal(world, period, setting) {
  const laps = Math.ceil(BEYOND / period);
  const later = runReference(world, laps * period, setting);
  const rewound = groupsOf(later).flatMap((group) => {
    const next = runReference(group, period, setting);
    const [dx, dy] = corner(next).map((value, axis) => value - corner(group)[axis]);
    expect(listed(next)).toBe(listed(moved(group, dx, dy)));
    return moved(group, -laps * dx, -laps * dy);
  });
  return listed(rewound) === listed(world);
}

test.each(RULES)("verdicts on the plane hold under $name", async ({ name, rule, states, side = 5, searched }) => {
  let decided = 0;
  const holds = async (seed) => {
    const world = randomWorld(seed, { width: side, height: side, states, density: 0.5 });
    const found = await analyzePattern(patternOf(world, { rule: name }), { lastGeneration: searched ?? SEARCHED });
    if (found.kind === "undecided") return;
    decided++;
    if ("period" in found) {
      const next = runReference(world, Number(found.period), { rule });
      return expect(listed(next)).toBe(listed(moved(world, found.dx, found.dy)));
    }
    const generation = Number(found.generation);
    const before = runReference(world, generation - 1, { rule });
    const settled = generation > 0 ? runReference(before, 1, { rule, generation: generation - 1 }) : world;
    expect(settled.size).toBe(Number(found.population));
    if (found.kind === "dies") return expect(generation === 0 || before.size > 0).toBe(true);
    const period = found.census.map(periodOf).reduce(lcm, 4);
    expect(isFinal(settled, period, { rule, generation })).toBe(true);
    if (generation > 0) expect(isFinal(before, period, { rule, generation: generation - 1 })).toBe(false);
  };
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.nat()), async (seed) => void (await holds(seed))),
    { numRuns: 14 },
  );
  expect(decided).toBeGreaterThan(3);
});

test.each(GRIDS)("a soup on %j ends where the plain stepper first meets its cycle", async (grid) => {
  const holds = async (seed) => {
    const world = randomWorld(seed, { x: -3, y: -3, width: 6, height: 6 });
    const seen = new Map();
    let current = world;
    for (; !seen.has(listed(current)); current = runReference(current, 1, { grid }))
      seen.set(listed(current), seen.size);
    const generation = BigInt(seen.get(listed(current)));
    const found = await analyzePattern(patternOf(world, { grid }));
    if (generation === 0n) return expect(found).toHaveProperty("period");
    const population = BigInt(current.size);
    expect(found).toMatchObject({ kind: population > 0n ? "settles" : "dies", generation, population });
    if (found.census?.every((entry) => periodOf(entry) === 1)) {
      const cells = found.census.map(({ apgcode, count }) => count * Number.parseInt(apgcode.slice(2), 10));
      expect(cells.reduce((sum, count) => sum + count)).toBe(current.size);
    }
  };
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.nat()), async (seed) => void (await holds(seed))),
    { numRuns: 10 },
  );
});

test.each(GRIDS.filter(({ edge }) => !["dead", "mirror", "border"].includes(edge)))(
  "the cover of %j meets the grid as its edges say",
  (grid) => {
    const [left, top] = [grid.width, grid.height].map((side) => -Math.floor(side / 2));
    for (let y = -1; y <= grid.height; y++) {
      for (let x = -1; x <= grid.width; x++) {
        const isInside = x >= 0 && x < grid.width && y >= 0 && y < grid.height;
        const [column, row] = isInside ? [x, y] : cellBeyondEdge(grid, x, y);
        expect(foldOf(grid)(x + left, y + top)).toEqual([column + left, row + top]);
      }
    }
  },
);
