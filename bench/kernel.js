// The dense kernel alone, through the library, with no start-up or reading in its time; and what threads add.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createUniverse, loadPattern } from "../dist/js/index.js";
import { atLeast, inTwoProcesses, life, soupFile, threadsRow, timeInTurns } from "./measure.js";
import { PlainBitboard } from "./plain-bitboard.js";

const TURNS = 5;
/** Few enough that a soup is still too active for the sparse engine. */
const GENERATIONS = 1000;

/** In billions of cells a second. */
function rateOf(stepper, side, generations) {
  const start = performance.now();
  stepper.step(generations);
  return (side * side * generations) / (performance.now() - start) / 1e6;
}

/** The time that threads take to start is included. */
async function kernelRun(pattern, side, threads, generations) {
  const universe = await createUniverse(pattern, { engine: "bitboard", threads });
  const rate = rateOf(universe, side, generations);
  const { population } = universe;
  universe.dispose();
  return { rate, population };
}

async function whileACoreIsHeld(measure) {
  const hog = spawn(process.execPath, ["-e", "console.log(); for (const end = Date.now() + 6e4; Date.now() < end; );"]);
  await once(hog.stdout, "data");
  try {
    return await measure();
  } finally {
    hog.kill();
  }
}

export async function* kernelRows() {
  const [soup, largeSoup] = [await loadPattern(soupFile(4096)), await loadPattern(soupFile(16384))];
  const plain = new PlainBitboard(4096, soup.cells());
  plain.step(32);
  assert.equal((await kernelRun(soup, 4096, 1, 32)).population, plain.population);

  // A machine's speed drifts, so the contenders take turns, and each is given its median.
  const turns = [];
  while (turns.length < TURNS) {
    const runs = {
      plain: { rate: rateOf(plain, 4096, 64) },
      one: await kernelRun(soup, 4096, 1, GENERATIONS),
      crowded: await whileACoreIsHeld(() => kernelRun(soup, 4096, 2, GENERATIONS)),
      large: await kernelRun(largeSoup, 16384, 1, GENERATIONS / 10),
    };
    assert.equal(runs.crowded.population, runs.one.population);
    turns.push(runs);
  }

  const median = (name) => turns.map((runs) => runs[name].rate).sort((a, b) => a - b)[TURNS >> 1];
  const versus = (work, target, ...names) => {
    const [ours, theirs] = names.map(median);
    return atLeast(work, ours / theirs, target, `${ours.toFixed(1)} to ${theirs.toFixed(1)} billion cells/s`);
  };
  yield versus("kernel, 4096² torus, against plain JavaScript", 14, "one", "plain");
  yield versus("kernel, two threads against one, while another program holds a core", 0.8, "crowded", "one");
  yield versus("kernel, 16384² against 4096²", 0.8, "large", "one");
  yield sharedTorusRow();
}

/** Each of the two processes takes half the steps. This rule's soups never settle. */
function sharedTorusRow() {
  const job = (gens, threads) =>
    life("stats", "--seed", 1, "--size", 4096, "--rules", "B34/S34", "--gens", gens, "--last", "--threads", threads);
  return threadsRow("a 4096² torus", 0.9, timeInTurns([job(4000, 1), job(4000, 2), inTwoProcesses(job(2000, 1))]));
}
