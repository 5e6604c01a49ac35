// Start-up, memory, and how costs grow.
import { atMost, duration, life, peakMegabytes, soupFile, timeInTurns } from "./measure.js";

const megabytes = (ours, other) => `${Math.round(ours)} to ${Math.round(other)} MB`;

function timeAgainst(work, target, command, peer) {
  const [ours, other] = timeInTurns([command, peer]).map(({ seconds }) => seconds);
  return atMost(work, ours / other, target, `${duration(ours)} to ${duration(other)}`);
}

function memoryAgainst(work, target, command, peer) {
  const [ours, other] = [command, peer].map(peakMegabytes);
  return atMost(work, ours / other, target, megabytes(ours, other));
}

export function* startRows() {
  const siege = life("stats", "--rules", "invasion", "--gens", 22);
  yield timeAgainst("`life stats --rules invasion --gens 22` against `node -e 0`", 3, siege, [
    process.execPath,
    "-e",
    "0",
  ]);
}

export function* memoryRows() {
  const peak = peakMegabytes(life("stats", "--seed", 1, "--size", 16384, "--gens", 10));
  yield {
    work: "a 16384² soup, 10 generations",
    measured: `${Math.round(peak)} MB`,
    target: "under 250 MB",
    met: peak < 250,
  };

  const blocks = (count) => life("analyze", ...Array(count).fill("block"), "--size", 8192);
  yield memoryAgainst("memory for analysing 100 patterns on 8192² grids against 10", 1.5, blocks(100), blocks(10));

  const rows = (gens) => life("stats", "--seed", 1, "--size", 64, "--gens", gens);
  yield memoryAgainst("memory for a million rows of a 64² torus against a thousand", 1.2, rows(1e6), rows(1e3));

  // This rule's soups do not repeat, so the search ends with status 3.
  const restless = ["stats", "--seed", 1, "--size", 256, "--rules", "B34/S34", "--gens", 1e6, "--last"];
  const searching = ["sh", "-c", '"$@"; test $? = 3', "sh", ...life(...restless, "--until", "stable")];
  const bytes = peakMegabytes(searching) - peakMegabytes(life(...restless, "--threads", 1));
  const work = "looking for a repeat over a million generations of a 256² torus";
  yield {
    work,
    measured: `${Math.round(bytes)} bytes a generation`,
    target: "a digest each: 48 bytes",
    met: bytes <= 48,
  };

  const [large, small] = [12_952, 4096].map((side) => life("stats", soupFile(side, { edge: "infinite" }), "--gens", 0));
  yield timeAgainst("time to read an RLE ten times the size", 12, large, small);
  yield memoryAgainst("… and the memory", 12, large, small);
}
