import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LifeError } from "../../src/base/error.js";
import { eachCell } from "../../src/cells/cells.js";
import { bodyOf } from "../../src/formats/apgcode/encoder.js";
import { decodeApgcode } from "../../src/formats/apgcode/reader.js";
import { writeJson, writeLife106 } from "../../src/formats/list-writers.js";
import { writeMacrocell } from "../../src/formats/macrocell/writer.js";
import { writeCells } from "../../src/formats/plaintext/writer.js";
import { writeRle } from "../../src/formats/rle/writer.js";
import { PLANE } from "../../src/pattern/grid.js";
import { parseGridSuffix } from "../../src/pattern/grid-suffix.js";
import { findRule } from "../../src/rules/find.js";
import { bytesOf, cellsIn, GLIDER, open, painted, textOf } from "../support/files.js";
import { key } from "../support/reference.js";
import { listed, patternOf, randomWorld, worldOf } from "../support/worlds.js";

const PLAIN_RULES = ["conway", "invasion", "immigration", "345/2/4", "/2/256", "23/3/2"];
const RULES = [...PLAIN_RULES, "WireWorld", "JvN29", "LifeSuper", "R2,C5,S2-3,B3,N+"];
const GRIDS = [
  PLANE,
  { edge: "mirror", width: 201, height: 200 },
  { edge: "border", width: 200, height: 201 },
  ...["P200,300", "T200+7,300", "T0,200", "K200*+1,201", "C200", "S201"].map(parseGridSuffix),
];

const ruleNamed = Object.fromEntries(await Promise.all(RULES.map(async (name) => [name, await findRule(name)])));

const words = fc.string({ unit: fc.constantFrom(..."abNO é#!:$3") }).map((text) => text.trim());
const between = (min, max) => fc.integer({ min, max });
const area = fc.record({
  x: between(-70, 20),
  y: between(-70, 20),
  width: between(0, 70),
  height: between(1, 40),
  density: fc.constantFrom(0.02, 0.5, 0.97),
});

function patterns(rules, grids = [PLANE]) {
  const description = fc.record({
    name: words.map((text) => text || undefined),
    author: words.map((text) => text || undefined),
    comments: fc.array(words, { maxLength: 3 }),
  });
  return fc
    .tuple(fc.nat(), area, fc.constantFrom(...rules), fc.constantFrom(...grids), fc.bigInt(0n, 2n ** 80n), description)
    .map(([seed, place, name, grid, generation, text]) => {
      const rule = ruleNamed[name];
      const world = randomWorld(seed, { ...place, states: rule.states.length });
      return { ...patternOf(world, { grid, generation }), rule, ...text };
    });
}

const summary = ({ cells, rule, ...rest }) => ({ ...rest, rule: rule.id, cells: listed(worldOf(cells)) });
const atOrigin = (cells) => cells.moved(-cells.bounds.x, -cells.bounds.y);
const check = (...parts) => fc.assert(fc.asyncProperty(...parts), { numRuns: 40 });

test.each([
  ["RLE", writeRle],
  ["macrocell", writeMacrocell],
])("%s reads back whole", (_, write) =>
  check(patterns(RULES, GRIDS), async (pattern) => {
    expect(summary((await open(bytesOf(write(pattern)), { marks: true })).pattern)).toEqual(summary(pattern));
  }),
);

test("plaintext reads back the shape, rule and description", () =>
  check(patterns(["conway", "invasion", "immigration"]), async (pattern) => {
    const expected = { ...pattern, generation: 0n, cells: atOrigin(pattern.cells) };
    expect(summary((await open(bytesOf(writeCells(pattern)))).pattern)).toEqual(summary(expected));
  }));

test("JSON reads back the cells, rule and generation", () =>
  check(patterns(RULES), async (pattern) => {
    const expected = { ...pattern, name: undefined, author: undefined, comments: [] };
    expect(summary((await open(bytesOf(writeJson(pattern)), { marks: true })).pattern)).toEqual(summary(expected));
  }));

test("Life 1.06 and JSON give the same cells back", () =>
  check(patterns(["conway"]), async (pattern) => {
    expect(cellsIn(await open(bytesOf(writeLife106(pattern))))).toBe(cellsIn({ pattern }));
    const { cells, population } = JSON.parse(textOf(writeJson(pattern)));
    expect(listed(new Map(cells.map(([x, y]) => [key(x, y), 1])))).toBe(cellsIn({ pattern }));
    expect(population).toBe(cells.length);
  }));

test("an apgcode's body decodes to the shape, in its states", () =>
  check(patterns(RULES), async ({ cells, rule }) => {
    const decoded = decodeApgcode(`xp2_${bodyOf([...eachCell(cells)], rule) || "0"}`, rule);
    expect(listed(worldOf(decoded))).toBe(listed(worldOf(atOrigin(cells))));
  }));

test.each([
  ["RLE", "#CXRLE Pos=-1,2 Gen=3\n#N a\nx = 3, y = 3, rule = 23/3/30:K20*+1,20\nbo$2bpA$13o!"],
  ["long RLE", `x = 0, y = 0, rule = Invasion\n${"A2.3BC.\n9A$".repeat(300)}!`],
  ["plaintext", "!Name: a\n!Rule: Invasion\n.R.\n#.B\n"],
  ["Life 1.05", "#Life 1.05\n#R 23/3\n#P -1 2\n.*\n**\n"],
  ["Life 1.06", "#Life 1.06\n0 -1\n12 3\n"],
  ["MCell", "#MCell 4.20\n#GAME Generations\n#RULE /2/30\n#BOARD 30x20\n#WRAP 1\n#L .2AaA$B\n"],
  ["JSON", '{"generation":3,"rule":"/2/3","cells":[[0,-1,2],[12,3,1]]}'],
  ["CSV", "3,3\n0,1,0\n0,0,1\n1,1,1\n"],
  ["apgcode", "xp15_4r4z4y3r4"],
  ["gzip", gzipSync("bo$2bo$3o!")],
  ["PNG", painted(GLIDER)],
])("damaged %s gives a pattern or a short error", (_, sample) => {
  const insertion = fc.oneof(
    fc.uint8Array({ maxLength: 2 }),
    fc.string({ unit: fc.constantFrom(..."0199$!#-\n ,:bA") }),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(4), insertion), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(edits, async (damage) => {
    const bytes = [...Buffer.from(sample)];
    for (const [at, removed, added] of damage) bytes.splice(at % (bytes.length + 1), removed, ...Buffer.from(added));
    await open(bytes).then(
      ({ pattern }) => expect(pattern.cells.highestState).toBeLessThan(pattern.rule.states.length),
      (error) => {
        if (!(error instanceof LifeError)) throw error;
        expect(error.message).toMatch(/^in: \P{Cc}+(\n\P{Cc}+)?$/u);
      },
    );
  });
  return fc.assert(property, { numRuns: 200 });
});
