// What is measured of periodic patterns, checked with the plain stepper.
import { expect, test } from "vitest";
import { CONWAY_NAMES } from "../../../src/analysis/census/names.js";
import { letterOf } from "../../../src/rules/lookup/hensel.js";
import { parseRule } from "../../../src/rules/parse.js";
import { analyze, at, BLOCK, coded, GLIDER, torus } from "../../support/analysis.js";
import { lifeLike, lookUp, picture, runReference } from "../../support/reference.js";
import { listed } from "../../support/worlds.js";

const named = (name) => coded(Object.keys(CONWAY_NAMES).find((code) => CONWAY_NAMES[code] === name));
const phasesOf = (world, period, setting) => {
  const phases = [world];
  while (phases.length <= period) phases.push(runReference(phases.at(-1), 1, setting));
  return phases;
};

test.each([
  ["block", 1],
  ["blinker", 1],
  ["glider", 2],
  ["lightweight spaceship", 2],
  ["pulsar", 3],
  ["tumbler", 7],
  ["pentadecathlon", 15],
  ["queen bee shuttle", 15],
])("the %s has mod %i", async (name, mod) => {
  expect((await analyze(named(name))).mod).toBe(mod);
});

test.each(["beacon", "pulsar", "figure eight", "jam"])("the %s is measured as its phases show", async (name) => {
  const found = await analyze(named(name));
  const phases = phasesOf(named(name), Number(found.period));
  const places = [...new Set(phases.flatMap((phase) => [...phase.keys()]))];
  const changes = phases
    .slice(1)
    .map((phase, step) => places.filter((cell) => phase.has(cell) !== phases[step].has(cell)));
  const rotor = new Set(changes.flat()).size;
  expect(found).toMatchObject({
    heat: changes.flat().length / changes.length,
    rotor,
    stator: places.length - rotor,
    volatility: rotor / places.length,
    minPopulation: Math.min(...phases.map(({ size }) => size)),
    maxPopulation: Math.max(...phases.map(({ size }) => size)),
  });
});

test("a cell that only changes its state counts as changing", async () => {
  expect(await analyze(["21", "21"], { rule: "/2/3" })).toMatchObject({ heat: 6, minPopulation: 4 });
});

test.each([
  ["a toad", named("toad"), undefined],
  ["a spaceship", named("lightweight spaceship"), undefined],
  ["a glider across a seam", runReference(picture(GLIDER), 6, { grid: torus(7, 7) }), torus(7, 7)],
  ["a block that fills its grid", at(BLOCK, -1, -1), { edge: "dead", width: 2, height: 2 }],
  ["a block inside a border", at(BLOCK, -1, -1), { edge: "border", width: 4, height: 4 }],
  ["half a block against a mirror", at(["OO"], 0, -3), { edge: "mirror", width: 6, height: 6 }],
])("the rule range of %s is just the counts that can change without changing it", async (_, world, grid) => {
  const { period, minRule, maxRule } = await analyze(world, { grid });
  const runUnder = (counts) =>
    phasesOf(world, Number(period), { grid, rule: lifeLike(...counts) })
      .map(listed)
      .join("/");
  const conway = [[3], [2, 3]];
  const matters = (half, count) => {
    const toggle = (counts) =>
      counts.includes(count) ? counts.filter((other) => other !== count) : [...counts, count];
    return runUnder(conway.with(half, toggle(conway[half]))) !== runUnder(conway);
  };
  const ruleOf = (isIn) => {
    const countsOf = (half) =>
      [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((count) => half + count > 0 && isIn(half, count)).join("");
    return `B${countsOf(0)}/S${countsOf(1)}`;
  };
  expect(minRule).toBe(ruleOf((half, count) => conway[half].includes(count) && matters(half, count)));
  expect(maxRule).toBe(ruleOf((half, count) => conway[half].includes(count) || !matters(half, count)));
});

test("a rule range keeps the rule's neighbourhood", async () => {
  expect(await analyze(["O"], { rule: "B3/S0H" })).toMatchObject({ minRule: "B/S0H", maxRule: "B23456/S0123456H" });
});

test("under a rule that is not totalistic the range is isotropic, and under one that is both are given", async () => {
  const [minRule, maxRule] = ["B/S3a", "B1e2-a345678/S012345678"];
  expect(await analyze(BLOCK, { rule: "B3/S2-i3" })).toMatchObject({ minRule, maxRule });
  expect(await analyze(BLOCK)).toMatchObject({ minRule: "B/S3", minIsotropicRule: minRule });
});

test("a glider's isotropic range is just the shapes that can change without changing it", async () => {
  const { minIsotropicRule, maxIsotropicRule } = await analyze(GLIDER);
  const [conway, least, greatest] = ["B3/S23", minIsotropicRule, maxIsotropicRule].map(
    (id) => parseRule(id).transitions[0].table,
  );
  const runUnder = (table) =>
    phasesOf(picture(GLIDER), 4, { rule: lookUp([...table]) })
      .map(listed)
      .join("/");
  const shapeOf = (block) => `${block & 16},${(block & ~16).toString(2).replaceAll("0", "")},${letterOf(block)}`;
  const shapes = Array.from(conway, (_, block) => shapeOf(block));
  for (const shape of new Set(shapes.slice(1))) {
    const matters = runUnder(conway.map((next, block) => next ^ (shapes[block] === shape))) !== runUnder(conway);
    const block = shapes.indexOf(shape);
    expect([least[block], greatest[block]], shape).toEqual(matters ? [conway[block], conway[block]] : [0, 1]);
  }
});
