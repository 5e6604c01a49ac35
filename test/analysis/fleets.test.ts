// Many separate objects in one pattern, whose common period is too long to wait for.
import { expect, test } from "vitest";
import { analyze, coded, counts, mapped, together } from "../support/analysis.js";
import { conway, runReference } from "../support/reference.js";

// Both fly downwards at c/2.
const SCHICK = mapped(coded("xq12_fh1i0i1hfzw8sms8zxfjf"), (x, y) => [x, -y]);
const COE = coded("xq16_gcbgzvgg826frc");

const moved = (world, dx, dy) => mapped(world, (x, y) => [x + dx, y + dy]);
const column = (ships, length, x = 0) =>
  together(...Array.from({ length }, (_, index) => moved(ships[index % ships.length], x, 40 * index)));

test("ships of several periods that follow one another are counted one by one", async () => {
  const verdict = await analyze(together(column([SCHICK, COE], 200), moved(COE, 60, 0)));
  expect(verdict).toMatchObject({ kind: "spaceship", period: 48n, dx: 0, dy: 24 });
  expect(counts(verdict)).toEqual({ "Schick engine": 100, "Coe ship": 101 });
});

test("so are they beside objects that stay, and ships that fly another way", async () => {
  const others = [coded("xs4_33", -50, 100), coded("xp15_4r4z4r4", -80, 0), coded("xq4_153", -200, -200)];
  const verdict = await analyze(together(column([SCHICK, COE], 200), moved(COE, 60, 0), ...others));
  expect(verdict).toMatchObject({ kind: "settles", generation: 0n });
  expect(counts(verdict)).toEqual({ "Schick engine": 100, "Coe ship": 101, block: 1, pentadecathlon: 1, glider: 1 });
});

test("a fleet that is bound for a block has not settled", async () => {
  const world = together(column([SCHICK, COE], 6), moved(COE, 60, 0), coded("xs4_33", 3, 5000));
  expect(await analyze(world, { gens: 400 })).toMatchObject({ kind: "undecided" });
});

test("however close two ships fly, they are a spaceship only if the plain stepper brings them back", async () => {
  const kinds = new Set();
  for (let gap = 30; gap <= 42; gap++) {
    const world = together(SCHICK, moved(COE, 0, -gap), moved(COE, 90, 0));
    const verdict = await analyze(world, { gens: 30 });
    const isFleet = verdict.kind === "spaceship" || verdict.generation === 0n;
    kinds.add(isFleet);
    const apart = [SCHICK, moved(COE, 0, -gap), moved(COE, 90, 0)];
    const run = (cells) => runReference(cells, 48, { rule: conway });
    if (isFleet) expect(run(world)).toEqual(together(...apart.map(run)));
  }
  expect(kinds.size).toBe(2);
});

const OSCILLATORS = ["xp15_4r4z4r4", "xp14_j9d0d9j", "xp8_gk2gb3z11", "xp46_033y133zzzckgsxsgkczz0cc"];
const row = (codes, y = 0) => together(...codes.map((code, index) => coded(code, 60 * index, y)));

test("oscillators of mixed periods are proved long before they all come back", async () => {
  const world = together(...Array.from({ length: 10 }, (_, index) => row(OSCILLATORS, 60 * index)));
  const verdict = await analyze(world, { gens: 2000 });
  expect(verdict).toMatchObject({ kind: "oscillator", period: 19320n });
  expect(Object.values(counts(verdict))).toEqual([10, 10, 10, 10]);
});

test("their measures, taken period by period, are those of the whole", async () => {
  const world = row(["xp5_idiidiz01w1", "xp14_j9d0d9j", "xp8_gk2gb3z11"]);
  const [byParts, whole] = [await analyze(world, { gens: 20 }), await analyze(world, { gens: 20 + 280 })];
  const populations = [];
  let changes = 0;
  for (let now = world; populations.length < 280; ) {
    const next = runReference(now, 1, { rule: conway });
    changes += together(now, next).size * 2 - now.size - next.size;
    populations.push(next.size);
    now = next;
  }
  expect(byParts).toEqual(whole);
  expect(byParts).toMatchObject({
    period: 280n,
    heat: changes / 280,
    minPopulation: Math.min(...populations),
    maxPopulation: Math.max(...populations),
  });
});
