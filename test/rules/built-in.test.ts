// The built-in tables, whatever an installed Golly has. test/golly/ compares them with bgolly.
import path from "node:path";
import { expect, test } from "vitest";
import { nextState } from "../../src/rules/diagram/diagram.js";
import { findRule } from "../../src/rules/find.js";
import { ROOT } from "../support/cli.js";
import { seededChoices } from "../support/rule-tables.js";

const shipped = (name) => findRule(path.join(ROOT, "golly-rules", `${name}.rule`), { mayBePath: true });
const next = (rule, block) => nextState(rule.transitions[0].diagram, ({ dx, dy }) => block[4 + dx + 3 * dy]);

function expectDefinition(rule, definition) {
  const below = seededChoices(1);
  for (let trial = 0; trial < 2000; trial++) {
    const block = Array.from({ length: 9 }, () => below(3) && below(rule.states.length));
    const count = (state) => block.filter((each, place) => each === state && place !== 4).length;
    expect(next(rule, block), String(block)).toBe(definition(block[4], count));
  }
}

test("WireWorld", async () => {
  const wire = (heads) => (heads === 1 || heads === 2 ? 1 : 3);
  expectDefinition(await shipped("WireWorld"), (state, count) => [0, 2, 3, wire(count(1))][state]);
});

test("Immigration", async () => {
  expectDefinition(await shipped("Immigration"), (state, count) => {
    const alive = count(1) + count(2);
    if (state > 0) return alive === 2 || alive === 3 ? state : 0;
    return alive === 3 ? 1 + Number(count(2) > count(1)) : 0;
  });
});

test("Langton's ant turns right on an empty cell and left on a painted one", async () => {
  const rule = await shipped("Langtons-Ant");
  const [fromWest, fromEast] = [(ant) => [0, 0, 0, ant, 0, 0, 0, 0, 0], (ant) => [0, 0, 0, 0, 1, ant, 0, 0, 0]];
  expect([fromWest(2), fromWest(6), fromEast(2), fromEast(6)].map((block) => next(rule, block))).toEqual([3, 0, 1, 9]);
  expect(next(rule, [0, 0, 0, 2, 0, 6, 0, 0, 0])).toBe(0);
});

test("Langton's loops are the same when turned, but not when mirrored", async () => {
  expect((await shipped("Langtons-Loops")).symmetries()).toHaveLength(4);
});

// Each row is a cell, its neighbours to the east, north, west and south, and what bgolly makes of it.
test.each([
  ["JvN29", "a signal starts to build", [0, 0, 0, 13, 0], 1],
  ["JvN29", "an arrow takes no signal head-on", [9, 15, 0, 0, 0], 9],
  ["JvN29", "a special signal destroys", [25, 0, 0, 21, 0], 0],
  ["JvN29", "a confluent cell needs all its inputs", [25, 0, 0, 13, 10], 25],
  ["Nobili32", "signals cross", [25, 9, 10, 13, 14], 31],
  ["Nobili32", "a crossing sends along its axis only", [9, 0, 0, 30, 0], 9],
  ["Nobili32", "a confluent cell with no outlet remembers", [27, 0, 0, 0, 0], 27],
  ["Hutton32", "what is built turns with the arrow", [4, 0, 0, 0, 14], 12],
  ["Hutton32", "the tip turns special to send a zero", [13, 1, 0, 0, 0], 21],
  ["Hutton32", "the arm draws back", [9, 8, 0, 13, 0], 0],
])("%s: %s", async (name, _, [state, east, north, west, south], expected) => {
  expect(next(await findRule(name), [0, north, 0, west, state, east, 0, south, 0])).toBe(expected);
});
