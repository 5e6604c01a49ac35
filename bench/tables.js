// Rules with many states, as whole processes beside Golly 5's bgolly; and HashLife in less memory than it would like.
import assert from "node:assert/strict";
import path from "node:path";
import {
  atLeast,
  atMost,
  bgolly,
  duration,
  gollyFile,
  HEADLINE_RUNS,
  life,
  peakMegabytes,
  time,
  timeInTurns,
} from "./measure.js";

const PRIMES = { file: "WireWorld/primes.mc", gens: 2 ** 20, algorithm: "RuleLoader" };
const JOBS = [
  { ...PRIMES, gens: 2 ** 22, target: 2.5 },
  { file: "Turmites/LangtonsAnt_LLRR.rle", gens: 1_000_000, algorithm: "RuleLoader", target: 3 },
  { file: "Loops/Langtons-Loops.rle", gens: 40_000, algorithm: "RuleLoader", target: 1.5 },
  { file: "Self-Rep/JvN/sphinx.mc.gz", gens: 2 ** 22, algorithm: "JvN", target: 1.5 },
];
const METACATACRYST = { file: "HashLife/Eventful/metacatacryst.mc", gens: 2 ** 26 };
/** About what Node itself takes. */
const NODE_MEGABYTES = 60;

const nameOf = ({ file, gens }) => `${path.basename(file).split(".")[0]} to ${gens.toLocaleString("en")}`;
const lastPopulation = ({ stdout }) => /([\d,]+)\s*$/.exec(stdout)[1].replaceAll(",", "");

function stats({ file, gens }, ...options) {
  const pattern = gollyFile(`Patterns/${file}`);
  return life("stats", pattern, "--rule-path", gollyFile("Rules"), "--gens", gens, "--last", "-f", "tsv", ...options);
}

/** bgolly's command with the step that suits it best: the whole run, or a part that divides it. */
function bestGolly({ file, gens, algorithm }) {
  const command = (step) =>
    bgolly("-a", algorithm, "-s", gollyFile("Rules/"), "-m", gens, "-i", step, gollyFile(`Patterns/${file}`));
  const odd = gens / (gens & -gens);
  let best = { seconds: Infinity };
  for (const step of new Set([gens, gens / 8, gens / 64, odd].filter((each) => each > 1))) {
    const { seconds } = time(command(step), best.command && best.seconds);
    if (seconds < best.seconds) best = { seconds, command: command(step) };
  }
  return best.command;
}

export function* tableRows() {
  for (const job of JOBS) {
    const commands = [stats(job), bestGolly(job)];
    const [ours, theirs] = timeInTurns(commands, { leastRuns: HEADLINE_RUNS });
    assert.equal(lastPopulation(ours), lastPopulation(theirs), `${job.file}: the populations differ`);
    const detail = `${duration(ours.seconds)} to ${job.algorithm}'s ${duration(theirs.seconds)}`;
    yield atLeast(nameOf(job), theirs.seconds / ours.seconds, job.target, detail);

    const [ourPeak, theirPeak] = commands.map(peakMegabytes).map(Math.round);
    const allowed = 2 * theirPeak + NODE_MEGABYTES;
    const measured = `${ourPeak} MB to ${theirPeak} MB`;
    yield { work: "… its peak memory", measured, target: `at most ${allowed} MB`, met: ourPeak <= allowed };
  }
}

export function* crampedRows() {
  for (const job of [PRIMES, METACATACRYST]) {
    const command = (...options) => stats(job, "--engine", "hashlife", ...options);
    // What it would like is what the run adds to the peak of a process that only loads the pattern.
    const wanted = peakMegabytes(command()) - peakMegabytes(stats({ ...job, gens: 0 }, "--engine", "hashlife"));
    const roomy = time(command());
    for (const [words, share, target] of [
      ["half", 1 / 2, 2],
      ["a quarter", 1 / 4, 8],
    ]) {
      const cramped = time(command("--max-memory", Math.round(wanted * share * 1e6)));
      assert.equal(cramped.stdout, roomy.stdout);
      const work = `HashLife's time for ${nameOf(job)} in ${words} of its ${Math.round(wanted)} MB`;
      yield atMost(
        work,
        cramped.seconds / roomy.seconds,
        target,
        `${duration(cramped.seconds)} to ${duration(roomy.seconds)}`,
      );
    }
  }
}
