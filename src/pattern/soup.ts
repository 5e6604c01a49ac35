// A seed must give the same soup in every release. So nothing here may change what is drawn or in which
// order: tiles row by row from the area's corner, and in each tile its words from the top.
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { highestBit, lowBits } from "../base/arithmetic.js";
import { LifeError } from "../base/error.js";
import type { Box } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import { TileBuilder } from "../cells/tiles/builder.js";
import { TILE_SIDE } from "../cells/tiles/tile-cells.js";
import type { Rule } from "../rules/rule.js";
import { checkDenseSize } from "./grid.js";

/** A share for each of a rule's species, in order: [3, 2] is three cells of the first to two of the second. */
export type Mix = readonly number[];

/** Cells of an area that take a state whatever is drawn for them. */
export interface Patch {
  readonly box: Box;
  readonly state: number;
}

/** Random cells, each alive with the chance `density`. The mix decides only their species; by default it is equal. */
export function soup(
  area: Box,
  rule: Rule,
  density: number,
  seed: number,
  mix?: Mix,
  patches?: readonly Patch[],
): Cells {
  if (mix) checkMix(mix, rule);
  const states = rule.species.length > 0 ? rule.species : [1];
  return scattered(area, states, mix ?? states.map(() => 1), density, seed, patches);
}

/** Random cells. With the chance `density` each takes one of the states, in proportion to their shares. */
export function scattered(
  area: Box,
  states: readonly number[],
  shares: Mix,
  density: number,
  seed: number,
  patches: readonly Patch[] = [],
): Cells {
  const [width, height] = [Number(area.width), Number(area.height)];
  checkDenseSize(width, height, "soup");
  // Each state in turn takes its share of the live cells that the earlier ones have left.
  const chances = shares.map((share, index) => share && share / shares.slice(index).reduce((a, b) => a + b));
  const [columns, rows] = [Math.ceil(width / TILE_SIDE), Math.ceil(height / TILE_SIDE)];
  const builder = new TileBuilder(columns * rows);
  const [life, colour] = streamsOf(seed);
  const bitPlanes = Array.from({ length: highestBit(Math.max(1, ...states)) + 1 }, (_, index) =>
    builder.bitPlane(index),
  );
  const bitPlanesOf = states.map((state) => bitPlanes.filter((_, index) => (state >> index) & 1));
  for (let row = 0; row < rows; row++) {
    const lines = Math.min(TILE_SIDE, height - row * TILE_SIDE);
    for (let column = 0; column < columns; column++) {
      const inside = lowBits(width - column * TILE_SIDE);
      const offset = builder.tile(column, row);
      for (let at = offset; at < offset + lines; at++) {
        let left = randomWord(life, density) & inside;
        for (let index = 0; index < states.length; index++) {
          const taken = left & randomWord(colour, chances[index]);
          for (const words of bitPlanesOf[index]) words[at] |= taken;
          left ^= taken;
        }
      }
    }
  }
  for (const { box, state } of patches) {
    const [left, top] = [Number(box.x - area.x), Number(box.y - area.y)];
    for (let y = 0; y < box.height; y++) for (let x = 0; x < box.width; x++) builder.set(left + x, top + y, state);
  }
  return builder.build(area.x, area.y);
}

export function checkMix(mix: Mix, { id, species, states }: Rule): void {
  if (species.length === 0) {
    throw new LifeError("conflict", `--mix needs a rule with species, such as invasion, and ${id} has none`);
  }
  const isSound = mix.every((share) => Number.isFinite(share) && share >= 0) && mix.some((share) => share > 0);
  if (mix.length !== species.length || !isSound) {
    const names = species.map((state) => states[state].name).join(":");
    const example = species.map((_, index) => (index === 0 ? 3 : 2)).join(":");
    const cause = `--mix must be the shares ${names}, not all 0, such as ${example} (got ${mix.join(":")})`;
    throw new LifeError("conflict", cause);
  }
}

/** Two independent streams. Every bit of a seed under 2^53 counts; the jumps part seeds that are close. */
function streamsOf(seed: number): [RandomGenerator, RandomGenerator] {
  const [high, low] = [Math.floor(seed / 2 ** 32), seed | 0];
  const first = xoroshiro128plusFromState([~high, ~low, low, high]);
  first.jump();
  const second = first.clone();
  second.jump();
  return [first, second];
}

/**
 * 32 bits, each set with the given chance. Each bit stands for a random binary fraction, drawn a digit at
 * a time until it differs from the chance, and is set if it is the smaller. One half takes one draw.
 */
function randomWord(random: RandomGenerator, chance: number): number {
  if (chance >= 1) return -1;
  let below = 0;
  let level = -1;
  for (let rest = chance; rest > 0 && level !== 0; ) {
    const digits = random.next();
    rest *= 2;
    if (rest >= 1) {
      rest -= 1;
      below |= level & ~digits;
      level &= digits;
    } else {
      level &= ~digits;
    }
  }
  return below;
}
