// Soup searches and battles, as whole processes.
import assert from "node:assert/strict";
import { createUniverse, loadPattern } from "../dist/js/index.js";
import {
  apgluxe,
  atLeast,
  atMost,
  duration,
  inTwoShards,
  life,
  peakMegabytes,
  runOnce,
  soupFile,
  threadsRow,
} from "./measure.js";

const SOUPS = 30_000;
const BATTLES = 10_000;
const BATTLE_SIDE = 64;
const LAST_GENERATION = 10_000;
const TURNS = 3;

const search = (soups, threads) =>
  life("search", "--root", "test", "--soups", soups, "--threads", threads, "-f", "json");
const odds = (threads) => life("odds", "--runs", BATTLES, "--size", BATTLE_SIDE, "--threads", threads, "-f", "json");
const versus = (ours, theirs) => `${duration(ours.seconds)} to ${duration(theirs.seconds)}`;

/** For each measurement, the median of some turns. */
async function mediansOf(...measurements) {
  const results = measurements.map(() => []);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [index, measure] of measurements.entries()) results[index].push(await measure());
  }
  return results.map((runs) => runs.sort((a, b) => a.seconds - b.seconds)[TURNS >> 1]);
}

const timesOf = (...commands) => mediansOf(...commands.map((command) => () => runOnce(command)));

export async function* searchRows() {
  const [peer, one, two, processes] = await timesOf(
    apgluxe("-n", SOUPS, "-s", "test", "-t", 1),
    search(SOUPS, 1),
    search(SOUPS, 2),
    inTwoShards(search(SOUPS, 1)),
  );
  assert.equal(two.stdout, one.stdout);
  yield atLeast("30,000 C1 soups on one thread, against apgluxe", peer.seconds / one.seconds, 3, versus(one, peer));
  yield threadsRow("the same", 0.9, [one, two, processes]);

  const [few, many] = [1e5, 1e6].map((soups) => peakMegabytes(search(soups, 2)));
  yield atMost(
    "memory for a million soups, against 100,000",
    many / few,
    1.2,
    `${many.toFixed(0)} to ${few.toFixed(0)} MB`,
  );

  const [battles, ...shared] = await timesOf(odds(1), odds(2), inTwoShards(odds(1)));
  const [kernel] = await mediansOf(kernelStep);
  const stepping = { seconds: kernel.seconds * generationsOf(JSON.parse(battles.stdout)[0]) };
  yield atMost(
    "10,000 battles on a 64² torus, against the kernel",
    battles.seconds / stepping.seconds,
    1.5,
    versus(battles, stepping),
  );
  yield threadsRow("the same", 0.9, [battles, ...shared]);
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
