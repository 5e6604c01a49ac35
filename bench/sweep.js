// Many small runs of a model, as whole processes.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { atLeast, atMost, duration, life, peakMegabytes, timeInTurns } from "./measure.js";

const [RUNS, SIDE, GENERATIONS] = [1000, 100, 200];
const TURNS = 3;

const sweep = (runs, threads, ...more) =>
  life("sweep", "epidemic", "--size", SIDE, "--gens", GENERATIONS, "--runs", runs, "--threads", threads, ...more);
const versus = (ours, theirs) => `${duration(ours)} to ${duration(theirs)}`;

export async function* sweepRows() {
  const largeSide = Math.round(SIDE * Math.sqrt(RUNS));
  const large = life(
    "stats",
    "epidemic",
    "--seed",
    1,
    "--size",
    largeSide,
    "--gens",
    GENERATIONS,
    "--last",
    "--threads",
    1,
  );
  const [small, one] = timeInTurns([sweep(RUNS, 1), large]).map(({ seconds }) => seconds);
  yield atMost("1,000 epidemics on 100², against as many cells in one run", small / one, 1.5, versus(small, one));

  // The heap takes some thousands of runs to reach its working size.
  const [few, many] = [20_000, 200_000].map((runs) => peakMegabytes(sweep(runs, 2, "--gens", 5)));
  yield atMost(
    "memory for 200,000 short runs, against 20,000",
    many / few,
    1.2,
    `${many.toFixed(0)} to ${few.toFixed(0)} MB`,
  );

  const shards = [1, 2].map((index) => sweep(4 * RUNS, 1, "--shard", `${index}/2`));
  const turns = [];
  for (let turn = 0; turn < TURNS; turn++) turns.push([await together([sweep(4 * RUNS, 2)]), await together(shards)]);
  const [threads, processes] = [0, 1].map((side) => turns.map((turn) => turn[side]).sort((a, b) => a - b)[TURNS >> 1]);
  yield atLeast(
    "4,000 of them on two threads, against two processes",
    processes / threads,
    0.95,
    versus(threads, processes),
  );
}

/** The seconds until all the commands have ended. */
async function together(commands) {
  const start = performance.now();
  const results = await Promise.all(commands.map(([program, ...args]) => promisify(execFile)(program, args)));
  for (const { stdout } of results) assert.match(stdout, /immune/);
  return (performance.now() - start) / 1000;
}
