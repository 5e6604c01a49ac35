// What `life find` costs, against the run that makes the pattern which it searches.
import path from "node:path";
import { atMost, duration, life, runOnce, scratch, soupFile, timeInTurns } from "./measure.js";

/** A row that times a wrong answer would mean nothing. */
function expectCount(count, least, most) {
  if (!(count >= least && count <= most)) throw new Error(`found ${count} gliders, not ${least} to ${most}`);
  return count;
}

function ratioRow(work, target, [finding, running], count) {
  const detail = `${duration(finding.seconds)} to ${duration(running.seconds)}; ${count} gliders`;
  return atMost(work, finding.seconds / running.seconds, target, detail);
}

export function* findRows() {
  const [soup, ash] = [soupFile(4096), path.join(scratch, "ash-after-1000.rle")];
  runOnce(life("dump", soup, "--gens", 1000, "-o", ash));
  // The search is timed whole, with its start-up and its reading. The stepping is timed without them.
  const [listing, stepping, loading] = timeInTurns([
    life("find", "glider", ash, "--format", "csv", "--no-header"),
    life("stats", soup, "--gens", 1000, "--last"),
    life("stats", soup, "--gens", 0),
  ]);
  const listed = expectCount(String(listing.stdout).split("\n").length - 1, 300, 3000);
  const steps = { seconds: stepping.seconds - loading.seconds };
  yield ratioRow(
    "listing the gliders of a 4096² soup at generation 1,000, against those steps",
    5,
    [listing, steps],
    listed,
  );

  const runs = timeInTurns([
    life("find", "glider", "glider-gun", "--gens", "3e9", "--count"),
    life("stats", "glider-gun", "--gens", "3e9", "--last"),
  ]);
  const counted = expectCount(Number(runs[0].stdout), 1e8 - 10, 1e8 + 10);
  yield ratioRow("counting a gun's gliders at generation 3e9, against reaching it", 3, runs, counted);
}
