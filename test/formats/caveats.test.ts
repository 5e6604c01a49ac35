import { expect, test } from "vitest";
import { box } from "../../src/cells/box.js";
import { formatNamed } from "../../src/formats/registry.js";
import { GLIDER } from "../support/files.js";
import { picture } from "../support/reference.js";
import { patternOf } from "../support/worlds.js";

const glider = (options, dx = 0n) => {
  const pattern = patternOf(picture(GLIDER), options);
  return { ...pattern, cells: pattern.cells.moved(dx, 0n) };
};
const MIRRORED = { grid: { edge: "mirror", width: 9, height: 9 } };

test.each([
  ["rle", glider({}, 2n ** 31n - 2n), "warnings", /Golly.*2\^31/],
  ["life106", glider({}, -(2n ** 31n) - 1n), "warnings", /Golly.*2\^31/],
  ["mc", glider({ rule: "B03/S23" }), "warnings", /Golly cannot open/],
  ["rle", glider(MIRRORED), "notes", /Golly has no mirror edge/],
  ["life106", glider({ rule: "highlife" }), "notes", /not the rule B36\/S23/],
  ["cells", glider({ rule: "B03/S23", generation: 3 }), "notes", /--start-gen 3/],
  ["png", glider({ rule: "invasion" }), "notes", /--rules Invasion/],
])("%s, case %#, has a caveat", (name, pattern, kind, message) => {
  const expected = { notes: [], warnings: [], [kind]: [expect.stringMatching(message)] };
  expect(formatNamed(name).caveats(pattern, {})).toEqual(expected);
});

test.each([
  ["rle", glider({}, 2n ** 31n - 3n), {}],
  ["rle", glider({}, 2n ** 31n - 2n), { view: box(0, 0, 2 ** 31, 9) }],
  ["mc", glider({ rule: "antilife" }, 2n ** 40n), {}],
  ["png", patternOf(picture(["RB"]), { rule: "invasion" }), {}],
])("%s, case %#, has none", (name, pattern, options) => {
  expect(formatNamed(name).caveats(pattern, options)).toEqual({ notes: [], warnings: [] });
});
