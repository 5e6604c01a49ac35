import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findMatches } from "../../../src/analysis/find/find.js";
import { foldOf } from "../../../src/analysis/objects/topology.js";
import { changedCells } from "../../../src/run/changes.js";
import { analyze, at, BLOCK, coded, GLIDER, mapped, R_PENTOMINO, together, torus } from "../../support/analysis.js";
import { conway, key, picture, place, runReference } from "../../support/reference.js";
import { listed, patternOf, randomWorld, worldOf } from "../../support/worlds.js";

const find = (what, world, { rule, grid, generation, ...options } = {}) =>
  findMatches(patternOf(what, { rule }), patternOf(world, { rule, grid, generation }), options);
const moved = (world, dx, dy) => mapped(world, (x, y) => [x + dx, y + dy]);
const cornerOf = (world) => [0, 1].map((axis) => Math.min(...[...world.keys()].map((at) => place(at)[axis])));
const atOrigin = (world) => moved(world, ...cornerOf(world).map((value) => -value));

/** Mirrors, and then turns clockwise, about the origin. */
function turned(world, { flip, rotate }) {
  let result = flip ? mapped(world, (x, y) => [-x, y]) : world;
  for (let degrees = 0; degrees < rotate; degrees += 90) result = mapped(result, (x, y) => [-y, x]);
  return result;
}
const TURNS = ["", "x"].flatMap((flip) => [0, 90, 180, 270].map((rotate) => ({ flip, rotate })));

/** What `life combine` makes of a row. */
async function rebuilt(what, { x, y, advance, flip, rotate }) {
  const changes = { advance: BigInt(advance), flip: flip ? [flip] : [], rotate, at: { x, y } };
  return worldOf(await changedCells(patternOf(what), changes));
}

test("a ship is found in each phase and heading, by the least advance, flip and rotation", async () => {
  const forms = [0, 1, 2, 3].flatMap((advance) =>
    TURNS.map((turn) => ({
      advance,
      ...turn,
      world: atOrigin(turned(runReference(picture(GLIDER), advance, { rule: conway }), turn)),
    })),
  );
  const matches = await find(
    picture(GLIDER),
    together(...forms.map(({ world }, index) => moved(world, -9 * index, 9 * index))),
  );
  const expected = forms.map(({ world }, index) => {
    const { advance, flip, rotate } = forms.find((form) => listed(form.world) === listed(world));
    return { x: BigInt(-9 * index), y: BigInt(9 * index), width: 3n, height: 3n, advance, flip, rotate };
  });
  expect([...matches]).toEqual(expected);
  expect(matches.count).toBe(32n);
});

test("an exact search tries one form, and what does not repeat has one phase", async () => {
  const world = together(at(GLIDER, 0, 0), moved(turned(picture(GLIDER), TURNS[1]), 20, 0));
  expect((await find(picture(GLIDER), world, { exact: true })).count).toBe(1n);
  const next = runReference(picture(R_PENTOMINO), 1, { rule: conway });
  expect((await find(picture(R_PENTOMINO), together(at(R_PENTOMINO, 20, 0), next))).count).toBe(1n);
});

test("only the turns that the rule treats alike are tried", async () => {
  const pair = picture(["O...", "...O"]);
  const world = together(pair, at(["...O", "O..."], 10, 0));
  expect((await find(pair, world, { rule: "B2/S34H" })).count).toBe(1n);
  expect((await find(pair, world, { rule: "B2/S34" })).count).toBe(2n);
});

test("on a triangular grid a match must point the same way", async () => {
  const world = together(at(["OO"], 0, 0), at(["OO"], 11, 0), at(["OO"], 21, 1));
  const matches = await find(picture(["OO"]), world, { rule: "R1,C2,S1-12,B,NL", exact: true });
  expect([...matches].map(({ x }) => x)).toEqual([0n, 21n]);
});

describe("where edges join", () => {
  const GRIDS = [
    torus(15, 14),
    torus(5, 4),
    torus(16, 13, { shiftX: 3 }),
    torus(13, 16, { shiftY: -5 }),
    { edge: "klein", width: 15, height: 14, twist: "x", shiftX: 0 },
    { edge: "klein", width: 14, height: 15, twist: "y" },
    { edge: "cross", width: 14, height: 15 },
    { edge: "sphere", width: 14, height: 14 },
  ];

  /** The different sets of the grid's cells that a match has, by laying each form at every place on and around it. */
  function plainMatches(what, world, grid, halo) {
    const fold = foldOf(grid);
    const sets = new Set();
    for (const form of TURNS.map((turn) => atOrigin(turned(what, turn)))) {
      for (let y = -12; y < 12; y++) {
        for (let x = -12; x < 12; x++) {
          const copy = moved(form, x, y);
          const own = mapped(copy, fold);
          if (own.size < copy.size || ![...own.keys()].every((cell) => world.has(cell))) continue;
          const steps = Array.from({ length: 2 * halo + 1 }, (_, index) => index - halo);
          const around = steps.flatMap((dx) => steps.flatMap((dy) => [...mapped(moved(copy, dx, dy), fold).keys()]));
          if (around.every((cell) => own.has(cell) || !world.has(cell))) sets.add(listed(own));
        }
      }
    }
    return [...sets].sort();
  }

  test.each(GRIDS)("each match on %j is listed once", async (grid) => {
    const { width, height } = grid;
    const whats = [["OO"], ["OO", "O."], ["O..", ".OO"], ["O.O"]].map((rows) => picture(rows));
    const setting = [fc.nat(), fc.constantFrom(...whats), fc.constantFrom(0, 1)];
    await fc.assert(
      fc.asyncProperty(...setting, async (seed, what, halo) => {
        const world = randomWorld(seed, { x: -(width >> 1), y: -(height >> 1), width, height, density: 0.2 });
        const matches = await find(what, world, { grid, halo });
        const sets = [];
        for (const match of matches) sets.push(mapped(await rebuilt(what, match), foldOf(grid)));
        expect(sets.map(listed).sort()).toEqual(plainMatches(what, world, grid, halo));
        expect(listed(worldOf(matches.cells()))).toBe(listed(together(...sets)));
      }),
      { numRuns: 8 },
    );
  });

  test("a match across the seam of a tube is found far along it, and replaced there", async () => {
    const grid = torus(Infinity, 8);
    const near = patternOf(together(at(["OO"], 0, 3), at(["OO"], 0, -4)), { grid });
    const far = 2n ** 70n;
    const matches = await findMatches(patternOf(picture(BLOCK)), { ...near, cells: near.cells.moved(far, 0n) });
    expect([...matches]).toMatchObject([{ x: far, y: 3n }]);
    const cells = await matches.replacedBy(patternOf(picture(["O", ".", "O"])));
    expect(listed(worldOf(cells.moved(-far, 0n)))).toBe("0,-3:1 0,3:1");
  });
});

describe("replacing", () => {
  test("the replacement is advanced, turned and moved along with each match", async () => {
    const what = at(GLIDER, 4, -2);
    const other = together(coded("xq4_6frc", -9, 3), at(["OOO"], 12, 7));
    const copies = (world) =>
      [0, 1].flatMap((advance) =>
        TURNS.map((turn, index) =>
          moved(turned(runReference(world, advance, { rule: conway }), turn), 50 * index, 50 * advance),
        ),
      );
    const bystander = at(BLOCK, -100, 0);
    const matches = await find(what, together(bystander, ...copies(what)));
    expect(listed(worldOf(await matches.replacedBy(patternOf(other))))).toBe(
      listed(together(bystander, ...copies(other))),
    );
    expect(worldOf(await matches.replacedBy(patternOf(new Map())))).toEqual(bystander);
  });

  test("matches that share cells are refused, and so is a replacement past a dead edge", async () => {
    const overlapping = await find(picture(BLOCK), picture(["OOO", "OOO"]), { halo: 0 });
    await expect(overlapping.replacedBy(patternOf(new Map()))).rejects.toThrow("share cells");
    const walled = await find(picture(BLOCK), picture(BLOCK), { grid: { edge: "dead", width: 6, height: 6 } });
    await expect(walled.replacedBy(patternOf(new Map([[key(3, 0), 1]])))).rejects.toThrow("past the edge");
  });
});

test("each object of a census is its code, advanced and turned as `find` would say", async () => {
  const extras = ["xq4_153", "xq4_6frc", "xp8_g3jgz1ut", "xs7_178c"].flatMap((code, row) =>
    [1, 3, 6].map((index) =>
      moved(
        turned(runReference(coded(code), index, { rule: conway }), TURNS[index]),
        1000 * index * (row + 1),
        317 * index + 4001 * row,
      ),
    ),
  );
  const world = together(...extras);
  const { generation, objects } = await analyze(world, { objects: true });
  expect([generation, objects.length]).toEqual([0n, 12]);
  for (const { apgcode, ...placed } of objects) {
    expect([...(await find(coded(apgcode), world))]).toContainEqual(expect.objectContaining(placed));
  }
});
