// Writes the body of an apgcode, in extended Wechsler format.
import type { Rule } from "../../rules/rule.js";
import { layerBitsOf, STRIP_HEIGHT } from "./layers.js";

/** A non-empty cell. Its state is 1 unless it is given. */
export type Point = readonly [x: number, y: number, state?: number];

const LONGEST_GAP = 39;

/** The body of one phase as it lies, wherever that is. With a rule of many states it has a layer for each bit. */
export function bodyOf(points: readonly Point[], rule?: Rule): string {
  let [left, top, right] = [Infinity, Infinity, -Infinity];
  for (const point of points) {
    left = Math.min(left, point[0]);
    top = Math.min(top, point[1]);
    right = Math.max(right, point[0]);
  }
  const width = right - left + 1;
  const layerBits = rule && layerBitsOf(rule);
  const layers: number[][] = [];
  for (const [x, y, state = 1] of points) {
    const bits = layerBits ? layerBits[state] : 1;
    const column = Math.floor((y - top) / STRIP_HEIGHT) * width + x - left;
    for (let layer = 0; bits >> layer !== 0; layer++) {
      layers[layer] ??= [];
      if ((bits >> layer) & 1) layers[layer].push(column * STRIP_HEIGHT + ((y - top) % STRIP_HEIGHT));
    }
  }
  return layers.map((places) => layerOf(Float64Array.from(places).sort(), width) || "0").join("_");
}

/** A place counts cells in the order of the code: down each column, along each strip, and strip by strip. */
function layerOf(places: Float64Array, width: number): string {
  let text = "";
  let [lastStrip, nextX] = [0, 0];
  for (let at = 0; at < places.length; ) {
    const column = Math.floor(places[at] / STRIP_HEIGHT);
    let digit = 0;
    while (places[at] < (column + 1) * STRIP_HEIGHT) digit |= 1 << (places[at++] % STRIP_HEIGHT);
    const [strip, x] = [Math.floor(column / width), column % width];
    text += strip > lastStrip ? "z".repeat(strip - lastStrip) + gapOf(x) : gapOf(x - nextX);
    text += digit.toString(32);
    [lastStrip, nextX] = [strip, x + 1];
  }
  return text;
}

function gapOf(columns: number): string {
  if (columns < 4) return ["", "0", "w", "x"][columns];
  const rest = columns % LONGEST_GAP;
  return "yz".repeat(Math.floor(columns / LONGEST_GAP)) + (rest < 4 ? gapOf(rest) : `y${(rest - 4).toString(36)}`);
}
