// Matching on tiles and on trees, against trying every place cell by cell.
import fc from "fast-check";
import { expect, test } from "vitest";
import { stamped, tiled } from "../../src/cells/operations/make.js";
import { cornersOfMatches } from "../../src/cells/operations/match.js";
import { TreeCells } from "../../src/cells/quadtree/tree-cells.js";
import { mapped, together } from "../support/analysis.js";
import { key, picture, place } from "../support/reference.js";
import { cellsOf, listed, randomWorld, worldOf } from "../support/worlds.js";

const cornerOf = (world) => [0, 1].map((axis) => Math.min(...[...world.keys()].map((at) => place(at)[axis])));
const moved = (world, dx, dy) => mapped(world, (x, y) => [x + dx, y + dy]);

function plainCorners(world, template, halo, parity) {
  const [left, top] = cornerOf(template);
  const [firstX, firstY] = place([...template.keys()][0]);
  const corners = new Map();
  for (const [x, y] of [...world.keys()].map(place)) {
    const copy = moved(template, x - firstX, y - firstY);
    const corner = [left + x - firstX, top + y - firstY];
    let isMatch = parity === undefined || ((corner[0] + corner[1]) & 1) === parity;
    for (const [cellX, cellY] of [...copy.keys()].map(place)) {
      for (let dy = -halo; dy <= halo && isMatch; dy++) {
        for (let dx = -halo; dx <= halo; dx++) {
          isMatch &&= world.get(key(cellX + dx, cellY + dy)) === copy.get(key(cellX + dx, cellY + dy));
        }
      }
    }
    if (isMatch) corners.set(key(...corner), 1);
  }
  return corners;
}

test("tiles and trees find just what a plain search does", () => {
  const offset = fc.integer({ min: -150, max: 150 });
  const setting = fc.record({
    seed: fc.nat(),
    states: fc.constantFrom(2, 2, 3, 6),
    halo: fc.constantFrom(0, 1, 1, 2, 5),
    parity: fc.constantFrom(undefined, undefined, 0, 1),
    // Two pieces this far apart make a template that is wider than a tile, or than the lowest node searched.
    gap: fc.constantFrom(0, 2, 31, 40, 130),
    copies: fc.array(fc.tuple(offset, offset), { minLength: 2, maxLength: 12 }),
    origin: fc.tuple(offset, offset),
  });
  let total = 0;
  fc.assert(
    fc.property(setting, ({ seed, states, halo, parity, gap, copies, origin: [dx, dy] }) => {
      const piece = (more) => together(picture(["O"]), randomWorld(seed + more, { width: 3, height: 2, states }));
      const templates = [together(piece(1), moved(piece(2), -gap, gap >> 1)), piece(3)];
      const soup = randomWorld(seed, { x: -20, y: -35, width: 70, height: 40, states, density: 0.12 });
      const world = together(soup, ...copies.map(([x, y], index) => moved(templates[index % 2], x, y)));
      const expected = templates.map((template) => plainCorners(world, template, halo, parity));
      total += expected[0].size;
      const tiles = cellsOf(moved(world, -dx, -dy)).moved(BigInt(dx), BigInt(dy));
      for (const cells of [tiles, TreeCells.from(tiles)]) {
        const found = cornersOfMatches(
          cells,
          templates.map((template) => ({ cells: cellsOf(template), parity })),
          halo,
        );
        expect(found.map((corners) => listed(worldOf(corners)))).toEqual(expected.map(listed));
      }
    }),
    { numRuns: 80 },
  );
  expect(total).toBeGreaterThan(100);
});

test("a tree is searched, and its matches are stamped, without listing it", () => {
  const boat = cellsOf(picture(["OO.", "O.O", ".O."]));
  const boats = tiled(boat, 10n ** 9n, 10n ** 6n, 6n, 5n);
  const [corners] = cornersOfMatches(boats, [{ cells: boat }], 2);
  expect(corners.population).toBe(10n ** 15n);
  expect(corners.bounds).toEqual({ x: 0n, y: 0n, width: 6n * 10n ** 9n - 5n, height: 5n * 10n ** 6n - 4n });
  expect(stamped(boat, corners)).toMatchObject({ population: boats.population, bounds: boats.bounds });
  expect(cornersOfMatches(boats, [{ cells: boat }], 3)[0].population).toBe(0n);
});

test("tiled copies lie a step apart, and the later lie on top", () => {
  const part = new Map([
    [key(5, 7), 1],
    [key(7, 7), 2],
  ]);
  const copies = [0, 1, 2].flatMap((row) => [0, 1, 2, 3, 4].map((column) => moved(part, 2 * column, -40 * row)));
  expect(listed(worldOf(tiled(cellsOf(part), 5n, 3n, 2n, -40n)))).toBe(listed(together(...copies)));
});
