import { describe, expect, test } from "vitest";
import {
  analyze,
  createUniverse,
  loadPattern,
  loadRule,
  parsePattern,
  parseRule,
  patternFromCells,
  randomSoup,
  search,
  sweep,
  writePattern,
} from "../../src/index.js";
import { folder, life } from "../support/cli.js";

const listed = (pattern) => Array.from(pattern.cells(), ({ x, y }) => `${x},${y}`).join(" ");
const glider = await loadPattern("glider");

describe("a pattern", () => {
  test("is made from cells, in either form", async () => {
    const pattern = await patternFromCells([[0, 0], { x: 2n ** 70n, y: -1, state: 2 }], { rule: "invasion" });
    expect([pattern.get(0, 0), pattern.get(2n ** 70n, -1), pattern.get(1, 0)]).toEqual([1, 2, 0]);
    await expect(patternFromCells([[0, 0, 2]])).rejects.toThrow(/state 2/);
  });

  test("changes as the command line's does, and leaves the original alone", async () => {
    const acorn = await loadPattern("acorn");
    const changed = acorn.advance(20).crop({ x: -3, y: -3, width: 9, height: 9 }).flip("y").rotate(270);
    const { stdout } = life("dump acorn --advance 20 --crop -3,-3,9x9 --flip y --rotate 270");
    expect([await writePattern(changed), acorn.population]).toEqual([stdout, 7n]);
    expect(glider.advance(4n * 10n ** 15n).equals(glider.translate(10 ** 15, 10 ** 15))).toBe(true);
    expect(glider.advance(2).equals(glider)).toBe(false);
  });

  test("combines with another of its rule", async () => {
    const row = await parsePattern("3o!");
    const results = ["or", "xor", "and", "minus"].map((operation) => listed(row[operation](row.translate(2, 0))));
    expect(results).toEqual(["0,0 1,0 2,0 3,0 4,0", "0,0 1,0 3,0 4,0", "2,0", "0,0 1,0"]);
    const other = await loadPattern("bomber");
    expect(() => row.or(other)).toThrow(/different rules/);
  });

  test("never leaves its grid", async () => {
    const small = await loadPattern("5o!", { size: { width: 5, height: 3 } });
    expect(() => small.translate(1, 0)).toThrow(/5x1.*5x3/);
    expect(() => small.rotate(90)).toThrow(/1x5.*5x3/);
  });
});

test("cells can be set and patterns placed in a running universe", async () => {
  const universe = await createUniverse(await patternFromCells([], { size: { width: 20, height: 20 } }));
  universe.step(3);
  for (const x of [-8, -7, -6]) universe.set(x, -5);
  universe.place(glider);
  universe.step(4);
  const blinker = await patternFromCells([-8, -7, -6].map((x) => [x, -5]));
  expect([universe.generation, universe.toPattern().equals(blinker.or(glider.translate(1, 1)))]).toEqual([7n, true]);
  expect(() => universe.set(10, 0)).toThrow(/20x20/);
  expect(() => universe.set(0, 0, 2)).toThrow(/state/);
  universe.dispose();
});

test("a seeded soup is the command line's", async () => {
  const soup = await randomSoup({
    seed: 7,
    rule: "invasion",
    density: 0.3,
    mix: [3, 2],
    size: { width: 9, height: 8 },
  });
  expect(await writePattern(soup)).toBe(life("dump --seed 7 -r invasion --density 0.3 --mix 3:2 --size 9x8").stdout);
});

test("analyze gives a verdict, and can be aborted", async () => {
  expect(await analyze(glider)).toMatchObject({ kind: "spaceship", period: 4n, dx: 1, dy: 1, name: "glider" });
  expect(await analyze(await loadPattern("acorn"), { generations: 10 })).toMatchObject({ kind: "undecided" });
  await expect(analyze(glider, { signal: AbortSignal.abort("enough") })).rejects.toBe("enough");
});

test("marks and tables", async () => {
  expect([parseRule("LifeHistory").id, (await loadRule("LifeHistory", { marks: true })).id]).toEqual([
    "B3/S23",
    "LifeHistory",
  ]);
  expect((await loadRule("wireworld")).states).toHaveLength(4);
  const marked = await loadPattern("3o!", { rule: "LifeHistory", marks: true });
  expect([marked.advance(1).get(0, 0), marked.advance(1).population]).toEqual([2, 3n]);
});

test("a rule table's warnings reach onNote", async () => {
  const table = "@RULE Slip\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0,0.3\n";
  const rule = `${folder({ "Slip.rule": table })}/Slip.rule`;
  const small = { runs: 1, generations: 1, size: { width: 4, height: 4 }, threads: 1 };
  for (const call of [
    (onNote) => loadRule(rule, { onNote }),
    (onNote) => search({ rule, soups: 1, threads: 1, onNote }),
    (onNote) => sweep({ ...small, rules: ["life", rule], onNote }),
  ]) {
    const notes = [];
    await call((note) => notes.push(note));
    expect(notes).toContainEqual(expect.stringMatching(/line 6/));
  }
});
