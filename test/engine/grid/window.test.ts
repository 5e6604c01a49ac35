import { expect, test } from "vitest";
import { sameCells } from "../../../src/cells/compare.js";
import { PLANE } from "../../support/reference.js";
import { RULES } from "../../support/rules.js";
import { expectAgreement, STRIPS, startOn } from "../../support/universes.js";
import { patternOf, randomWorld } from "../../support/worlds.js";

const SPREADS_AT_LIGHT_SPEED = RULES.find(({ id }) => id === "B1357/S02468");
const world = randomWorld(3, { x: -2, y: -2, width: 4, height: 5 });

test.each(STRIPS)(
  "a strip agrees with the reference as it outgrows its window: $edge $width x $height",
  async (grid) => {
    await expectAgreement(["window", "tiles"], world, SPREADS_AT_LIGHT_SPEED, grid, [1, 130]);
  },
);

test("a window on the plane keeps ahead of the speed of light", async () => {
  const pattern = patternOf(world, { rule: SPREADS_AT_LIGHT_SPEED.id, grid: PLANE });
  const [window, tiles] = [await startOn("window", pattern), await startOn("tiles", pattern)];
  for (const universe of [window, tiles]) universe.advance(400n);
  expect(window.bounds.width).toBeGreaterThan(800n);
  expect(sameCells(window.snapshot().cells, tiles.snapshot().cells)).toBe(true);
  expect(window.digest()).toBe(tiles.digest());
});

test("a large window takes in its empty rows as cells reach them, even at the speed of light", async () => {
  const wide = new Map([...world, ...randomWorld(4, { x: 12_000, y: 0, width: 4, height: 5 })]);
  const pattern = patternOf(wide, { rule: SPREADS_AT_LIGHT_SPEED.id, grid: PLANE });
  const [window, tiles] = [await startOn("window", pattern), await startOn("tiles", pattern)];
  for (const generation of [1n, 2n, 5n, 40n, 41n, 150n]) {
    for (const universe of [window, tiles]) {
      if (generation === 41n) universe.paint([{ x: 100n, y: -50n, state: 1 }]);
      universe.activeCells();
      universe.advance(generation);
    }
    expect(sameCells(window.snapshot().cells, tiles.snapshot().cells)).toBe(true);
  }
});
