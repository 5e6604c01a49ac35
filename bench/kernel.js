// The bounded kernel alone, through the library, with no start-up or reading in its time.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createUniverse, loadPattern } from "../dist/js/index.js";
import { atLeast, soupFile } from "./measure.js";
import { PlainBitboard } from "./plain-bitboard.js";

const LAPS = 8;

/** Billions of cells a second, in the best of some laps, since whatever else the machine does only slows one. */
function rateOf(stepper, side, generations) {
  const rates = Array.from({ length: LAPS }, () => {
    const start = performance.now();
    stepper.step(generations);
    return (side * side * generations) / (performance.now() - start) / 1e6;
  });
  return Math.max(...rates);
}

async function kernelRate(pattern, side, threads, generations) {
  const universe = await createUniverse(pattern, { threads });
  const rate = rateOf(universe, side, generations);
  universe.dispose();
  return { rate, population: universe.population };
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
  const versus = (ours, theirs) => `${ours.toFixed(1)} to ${theirs.toFixed(1)} billion cells/s`;
  const soup = await loadPattern(soupFile(4096));
  const plain = new PlainBitboard(4096, soup.cells());
  const plainRate = rateOf(plain, 4096, 32);
  assert.equal((await kernelRate(soup, 4096, 1, 32)).population, plain.population);

  const one = await kernelRate(soup, 4096, 1, 768);
  yield atLeast("kernel, 4096² torus, against plain JavaScript", one.rate / plainRate, 14, versus(one.rate, plainRate));

  const two = await kernelRate(soup, 4096, 2, 768);
  assert.equal(two.population, one.population);
  yield atLeast("kernel, two threads against one", two.rate / one.rate, 1.7, versus(two.rate, one.rate));

  const crowded = await whileACoreIsHeld(() => kernelRate(soup, 4096, 2, 768));
  assert.equal(crowded.population, one.population);
  yield atLeast(
    "the same while another program holds a core",
    crowded.rate / one.rate,
    0.8,
    versus(crowded.rate, one.rate),
  );

  const large = await kernelRate(await loadPattern(soupFile(16384)), 16384, 1, 64);
  yield atLeast("kernel, 16384² against 4096²", large.rate / one.rate, 0.8, versus(large.rate, one.rate));
}
