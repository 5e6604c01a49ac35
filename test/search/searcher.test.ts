import { expect, test } from "vitest";
import { analyzePattern } from "../../src/analysis/analyze.js";
import { soupKernel } from "../../src/engine/soups/board.js";
import { PLANE } from "../../src/pattern/grid.js";
import { namedSoup } from "../../src/pattern/named-soup.js";
import { SOUP_SYMMETRIES } from "../../src/pattern/soup-symmetries.js";
import { parseRule } from "../../src/rules/parse.js";
import { addSearches } from "../../src/search/soups/result.js";
import { SoupSearcher } from "../../src/search/soups/searcher.js";
import { SoupRunner } from "../../src/search/soups/soup-runner.js";
import { picture, place } from "../support/reference.js";
import { patternOf } from "../support/worlds.js";

const searcherOf = (rule, symmetry = "C1", root = "test") =>
  SoupSearcher.create({ id: rule }, { rule, symmetry, root });
const counts = (census = []) => Object.fromEntries(census.map(({ apgcode, count }) => [apgcode, count]));

async function expectAsAnalyzed(rule, symmetry, soups) {
  const searcher = await searcherOf(rule, symmetry);
  for (const soup of soups) {
    const cells = namedSoup(symmetry, `test${soup}`);
    const pattern = { rule: parseRule(rule), grid: PLANE, generation: 0n, cells, comments: [] };
    const verdict = await analyzePattern(pattern, { threads: 1, hasLifelibLimits: true });
    const { census, longest } = await searcher.search([soup, soup + 1]);
    expect([counts(census), longest], `soup ${soup}`).toEqual([
      counts(verdict.census),
      [{ soup, generation: Number(verdict.generation) }],
    ]);
  }
}

test.each([
  ["B3/S23", "C1", 40],
  ["B3/S23", "D8_1", 15],
  ["B36/S125", "C1", 15],
  ["B3678/S34678", "C2_4", 8],
  ["B2-a/S12", "C1", 15],
  ["B2/S34H", "C1", 10],
])("under %s, each %s soup has the census and the generation that analysis gives", (rule, symmetry, count) =>
  expectAsAnalyzed(rule, symmetry, Array(count).keys()),
);

test("so have soups whose gliders follow each other, or come back to life late", () =>
  expectAsAnalyzed("B3/S23", "C1", [6242, 10616, 22782]));

// These are the counts of apgluxe 4.2.
test("the census of a hundred symmetric soups is apgsearch's", async () => {
  const { census } = await (await searcherOf("B3/S23", "D2_+1")).search([0, 100]);
  expect(counts(census)).toEqual({
    xs4_33: 756,
    xp2_7: 655,
    xs6_696: 411,
    xs5_253: 136,
    xs7_2596: 124,
    xq4_153: 100,
    xs6_356: 52,
    xs4_252: 38,
    xs8_6996: 20,
    xp3_co9nas0san9oczgoldlo0oldlogz1047210127401: 4,
    xs7_25ac: 4,
    xp2_318c: 2,
    xp2_7e: 2,
    xs14_g88m952z121: 2,
    xs6_25a4: 2,
    xs14_6970796: 1,
    xs16_3hu0uh3: 1,
    xs18_rhe0ehr: 1,
  });
});

test("batches add up to one, in any order, samples and longest included", async () => {
  const searcher = await searcherOf("B3/S23");
  const single = [];
  for (let soup = 59; soup >= 0; soup--) single.push(await searcher.search([soup, soup + 1]));
  const whole = await (await searcherOf("B3/S23")).search([0, 60]);
  expect(single.reduce(addSearches)).toEqual(whole);
  expect([whole.longest.length, whole.census[0].samples.length]).toEqual([10, 10]);
});

test("a glider that has left is put back for a faster ship that catches it", async () => {
  // The lightweight spaceship flies east, and crosses the glider's lane some tiles away.
  const world = new Map([
    ...picture([".O.", "..O", "OOO"], { x: 26, y: 1 }),
    ...picture(["O..O.", "....O", "O...O", ".OOOO"], { x: 1, y: 26 }),
  ]);
  const rows = new Int32Array(32);
  for (const [x, y] of [...world.keys()].map(place)) rows[y] |= 1 << x;
  const runner = new SoupRunner(await soupKernel(parseRule("B3/S23")));
  const verdict = await analyzePattern(patternOf(world), { threads: 1 });
  expect(verdict.generation).toBeGreaterThan(72n);
  expect(runner.settlingOf(rows, runner.run(rows))).toBe(Number(verdict.generation));
});

test.each(["B1357/S1357", "B3/S012345678"])("%s explodes, and is refused", async (rule) => {
  await expect(searcherOf(rule)).rejects.toThrow(/explodes/);
});

test("a soup past its allowance is listed, and not counted", async () => {
  const result = await (await searcherOf("B3/S45678", "C1", "z")).search([0, 1]);
  expect(result).toMatchObject({ stretches: [[0, 1]], census: [], longest: [], undecided: [{ soup: 0 }] });
});

test("under a rule that often grows chaotically such a soup is given up early, and the others are counted", async () => {
  const { undecided, longest } = await (await searcherOf("B37/S23", "C1", "a")).search([4, 6]);
  expect([undecided, longest]).toEqual([[{ soup: 4, generation: 14832 }], [{ soup: 5, generation: 1929 }]]);
});

test("under Life no soup is given up early, in any symmetry", async () => {
  for (const symmetry of SOUP_SYMMETRIES) expect((await searcherOf("B3/S23", symmetry)).expectsChaos).toBe(false);
});

test("a soup that makes a switch engine is listed as growing", async () => {
  const result = await (await searcherOf("B3/S23")).search([206406, 206407]);
  expect(result).toMatchObject({ census: [], growing: [{ soup: 206406, kind: "puffer", period: 288 }] });
});
