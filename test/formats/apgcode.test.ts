import { expect, test } from "vitest";
import { Identifier } from "../../src/analysis/census/identify.js";
import { eachCell } from "../../src/cells/cells.js";
import { bodyOf } from "../../src/formats/apgcode/encoder.js";
import { decodeApgcode } from "../../src/formats/apgcode/reader.js";
import { parseRule } from "../../src/rules/parse.js";
import { open } from "../support/files.js";
import { place, runReference } from "../support/reference.js";
import { worldOf } from "../support/worlds.js";

test.each([
  "xs4_33",
  "xs6_696",
  "xp2_7",
  "xq4_153",
  "xq4_6frc",
  "xp15_4r4z4r4",
  "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
])("%s is the canonical code of what it draws", (code) => {
  const [prefix, body] = code.split("_");
  const world = worldOf(decodeApgcode(code));
  const period = prefix[1] === "s" ? 1 : Number(prefix.slice(2));
  const phases = Array.from({ length: period }, (_, steps) =>
    [...runReference(world, steps).keys()].map(place).map(([x, y]) => ({ x, y, state: 1 })),
  );
  const [dx, dy] = prefix[1] === "q" ? [1, 0] : [0, 0];
  expect(new Identifier(parseRule("conway")).identify({ since: 0, phases, dx, dy }).apgcode).toBe(`${prefix}_${body}`);
});

test.each([
  [1, "101"],
  [2, "1w1"],
  [3, "1x1"],
  [4, "1y01"],
  [39, "1yz1"],
  [41, "1yzw1"],
])("a gap of %i columns is %s", (gap, body) => {
  expect([...eachCell(decodeApgcode(`xs2_${body}`))].map(([x]) => x)).toEqual([0, gap + 1]);
});

test("an empty strip is a lone z", () => {
  expect([...eachCell(decodeApgcode("xs2_1zz1"))].map(([, y]) => y)).toEqual([0, 10]);
});

test.each([
  // Live cells, then dying ones.
  [
    "/2/3",
    [
      [0, 0, 2],
      [0, 1, 2],
      [1, 0, 1],
      [1, 1, 1],
    ],
    "03_3",
  ],
  // State 2 of 5 has two steps left as a dying cell, and state 4 none.
  [
    "345/2/5",
    [
      [0, 0, 2],
      [1, 0, 3],
      [2, 0, 4],
    ],
    "0_111_01_1",
  ],
  [
    "invasion",
    [
      [0, 0, 1],
      [1, 0, 2],
      [2, 6, 3],
    ],
    "1zw2_01zw2",
  ],
  ["/2/256", [[0, 0, 2]], "0_1_1_0_1_1_1_1_1_1"],
])("under %s, %j is the layers %s", (name, points, body) => {
  const rule = parseRule(name);
  expect(bodyOf(points, rule)).toBe(body);
  expect([...eachCell(decodeApgcode(`xp2_${body}`, rule))].sort()).toEqual(points);
});

test.each([
  ["xq1_03_3", undefined, /--rules/],
  ["xq1_3_3", "/2/3", /no state of \/2\/3/],
  ["xq1_03_3", "conway", /no state of B3\/S23/],
  ["xq1_3__3", "/2/3", /stray "_"/],
])("%s under %s is refused", async (code, rule, message) => {
  await expect(open(code, { rule })).rejects.toThrow(message);
});
