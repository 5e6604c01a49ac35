import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeResults, parseResult, parseResults } from "../../src/search/merge.js";
import { joined, lengthOf, remainderOf, shardOf } from "../../src/search/stretches.js";

const saved = (name) => fs.readFileSync(new URL(`../saved/${name}`, import.meta.url), "utf8");
const [SEARCH, ODDS] = [saved("search-1.json"), saved("odds-1.json")];
const merged = (...texts) =>
  mergeResults(texts.map((text, index) => ({ label: "abc"[index], result: parseResult(text) })));

test("shards are equal, and cover the whole just once", () => {
  fc.assert(
    fc.property(
      fc.nat(1e6),
      fc.integer({ min: 1, max: 1e15 }),
      fc.integer({ min: 1, max: 40 }),
      (start, length, count) => {
        const shards = Array.from({ length: count }, (_, index) =>
          shardOf([start, start + length], { index: index + 1, count }),
        );
        expect(joined(shards)).toEqual([[start, start + length]]);
        const lengths = shards.map((shard) => lengthOf([shard]));
        expect(Math.max(...lengths) - Math.min(...lengths)).toBeLessThanOrEqual(1);
      },
    ),
  );
});

test.each(["search", "odds"])("%s results that are joined in one text are added up", (kind) => {
  const texts = [1, 2].map((shard) => saved(`${kind}-${shard}.json`));
  expect(parseResults(texts.join(""))).toEqual(merged(...texts));
});

test("what is left to do is the gaps", () => {
  // biome-ignore format: short lists
  expect(remainderOf([[2, 20]], [[0, 3], [5, 8], [18, 30]])).toEqual([[3, 5], [8, 18]]);
});

test.each([
  ["", /empty/],
  ["x = 3, y = 3", /not JSON/],
  [SEARCH.slice(0, 300), /cut short/],
  ["null", /no result/],
  ['{"generation":0,"cells":[]}', /no result/],
  ['[{"red":3}]', /--columns/],
  [SEARCH.replace('"version":1', '"version":2'), /later release/],
  [SEARCH.replace(/"count":\d+/, '"count":1'), /number of objects/],
  [SEARCH.replace(/"soups":\d+/, '"soups":7'), /number of soups/],
  [SEARCH.replace('"saved0"', '"saved999"'), /names of soups/],
  [SEARCH.replace('"block"', '"\\u001b[2J"'), /name/],
  [ODDS.replace(/"red":\d+/, '"red":0'), /number of runs/],
  [ODDS.replace(/"winsAt":\[\[\d+,\d+\],/, '"winsAt":['), /number of wins/],
  [ODDS.replace('"1:1"', '"=1+1"'), /mix/],
  [ODDS.replace('"gens":10000', '"gens":5'), /differ in their settings/],
])("bad result %# is refused", (text, message) => {
  expect(() => parseResult(text)).toThrow(message);
});

test.each([
  [[SEARCH, SEARCH], "a and b overlap: both hold soups 0 to 19"],
  [[ODDS, saved("odds-2.json"), saved("odds-2.json")], "b and c overlap: both hold seeds 21 to 40"],
  [[SEARCH, ODDS], 'a and b differ in their command: "search" and "odds"'],
  [[SEARCH, SEARCH.replace('"C1"', '"C2_1"')], 'differ in their symmetry: "C1" and "C2_1"'],
  [[SEARCH, SEARCH.replace('"symmetry"', '"ruleDigest":"f00d","symmetry"')], "differ in their rule table"],
  [[ODDS, saved("odds-2.json").replace('"1:1"', '"2:1"')], "differ in their rows"],
])("results that do not go together are refused by name: %#", (texts, message) => {
  expect(() => merged(...texts)).toThrow(message);
});
