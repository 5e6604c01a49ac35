// Larger than Life, as whole processes beside bgolly on the same files.
import assert from "node:assert/strict";
import { atLeast, bgolly, duration, gollyFile, life, peakMegabytes, soupFile, timeInTurns } from "./measure.js";

const BOSCO = "R5,C0,M1,S34..58,B34..45,NM";
const DISC = "R10,C0,M1,S100..180,B100..140,NC";

const soup = (side, rule) => () => soupFile(side, { rule });
const sample = (name) => () => gollyFile(`Patterns/Larger-than-Life/${name}`);

const JOBS = [
  { work: "Bosco's rule, a 1024² torus soup", file: soup(1024, BOSCO), gens: 1000, target: 3 },
  { work: "A range-10 disc, a 512² torus soup", file: soup(512, DISC), gens: 200, target: 5 },
  { work: "`gun-collection.rle`, range 5", file: sample("gun-collection.rle"), gens: 2000, target: 1 },
  { work: "`r500-alien-bug.rle`", file: sample("r500-alien-bug.rle"), gens: 100, target: 1 },
];

export function* rangeRows() {
  for (const { work, file, gens, target } of JOBS) {
    const commands = [
      life("stats", file(), "--gens", gens, "--last", "-f", "csv", "--no-header", "--columns", "population"),
      bgolly("-a", "Larger than Life", "-m", gens, "-i", gens, file()),
    ];
    const [ours, theirs] = timeInTurns(commands);
    const population = theirs.stdout.trim().split(" ").at(-1).replaceAll(",", "");
    assert.equal(ours.stdout.trim(), population, `${work}: the populations differ`);
    const detail = `${duration(ours.seconds)} to ${duration(theirs.seconds)}`;
    yield atLeast(`${work}, ${gens} generations`, theirs.seconds / ours.seconds, target, detail);

    const [used, gollys] = commands.map(peakMegabytes);
    const allowed = 2 * gollys + 60;
    const measured = `${Math.round(used)} MB to ${Math.round(gollys)} MB`;
    yield { work: "… peak memory", measured, target: `at most ${Math.round(allowed)} MB`, met: used <= allowed };
  }
}
