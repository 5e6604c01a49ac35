// Random models, as text, through the parser, the compiler and the engines, against the reference stepper. Each part of a
// model is made twice over: as its text, and as a plain function of the 3×3 block that says what the text means.
import fc from "fast-check";
import { expect, test } from "vitest";
import { createUniverse } from "../../../src/engine/create.js";
import { findRule } from "../../../src/rules/find.js";
import { gollyRuleOf } from "../../../src/rules/model/golly.js";
import { parseModel } from "../../../src/rules/model/parse.js";
import { modelRule } from "../../../src/rules/model/rule.js";
import { drawOf } from "../../support/draws.js";
import { PLANE, runReference } from "../../support/reference.js";
import { expectToHold, GRID_SHAPES, soupOn } from "../../support/universes.js";
import { cellsOf, listed, worldOf } from "../../support/worlds.js";

const PLACES = { northwest: 0, north: 1, northeast: 2, west: 3, east: 5, southwest: 6, south: 7, southeast: 8 };
const LEFT_OUT = {
  moore: [],
  hexagonal: ["northeast", "southwest"],
  "von-neumann": ["northwest", "northeast", "southwest", "southeast"],
};
const NAMES = ["empty", "ant", "Bär", "c_3", "δέλτα", "floor"];

/** How tightly each kind of expression binds. A part that binds less tightly than its place needs gets brackets. */
const [OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER, ATOM] = Array(9).keys();
const within = (level, part) => (part.level < level ? `(${part.text})` : part.text);
const atom = (text, value) => ({ text, value, level: ATOM });

const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
};
const OPERATIONS = [
  ["or", OR, (a, b) => +(a !== 0 || b !== 0)],
  ["and", AND, (a, b) => +(a !== 0 && b !== 0)],
  ["+", SUM, (a, b) => a + b],
  ["-", SUM, (a, b) => a - b],
  ["*", PRODUCT, (a, b) => a * b],
];

/** `pick` chooses one of a list. */
function randomModel(pick, hasChance) {
  const neighbourhood = pick(Object.keys(LEFT_OUT));
  const directions = Object.keys(PLACES).filter((name) => !LEFT_OUT[neighbourhood].includes(name));
  const states = [...NAMES.keys()].slice(0, pick([2, 3, 4, 5, 6]));
  const kinds = states.map((state) => state && pick(["state", "state", "species", "scenery"]));
  const nameOf = (state) => pick([NAMES[state], NAMES[state].toLowerCase(), NAMES[state].toUpperCase()]);
  const counting = (isCounted) => (block) => directions.filter((name) => isCounted(block[PLACES[name]])).length;
  const rate = pick([0, 1, 2.5]);
  const named = [atom("rate", () => rate), atom("neighbours", () => directions.length)];

  function leaf() {
    const [state, direction, number, not] = [
      pick(states),
      pick(directions),
      pick([0, 1, 2, 3, 0.5]),
      pick(["", "not "]),
    ];
    const count = atom(
      nameOf(state),
      counting((other) => other === state),
    );
    return pick([
      count,
      count,
      count,
      atom(String(number), () => number),
      atom(`${direction} is ${not}${nameOf(state)}`, (block) => +((block[PLACES[direction]] === state) === !not)),
      atom(
        "population",
        counting((other) => other > 0 && kinds[other] !== "scenery"),
      ),
      pick(named),
    ]);
  }

  function expression(depth) {
    if (depth === 0) return leaf();
    const [a, b, c] = [expression(depth - 1), expression(pick([0, depth - 1])), leaf()];
    const [sign, level, apply] = pick(OPERATIONS);
    const [first, second] = [pick(Object.keys(COMPARISONS)), pick(Object.keys(COMPARISONS))];
    const compared = `${within(SUM, a)} ${first} ${within(SUM, b)}`;
    const holds = (block) => COMPARISONS[first](a.value(block), b.value(block));
    const [text, binding, value] = pick([
      [`${within(level, a)} ${sign} ${within(level + 1, b)}`, level, (block) => apply(a.value(block), b.value(block))],
      [`${within(level, b)} ${sign} ${within(level + 1, a)}`, level, (block) => apply(b.value(block), a.value(block))],
      [compared, COMPARISON, (block) => +holds(block)],
      [
        `${compared} ${second} ${c.text}`,
        COMPARISON,
        (block) => +(holds(block) && COMPARISONS[second](b.value(block), c.value(block))),
      ],
      [`not ${within(NOT, a)}`, NOT, (block) => +(a.value(block) === 0)],
      [`-${within(POWER, a)}`, SIGN, (block) => -a.value(block)],
      [`${within(ATOM, a)}^2`, POWER, (block) => a.value(block) ** 2],
      [`${within(PRODUCT, a)} % 2`, PRODUCT, (block) => a.value(block) - 2 * Math.floor(a.value(block) / 2)],
      [`floor(${within(PRODUCT, a)}/2)`, ATOM, (block) => Math.floor(a.value(block) / 2)],
      [
        `max(${a.text}, ${b.text},${c.text})`,
        ATOM,
        (block) => Math.max(a.value(block), b.value(block), c.value(block)),
      ],
    ]);
    return { text, level: binding, value };
  }

  const shared = expression(1);
  named.push(atom("shared", shared.value));
  const lines = Array.from({ length: pick([1, 2, 3, 4, 5]) }, () => {
    const listedStates = pick([[pick(states)], [pick(states)], [pick(states), pick(states)], undefined]);
    const [to, condition, weight] = [
      pick(states),
      pick([0, 1, 1, 1]) && expression(pick([1, 2])),
      hasChance && pick([0, 1, 1]) && expression(1),
    ];
    const words = [listedStates?.map(nameOf).join(", ") ?? "any", pick(["->", "→"]), nameOf(to)];
    if (condition) words.push("if", condition.text);
    if (weight) words.push("with", `min(abs(${weight.text}) + .5, 4) / 20`);
    return {
      text: words.join(" "),
      from: listedStates ?? states.filter((state) => kinds[state] !== "scenery"),
      to,
      condition,
      weight,
    };
  });

  const header = [`neighbours ${neighbourhood}`, "let rate = 7", `let shared = ${shared.text}`];
  const declarations = states.slice(1).map((state) => `${kinds[state]} ${NAMES[state]}`);
  const text = pick([
    [header, declarations, lines.map((line) => line.text)],
    [lines.map((line) => line.text), declarations, header],
  ])
    .flat()
    .join("\n");

  const meaning = (seed) => (block, generation, x, y) => {
    let sum = 0;
    for (const { from, to, condition, weight } of lines) {
      if (!from.includes(block[4]) || (condition && condition.value(block) === 0)) continue;
      if (!weight) return to;
      sum += Math.min(Math.abs(weight.value(block)) + 0.5, 4) / 20;
      if (drawOf(seed, generation, x, y) < Math.round(sum * 2 ** 32)) return to;
    }
    return block[4];
  };
  return { text, states: states.length, parameters: { rate }, meaning };
}

function forRandomModels(hasChance, numRuns, check) {
  const property = fc.asyncProperty(fc.infiniteStream(fc.noBias(fc.nat(9999))), fc.nat(), async (choices, seed) => {
    const pick = (list) => list[choices.next().value % list.length];
    const { text, states, parameters, meaning } = randomModel(pick, hasChance);
    const rule = modelRule(parseModel(text, "random.model"), { parameters, seed });
    const bounded = pick(Object.values(GRID_SHAPES))(pick([9, 35]), 11);
    const grid = rule.table.fillsEmptySpace ? bounded : pick([bounded, PLANE]);
    const world = soupOn({ width: 9, height: 9 }, seed, states);
    const expected = runReference(world, 4, { rule: meaning(seed), grid });
    const run = async (changes, engine) => {
      const universe = await createUniverse(
        { rule, grid, generation: 0n, cells: cellsOf(world), comments: [], ...changes },
        { engine, threads: 1 },
      );
      universe.advance(4n);
      return universe;
    };
    await check({ rule, grid, expected, run }).catch((cause) => {
      throw new Error(`under this model, with rate = ${parameters.rate}:\n${text}`, { cause });
    });
  });
  return fc.assert(property, { numRuns, endOnFailure: true });
}

test.each([false, true])("random models run as they read, with chance: %s", (hasChance) =>
  forRandomModels(hasChance, 25, async ({ rule, grid, expected, run }) => {
    for (const engine of grid === PLANE && !rule.hasChance ? ["bitboard", "hashlife"] : ["auto"]) {
      const universe = await run({}, engine);
      expectToHold(universe, expected);
      universe.dispose();
    }
  }),
);

test("a model that is written for Golly runs the same", () =>
  forRandomModels(false, 15, async ({ rule, expected, run }) => {
    if (rule.table.fillsEmptySpace) return expect(() => gollyRuleOf(rule, "Random")).toThrow(/empty space/);
    const table = await findRule("Random", { embedded: { text: gollyRuleOf(rule, "Random"), firstLine: 1 } });
    const universe = await run({ rule: table });
    expect(listed(worldOf(universe.snapshot().cells))).toBe(listed(expected));
    universe.dispose();
  }));
