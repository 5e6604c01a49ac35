// The bounded kernel alone, through the library, with no start-up or reading in its time.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createUniverse, loadPattern } from "../dist/js/index.js";
import { atLeast, soupFile } from "./measure.js";
import { PlainBitboard } from "./plain-bitboard.js";

const LAPS = 8;
const TURNS = 8;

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
  plain.step(LAPS * 8);
  assert.equal((await kernelRate(soup, 4096, 1, 8)).population, plain.population);

  // A virtual machine's two cores are at times halves of one, so the contenders take turns, over some seconds.
  const best = { plain: 0, one: 0, two: 0, crowded: 0, large: 0 };
  for (let turn = 0; turn < TURNS; turn++) {
    const runs = {
      plain: { rate: rateOf(plain, 4096, 32) },
      one: await kernelRate(soup, 4096, 1, 512),
      two: await kernelRate(soup, 4096, 2, 512),
      crowded: await whileACoreIsHeld(() => kernelRate(soup, 4096, 2, 512)),
      large: await kernelRate(largeSoup, 16384, 1, 32),
    };
    assert.deepEqual([runs.two.population, runs.crowded.population], [runs.one.population, runs.one.population]);
    for (const name in best) best[name] = Math.max(best[name], runs[name].rate);
  }

  const versus = (work, target, ours, theirs) =>
    atLeast(work, ours / theirs, target, `${ours.toFixed(1)} to ${theirs.toFixed(1)} billion cells/s`);
  yield versus("kernel, 4096² torus, against plain JavaScript", 14, best.one, best.plain);
  yield versus("kernel, two threads against one", 1.7, best.two, best.one);
  yield versus("the same while another program holds a core", 0.8, best.crowded, best.one);
  yield versus("kernel, 16384² against 4096²", 0.8, best.large, best.one);
}
