// Turning and joining patterns, as whole processes.
import assert from "node:assert/strict";
import path from "node:path";
import {
  atMost,
  duration,
  gollyFile,
  life,
  peakMegabytes,
  runOnce,
  scratch,
  soupFile,
  time,
  timeInTurns,
} from "./measure.js";

const populationOf = (...args) => life("stats", ...args, "--gens", 0, "--no-header", "--columns", "population");

export function* operationRows() {
  // Writing RLE takes longer than any operation, so each job is set against a plain copy in the same format.
  const soup = soupFile(4096, { edge: "infinite" });
  const written = path.join(scratch, "written.rle");
  const [read, turned, copied, joined] = timeInTurns([
    populationOf(soup),
    populationOf(soup, "--rotate", 90),
    life("dump", soup, "-o", written),
    life("combine", soup, "--at", "0,0", soup, "--rotate", 90, "--at", "13,7", "--op", "xor", "-o", written),
  ]).map(({ seconds }) => seconds);
  const against = (work, seconds, reads) =>
    atMost(work, seconds / (reads * read), 2, `${duration(seconds)} to ${duration(reads * read)}`);
  yield against("Reading and turning a 4096² soup, against reading it", turned, 1);
  yield against(
    "Reading, turning and joining two, against reading both (less writing one)",
    joined - (copied - read),
    2,
  );

  const gun = gollyFile("Patterns/HashLife/metapixel-p216-gun.mc.gz");
  const turnedGun = path.join(scratch, "turned.mc");
  const command = life("dump", gun, "--rotate", 90, "-o", turnedGun);
  const { seconds } = time(command);
  assert.equal(runOnce(populationOf(turnedGun)).stdout, runOnce(populationOf(gun)).stdout);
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
