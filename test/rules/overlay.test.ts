import { expect, test } from "vitest";
import { nextState } from "../../src/rules/diagram/diagram.js";
import { withoutMarks } from "../../src/rules/families/overlay.js";
import { parseRule } from "../../src/rules/parse.js";
import { seededChoices } from "../support/rule-tables.js";

/** The next state of the centre of a 3×3 block, given row by row. */
const next = (rule, block) => nextState(rule.transitions[0].diagram, ({ dx, dy }) => block[4 + dx + 3 * dy]);

test.each([
  ["b3s23history", "LifeHistory", 7],
  ["23/36SUPER", "B36/S23Super", 26],
  ["HighLifeHistory", "B36/S23History", 7],
  ["LifeInvestigator", "LifeInvestigator", 21],
  ["MAPFgQS6AmyTcc2gV0jmKQ7cA==Super", "MAPFgQS6AmyTcc2gV0jmKQ7cASuper", 26],
])("%s is written %s", (text, id, states) => {
  expect(parseRule(text)).toMatchObject({ id, states: { length: states } });
});

test.each([
  "LifeHistory",
  "B2-a4i/S12kSuper",
  "B24/S34HSuper",
  "B13/S2VHistory",
  "B0134/S238Super",
  "LifeInvestigator",
])("without active states, the living cells of %s follow its base rule", (text) => {
  const rule = parseRule(text);
  const plain = withoutMarks(rule, () => false);
  const passive = rule.states.map((_, state) => state).filter((state) => withoutMarks(rule, (held) => held === state));
  const below = seededChoices(1);
  for (let trial = 0; trial < 1000; trial++) {
    const block = Array.from({ length: 9 }, () => passive[below(passive.length)]);
    const index = block.reduce((bits, state) => 2 * bits + plain.stateOf(state), 0);
    expect(plain.stateOf(next(rule, block)), String(block)).toBe(plain.rule.transitions[0].table[index]);
  }
});

test("marks cannot be dropped when a state acts on its neighbours, or when there are none", () => {
  expect(withoutMarks(parseRule("LifeSuper"), (state) => state === 6)).toBeUndefined();
  expect(withoutMarks(parseRule("LifeInvestigator"), (state) => state === 5)).toBeUndefined();
  expect(withoutMarks(parseRule("Immigration"), () => false)).toBeUndefined();
});

// The results are bgolly's.
test.each([
  ["LifeHistory", "a death leaves a trail", 1, [], 2],
  ["LifeHistory", "a mark outlasts a birth", 4, [1, 1, 5], 3],
  ["LifeHistory", "a boundary kills", 5, [1, 1, 6], 4],
  ["LifeSuper", "parents that agree pass their state on", 2, [9, 9, 9], 9],
  ["LifeSuper", "trails that differ give state 1", 0, [9, 9, 11], 1],
  ["LifeSuper", "trailless parents that differ give state 13", 0, [15, 15, 17], 13],
  ["LifeSuper", "a marked parent gives way", 0, [3, 15, 15], 15],
  ["LifeSuper", "a boundary erases labels", 18, [6], 0],
  ["LifeSuper", "a hidden label shows when touched", 24, [13], 18],
  ["LifeInvestigator", "an egg gives birth", 0, [9], 1],
  ["LifeInvestigator", "a killer kills", 1, [1, 1, 3], 0],
  ["LifeInvestigator", "a catalyst counts beside state 1", 0, [1, 4, 15], 1],
  ["LifeInvestigator", "a catalyst bars other births", 0, [4, 4, 15], 0],
  ["LifeInvestigator", "a blinking state blinks", 19, [], 20],
])("%s: %s", (text, _, state, neighbours, expected) => {
  const [a = 0, b = 0, c = 0] = neighbours;
  expect(next(parseRule(text), [a, b, c, 0, state, 0, 0, 0, 0])).toBe(expected);
});
