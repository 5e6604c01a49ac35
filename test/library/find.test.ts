import { expect, test } from "vitest";
import { find, loadPattern, patternFromCells } from "../../src/index.js";

test("a program tiles a pattern, finds the copies, and replaces them", async () => {
  const [glider, block] = [await loadPattern("glider"), await loadPattern("block")];
  const fleet = glider.advance(1).rotate(90).tile(3, 2, { width: 10, height: 10 });
  const world = fleet.or(block.translate(-20, 0));
  const matches = await find(glider, world);
  expect(matches.count).toBe(6n);
  const copies = Array.from(matches, ({ x, y, advance, flip, rotate }) => {
    const copy = (flip ? glider.advance(advance).flip(flip) : glider.advance(advance)).rotate(rotate);
    return copy.translate(x - copy.bounds.x, y - copy.bounds.y);
  });
  expect(copies.reduce((all, copy) => all.or(copy)).equals(fleet)).toBe(true);
  expect((await matches.replace(await patternFromCells([]))).equals(block.translate(-20, 0))).toBe(true);
  expect((await find(glider, world, { exact: true })).count).toBe(0n);
});

test("wrong arguments are refused", async () => {
  const block = await loadPattern("block");
  await expect(find(block, block, { halo: -1 })).rejects.toMatchObject({ code: "usage" });
  await expect(find(await loadPattern("siege"), block)).rejects.toMatchObject({ code: "conflict" });
  expect(() => block.tile(0, 1)).toThrow("the columns");
});
