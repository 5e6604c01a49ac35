import fc from "fast-check";
import { expect, test } from "vitest";
import { TreeCells } from "../../../src/cells/quadtree/tree-cells.js";
import { addDigests, digestOf, digestOfStates, movedDigest } from "../../../src/engine/cycles/digest.js";
import { picture, place } from "../../support/reference.js";
import { GLIDER } from "../../support/universes.js";
import { cellsOf, randomWorld } from "../../support/worlds.js";

test("tiles, trees and bytes of the same cells have one digest, wherever they are", () => {
  const far = fc.bigInt(-(2n ** 70n), 2n ** 70n);
  const property = fc.property(fc.nat(), fc.constantFrom(2, 5, 256), far, far, (seed, states, dx, dy) => {
    const world = randomWorld(seed, { width: 37, height: 19, states });
    const bytes = new Uint8Array(37 * 19);
    for (const [at, state] of world) bytes[place(at)[1] * 37 + place(at)[0]] = state;
    const expected = movedDigest(digestOfStates(bytes, 0, 37, 19), dx, dy);
    const cells = cellsOf(world).moved(dx, dy);
    expect([digestOf(cells), digestOf(TreeCells.from(cells))]).toEqual([expected, expected]);
  });
  fc.assert(property, { numRuns: 20 });
});

test("a digest is the sum of its parts' digests", () => {
  const [a, b] = [picture(GLIDER), picture(["RB#"], { x: -40, y: 7 })];
  const [first, second, both] = [a, b, new Map([...a, ...b])].map((world) => digestOf(cellsOf(world)));
  expect(addDigests(first, second)).toBe(both);
});

test("no state, and no move by a power of two, leaves a digest as it was", () => {
  const glider = cellsOf(picture(GLIDER));
  const moves = Array.from({ length: 100 }, (_, power) => 2n ** BigInt(power));
  const digests = [
    ...moves.flatMap((move) => [glider.moved(move, 0n), glider.moved(0n, move), glider.moved(move, move)]),
    ...Array.from({ length: 255 }, (_, state) => cellsOf(new Map([["0,0", state + 1]]))),
  ].map(digestOf);
  expect(new Set(digests).size).toBe(digests.length);
});
