// "None" must be true, so every answer to small questions is compared with those found by trying all patterns.
import { afterAll, describe, expect, test } from "vitest";
import { parseRule } from "../../src/rules/parse.js";
import { coverOf } from "../../src/solve/cover.js";
import { periodicProblem } from "../../src/solve/periodic.js";
import { predecessorProblem } from "../../src/solve/predecessor.js";
import { solveProblem } from "../../src/solve/solve.js";
import { openSolver } from "../../src/solve/solvers.js";
import { picture } from "../support/reference.js";
import { patternOf, worldOf } from "../support/worlds.js";

const solver = openSolver("builtin");
afterAll(() => solver.close());

async function answersTo(problem, options = {}) {
  const answers = [];
  const keep = ({ cells }) => answers.push([...worldOf(cells).keys()].map((key) => key.split(",").map(Number)));
  const { kind } = await solveProblem(problem, solver, { count: 1000, ...options }, keep);
  expect(kind).toBe(answers.length > 0 ? "found" : "none");
  return answers;
}

const area = (left, top, width, height) =>
  Array.from({ length: width * height }, (_, index) => [left + (index % width), top + Math.floor(index / width)]);
const subsetsOf = (places) =>
  Array.from({ length: 2 ** places.length }, (_, bits) => places.filter((_, index) => (bits >> index) & 1));
const keyOf = (cells) => cells.map(String).sort().join(" ");
const AROUND = area(-1, -1, 3, 3).filter(([x, y]) => x || y);

/** A step of a rule such as B3/S23. `onGrid` gives the cell that a place stands for, or undefined. */
function stepper(id, onGrid = (place) => place) {
  const [births, survivals] = id.split("/");
  return (cells) => {
    const counts = new Map(cells.map((cell) => [String(cell), { cell, count: 0, isAlive: true }]));
    for (const [x, y] of cells) {
      for (const cell of AROUND.map(([dx, dy]) => onGrid([x + dx, y + dy])).filter(Boolean)) {
        if (!counts.has(String(cell))) counts.set(String(cell), { cell, count: 0 });
        counts.get(String(cell)).count++;
      }
    }
    const lives = ({ count, isAlive }) => (isAlive ? survivals : births).includes(count);
    return [...counts.values()].filter(lives).map(({ cell }) => cell);
  };
}

function cornered(cells) {
  const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return keyOf(cells.map(([x, y]) => [x - left, y - top]));
}

/** The same for all places, turns and phases of a pattern. */
function classOf(cells, step, period) {
  const keys = [];
  for (let phase = 0; phase < period; phase++, cells = step(cells)) {
    for (let turn = 0; turn < 8; turn++) {
      keys.push(
        cornered(
          cells.map(([x, y]) => [turn & 1 ? -x : x, turn & 2 ? -y : y]).map(([x, y]) => (turn & 4 ? [y, x] : [x, y])),
        ),
      );
    }
  }
  return keys.sort()[0];
}

describe("patterns that repeat are just those that trying them all finds", () => {
  const MIRRORS = {
    "D2_+": ([x, y], side) => [side - 1 - x, y],
    D2_x: ([x, y]) => [y, x],
    C4: ([x, y], side) => [side - 1 - y, x],
  };

  test.each([
    ["B3/S23", 1, 4, 3, [0, 0]],
    ["B3/S23", 2, 4, 3, [0, 0]],
    ["B3/S23", 4, 3, 3, [0, 0]],
    ["B3/S23", 4, 4, 4, [1, 1]],
    ["B3/S23", 4, 4, 3, [1, 1]],
    ["B2/S", 1, 3, 4, [-1, 0]],
    ["B2/S", 2, 4, 4, [0, 2]],
    ["B2/S", 4, 4, 3, [0, 0]],
    ["B35/S125", 2, 3, 3, [0, 0]],
    ["B3/S23", 1, 4, 4, [0, 0], "D2_x"],
    ["B3/S23", 1, 4, 4, [0, 0], "D2_+"],
    ["B3/S23", 2, 4, 4, [0, 0], "C4"],
  ])("%s, period %i in %ix%i, moved by %j %s", async (id, period, width, height, [dx, dy], symmetry = undefined) => {
    const step = stepper(id);
    const fits = (cells) => cells.every(([x, y]) => x >= 0 && x < width && y >= 0 && y < height);
    const expected = subsetsOf(area(0, 0, width, height).filter(([x, y]) => fits([[x + dx, y + dy]]))).filter(
      (start) => {
        if (symmetry && keyOf(start.map((cell) => MIRRORS[symmetry](cell, width))) !== keyOf(start)) return false;
        let [cells, age] = [start, 0];
        do [cells, age] = [step(cells), age + 1];
        while (age < period && fits(cells) && cornered(cells) !== cornered(start));
        return start.length > 0 && age === period && keyOf(cells) === keyOf(start.map(([x, y]) => [x + dx, y + dy]));
      },
    );
    const problem = periodicProblem(parseRule(id), { period, size: { width, height }, move: { dx, dy }, symmetry });
    const classes = (all) => all.map((cells) => classOf(cells, step, period)).sort();
    expect(classes(await answersTo(problem))).toEqual([...new Set(classes(expected))]);
  });
});

describe("predecessors are just those that trying them all finds", () => {
  const wrapped = ([x, y]) => [((x + 6) % 4) - 2, ((y + 4) % 3) - 1];
  const inside = ([x, y]) => (x >= -2 && x < 2 && y >= -1 && y < 2 ? [x, y] : undefined);

  test.each([
    ["on the plane", ["11", "11"], { margin: 1, maxPopulation: 3 }, area(-1, -1, 4, 4)],
    ["two steps back", ["1.1", ".1.", "1.1"], { margin: 0, generations: 2 }, area(0, 0, 3, 3)],
    ["with none in the margin", ["111"], { margin: 0 }, area(0, 0, 3, 1)],
    ["loosely", ["11"], { loose: true, margin: 1, maxPopulation: 3 }, area(-1, -1, 4, 3)],
    ["on a torus", ["11", "1."], {}, area(-2, -1, 4, 3), "wrap", wrapped],
    ["between dead edges", ["11", ".1"], { generations: 2, maxPopulation: 5 }, area(-2, -1, 4, 3), "dead", inside],
  ])("%s", async (_, rows, options, places, edge = undefined, onGrid = undefined) => {
    const target = [...picture(rows).keys()].map((key) => key.split(",").map(Number));
    const step = stepper("B3/S23", onGrid);
    const matters = ([x, y]) => !options.loose || (x >= 0 && x < rows[0].length && y >= 0 && y < rows.length);
    const expected = subsetsOf(places).filter((start) => {
      if (start.length > options.maxPopulation) return false;
      const end = options.generations === 2 ? step(step(start)) : step(start);
      return keyOf(end.filter(matters)) === keyOf(target);
    });
    const pattern = patternOf(picture(rows), edge && { grid: { edge, width: 4, height: 3 } });
    const answers = await answersTo(predecessorProblem(pattern, options), options);
    expect(answers.map(keyOf).sort()).toEqual(expected.map(keyOf).sort());
  });
});

test.each(["klein", "cross", "sphere", "mirror", "border"])(
  "a pattern's own past is never denied, on a %s grid",
  async (edge) => {
    const { createUniverse } = await import("../../src/engine/create.js");
    const grid = { edge, width: 6, height: 6, ...(edge === "klein" && { twist: "x" }) };
    const start = patternOf(picture(["11..11", "1..1.1", ".111..", "1...1.", "1.1..1", "11.1.1"], { x: -3, y: -3 }), {
      grid,
    });
    const universe = await createUniverse(start);
    universe.advance(2n);
    const problem = predecessorProblem({ ...start, ...universe.snapshot() }, { generations: 2 });
    universe.dispose();
    expect(await answersTo(problem, { count: 1, maxPopulation: Number(start.cells.population) })).toHaveLength(1);
  },
);

test("the smallest answers are all given, and no others", async () => {
  const problem = periodicProblem(parseRule("conway"), { period: 1, size: { width: 5, height: 5 } });
  expect((await answersTo(problem, { smallest: true })).map(({ length }) => length)).toEqual([4, 4]);
});

test.each(["B3/S23", "B3/S2-i34q", "B2/S34H", "B1357/S1357", "W30"])(
  "the cover of %s says just what its table does",
  (id) => {
    const { table } = parseRule(id).transitions[0];
    const cover = coverOf(table);
    const nextStates = (block) => [
      ...new Set(cover.filter(({ mask, bits }) => (block & mask) === bits).map(({ next }) => next)),
    ];
    expect(Array.from(table, (_, block) => nextStates(block))).toEqual(Array.from(table, (next) => [next]));
    if (id === "B3/S23") expect(cover).toHaveLength(190);
  },
);

test("the library gives patterns, and an outcome", async () => {
  const { loadPattern, solve } = await import("../../src/index.js");
  const before = await loadPattern("glider");
  const heard = [];
  const { outcome, answers } = await solve({ before, count: 2, onAnswer: (answer) => heard.push(answer) });
  expect([outcome, answers.map((answer) => answer.advance(1).equals(before)), heard]).toEqual([
    "found",
    [true, true],
    answers,
  ]);
  const hard = { period: 19, size: { width: 12, height: 12 } };
  await expect(solve({ ...hard, signal: AbortSignal.timeout(200) })).rejects.toMatchObject({ name: "TimeoutError" });
  await expect(solve({ ...hard, loose: true })).rejects.toMatchObject({ code: "usage" });
});
