import { expect, test } from "vitest";
import { rulesInRange } from "../../src/rules/between.js";

test.each([
  ["B3/S23..B38/S238", ["B3/S23", "B3/S238", "B38/S23", "B38/S238"]],
  ["conway..highlife", ["B3/S23", "B36/S23"]],
  ["B3/S23..23/3", ["B3/S23"]],
  ["B2/S3H..B2/S34H", ["B2/S3H", "B2/S34H"]],
  ["34/2/4..345/2/4", ["34/2/4", "345/2/4"]],
  ["B3/S2-ai3..B3/S23", ["B3/S2-ai3", "B3/S2-a3", "B3/S2-i3", "B3/S23"]],
])("%s", (range, rules) => {
  expect(rulesInRange(range, 100)).toEqual(rules);
});

test.each(["B3/S23", "../my.rule", "R5,C0,M1,S34..58,B34..45,NM", "R2,C0,S3..5,B4"])("%s is no range", (text) => {
  expect(rulesInRange(text, 100)).toBeUndefined();
});

test.each([
  ["B38/S238..B3/S23", /is empty/],
  ["B2/S3..B2/S34H", /one neighbourhood/],
  ["B/S..B12345678/S012345678", /has 131072 rules, and the limit is 100/],
])("%s is refused", (range, message) => {
  expect(() => rulesInRange(range, 100)).toThrow(message);
});
