// Soup searches and battles, as whole processes.
import assert from "node:assert/strict";
import { createUniverse, loadPattern } from "../dist/js/index.js";
import { apgluxe, atLeast, atMost, duration, life, peakMegabytes, runOnce, soupFile } from "./measure.js";

const SOUPS = 30_000;
const BATTLES = 10_000;
const BATTLE_SIDE = 64;
const LAST_GENERATION = 10_000;
const TURNS = 3;

const search = (soups, threads) =>
  life("search", "--root", "test", "--soups", soups, "--threads", threads, "-f", "json");

/** For each measurement, the median of some turns. */
async function mediansOf(...measurements) {
  const results = measurements.map(() => []);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [index, measure] of measurements.entries()) results[index].push(await measure());
  }
  return results.map((runs) => runs.sort((a, b) => a.seconds - b.seconds)[TURNS >> 1]);
}

export async function* searchRows() {
  const commands = [apgluxe("-n", SOUPS, "-s", "test", "-t", 1), search(SOUPS, 1), search(SOUPS, 2)];
  const [peer, one, two] = await mediansOf(...commands.map((command) => () => runOnce(command)));
  assert.equal(two.stdout, one.stdout);
  const versus = (ours, theirs) => `${duration(ours.seconds)} to ${duration(theirs.seconds)}`;
  yield atLeast("30,000 C1 soups on one thread, against apgluxe", peer.seconds / one.seconds, 1, versus(one, peer));
  yield atLeast("the same, two threads against one", one.seconds / two.seconds, 1.8, versus(two, one));

  const [few, many] = [1e5, 1e6].map((soups) => peakMegabytes(search(soups, 2)));
  yield atMost(
    "memory for a million soups, against 100,000",
    many / few,
    1.2,
    `${many.toFixed(0)} to ${few.toFixed(0)} MB`,
  );

  const odds = life("odds", "--runs", BATTLES, "--size", BATTLE_SIDE, "--threads", 1, "-f", "json");
  const [battles, [kernel]] = [runOnce(odds), await mediansOf(kernelStep)];
  const stepping = { seconds: kernel.seconds * generationsOf(JSON.parse(battles.stdout)[0]) };
  yield atMost(
    "10,000 battles on a 64² torus, against the kernel",
    battles.seconds / stepping.seconds,
    1.5,
    versus(battles, stepping),
  );
}

/** The few battles that end with no winner before the last generation are not counted, which is against us. */
function generationsOf({ undecided, record }) {
  return record.winsAt.reduce((sum, [generation, wins]) => sum + generation * wins, undecided * LAST_GENERATION);
}

/** The time of one generation, in runs too short for the engine to find a cycle and skip it. */
async function kernelStep() {
  const [runs, generations] = [200, 4000];
  const soup = await loadPattern(soupFile(BATTLE_SIDE, { rule: "invasion" }));
  let milliseconds = 0;
  for (let run = 0; run < runs; run++) {
    const universe = await createUniverse(soup, { engine: "bitboard", threads: 1 });
    const start = performance.now();
    universe.step(generations);
    milliseconds += performance.now() - start;
    universe.dispose();
  }
  return { seconds: milliseconds / 1000 / runs / generations };
}
