// What `life analyze` costs: a proof, a census, and the watching of a run.
import fs from "node:fs";
import path from "node:path";
import { atMost, duration, life, runOnce, scratch, time, timeInTurns } from "./measure.js";

/** Jason Summers's backrake 1. */
const BACKRAKE = `
.....OOO...........OOO.....
....O...O.........O...O....
...OO....O.......O....OO...
..O.O.OO.OO.....OO.OO.O.O..
.OO.O....O.OO.OO.O....O.OO.
O....O...O..O.O..O...O....O
............O.O............
OO.......OO.O.O.OO.......OO
............O.O............
......OOO.........OOO......
......O...O.........O......
......O.O....OOO...........
............O..O....OO.....
...............O...........
...........O...O...........
...........O...O...........
...............O...........
............O.O............
`;

function fileOf(name, text) {
  const file = path.join(scratch, name);
  fs.writeFileSync(file, text);
  return file;
}

/** A still life of two diagonal lines, in a square of this side. */
function bargeFile(side) {
  const middle = Array.from({ length: side - 2 }, (_, row) => `${row > 0 ? `${row}b` : ""}obo`);
  return fileOf(`barge-${side}.rle`, `x = ${side}, y = ${side}\n${["bo", ...middle, `${side - 2}bo`].join("$\n")}!\n`);
}

/** What a soup on the plane has left by the time it has settled. */
function ashFile(side) {
  const file = path.join(scratch, `ash-${side}.rle`);
  runOnce(life("dump", "--seed", 1, "--size", side, "--edge", "infinite", "--gens", 40_000, "-o", file));
  return file;
}

const analyze = (...args) => life("analyze", ...args, "--format", "json");

/** A row that times a wrong answer would mean nothing. */
function verdictOf({ stdout }, kind) {
  const verdict = JSON.parse(stdout);
  if (verdict.kind !== kind) throw new Error(`${verdict.file} is a ${kind}, but was called ${verdict.kind}`);
  return verdict;
}

/** Each run's `seconds` are less those of a job with nothing to do, so that start-up does not flatter a ratio. */
function timeWithoutStart(...commands) {
  const [start, ...runs] = timeInTurns([life("stats", "block", "--gens", 0), ...commands]);
  return runs.map((run) => ({ ...run, seconds: run.seconds - start.seconds }));
}

function ratioRow(work, target, [more, less], detail = "") {
  const times = `${duration(more.seconds)} to ${duration(less.seconds)} after start-up${detail}`;
  return atMost(work, more.seconds / less.seconds, target, times);
}

export function* analysisRows() {
  const proof = time(analyze(fileOf("backrake.cells", BACKRAKE.trimStart())));
  verdictOf(proof, "rake");
  yield {
    work: "proving that backrake 1 is a rake",
    measured: duration(proof.seconds),
    target: "under 500 ms",
    met: proof.seconds < 0.5,
  };

  const barges = timeWithoutStart(analyze(bargeFile(16_000)), analyze(bargeFile(1600)));
  for (const run of barges) verdictOf(run, "still-life");
  yield ratioRow("analysing a barge 16,000 cells long against one of 1,600", 12, barges);

  const ashes = timeWithoutStart(analyze(ashFile(4096)), analyze(ashFile(1296)));
  const objects = verdictOf(ashes[0], "settles").census.reduce((sum, { count }) => sum + count, 0);
  yield ratioRow("a census of a 4096² soup's ash against a tenth as much", 12, ashes, `; ${objects} objects`);

  const soup = ["--seed", 1, "--size", 1024, "--edge", "infinite"];
  const { generation } = verdictOf(runOnce(analyze(...soup)), "settles");
  const runs = timeWithoutStart(analyze(...soup), life("stats", ...soup, "--gens", generation, "--last"));
  yield ratioRow("analysing a 1024² soup against running it to the same end", 10, runs);
}
