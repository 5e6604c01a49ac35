// A pattern with marks, under a rule of another family.
import { expect, test } from "vitest";
import { eachCell } from "../../src/cells/cells.js";
import { createUniverse } from "../../src/engine/create.js";
import { open } from "../support/files.js";

const under = (rule, own, data) => open(`x = 0, y = 0, rule = ${own}\n${data}!`, { rule, marks: true });
const statesOf = ({ pattern }) => Array.from(eachCell(pattern.cells), ([x, , state]) => `${x}:${state}`).join(" ");

test.each([
  ["LifeHistory", "ABCDEF", "LifeSuper", "0:1 1:2 2:3 3:4 4:5 5:6"],
  ["LifeHistory", "ABCDEF", "B36/S23History", "0:1 1:2 2:3 3:4 4:5 5:6"],
  ["LifeHistory", "ABCDEF", "LifeInvestigator", "0:1 2:1 4:1 5:3"],
  ["LifeSuper", "CGHIJMN", "LifeHistory", "0:3 1:1 3:1 4:2 5:1"],
  ["LifeInvestigator", "AC", "LifeSuper", "0:1 1:6"],
])("%s's %s under %s", async (own, data, rule, expected) => {
  expect(statesOf(await under(rule, own, data))).toBe(expected);
});

test("marks that are left out are noted", async () => {
  expect((await under("LifeInvestigator", "LifeHistory", "AB")).notes.join()).toMatch(/marks .* were left out/);
  expect((await under("LifeSuper", "LifeHistory", "AB")).notes).toEqual([]);
});

test("a state that acts on its neighbours is never left out", async () => {
  await expect(under("LifeHistory", "LifeInvestigator", "AD")).rejects.toThrow(/try --rules B3\/S23Investigator/);
});

test("the living cells run alike in all three families, beside boundaries too", async () => {
  const living = async (rule) => {
    const { pattern } = await under(rule, "LifeHistory", "4.F$.CE.B.F$2A2D$.A3.F$2.F");
    const universe = await createUniverse(pattern);
    return Array.from({ length: 30 }, (_, generation) => {
      universe.advance(BigInt(generation));
      const { cells } = universe.snapshot();
      const alive = [...eachCell(cells)].filter(([, , state]) => pattern.rule.states[state].isPopulation);
      return alive.map(([x, y]) => `${cells.bounds.x + BigInt(x)},${cells.bounds.y + BigInt(y)}`).sort();
    });
  };
  const expected = await living("LifeHistory");
  expect(expected[5]).not.toEqual([]);
  expect([await living("LifeSuper"), await living("LifeInvestigator")]).toEqual([expected, expected]);
});
