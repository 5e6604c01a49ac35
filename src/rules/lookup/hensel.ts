// Alan Hensel's letters for the shapes that a number of neighbours can take, up to rotation and reflection.
import { bitCount } from "../../base/arithmetic.js";
import { bitAt, MOORE } from "./table.js";

/** One example of each shape, as rows of the 3×3 block. Five to seven neighbours are the inverses of three to one. */
// biome-ignore format: a row for each count
const EXAMPLES: readonly Record<string, number>[] = [
  {},
  { c: 0b100_000_000, e: 0b010_000_000 },
  { a: 0b110_000_000, c: 0b101_000_000, e: 0b010_100_000, i: 0b010_000_010, k: 0b100_001_000, n: 0b100_000_001 },
  { a: 0b110_100_000, c: 0b101_000_100, e: 0b010_101_000, i: 0b111_000_000, j: 0b110_001_000, k: 0b100_001_010,
    n: 0b110_000_100, q: 0b110_000_001, r: 0b110_000_010, y: 0b101_000_010 },
  { a: 0b111_100_000, c: 0b101_000_101, e: 0b010_101_010, i: 0b110_000_110, j: 0b110_001_010, k: 0b110_001_100,
    n: 0b111_000_100, q: 0b110_100_001, r: 0b110_101_000, t: 0b111_000_010, w: 0b110_001_001, y: 0b110_000_101,
    z: 0b110_000_011 },
];

/** The letters that may follow a count, in alphabetical order. */
export function lettersFor(count: number): string[] {
  return Object.keys(EXAMPLES[Math.min(count, 8 - count)]);
}

/** The letter for the shape of a block's neighbours; none for 0 or 8 of them. */
export function letterOf(block: number): string | undefined {
  const alive = block & MOORE;
  const shape = bitCount(alive) > 4 ? alive ^ MOORE : alive;
  const images = [shape, remap(shape, (dx, dy) => bitAt(-dx, dy))];
  while (images.length < 8) images.push(remap(images[images.length - 2], (dx, dy) => bitAt(-dy, dx)));
  return Object.entries(EXAMPLES[bitCount(shape)]).find(([, example]) => images.includes(example))?.[0];
}

function remap(block: number, destination: (dx: number, dy: number) => number): number {
  let image = 0;
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) if (block & bitAt(dx, dy)) image |= destination(dx, dy);
  }
  return image;
}
