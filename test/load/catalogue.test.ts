// Each bundled pattern's first comment makes a claim. It is checked here.
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createUniverse } from "../../src/engine/create.js";
import { catalogue, demoOf, famousPatternOf } from "../../src/load/catalogue.js";
import { load } from "../../src/load/load.js";
import { findEntry } from "../../src/load/unknown-name.js";
import { findRule } from "../../src/rules/find.js";
import { LISTED_RULES } from "../../src/rules/named.js";
import { ROOT } from "../support/cli.js";
import { cellsIn } from "../support/files.js";
import { key, picture, place, runReference } from "../support/reference.js";
import { listed, worldOf } from "../support/worlds.js";

const [RED, BLUE] = [1, 2];

const bundled = (name) => load({ kind: "name", name }, { marks: true });

/** A function from a generation to the world then. */
async function historyOf(name) {
  const { pattern } = await bundled(name);
  const universe = await createUniverse(pattern);
  onTestFinished(() => universe.dispose());
  return (generation) => {
    if (generation < universe.generation) universe.restore(pattern);
    universe.advance(BigInt(generation));
    return worldOf(universe.snapshot().cells);
  };
}

const pointsIn = (world, state) => [...world].filter(([, each]) => !state || each === state).map(([at]) => place(at));
const corner = (world) => [0, 1].map((axis) => Math.min(...pointsIn(world).map((point) => point[axis])));
const moved = (world, dx, dy) => new Map(pointsIn(world).map(([x, y]) => [key(x + dx, y + dy), world.get(key(x, y))]));
const shape = (world) => listed(moved(world, ...corner(world).map((start) => -start)));
const span = (world) =>
  [0, 1].map((axis) => Math.max(...pointsIn(world).map((at) => at[axis])) - corner(world)[axis] + 1);

/** First comes back after `period` generations, moved by `distances` in some direction. */
const repeats =
  (period, distances = [0, 0], from = 0) =>
  (at) => {
    const returns = Array.from({ length: period }, (_, step) => shape(at(from + step + 1)) === shape(at(from)));
    expect(returns.indexOf(true) + 1).toBe(period);
    const shift = corner(at(from + period)).map((end, axis) => Math.abs(end - corner(at(from))[axis]));
    expect(shift.sort((a, b) => b - a)).toEqual(distances);
  };

const grows =
  (cells, period, from = 0) =>
  (at) => {
    for (const laps of [1, 2]) expect(at(from + laps * period).size - at(from).size).toBe(laps * cells);
  };

const copies = (count, generation) => (at) => {
  const [start, end] = [at(0), at(generation)];
  const [x, y] = pointsIn(start)[0];
  const isCopy = ([toX, toY]) => [...moved(start, toX - x, toY - y).keys()].every((cell) => end.has(cell));
  expect([pointsIn(end).filter(isCopy).length, end.size]).toEqual([count, count * start.size]);
};

const spreads = (side) => (at) => expect(span(at(20))).toEqual([side + 40, side + 40]);
const shareOf = (world, state, isInside) =>
  pointsIn(world, state).filter(isInside).length / pointsIn(world, state).length;

/** What is left has periods that divide 12, so its population repeats from that generation and no sooner. */
const settles = (generation, population) => (at) => {
  const [before, then, laterBefore, later] = [-1, 0, 119, 120].map((offset) => at(generation + offset).size);
  expect([then, later]).toEqual([population, population]);
  expect(before).not.toBe(laterBefore);
};

/**
 * Whether any cells become this world's box in one generation. It chooses a parent's cells one at a time, down each
 * column in turn, and keeps every possible run of the latest ones: just enough to span a 3x3 neighbourhood.
 */
function hasParent(world) {
  const [[left, top], [width, height]] = [corner(world), span(world)];
  const column = height + 2;
  const size = 2 ** (2 * column + 2);
  const ones = [0, 1, 1, 2, 1, 2, 2, 3];
  let [runs, spare] = [new Int32Array(size), new Int32Array(size)];
  let length = 1;
  for (let x = -1; x <= width; x++) {
    for (let y = -1; y <= height; y++) {
      const isChecked = x > 0 && y > 0;
      const isWanted = world.has(key(left + x - 1, top + y - 1));
      const seen = new Uint8Array(size / 8);
      let found = 0;
      for (let index = 0; index < length; index++) {
        for (let cells = 2 * runs[index]; cells <= 2 * runs[index] + 1; cells++) {
          const count = ones[cells & 7] + ones[(cells >> column) & 7] + ones[cells >> (2 * column)];
          const isAlive = count === 3 || (count === 4 && ((cells >> (column + 1)) & 1) === 1);
          const kept = cells & (size - 1);
          if ((isChecked && isAlive !== isWanted) || seen[kept >> 3] & (1 << (kept & 7))) continue;
          seen[kept >> 3] |= 1 << (kept & 7);
          spare[found++] = kept;
        }
      }
      [runs, spare, length] = [spare, runs, found];
    }
  }
  return length > 0;
}

const STILL = repeats(1);
const CLAIMS = {
  ...Object.fromEntries(
    [
      "block",
      "beehive",
      "loaf",
      "boat",
      "tub",
      "pond",
      "ship",
      "barge",
      "long-boat",
      "snake",
      "aircraft-carrier",
      "mango",
      "honey-farm",
    ].map((name) => [name, STILL]),
  ),
  eater(at) {
    STILL(at);
    const glider = picture([".O.", "..O", "OOO"], { x: -7, y: -8 });
    expect(listed(runReference(new Map([...at(0), ...glider]), 40))).toBe(listed(at(0)));
  },
  blinker: repeats(2),
  toad: repeats(2),
  beacon: repeats(2),
  clock: repeats(2),
  "traffic-light": repeats(2),
  pulsar: repeats(3),
  "figure-eight": repeats(8),
  galaxy: repeats(8),
  tumbler: repeats(14),
  pentadecathlon: repeats(15),
  "queen-bee-shuttle": repeats(30),
  "twin-bees-shuttle": repeats(46),
  glider: repeats(4, [1, 1]),
  lwss: repeats(4, [2, 0]),
  mwss: repeats(4, [2, 0]),
  hwss: repeats(4, [2, 0]),
  loafer: repeats(7, [1, 0]),
  copperhead: repeats(10, [1, 0]),
  weekender: repeats(7, [2, 0]),
  dart: repeats(3, [1, 0]),
  spider: repeats(5, [1, 0]),
  "schick-engine": repeats(12, [6, 0]),
  "sir-robin": repeats(6, [2, 1]),
  "space-rake"(at) {
    grows(5, 20, 40)(at);
    expect(corner(at(200))).not.toEqual(corner(at(100)));
  },
  snark(at) {
    const still = new Map([...at(200)].filter(([cell]) => at(0).has(cell)));
    const gliderAt = (generation) => new Map([...at(generation)].filter(([cell]) => !still.has(cell)));
    const heading = (from) => corner(gliderAt(from + 4)).map((end, axis) => end - corner(gliderAt(from))[axis]);
    expect([gliderAt(0).size, gliderAt(200).size, listed(runReference(still, 1))]).toEqual([5, 5, listed(still)]);
    const [[inX, inY], [outX, outY]] = [heading(0), heading(200)];
    expect([Math.abs(inX * outY - inY * outX), inX * outX + inY * outY]).toEqual([2, 0]);
  },
  breeder(at) {
    // It builds a gun every 64 generations, and each fires every 30, so both cycles close in 960.
    const [a, b, c, d] = [1, 2, 3, 4].map((laps) => at(960 * laps).size);
    const quickening = (960 / 64) * (960 / 30) * 5;
    expect([c - 2 * b + a, d - 2 * c + b]).toEqual([quickening, quickening]);
  },
  spacefiller(at) {
    expect(span(at(200))).toEqual(span(at(100)).map((side) => side + 100));
    const middle = pointsIn(at(200)).filter(([x, y]) => x >= 30 && x < 50 && y >= 30 && y < 50);
    const stripes = Math.min(...[0, 1].map((axis) => new Set(middle.map((point) => point[axis])).size));
    expect([middle.length, stripes]).toEqual([200, 10]);
  },
  "garden-of-eden"(at) {
    expect([span(at(0)), hasParent(at(0))]).toEqual([[33, 9], false]);
    expect(hasParent(picture(["OOOO", "O..O", "OOOO"]))).toBe(true);
  },
  herschel: settles(128, 24),
  thunderbird(at) {
    const isSettled = (generation) => listed(at(generation)) === listed(at(generation + 2));
    expect([isSettled(242), isSettled(243), at(243).size]).toEqual([false, true, 46]);
  },
  "one-cell"(at) {
    const rows = ["...O...", "..OOO..", ".OO..O.", "OO.OOOO"];
    expect(shape(at(3))).toBe(shape(picture(rows)));
  },
  "glider-gun": grows(5, 30),
  "simkin-gun": grows(5, 120, 120),
  "puffer-train"(at) {
    expect([20, 40, 400].map((generation) => corner(at(generation))[1])).toEqual([-10, -20, -200]);
    expect(span(at(400))[1]).toBeGreaterThan(190);
  },
  "switch-engine": grows(8 * 4, 288, 2000),
  "r-pentomino": settles(1103, 116),
  "b-heptomino": settles(148, 28),
  "pi-heptomino": settles(173, 55),
  acorn: settles(5206, 633),
  rabbits: settles(17331, 1744),
  diehard: (at) => expect([at(0).size, at(129).size > 0, at(130).size]).toEqual([7, true, 0]),
  "highlife-replicator": copies(2, 12),
  bomber: repeats(48, [8, 8]),
  fireball: repeats(40, [20, 0]),
  moon: repeats(1, [1, 0]),
  ladder: (at) => expect([60, 120].map((generation) => span(at(generation))[0] - span(at(48))[0])).toEqual([4, 24]),
  "persian-rug"(at) {
    const turned = new Map(pointsIn(at(30)).map(([x, y]) => [key(-y, x), 1]));
    expect([shape(turned), at(30).size > 100]).toEqual([shape(at(30)), true]);
  },
  "replicating-word": copies(8, 16),
  "fredkin-word": copies(9, 16),
  jellyfish: repeats(7, [1, 1]),
  "morley-puffer": grows(8, 170, 10),
  "2x2-glider": repeats(8, [1, 1]),
  gnarl: spreads(1),
  "maze-wickstretcher": grows(8, 6, 6),
  "t-ship": repeats(5, [1, 0]),
  "friends-glider": repeats(6, [1, 1]),
  photon: repeats(1, [1, 0]),
  "brain-diamond": spreads(2),
  "rival-acorns"(at) {
    for (const side of [RED, BLUE]) expect(pointsIn(at(2000), side).length).toBeGreaterThan(200);
  },
  "34-ship": repeats(3, [1, 0]),
  "restless-diamond": (at) => expect([span(at(30))[1] > 55, at(1000).size]).toEqual([true, 403]),
  bosco: repeats(166),
  "bug-swarm": (at) => expect([500, 1000, 1400].every((generation) => at(generation).size > 600)).toBe(true),
  waffle: (at) => expect(span(at(40)).every((side) => side > 80)).toBe(true),
  "long-oscillator": repeats(286),
  "ink-blot": (at) => expect(at(60).size).toBeGreaterThan(0.6 * span(at(60))[0] * span(at(60))[1]),
  "coral-seed": (at) => expect([at(0).size, span(at(400)).every((side) => side > 50 && side < 80)]).toEqual([20, true]),
  "maze-seed": (at) => expect(span(at(60)).every((side) => side > 35)).toBe(true),
  "drylife-puffer"(at) {
    grows(16, 28, 560)(at);
    expect(corner(at(560))[1] - corner(at(588))[1]).toBe(9);
  },
  frog: repeats(5, [1, 0]),
  firework: spreads(1),
  lepa: repeats(8, [2, 1]),
  "trailing-acorn": (at) => expect([pointsIn(at(0), 5).length, pointsIn(at(100), 2).length > 300]).toEqual([7, true]),
  marquee: (at) =>
    expect([1080, 540, 360, 216].map((lap) => listed(at(lap)) === listed(at(0)))).toEqual([true, false, false, false]),
  ant: grows(12, 104, 10_400),
  "langtons-loop"(at) {
    const [start, end] = [at(0), at(151)];
    expect([...moved(start, 11, 0)].every(([cell, state]) => end.get(cell) === state)).toBe(true);
  },
  meander: grows(32, 183, 200),
  "crossed-arms": grows(64, 183, 200),
  "turning-arm": grows(64, 223, 200),
  siege(at) {
    const counts = [1, 5, 21, 22].map((generation) =>
      [RED, BLUE].map((state) => pointsIn(at(generation), state).length),
    );
    expect(counts.join(" ")).toBe("160,20 300,16 988,100 808,0");
  },
  fortress(at) {
    expect(shareOf(at(500), BLUE, ([x, y]) => Math.abs(x) < 8 && Math.abs(y) < 7)).toBeGreaterThan(0.9);
    expect(pointsIn(at(500), RED).length).toBeGreaterThan(10 * pointsIn(at(500), BLUE).length);
  },
  "mountain-pass"(at) {
    expect(shareOf(at(500), RED, ([x]) => x < 0)).toBeGreaterThan(0.9);
    expect(shareOf(at(500), BLUE, ([x]) => x >= 0)).toBeGreaterThan(0.9);
  },
  corridors(at) {
    for (const side of [RED, BLUE]) expect(shareOf(at(500), side, ([x]) => Math.abs(x) < 11)).toBeGreaterThan(0.05);
  },
};

test.each(catalogue().map(({ name }) => name))("%s does what it says", async (name) => {
  CLAIMS[name](await historyOf(name));
});

test("every file is listed, and every entry is complete", async () => {
  const entries = catalogue();
  expect(entries.flatMap(({ files }) => files).sort()).toEqual(fs.readdirSync(path.join(ROOT, "patterns")).sort());
  for (const { title, discoverer, about, rule } of entries) {
    expect([title, discoverer, about].every(Boolean)).toBe(true);
    expect((await findRule(rule)).id).toBe(rule);
  }
});

test("the siege's image is the siege, from generation 1", async () => {
  const [image, text] = [await bundled("siege.png"), await bundled("siege")];
  expect(cellsIn(image)).toBe(cellsIn(text));
  expect(image.pattern).toMatchObject({ generation: 1n, grid: text.pattern.grid, rule: { id: "Invasion" } });
});

test("the gun's image is the gun", async () => {
  const [image, text] = [await bundled("glider-gun.png"), await bundled("glider-gun")];
  expect([shape(worldOf(image.pattern.cells)), image.notes]).toEqual([shape(worldOf(text.pattern.cells)), []]);
});

test("an entry is found by any of its names", async () => {
  expect((await findEntry("Siege.png")).name).toBe("siege");
  await expect(findEntry("akorn")).rejects.toThrow(/did you mean acorn/);
});

test("each named rule has a pattern in that rule, unless a soup shows it best", async () => {
  const withSoups = [];
  for (const { name, id } of LISTED_RULES) {
    const rule = await findRule(id);
    const pattern = demoOf(rule) ?? famousPatternOf(rule);
    if (pattern) expect((await findEntry(pattern)).rule).toBe(id.replace("Invasion2-4", "Invasion"));
    else withSoups.push(name);
  }
  expect(withSoups).toEqual(["antilife", "anneal"]);
});
