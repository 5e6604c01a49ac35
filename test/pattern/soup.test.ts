import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { box } from "../../src/cells/box.js";
import { soup } from "../../src/pattern/soup.js";
import { parseRule } from "../../src/rules/parse.js";
import { listed, worldOf } from "../support/worlds.js";

const AREA = box(-50, -35, 100, 70);
const digest = (rule, density, seed) =>
  createHash("sha1")
    .update(listed(worldOf(soup(AREA, parseRule(rule), density, seed))))
    .digest("hex")
    .slice(0, 12);

// These may never change: people keep seeds.
test.each([
  ["conway", 0.5, 1, "7cc9cca9ab35"],
  ["conway", 0.3, 2 ** 32 + 1, "b875195fe335"],
  ["invasion", 0.5, 0, "6cb11b03f32d"],
])("%s at density %d with seed %d is the same soup for ever", (rule, density, seed, expected) => {
  expect(digest(rule, density, seed)).toBe(expected);
});

test("every bit of the seed counts", () => {
  const seeds = [0, 1, 2, 2 ** 31, 2 ** 32, 2 ** 52];
  expect(new Set(seeds.map((seed) => digest("conway", 0.5, seed))).size).toBe(seeds.length);
});

test.each([0, 0.001, 0.3, 0.5, 0.875, 1])("density %d is met, in equal shares", (density) => {
  const cells = soup(box(0, 0, 1000, 1000), parseRule("invasion"), density, 5);
  const fiveSigma = 5 * Math.sqrt(1e6 * density * (1 - density));
  expect(Math.abs(Number(cells.population) - 1e6 * density)).toBeLessThanOrEqual(fiveSigma);
  expect(Math.abs(Number(cells.count(1) - cells.count(2)))).toBeLessThanOrEqual(5 * Math.sqrt(1e6 * density));
  expect(cells.count(3)).toBe(0n);
});

test.each([1, 31, 32, 33])("a full soup %i wide fills its area exactly", (width) => {
  const area = box(-7, 3, width, 65 - width);
  const cells = soup(area, parseRule("conway"), 1, 0);
  expect([cells.bounds, cells.population]).toEqual([area, area.width * area.height]);
});

test("equal shares give the soup that no mix gives", () => {
  const [plain, mixed] = [undefined, [7, 7]].map((mix) => soup(AREA, parseRule("invasion"), 0.4, 3, mix));
  expect(listed(worldOf(mixed))).toBe(listed(worldOf(plain)));
});

test.each([
  [3, 2],
  [1, 0],
  [0, 1],
  [0.1, 5],
])("a mix of %d to %d colours the same cells in those shares", (red, blue) => {
  const [plain, mixed] = [undefined, [red, blue]].map((mix) =>
    soup(box(0, 0, 1000, 1000), parseRule("invasion"), 0.5, 5, mix),
  );
  const [total, share] = [Number(plain.population), red / (red + blue)];
  expect(mixed.count(1) + mixed.count(2)).toBe(plain.population);
  expect(Math.abs(Number(mixed.count(1)) - total * share)).toBeLessThanOrEqual(
    5 * Math.sqrt(total * share * (1 - share)),
  );
});

test.each([
  ["conway", [1, 1], /needs a rule with species/],
  ["invasion", [1, 2, 3], /red:blue/],
  ["invasion", [0, 0], /not all 0/],
  ["invasion", [-1, 2], /got -1:2/],
])("%s refuses the mix %j", (rule, mix, message) => {
  expect(() => soup(AREA, parseRule(rule), 0.5, 1, mix)).toThrow(message);
});

test("a soup past the limit is refused before it is drawn", () => {
  expect(() => soup(box(0, 0, 65537, 65536), parseRule("conway"), 0.5, 1)).toThrow(/soup is too large/);
});

test("any number of species, in any states, get their shares of the same live cells", () => {
  const rule = { ...parseRule("B/S/C8"), species: [2, 3, 5, 6] };
  const area = box(0, 0, 1000, 1000);
  const cells = soup(area, rule, 0.8, 5, [4, 0, 3, 1]);
  expect(cells.population).toBe(soup(area, parseRule("conway"), 0.8, 5).population);
  const thousands = [1, 2, 3, 4, 5, 6, 7].map((state) => Math.round(Number(cells.count(state)) / 5000) * 5);
  expect(thousands).toEqual([0, 400, 0, 0, 300, 100, 0]);
});
