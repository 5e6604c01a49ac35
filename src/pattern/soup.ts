// A seed must give the same soup in every release. So nothing here may change what is drawn or in which
// order: tiles row by row from the area's corner, and in each tile its words from the top.
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { lowBits } from "../base/bits.js";
import { LifeError } from "../base/error.js";
import type { Box } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import { TileBuilder } from "../cells/tiles/builder.js";
import { TILE_SIDE } from "../cells/tiles/tile-cells.js";
import type { Rule } from "../rules/rule.js";
import { checkDenseSize } from "./grid.js";

/** A share for each of a rule's species, in order: [3, 2] is three red cells to two blue. */
export type Mix = readonly number[];

/** Random cells, each alive with the chance `density`. The mix decides only their species; by default it is equal. */
export function soup(area: Box, rule: Rule, density: number, seed: number, mix?: Mix): Cells {
  const [width, height] = [Number(area.width), Number(area.height)];
  checkDenseSize(width, height, "soup");
  if (!["", "1,2"].includes(rule.species.join())) {
    throw new LifeError("conflict", `a soup can mix only two species, in states 1 and 2, and ${rule.id} has others`);
  }
  if (mix) checkMix(mix, rule);
  const firstShare = mix ? mix[0] / (mix[0] + mix[1]) : 0.5;
  const [columns, rows] = [Math.ceil(width / TILE_SIDE), Math.ceil(height / TILE_SIDE)];
  const builder = new TileBuilder(columns * rows);
  const [life, colour] = streamsOf(seed);
  // Each of the two species has a bit plane to itself.
  const first = builder.bitPlane(0);
  const second = rule.species.length > 0 ? builder.bitPlane(1) : undefined;
  for (let row = 0; row < rows; row++) {
    const lines = Math.min(TILE_SIDE, height - row * TILE_SIDE);
    for (let column = 0; column < columns; column++) {
      const inside = lowBits(width - column * TILE_SIDE);
      const offset = builder.tile(column, row);
      for (let at = offset; at < offset + lines; at++) {
        first[at] = randomWord(life, density) & inside;
        if (!second) continue;
        second[at] = first[at] & ~randomWord(colour, firstShare);
        first[at] ^= second[at];
      }
    }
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
    throw new LifeError("conflict", `--mix must be the shares ${names}, not all 0, such as 3:2 (got ${mix.join(":")})`);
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
