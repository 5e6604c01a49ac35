// Many small runs of a model, as whole processes.
import assert from "node:assert/strict";
import { atMost, duration, inTwoShards, life, peakMegabytes, threadsRow, timeInTurns } from "./measure.js";

const [RUNS, SIDE, GENERATIONS] = [1000, 100, 200];
const TURNS = 3;

const sweep = (runs, threads, ...more) =>
  life("sweep", "epidemic", "--size", SIDE, "--gens", GENERATIONS, "--runs", runs, "--threads", threads, ...more);
const versus = (ours, theirs) => `${duration(ours)} to ${duration(theirs)}`;

export function* sweepRows() {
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

  const jobs = [sweep(4 * RUNS, 1), sweep(4 * RUNS, 2), inTwoShards(sweep(4 * RUNS, 1))];
  const runs = timeInTurns(jobs, { leastRuns: TURNS });
  for (const { stdout } of runs) assert.match(stdout, /immune/);
  yield threadsRow("4,000 of them", 0.95, runs);
}
