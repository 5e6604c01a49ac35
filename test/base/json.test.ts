import { expect, test } from "vitest";
import { jsonOf } from "../../src/base/text.js";

test("characters that could act on a terminal are escaped, and read back", () => {
  const value = { file: "a\u009b2J\u202e\x7f\x1b é" };
  expect(jsonOf(value)).toBe(String.raw`{"file":"a\u009b2J\u202e\u007f\u001b é"}`);
  expect(JSON.parse(jsonOf(value))).toEqual(value);
});
