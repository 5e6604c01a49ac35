import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LifeError } from "../../src/base/error.js";
import { box } from "../../src/cells/box.js";
import { splitEdgeComment } from "../../src/formats/description.js";
import { readMacrocell } from "../../src/formats/macrocell/reader.js";
import { writeMacrocell } from "../../src/formats/macrocell/writer.js";
import { picture } from "../support/reference.js";
import { listed, patternOf, randomWorld, worldOf } from "../support/worlds.js";

const read = (text) => readMacrocell(Buffer.from(text));
const write = (pattern, view) => [...writeMacrocell(pattern, { view })].join("");
const cellsIn = (text) => listed(worldOf(read(text).cells));

const near = fc.integer({ min: -70, max: 70 });
const side = fc.integer({ min: 1, max: 50 });
const far = fc.oneof(fc.constant(0n), fc.bigInt({ min: -(2n ** 70n), max: 2n ** 70n }));
const patterns = fc
  .record({
    seed: fc.nat(),
    area: fc.record({ x: near, y: near, width: side, height: side, density: fc.constantFrom(0, 0.02, 0.5) }),
    kind: fc.constantFrom(["B3/S23", 2], ["Invasion", 4], ["2/13/200", 200], ["/2/3", 2]),
    generation: fc.bigInt({ min: 0n, max: 10n ** 30n }),
    dx: far,
    dy: far,
  })
  .map(({ seed, area, kind: [rule, states], generation, dx, dy }) => {
    const pattern = patternOf(randomWorld(seed, { ...area, states }), { rule, generation });
    return { ...pattern, cells: pattern.cells.moved(dx, dy) };
  });

/** A full square of 2^level cells a side. */
function solid(level) {
  const branches = Array.from({ length: level - 3 }, (_, index) => `${index + 4}${` ${index + 1}`.repeat(4)}`);
  return ["[M2]", "********$".repeat(8), ...branches, ""].join("\n");
}

describe("reading", () => {
  test("puts the root's middle at (0, 1), as Golly does", () => {
    expect(cellsIn("[M2]\n*$\n4 1 0 0 0\n")).toBe("-8,-7:1");
    expect(cellsIn("[M2]\n*$\n4 1 0 0 0\n5 0 0 0 2\n")).toBe("0,1:1");
    expect(cellsIn("[M2]\n$.*$\n")).toBe("-3,-2:1");
    expect(cellsIn("[M2]\n1 0 2 0 255\n")).toBe("0,0:2 0,1:255");
    expect(cellsIn("[M2]\n")).toBe("");
  });

  test.each(["\n", "\r\n", "\r"])("takes the header lines, with %j between lines", (end) => {
    const lines = ["", " [m2] (golly 3.3)", "#R B36/S23:T20,10", "#G 1,000", "#N Dot", "#O Ann", "#C one", "  *$ ", ""];
    expect(read([...lines, "4  1 0 0\t0"].join(end))).toMatchObject({
      rule: "B36/S23:T20,10",
      generation: 1000n,
      name: "Dot",
      author: "Ann",
      comments: ["one"],
      isPlaced: true,
      warnings: [],
      cells: { population: 1n },
    });
  });

  test("warns of a second pattern, and of a file that seems cut off", () => {
    expect(read("[M2]\n*$\n[M2]\n**$\n").warnings).toEqual([expect.stringMatching(/line 3.*second pattern/)]);
    expect(read("[M2]\n*$\n**$\n4 2 0 0 0\n").warnings).toEqual([expect.stringMatching(/cut off/)]);
    expect(read("[M2]\n#FRAMES 2 0 2^0\n*$\n#FRAME 0 1\n**$\n#FRAME 1 2\n")).toMatchObject({
      warnings: [],
      comments: [],
    });
  });

  test("takes the highest state from the pattern alone", () => {
    expect(read("[M2]\n1 0 9 0 0\n1 3 0 0 0\n2 2 1 0 0\n").cells.highestState).toBe(9);
    expect(read("[M2]\n1 0 9 0 0\n1 3 0 0 0\n2 2 0 0 0\n").cells.highestState).toBe(3);
  });

  test.each([
    ["*$\n4 1 0 0\n0", /^line 3.*four node numbers/],
    ["*$\n4 1 0 0 0 0", /^line 3.*four node numbers/],
    ["*$\n4 1 7 0 0", /^line 3.*node 7, which does not come before/],
    ["*$\n4 2 0 0 0", /^line 3.*does not come before/],
    ["*$\n5 1 0 0 0", /^line 3.*level 4, but node 1 has level 3/],
    ["*$\n4 1 0", /^line 3.*four node numbers/],
    ["........*$", /^line 2, column 9.*8x8/],
    ["$$$$$$$$*$", /^line 2, column 9.*8x8/],
    ["*o$", /^line 2, column 2.*"o"/],
    ["1 0 0 0 256", /^line 2.*state 256/],
    ["0 0 0 0 0", /^line 2.*level/],
    ["99999999999 0 0 0 0", /^line 2.*limit/],
    ["#G -4", /^line 2.*whole number/],
  ])("refuses %j", (body, message) => {
    expect(() => read(`[M2]\n${body}\n`)).toThrow(message);
  });

  test("gives a pattern or names a line, however a file is damaged", () => {
    const damage = fc.tuple(
      fc.nat(),
      fc.nat(6),
      fc.string({ unit: fc.constantFrom(..."0123456789 .*$\n#[é-"), maxLength: 4 }),
    );
    fc.assert(
      fc.property(patterns, fc.array(damage, { minLength: 1, maxLength: 3 }), (pattern, damages) => {
        const text = damages.reduce(
          (whole, [at, cut, added]) =>
            whole.slice(0, at % whole.length) + added + whole.slice((at % whole.length) + cut),
          write(pattern),
        );
        let cells: { population: bigint; bounds: { width: bigint; height: bigint } };
        try {
          cells = read(text).cells;
        } catch (error) {
          expect(error).toBeInstanceOf(LifeError);
          expect(error.message).toMatch(/^line \d+/);
          return;
        }
        expect(cells.population).toBeLessThanOrEqual(cells.bounds.width * cells.bounds.height);
      }),
      { numRuns: 300 },
    );
  });
});

describe("writing", () => {
  test("spells a glider as Golly does", () => {
    const glider = patternOf(picture([".O.", "..O", "OOO"], { x: 0, y: 1 }), { generation: 7 });
    expect(write(glider)).toBe("[M2] (life)\n#R B3/S23\n#G 7\n.*$..*$***$\n4 0 0 0 1\n");
  });

  test("reads back the same", () => {
    fc.assert(
      fc.property(patterns, (pattern) => {
        const file = read(write(pattern));
        expect(listed(worldOf(file.cells))).toBe(listed(worldOf(pattern.cells)));
        expect([file.rule, file.generation ?? 0n, file.warnings]).toEqual([pattern.rule.id, pattern.generation, []]);
      }),
    );
  });

  test("keeps the description, the grid, and an edge that Golly lacks", () => {
    const grid = { edge: "mirror", width: 10, height: 8 };
    const file = read(
      write({ ...patternOf(picture(["O"]), { grid }), name: "N", author: "A", comments: ["x", "4 1"] }),
    );
    expect(file).toMatchObject({ name: "N", author: "A", rule: "B3/S23:P10,8" });
    expect(splitEdgeComment(file.comments)).toEqual({ edge: "mirror", comments: ["x", "4 1"] });
  });

  test("moves and crops a tree of more cells than memory holds", () => {
    const cells = read(solid(200)).cells.moved(12345n, -1n);
    const pattern = { ...patternOf(new Map()), cells };
    expect(read(write(pattern)).cells).toMatchObject({ population: 4n ** 200n, bounds: cells.bounds });
    const view = box(-3, 5, 10n ** 20n, 7);
    expect(read(write(pattern, view)).cells).toMatchObject({ population: 7n * 10n ** 20n, bounds: view });
  });
});

test("a two-state rule that Golly's HashLife lacks is written with 2x2 leaves", () => {
  const firstNode = (rule) => write(patternOf(picture(["O"]), { rule })).split("\n")[2];
  expect([firstNode("23/3/2"), firstNode("B3/S2")]).toEqual(["1 0 0 1 0", "$$$$$$$*$"]);
});
