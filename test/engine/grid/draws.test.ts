// The draws of docs/chance.md. The pinned values must never change: saved runs go on by them.
import { expect, test } from "vitest";
import { box } from "../../../src/cells/box.js";
import { denseRows } from "../../../src/cells/cells.js";
import { drawOf, threefry } from "../../support/draws.js";
import { ruleOf } from "../../support/models.js";
import { startOn } from "../../support/universes.js";
import { patternOf } from "../../support/worlds.js";

const words = (text) => text.split(" ").map((word) => Number.parseInt(word, 16));

// From the known answers that Random123, the authors' library, is tested with.
test.each([
  [13, "0 0 0 0", "0 0 0 0", "531c7e4f 39491ee5 2c855a92 3d6abf9a"],
  [
    13,
    "243f6a88 85a308d3 13198a2e 03707344",
    "a4093822 299f31d0 082efa98 ec4e6c89",
    "4aa71d8f 734738c2 431fc6a8 ae6debf1",
  ],
  [20, "0 0 0 0", "0 0 0 0", "9c6ca96a e17eae66 fc10ecd4 5256a7d8"],
])("the reference is Threefry, in %i rounds from %s", (rounds, counter, key, block) => {
  expect(threefry(rounds, words(counter), words(key))).toEqual(words(block));
});

test.each([
  [0, 0n, 0n, 0n, 1899573060],
  [1, 0n, 0n, 0n, 640165032],
  [1, 1n, 0n, 0n, 562823019],
  [1, 0n, -1n, -1n, 1907451749],
  [2 ** 53 - 1, 2n ** 40n, 10n ** 15n, -(10n ** 15n), 670828275],
])("seed %i at generation %s gives (%s, %s) the draw %i", async (seed, generation, x, y, draw) => {
  expect(drawOf(seed, generation, x, y)).toBe(draw);
  for (const threshold of [draw, draw + 1]) {
    const rule = ruleOf(
      { states: 2, lines: [{ from: [1], to: 0, counts: [], chance: () => threshold / 2 ** 32 }] },
      seed,
    );
    const { cells, ...rest } = patternOf(new Map([["0,0", 1]]), { rule, generation });
    const universe = await startOn("window", { ...rest, cells: cells.moved(x, y) });
    universe.advance(generation + 1n);
    expect(universe.population).toBe(threshold === draw ? 1n : 0n);
  }
});

/** How many standard deviations a table of counts is from being even, by Pearson's χ². */
function unevenness(counts) {
  const expected = counts.reduce((a, b) => a + b) / counts.length;
  const freedom = counts.length - 1;
  const chiSquared = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  return Math.abs(chiSquared - freedom) / Math.sqrt(2 * freedom);
}

const SIDE = 512;
/** Each cell takes one of eight states, by the top three bits of its draw. */
const STATES = [0, 1, 2, 3, 4, 5, 6, 7];
const DIE = { states: 8, lines: STATES.map((to) => ({ from: STATES, to, counts: [], chance: () => 1 / 8 })) };

async function throws(seed, generation) {
  const grid = { edge: "wrap", width: SIDE, height: SIDE };
  const universe = await startOn("grid", patternOf(new Map(), { rule: ruleOf(DIE, seed), grid, generation }));
  universe.advance(generation + 1n);
  return Array.from(denseRows(universe.snapshot().cells, box(-SIDE / 2, -SIDE / 2, SIDE, SIDE)), (row) => row.slice());
}

test.each([
  ["the next cell", { dx: 1 }],
  ["the same bit of the next word", { dx: 32 }],
  ["the next vector", { dx: 128 }],
  ["the next row", { dy: 1 }],
  ["the next generation", { generation: 1n }],
  ["the next generation and row", { generation: 1n, dy: 1 }],
  ["a generation 2^32 later", { generation: 2n ** 32n }],
  ["the next seed", { seed: 1 }],
  ["the next seed, a generation earlier", { seed: 1, generation: -1n }],
  ["a seed 2^32 higher", { seed: 2 ** 32 }],
  ["a seed 2^52 higher", { seed: 2 ** 52 }],
])("a draw is independent of that of %s", async (_, { dx = 0, dy = 0, seed = 0, generation = 0n }) => {
  const [first, second] = [await throws(1, 1n), await throws(1 + seed, 1n + generation)];
  const pairs = Array(64).fill(0);
  // No cell is in two pairs.
  for (let y = 0; y < SIDE; y += 1 + dy)
    for (let x = 0; x < SIDE; x++) if ((x & dx) === 0) pairs[8 * first[y][x] + second[y + dy][x + dx]]++;
  expect(unevenness(pairs)).toBeLessThan(4);
});

test("any two bits of a draw are independent", () => {
  const draws = Array.from({ length: 2 ** 14 }, (_, index) => drawOf(1, 0, index % 128, index >> 7));
  let worst = 0;
  for (let high = 0; high < 32; high++) {
    for (let low = 0; low < high; low++) {
      let equal = 0;
      for (const draw of draws) equal += ~((draw >>> high) ^ (draw >>> low)) & 1;
      worst = Math.max(worst, Math.abs(2 * equal - draws.length) / Math.sqrt(draws.length));
    }
  }
  expect(worst).toBeLessThan(4.5);
});
