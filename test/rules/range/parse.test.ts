import { expect, test } from "vitest";
import { ORIENTATIONS } from "../../../src/base/orientation.js";
import { parseRule } from "../../../src/rules/parse.js";
import { explainRange } from "../../../src/rules/range/explain.js";

test.each([
  ["R5,C2,M1,S34..58,B34..45,NM", "R5,C0,M1,S34..58,B34..45,NM"],
  ["r05,c1,m1,s034..58,b34..45,nm", "R5,C0,M1,S34..58,B34..45,NM"],
  ["5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"],
  ["R5, C0, M1, S34..58, B34..45", "R5,C0,M1,S34..58,B34..45,NM"],
  ["R1,C0,M1,S0..4,B3..3,NN", "R1,C0,M1,S1..4,B3..3,NN"],
  ["R1,C2,S3,2,1,5,B3,4,NM", "R1,C0,S1-3,5,B3-4"],
  ["R1,C256,S2,2,B3-3,", "R1,C256,S2,B3"],
  ["R1,C0,S,B,NN", "R1,C0,S,B,NN"],
  ["R1,C0,S2,B3,N@abh", "R1,C0,S2,B3,N@ABH"],
  ["R1,C3,S2,B3,NW1234b1323,01aL", "R1,C3,S2,B3,NW1234B1323,01AL"],
  ["R1,C0,S2,B3,NW0810080a850a081008,", "R1,C0,S2,B3,NW0810080A850A081008"],
])("%s is written %s", (text, id) => {
  expect([parseRule(text).id, parseRule(id).id]).toEqual([id, id]);
});

// The sizes at range 3, as Golly has them.
const SIZES = {
  M: 48,
  N: 24,
  C: 36,
  2: 28,
  B: 24,
  D: 24,
  "+": 12,
  X: 12,
  "*": 24,
  "#": 24,
  H: 36,
  A: 18,
  3: 9,
  L: 72,
  G: 256,
};

test.each(Object.entries(SIZES))("N%s counts up to %i, or one more with M1", (symbol, size) => {
  expect(parseRule(`R3,C0,S${size},B1,N${symbol}`).states).toHaveLength(2);
  expect(parseRule(`R3,C9,M1,S1..${size + 1},B1..1,N${symbol}`).states).toHaveLength(9);
  expect(() => parseRule(`R3,C0,S1,B${size + 1},N${symbol}`)).toThrow(`go up to ${size}`);
});

test.each([
  ["R5,C0,M2,S34..58,B34..45,NM", "write Larger than Life like"],
  ["5,34,45,34", "write Larger than Life like"],
  ["R0,C0,S0,B", "1 to 500"],
  ["R501,C0,S2,B3", "1 to 500"],
  ["R251,C0,S2,B3,NL", "1 to 250"],
  ["R51,C0,S2,B3,NG", "1 to 50"],
  ["R1,C257,S2,B3", "at most 256"],
  ["R1,C0,S3-2,B3", "from low to high"],
  ["R1,C0,S2,,B3", "S takes counts"],
  ["R1,C0,M0,S2,4,B3,NM", "leave M out"],
  ["R1,C0,M1,S0..0,B3..3,NM", "S starts at 1"],
  ["R1,C3,S2,B0", "cannot have B0"],
  ["R1,C0,S2,B3,NZ", "one of"],
  ["R1,C0,S2,B3,NNH", "nothing may follow"],
  ["R2,C0,S2,B3,N@ab", "6 hexadecimal digits"],
  ["R1,C0,S2,B3,NW1234", "9 or 18"],
  ["R1,C3,S2,B3,NW123401323,01", "3 hexadecimal digits"],
  ["R1,C0,S2,B3,N@ab,01", "only a weighted"],
  ["R1,C0,S2,B8,NW111101111,12", "empty space would come alive"],
])("%s is refused", (text, cause) => {
  expect(() => parseRule(text)).toThrow(cause);
});

test("a rule knows its reach and its symmetries", () => {
  const symmetries = (symbol) => parseRule(`R1,C0,S1,B1,N${symbol}`).symmetries().length;
  expect(parseRule("R4,C0,S1,B1,NC").symmetries()).toEqual(ORIENTATIONS);
  expect(["H", "3", "L", "@E0", "W123401323"].map(symmetries)).toEqual([4, 2, 1, 2, 1]);
  const offsets = (symbol) =>
    parseRule(`R1,C0,S1,B1,N${symbol}`)
      .neighbourhood()
      .map(({ dx, dy }) => `${dx},${dy}`);
  expect(offsets("3")).toEqual(["0,-1", "-1,0", "0,0", "1,1"]);
  expect(offsets("@80L")).toEqual(["-1,-1", "0,0", "-1,1"]);
  expect(parseRule("R7,C0,S1,B1,NL").range).toBe(14);
  expect(["L", "@80L", "@80H"].map((symbol) => parseRule(`R1,C0,S1,B1,N${symbol}`).isCheckered)).toEqual([
    true,
    true,
    undefined,
  ]);
});

const conditions = (text) =>
  parseRule(text).transitions.map(({ birth, survival }) => `B${birth.join(" ")} S${survival.join(" ")}`);

test("a weight for state 0, and M with a weighted neighbourhood, act as in Golly", () => {
  expect(conditions("R1,C0,S10-11,B11,NW111101111,12")).toEqual(conditions("R1,C0,S2-3,B3,NW111101111"));
  expect(conditions("R1,C0,M1,S2..3,B3..3,NW111101111")).toEqual(conditions("R1,C0,S2-3,B3,NW111101111"));
});

test("B0 with M1 or a negative weight is inverted as in Golly", () => {
  expect(conditions("R2,C2,M1,S12..23,B0..8,NM")).toEqual(["B9,24 S0,11 24,24", "B1,12 S16,24"]);
  expect(conditions("R2,C2,M1,S12..25,B0..8,NM")).toEqual(["B13,24 S0,15 25,25"]);
  expect(conditions("R1,C2,S2,5,B0-2,9,NW1234D902B")[1]).toBe("B7,7 10,10 S3,3 10,12");
});

test("a rule is explained as it is written", () => {
  expect(explainRange(parseRule("5,34,45,34,58"))).toEqual([
    "Larger than Life, with the Moore neighbourhood of range 5: a square.",
    "A cell counts the live ones among itself and its 120 neighbours.",
    "An empty cell is born with a count of 34 to 45.",
    "A live cell survives with 34 to 58.",
    "Otherwise it dies.",
  ]);
  expect(explainRange(parseRule("R1,C4,S,B2,5-7,NW123401323,0120")).slice(1)).toEqual([
    "A cell adds up the weights, its own too, multiplied by 0, 1, 2 and 0 for the states from 0 up.",
    "An empty cell is born with a count of 2 or 5 to 7.",
    "Every live cell fades for 2 generations, in which it cannot be born.",
  ]);
});
