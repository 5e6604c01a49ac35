import { expect, onTestFinished, test, vi } from "vitest";
import { load } from "../../src/load/load.js";
import { Playback } from "../../src/player/document/time/playback.js";
import { cellsAfter } from "../../src/run/changes.js";
import { folder } from "../support/cli.js";
import { KEYS, mouse } from "../support/emulator.js";
import { openPlayer } from "../support/player.js";

async function populationAt(source, options, generations) {
  return (await cellsAfter((await load(source, options)).pattern, generations)).population;
}

test("run opens playing at 20 a second, on the whole gun at full size; space pauses", async () => {
  const player = await openPlayer("run glider-gun.png");
  await player.until(() => expect(player.generation).toBeGreaterThan(3n));
  expect(player.status).toContain("20/s");
  player.type(" r");
  await player.sees(/paused +generation 0 +population 36/);
  const halves = player.text.match(/[▀▄]/g).length + 2 * player.text.match(/█/g).length;
  expect(halves).toBe(36);
});

test("speed goes down to one a second, and up to many a frame", async () => {
  const player = await openPlayer("run blinker");
  player.type(KEYS.down.repeat(3), "---");
  await player.sees(" 1/s");
  player.type(KEYS.up.repeat(6), "+".repeat(10));
  await player.until(() => expect(player.generation).toBeGreaterThan(50_000n));
});

test("under HashLife speed goes on doubling, and the view fits the result", async () => {
  const gunAt = (generation) => populationAt({ kind: "name", name: "glider-gun" }, {}, generation);
  const player = await openPlayer("run glider-gun --gens 1e15");
  player.type("+".repeat(50));
  await player.sees("Paused at generation 1000000000000000");
  expect(player.status).toContain(`population ${await gunAt(10n ** 15n)}`);
  player.type(KEYS.left);
  await player.sees(`generation 999999999999999  population ${await gunAt(10n ** 15n - 1n)}`);
  player.type("f");
  await player.until(() => expect(player.lines.filter((line) => /[⠁-⣿]/.test(line)).length).toBeGreaterThan(10));
});

test("right steps once, and left steps back through a thousand generations", async () => {
  const soupAt = (generation) =>
    populationAt({ kind: "soup" }, { seed: 5, size: { width: 80, height: 46 } }, generation);
  const player = await openPlayer("run --seed 5 --size 80x46 --gens 1200 --speed 1e6");
  await player.sees(`paused  generation 1200  population ${await soupAt(1200n)} `);
  player.type(KEYS.left.repeat(1100));
  await player.sees(`generation 100  population ${await soupAt(100n)} `);
  player.type(KEYS.right);
  await player.sees(`paused  generation 101  population ${await soupAt(101n)} `);
});

test("stepping back over a drawing leaves it to undo", async () => {
  const player = await openPlayer("edit block");
  player.type(
    KEYS.right.repeat(3),
    mouse.drag([
      [0, 1],
      [4, 1],
    ]),
    KEYS.right,
    KEYS.left,
  );
  await player.until(() => expect(player.bigCells().slice(0, 3)).toEqual(["0,1", "2,1", "4,1"]));
  player.type(KEYS.left);
  await player.sees("generation 2  population 4");
  player.type("u");
  await player.sees("generation 3  population 7");
});

test("a soup fills the grid and becomes the start", async () => {
  const player = await openPlayer("edit --size 20");
  player.type(KEYS.right, "n");
  await player.sees(/generation 0 +population [12]\d\d/);
  const soup = player.bigCells();
  player.type(KEYS.right);
  await player.sees("generation 1 ");
  player.type("r");
  await player.until(() => expect(player.bigCells()).toEqual(soup));
});

test("a soup is the size of the terminal, and how to repeat it is told on leaving", async () => {
  const player = await openPlayer("run --random", { columns: 100, rows: 20 });
  await player.sees("this soup is random");
  player.type("q");
  expect((await player.exit).advice[0]).toMatch(/--seed \d+ --size 100x38/);
});

test.each([
  ["diehard --speed 960", "died out at 130"],
  ["pulsar", "period 3"],
  ["block", "still life"],
  ["--seed 5 --size 30 --edge dead --speed 1000000", /period 2|still life/],
])("says how %s ends", async (args, words) => {
  const player = await openPlayer(`run ${args}`);
  await player.sees(words);
});

test("a glider on a torus repeats only when it is back in place", async () => {
  const player = await openPlayer("run glider --size 8 --edge wrap --until stable --speed 100000");
  await player.sees("Paused at generation 32: stable");
  expect(player.status).toContain("period 32");
});

test("--until extinct pauses when a species is gone", async () => {
  const player = await openPlayer("run siege --until extinct --speed 100000", { columns: 120 });
  await player.sees("Paused at generation 22: extinct");
  expect(player.status).toContain("blue died out at 22");
  player.type("q");
  expect(await player.exit).toMatchObject({ cause: "quit", hasMissedEnd: false });
});

test("when --gens comes before --until, it says so", async () => {
  const player = await openPlayer("run glider --until stable --gens 5");
  await player.sees("Not stable by generation 5");
  player.type("q");
  expect(await player.exit).toMatchObject({ hasMissedEnd: true });
});

test("stepping back is right under a rule whose steps alternate", async () => {
  const cwd = folder({ "b0.rle": "x = 3, y = 2, rule = B03/S23\n3o$o!" });
  const player = await openPlayer("edit b0.rle", { cwd });
  player.type(KEYS.right.repeat(3));
  await player.sees("generation 3 ");
  const third = player.bigCells();
  player.type(KEYS.right);
  await player.sees("generation 4 ");
  player.type(KEYS.left);
  await player.sees("generation 3 ");
  expect(player.bigCells()).toEqual(third);
});

test("keys are read between a look for a repeat that takes the whole slice and the stride after it", async () => {
  const { stride, work } = Playback.prototype;
  const realNow = performance.now.bind(performance);
  const events = [];
  let skipped = 0;
  onTestFinished(() => vi.restoreAllMocks());
  vi.spyOn(performance, "now").mockImplementation(() => realNow() + skipped);
  vi.spyOn(Playback.prototype, "stride").mockImplementation(function (...args) {
    stride.apply(this, args);
    skipped += 20;
    events.push("stride");
    queueMicrotask(() => events.push("pause"));
  });
  vi.spyOn(Playback.prototype, "work").mockImplementation(function (deadline) {
    events.push("work");
    return work.call(this, deadline);
  });
  const player = await openPlayer("run glider --speed 1e6 --gens 1000");
  await player.sees("Paused at generation 1000");
  expect(events.slice(0, 3)).toEqual(["stride", "pause", "work"]);
});
