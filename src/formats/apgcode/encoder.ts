// Writes the body of an apgcode, in extended Wechsler format.
import type { Rule } from "../../rules/rule.js";
import { layerBitsOf, STRIP_HEIGHT } from "./layers.js";

/** A non-empty cell. Its state is 1 unless it is given. */
export type Point = readonly [x: number, y: number, state?: number];

const LONGEST_GAP = 39;

/** The body of one phase as it lies, wherever that is. With a rule of many states it has a layer for each bit. */
export function bodyOf(points: readonly Point[], rule?: Rule): string {
  const left = points.reduce((least, point) => Math.min(least, point[0]), Infinity);
  const top = points.reduce((least, point) => Math.min(least, point[1]), Infinity);
  const layers: Strips[] = [];
  const layerBits = rule && layerBitsOf(rule);
  for (const [x, y, state = 1] of points) {
    const bits = layerBits ? layerBits[state] : 1;
    const strip = Math.floor((y - top) / STRIP_HEIGHT);
    for (let layer = 0; bits >> layer !== 0; layer++) {
      layers[layer] ??= [];
      if (((bits >> layer) & 1) === 0) continue;
      const columns = layers[layer][strip] ?? [];
      columns[x - left] |= 1 << ((y - top) % STRIP_HEIGHT);
      layers[layer][strip] = columns;
    }
  }
  return layers.map((strips) => strips.map(stripOf).join("z") || "0").join("_");
}

/** The columns of each strip. Both are sparse arrays, whose holes `map` and `forEach` pass over. */
type Strips = (number[] | undefined)[];

function stripOf(columns: readonly number[] = []): string {
  let text = "";
  let next = 0;
  columns.forEach((column, x) => {
    text += gapOf(x - next) + column.toString(32);
    next = x + 1;
  });
  return text;
}

function gapOf(columns: number): string {
  if (columns < 4) return ["", "0", "w", "x"][columns];
  const rest = columns % LONGEST_GAP;
  return "yz".repeat(Math.floor(columns / LONGEST_GAP)) + (rest < 4 ? gapOf(rest) : `y${(rest - 4).toString(36)}`);
}
