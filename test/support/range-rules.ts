// Seeded Larger than Life rules, each with a plain stepper that counts its neighbourhood cell by cell.
import { key, place } from "./reference.js";

const { abs, floor, max, min } = Math;

/** The weight of the place (x, y) at a range. */
const SHAPES = {
  M: () => 1,
  N: (x, y, range) => abs(x) + abs(y) <= range,
  C: (x, y, range) => Math.hypot(x, y) < range + 0.5,
  2: (x, y, range) => Math.sqrt(x * x + y * y) <= range,
  B: (x, y) => (x ^ y) & 1,
  D: (x, y) => ~(x ^ y) & 1,
  "+": (x, y) => x * y === 0,
  X: (x, y) => x === y || x === -y,
  "*": (x, y) => x * y * (x - y) * (x + y) === 0,
  "#": (x, y) => x * x === 1 || y * y === 1,
  H: (x, y, range) => max(x, y, 0) - min(x, y, 0) <= range,
  A: (x, y) => x * y * (x - y) === 0,
  3: (x, y) => [`0,${-abs(y)}`, `${-abs(x)},0`, `${abs(x)},${abs(x)}`].includes(`${x},${y}`),
  L: (x, y, range) => abs(x) + abs(y + 0.5) < 2 * range + 1,
  G: (x, y, range) => (range + 1 - abs(x)) * (range + 1 - abs(y)),
};

export const RANGE_SYMBOLS = [...Object.keys(SHAPES), "W", "@"];

/** `{text, step(world, generation, grid)}`. Under B0, worlds hold their difference from the background. */
export function randomRangeRule(seed, symbol, options = {}) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return floor((state / 2 ** 32) * limit);
  };
  const { hasB0 = false, range = 1 + below(4), states = hasB0 ? 2 : [2, 2, 3, 20][below(4)] } = options;
  const hex = (value, length) => value.toString(16).padStart(length, "0");

  let cells = [];
  const reach = symbol === "L" ? 2 * range : range;
  for (let y = -range; y <= range; y++) for (let x = -reach; x <= reach; x++) cells.push({ x, y });
  if (!"WG".includes(symbol)) cells = cells.filter(({ x, y }) => x !== 0 || y !== 0);
  let stateWeights = Array.from({ length: states }, (_, state) => Number(state === 1));
  let suffix = "";
  if (symbol === "W") {
    const [length, sign] = below(2) ? [1, 8] : [2, 128];
    for (const cell of cells) cell.weight = below(sign) * (hasB0 || below(5) ? 1 : -1);
    suffix = cells.map(({ weight }) => hex(weight < 0 ? sign - weight : weight, length)).join("");
    if (!hasB0 && below(2)) {
      stateWeights = stateWeights.map((_, state) => (state === 0 ? 0 : 1 + below(15)));
      suffix += `,${stateWeights.map((weight) => hex(weight, 1)).join("")}`;
    }
  } else if (symbol === "@") {
    for (const cell of cells) cell.weight = below(3) ? 1 : 0;
    const bits = cells.map(({ weight }) => weight).join("");
    suffix = bits.replace(/..../g, (four) => hex(Number.parseInt(four, 2), 1));
  } else {
    for (const cell of cells) cell.weight = Number(SHAPES[symbol](cell.x, cell.y, range));
  }
  if (suffix) suffix += ["", "H", "L"][below(3)];
  const isTriangular = symbol === "L" || suffix.endsWith("L");
  cells = cells.filter(({ weight }) => weight !== 0);

  const size = cells.reduce((sum, { weight }) => sum + max(weight, 0), 0) * max(...stateWeights);
  const hasMiddle = !hasB0 && symbol !== "W" && below(3) === 0;
  const span = (lowest) => {
    const least = min(size, lowest + below(size / 4));
    return [least, min(size, least + below(size / 3))];
  };
  const spans = (lowest) => Array.from({ length: hasMiddle ? 1 : 1 + below(3) }, () => span(lowest));
  const [birth, survival] = [spans(1), spans(Number(hasMiddle))];
  if (hasB0) birth.push([0, below(size / 4)]);
  if (hasB0 && below(2)) survival.push([size - below(size / 2), size]);
  const write = (list) => list.map((ends) => ends.join(hasMiddle ? ".." : "-")).join(",");
  const text = `R${range},C${states}${hasMiddle ? ",M1" : ""},S${write(survival)},B${write(birth)},N${symbol}${suffix}`;

  const has = (list, count) => list.some(([least, most]) => count >= least && count <= most);
  const backgroundAt = (generation) => Number(hasB0 && (has(survival, size) || generation % 2 === 1));

  function step(world, generation, { edge, width, height }) {
    const places = [...world.keys()].map(place);
    const [across, down] = [width, height].map((length, axis) => {
      if (length !== Infinity) return { start: -floor(length / 2), length, isBounded: true };
      const start = places.reduce((least, at) => min(least, at[axis]), 0) - reach;
      return { start, length: places.reduce((most, at) => max(most, at[axis]), 0) + reach + 1 - start };
    });
    const rows = Array.from({ length: down.length }, () => new Uint8Array(across.length));
    for (const [at, state] of world) rows[place(at)[1] - down.start][place(at)[0] - across.start] = state;
    const wrapped = ({ length, isBounded }, at) => (isBounded && edge === "wrap" ? (at + length) % length : at);
    const [before, after] = [backgroundAt(generation), backgroundAt(generation + 1)];
    const stateAt = (x, y) => (rows[wrapped(down, y)]?.[wrapped(across, x)] ?? 0) ^ before;
    const parityStart = (across.isBounded ? 0 : across.start) + (down.isBounded ? 0 : down.start);

    const next = new Map();
    for (let y = 0; y < down.length; y++) {
      for (let x = 0; x < across.length; x++) {
        const flip = isTriangular && (x + y + parityStart) & 1 ? -1 : 1;
        let count = 0;
        for (const cell of cells) count += cell.weight * stateWeights[stateAt(x + cell.x, y + flip * cell.y)];
        const state = stateAt(x, y);
        const survives = state === 1 && has(survival, count + Number(hasMiddle));
        const result = (state === 0 ? Number(has(birth, count)) : survives ? 1 : (state + 1) % states) ^ after;
        if (result !== 0) next.set(key(x + across.start, y + down.start), result);
      }
    }
    return next;
  }
  return { text, states, reach, step };
}
