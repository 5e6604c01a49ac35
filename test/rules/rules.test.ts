import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { explainRule } from "../../src/rules/explain.js";
import { findRule } from "../../src/rules/find.js";
import { letterOf, lettersFor } from "../../src/rules/lookup/hensel.js";
import { blocksWith, MOORE } from "../../src/rules/lookup/table.js";
import { NAMED_RULES, nameOf } from "../../src/rules/named.js";
import { parseRule } from "../../src/rules/parse.js";

const LIFE_MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

const behaviourOf = ({ id, states, transitions, background }) => ({ id, states, transitions, background });

describe("spellings", () => {
  test.each([
    ["B3/S23", ["b3/s23", "S23/B3", "B3/23", "23/B3", "23/3", "b3s23", "S23B3", "B33/S32", " B3 / S23 ", "B3_S23"]],
    ["B3/S23", ["conway", "LIFE", "Conway's Life", "Conway’s Game of Life"]],
    ["B3/S23", ["23B3", "3S23", "3B/S23", "B3/2S3", "B3/23S", "B3-/S2-3"]],
    ["B2a/S23", ["B2a2/S23", "B22a/S23", "B2aa/S23"]],
    ["B2-ac/S1", ["B2-a2-c/S1", "B2-ca2/S1"]],
    ["B/S3", ["3B", "B2-aceikn/S3"]],
    ["B2/S", ["B2", "/2", "seeds"]],
    ["B/S23", ["S23", "23/"]],
    ["B3678/S34678", ["Day & Night", "DayAndNight", "day_night"]],
    ["B2/S013V", ["b2s013v", "013/2V"]],
    ["B2-a/S12", ["B2ceikn/S12", "b2nkiec/s1ce2", "Just Friends"]],
    ["B2ace/S", ["B2-ikn/S"]],
    ["345/2/4", ["B2/S345/4", "B2/S345/C4", "B2/S345/G4", "g4b2s345", "Star Wars", "StarWars"]],
    ["/2/3V", ["B2/S/3v"]],
    ["W30", ["w030"]],
    [LIFE_MAP, [`${LIFE_MAP}==`, `map${LIFE_MAP.slice(3)}`]],
    ["Invasion", ["invasion", "INVASION2-3"]],
    ["Invasion2-5", ["invasion2-5"]],
  ])("%s", (id, spellings) => {
    for (const text of spellings) expect(behaviourOf(parseRule(text)), text).toEqual(behaviourOf(parseRule(id)));
    expect(parseRule(id).id).toBe(id);
  });

  test("a MAP and a B/S string for one rule have one table", () => {
    expect(parseRule(LIFE_MAP).transitions).toEqual(parseRule("B3/S23").transitions);
  });

  test("each named rule is listed by its canonical string", () => {
    for (const { name } of NAMED_RULES) expect(nameOf(parseRule(name))).toBe(name);
  });

  test("any text gives a rule whose string means the same, or a clear error", () => {
    const pieces = fc.constantFrom(..."BS//0123456789-aceiknqvh_g", "MAP", "W", "invasion");
    const property = fc.property(fc.array(pieces, { maxLength: 9 }), (parts) => {
      let rule: unknown;
      try {
        rule = parseRule(parts.join(""));
      } catch (error) {
        return void expect(error.code).toBe("bad-rule");
      }
      expect(behaviourOf(parseRule(rule.id))).toEqual(behaviourOf(rule));
    });
    fc.assert(property, { numRuns: 2000 });
  });
});

test.each([
  ["B9/S23", /only 8 neighbours/],
  ["B5/S2V", /only 4 neighbours/],
  ["B1a/S", /no shape 1a/],
  ["B2a2-c/S", /both with and without a minus/],
  ["B3/S23L", /triangular grid/],
  ["B4/S3XLE", /triangular grid/],
  ["23/3/4L", /triangular grid/],
  ["B3/S23|B2/S", /alternating/],
  ["M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", /block rules/],
  ["Conway--", /use a name/],
  ["-life", /use a name/],
  ["LifeHistorySuper", /only one of/],
  ["B2o/S2m34H", /not supported with V or H/],
  ["B3/B3", /one B and one S/],
  ["323", /like B3\/S23/],
  ["B03/S23/4", /cannot have B0/],
  ["23/3/257", /2 to 256 states/],
  ["W31", /even/],
  ["MAPabc", /86, 22 or 6/],
  ["invasion4-2", /A ≤ B/],
])("%s is refused, with the cause", (text, cause) => {
  expect(() => parseRule(text)).toThrow(cause);
});

test("only a two-state rule of B and S has a range of rules that agree with it", () => {
  expect(parseRule("B2/S34H").extremesAgreeingOn([0b110_000_000])).toEqual({
    minRule: "B2/SH",
    maxRule: "B123456/S0123456H",
  });
  for (const text of ["B03/S23", "/2/3", "LifeHistory"]) expect(parseRule(text).extremesAgreeingOn).toBeUndefined();
});

test("every neighbourhood has one of its count's letters, and every letter is used", () => {
  for (let count = 1; count <= 7; count++) {
    expect([...new Set(blocksWith(0, count, MOORE).map(letterOf))].sort()).toEqual(lettersFor(count));
  }
});

test.each([
  ["conway", "An empty cell is born with 3 live neighbours. A live cell survives with 2 or 3 live neighbours."],
  [LIFE_MAP, "An empty cell is born with 3 live neighbours."],
  ["seeds", "Every live cell dies."],
  ["life-without-death", "A live cell never dies."],
  ["tlife", "survives with 3 live neighbours, or with 2 in any shape but i, or with 4 in shape q."],
  ["B2/S013V", "Only the four neighbours"],
  ["B2/S34H", "hexagonal"],
  ["antilife", "born with 0, 1, 2, 3, 4, 7 or 8 live neighbours"],
  ["B03/S23", "alive in odd generations"],
  ["star-wars", "fades for 2 generations"],
  ["W30", "001, 010, 011 or 100"],
  ["invasion2-4", "has 2, 3 or 4"],
  ["bosco", "range 5"],
  [
    "B36/S23History",
    "born with 3 or 6 live neighbours. A live cell survives with 2 or 3 live neighbours. Otherwise it dies. Odd",
  ],
  [
    "WireWorld",
    "are heads. A cell has 4 states. All of its eight neighbours count. A pattern behaves the same however",
  ],
  ["Langtons-Loops", "Only the four neighbours above, below, left and right count. A pattern behaves the same in 4 of"],
  ["Nobili32", "lets signals cross"],
])("%s is explained", async (text, words) => {
  expect(explainRule(await findRule(text)).join(" ")).toContain(words);
});
