// Models without chance, on the engines that rule strings run on.
import fc from "fast-check";
import { expect, test } from "vitest";
import { ENGINES } from "../../../src/engine/registry.js";
import { anyModel, MOORE, referenceOf, ruleOf, tribes } from "../../support/models.js";
import { PLANE } from "../../support/reference.js";
import { expectAgreement, soupOn } from "../../support/universes.js";

const TORUS = { edge: "wrap", width: 19, height: 11 };

async function expectAllToAgree(model, seed) {
  const rule = ruleOf(model);
  for (const grid of [TORUS, PLANE]) {
    const engines = ENGINES.filter((engine) => engine.supports(rule, grid)).map(({ name }) => name);
    if (grid === PLANE) expect(engines).toContain("hashlife");
    await expectAgreement(
      engines,
      soupOn(TORUS, seed, model.states),
      { id: rule, step: referenceOf(model) },
      grid,
      [1, 4],
    );
  }
  return rule.transitions[0].kind;
}

test("every engine agrees with the reference under random models", async () => {
  const kinds = new Set();
  const property = fc.asyncProperty(anyModel([1]), fc.nat(), async (model, seed) => {
    kinds.add(await expectAllToAgree(model, seed));
  });
  await fc.assert(property, { numRuns: 12 });
  expect(kinds).toContain("counts");
}, 60_000);

test.each([
  [1, "two-state"],
  [4, "counts"],
  [7, "counts"],
])("%i tribes run as a %s transition", async (species, kind) => {
  expect(await expectAllToAgree(tribes(species), 1)).toBe(kind);
});

test("a model whose circuit would be large runs by its diagram", async () => {
  const from = [0, 1, 2, 3, 4, 5, 6];
  const counts = from.slice(1).map((state) => [MOORE, [state]]);
  const hash = (values) => values.reduce((sum, value) => (sum * sum + value) % 1009, 0);
  const lines = from.map((to) => ({ from, to, counts, chance: (...values) => Number(hash(values) % 7 === to) }));
  expect(await expectAllToAgree({ states: 7, lines }, 1)).toBe("diagram");
});

test.each([
  ["has 256 states", 256, 6],
  ["counts 14 states", 15, 14],
])("a model that %s is too large for a diagram, and runs as one with chance does", async (_, states, counted) => {
  const from = [...Array(states).keys()];
  const counts = from.slice(1, 1 + counted).map((state) => [MOORE, [state]]);
  const lines = [1, 2].map((to) => ({ from, to, counts, chance: (...values) => Number(values[counted - to] > 1) }));
  const [rule, step] = [ruleOf({ states, lines }), referenceOf({ lines })];
  expect([rule.transitions[0].kind, rule.hasChance]).toEqual(["chance", undefined]);
  await expectAgreement(["grid"], soupOn(TORUS, 1, counted + 1), { id: rule, step }, TORUS, [1, 4]);
  await expectAgreement(["window"], soupOn(TORUS, 1, counted + 1), { id: rule, step }, PLANE, [1, 4]);
});

test("a model that tells too many neighbourhoods apart is refused", () => {
  const states = [...Array(40).keys()];
  const line = { from: [1], to: 2, counts: states.map((state) => [MOORE, [state]]), chance: () => 0.5 };
  expect(() => ruleOf({ states: 40, lines: [line] })).toThrow(/too many neighbourhoods/);
});
