import { expect, test } from "vitest";
import { loadPattern } from "../../src/index.js";
import { odds, search, sweep } from "../../src/library/search.js";
import { parseResult } from "../../src/search/merge.js";

test("a search reports its progress, and gives what life merge reads", async () => {
  const seen = [];
  const result = await search({ root: "test", soups: 40, threads: 1, onProgress: ({ soups }) => seen.push(soups) });
  expect(seen).toEqual([...seen].sort((a, b) => a - b));
  expect([seen[0] < 40, seen.at(-1), result.census[0].name]).toEqual([true, 40, "block"]);
  expect(parseResult(JSON.stringify(result)).stretches).toEqual([[0, 40]]);
});

test("an aborted search rejects with the reason", async () => {
  const stop = new AbortController();
  const searching = search({ soups: 1e9, threads: 1, signal: stop.signal, onProgress: () => stop.abort("enough") });
  await expect(searching).rejects.toBe("enough");
});

test("each density with each mix is a row of odds", async () => {
  const size = { width: 10, height: 10 };
  const mixes = [
    [1, 1],
    [1, 0],
  ];
  expect(await odds({ runs: 60, size, densities: [0.5, 0], mixes, threads: 1 })).toMatchObject([
    { density: 0.5, mix: "1:1", runs: 60, red: 34, blue: 26, median_generation: 14 },
    { density: 0.5, mix: "1:0", red: 60, median_generation: 0 },
    { density: 0, mix: "1:1", none: 60, median_generation: null },
    { density: 0, mix: "1:0", none: 60 },
  ]);
});

test.each([
  [search, {}, /soups must be/],
  [search, { soups: 1, symetry: "C1" }, /no option "symetry"/],
  [search, { soups: 9, shard: { index: 1, count: 2 } }, /root/],
  [search, { soups: 1, rule: "starwars" }, /4 states/],
  [search, { soups: 1, root: "a\nb" }, /one line/],
  [odds, { runs: 9, shard: { index: 3, count: 2 } }, /shard must be/],
  [odds, { runs: 1, mixes: [] }, /at least one/],
  [odds, { runs: 1, mixes: [[1, 2, 3]] }, /red:blue/],
])("bad options are refused: %#", async (run, options, message) => {
  await expect(run(options)).rejects.toThrow(message);
});

test("a sweep takes a pattern, lists in the order given, and gives what life merge reads", async () => {
  const pattern = await loadPattern("r-pentomino");
  const rows = await sweep({
    pattern,
    rules: ["conway"],
    runs: 2,
    generations: 1103,
    measures: ["most=peak(population)"],
  });
  expect(rows).toMatchObject([{ runs: 2, most: 319, most_sd: 0 }]);
  expect(parseResult(JSON.stringify(rows)).kind).toBe("sweep");

  const lists = { parameters: { infection: [0, 1], recovery: 0.5 }, densities: [0, 1] };
  const table = await sweep({ pattern: "epidemic", ...lists, runs: 1, size: { width: 4, height: 4 }, threads: 1 });
  expect(table.map(({ infection, recovery, population }) => `${infection} ${recovery} ${population === 16}`)).toEqual([
    "0 0.5 false",
    "0 0.5 true",
    "1 0.5 false",
    "1 0.5 true",
  ]);
});
