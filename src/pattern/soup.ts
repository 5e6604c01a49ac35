// A seed must give the same soup in every release. So nothing here may change what is drawn or in which
// order: tiles row by row from the area's corner, and in each tile its words from the top.
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { lowBits } from "../base/bits.js";
import type { Box } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import { TileBuilder } from "../cells/tiles/builder.js";
import { TILE_SIDE } from "../cells/tiles/tile-cells.js";
import type { Rule } from "../rules/rule.js";
import { checkGridSize } from "./grid.js";

/** Random cells, each alive with the chance `density`. Two species get equal shares of the same cells. */
export function soup(area: Box, rule: Rule, density: number, seed: number): Cells {
  const [width, height] = [Number(area.width), Number(area.height)];
  checkGridSize(width, height);
  const [columns, rows] = [Math.ceil(width / TILE_SIDE), Math.ceil(height / TILE_SIDE)];
  const builder = new TileBuilder(columns * rows);
  const [life, colour] = streamsOf(seed);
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
        second[at] = first[at] & colour.next();
        first[at] ^= second[at];
      }
    }
  }
  return builder.build(area.x, area.y);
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
