// A plain cell-by-cell stepper, to test the engines against. It shares no code with them: rules and
// edges are written out here again from their definitions. A world is a Map from "x,y" to a state.

export const key = (x, y) => `${x},${y}`;
export const place = (text) => text.split(",").map(Number);

/** A world from rows of text: `.` empty, `O` or `R` 1, `B` 2, `#` 3, or a digit. */
export function picture(rows, { x = 0, y = 0 } = {}) {
  const world = new Map();
  rows.forEach((row, dy) => {
    [...row].forEach((symbol, dx) => {
      const state = { O: 1, R: 1, B: 2, "#": 3 }[symbol] ?? Number(symbol);
      if (state) world.set(key(x + dx, y + dy), state);
    });
  });
  return world;
}

// A rule is a function of the 3×3 block, given as nine states row by row, of the generation, and of the cell's place.

const around = (block) => block.filter((_, index) => index !== 4);
const howMany = (cells, state) => cells.filter((cell) => cell === state).length;

/** `ignored` lists the places in the block that are not neighbours. */
export function lifeLike(birth, survival, ignored = []) {
  return (block) => {
    const alive = howMany(around(block.map((cell, index) => (ignored.includes(index) ? 0 : cell))), 1);
    return (block[4] === 1 ? survival : birth).includes(alive) ? 1 : 0;
  };
}

export const conway = lifeLike([3], [2, 3]);

/** `bits` holds 512 answers, indexed by the block read as a binary number. */
export function lookUp(bits) {
  return (block) => bits[Number.parseInt(block.map((cell) => (cell === 1 ? 1 : 0)).join(""), 2)];
}

export function generations(twoState, states) {
  return (block) => {
    if (block[4] <= 1 && twoState(block)) return 1;
    return block[4] === 0 ? 0 : (block[4] + 1) % states;
  };
}

/** A B0 rule as Golly stores it: a cell is 1 where it differs from the background. */
export function againstBackground(rule) {
  const background = (generation) => (rule(Array(9).fill(1)) ? 1 : generation % 2);
  return (block, generation) => rule(block.map((cell) => cell ^ background(generation))) ^ background(generation + 1);
}

export function invasion(least = 2, most = 3) {
  return (block) => {
    if (block[4] === 3) return 3;
    const [red, blue] = [howMany(around(block), 1), howMany(around(block), 2)];
    const winner = Math.max(red, blue);
    if (red === blue || winner < least || winner > most) return 0;
    return red > blue ? 1 : 2;
  };
}

export function immigration(block) {
  const [red, blue] = [howMany(around(block), 1), howMany(around(block), 2)];
  if (block[4]) return red + blue === 2 || red + blue === 3 ? block[4] : 0;
  if (red + blue !== 3) return 0;
  return red > blue ? 1 : 2;
}

const mod = (value, size) => (size === Infinity ? value : ((value % size) + size) % size);
const clamp = (value, size) => Math.min(Math.max(value, 0), size - 1);
const isOff = (value, size) => size !== Infinity && (value < 0 || value >= size);

/** Where a neighbour outside the grid is read from, counting from the grid's top-left cell. */
function source({ edge, width: w, height: h, shiftX = 0, shiftY = 0, twist }, x, y) {
  const [offX, offY] = [isOff(x, w), isOff(y, h)];
  if (!offX && !offY) return [x, y];
  if (edge === "dead" || edge === "border") return undefined;
  if (edge === "mirror" || (offX && offY && (edge === "cross" || edge === "sphere"))) return [clamp(x, w), clamp(y, h)];
  if (edge === "sphere") return offY ? [y < 0 ? 0 : w - 1, x] : [y, x < 0 ? 0 : h - 1];
  let [fromX, fromY] = [x, y];
  if (edge === "wrap" && offY) fromX += y < 0 ? -shiftX : shiftX;
  if (edge === "wrap" && offX) fromY += x < 0 ? -shiftY : shiftY;
  if (offY && (edge === "cross" || twist === "x")) fromX = w - 1 - shiftX - x;
  if (offX && (edge === "cross" || twist === "y")) fromY = h - 1 - shiftY - y;
  return [mod(fromX, w), mod(fromY, h)];
}

export const PLANE = { edge: "infinite", width: Infinity, height: Infinity };

const OFFSETS = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy]));

function step(world, rule, grid, generation) {
  const [left, top] = [grid.width, grid.height].map((size) => (size === Infinity ? 0 : -Math.floor(size / 2)));
  const read = (x, y) => {
    const from = source(grid, x - left, y - top);
    return from ? (world.get(key(from[0] + left, from[1] + top)) ?? 0) : 0;
  };
  // A small grid is stepped whole. On any other, a cell can come alive only beside one that is not empty.
  const candidates = new Set();
  if (grid.width * grid.height <= 10_000) {
    for (let y = top; y < top + grid.height; y++)
      for (let x = left; x < left + grid.width; x++) candidates.add(key(x, y));
  } else {
    for (const [x, y] of [...world.keys()].map(place)) {
      const beside = OFFSETS.map(([dx, dy]) => source(grid, x + dx - left, y + dy - top));
      for (const at of beside) if (at) candidates.add(key(at[0] + left, at[1] + top));
    }
  }

  const next = new Map();
  for (const candidate of candidates) {
    const [x, y] = place(candidate);
    const block = OFFSETS.map(([dx, dy]) => read(x + dx, y + dy));
    const isRing = x === left || y === top || x === left + grid.width - 1 || y === top + grid.height - 1;
    const state = grid.edge === "border" && isRing ? 0 : rule(block, generation, x, y);
    if (state) next.set(candidate, state);
  }
  return next;
}

/** The world after some steps. */
export function runReference(world, steps, { rule = conway, grid = PLANE, generation = 0 } = {}) {
  let current = world;
  for (let done = 0; done < steps; done++) current = step(current, rule, grid, generation + done);
  return current;
}
