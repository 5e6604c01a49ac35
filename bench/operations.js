// Turning and joining patterns: soups through the library, and a macrocell as a whole process.
import assert from "node:assert/strict";
import path from "node:path";
import { loadPattern } from "../dist/js/index.js";
import { atMost, duration, gollyFile, life, peakMegabytes, runOnce, scratch, soupFile, time } from "./measure.js";

const populationOf = (file) => runOnce(life("stats", file, "--gens", 0, "--columns", "population")).stdout;

/** The result of some work in this process, and its time on its first run. */
async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000 };
}

export async function* operationRows() {
  const file = soupFile(4096, { edge: "infinite" });
  const reading = await timed(async () => [await loadPattern(file), await loadPattern(file)]);
  const [first, second] = reading.result;
  const jobs = {
    Turning: () => [first.rotate(90), second.rotate(270)],
    Joining: () => first.xor(second.translate(13, 7)),
  };
  for (const [name, job] of Object.entries(jobs)) {
    const { seconds } = await timed(job);
    const detail = `${duration(seconds)} to ${duration(reading.seconds)}`;
    yield atMost(`${name} two 4096² soups, against reading them`, seconds / reading.seconds, 1, detail);
  }

  const gun = gollyFile("Patterns/HashLife/Metacell/metapixel-p216-gun.mc.gz");
  const turnedGun = path.join(scratch, "turned.mc");
  const command = life("dump", gun, "--rotate", 90, "-o", turnedGun);
  const { seconds } = time(command);
  assert.equal(populationOf(turnedGun), populationOf(gun));
  yield {
    work: "Turning and writing `metapixel-p216-gun`",
    measured: duration(seconds),
    target: "under 2 s",
    met: seconds < 2,
  };
  const megabytes = peakMegabytes(command);
  yield {
    work: "… peak memory",
    measured: `${Math.round(megabytes)} MB`,
    target: "under 300 MB",
    met: megabytes < 300,
  };
}
