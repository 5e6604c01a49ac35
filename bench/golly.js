// Whole processes beside bgolly, on the same files.
import assert from "node:assert/strict";
import path from "node:path";
import {
  atLeast,
  atMost,
  duration,
  life,
  peakMegabytes,
  ROOT,
  runOnce,
  scratch,
  soupFile,
  time,
  timeInTurns,
} from "./measure.js";

const PATTERNS = process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns";
const LIDKA = path.join(PATTERNS, "Life/Methuselahs/lidka-predecessor.rle");
const METACATACRYST = path.join(PATTERNS, "HashLife/metacatacryst.mc");
const GALAXY = path.join(PATTERNS, "HashLife/metapixel-galaxy.mc.gz");

const TWO_STATE = ["QuickLife", "HashLife"];

const bgolly = (algorithm, ...args) => ["bgolly", "-a", algorithm, "-s", `${ROOT}golly-rules/`, ...args.map(String)];

/** The populations in either program's output. */
function populations(stdout) {
  return [...stdout.matchAll(/^[\d,]+(?:: |\t)([\d,]+)/gm)].map(([, population]) => population.replaceAll(",", ""));
}

/** bgolly's best time over some algorithms, the likeliest first. Where it need not count, it is also timed silent. */
function timeGolly({ file, gens, algorithms, everyGeneration }) {
  const args = ["-m", gens, ...(everyGeneration ? ["-i", 1] : []), file];
  let best = { ...time(bgolly(algorithms[0], ...args)), algorithm: algorithms[0] };
  for (const algorithm of algorithms) {
    const command = bgolly(algorithm, ...(everyGeneration ? [] : ["-q", "-q"]), ...args);
    const { seconds } = time(command, best.seconds);
    if (seconds < best.seconds) best = { ...best, seconds, algorithm };
  }
  return { ...best, command: bgolly(best.algorithm, ...args) };
}

function statsOf({ file, gens, everyGeneration }, ...options) {
  return life("stats", file, "--gens", gens, ...(everyGeneration ? [] : ["--last"]), "-f", "tsv", ...options);
}

function race(work, target, job, golly, ...options) {
  const ours = time(statsOf(job, ...options));
  const counted = populations(ours.stdout);
  assert(counted.length > 0);
  assert.deepEqual(counted, populations(golly.stdout).slice(-counted.length), `${work}: the populations differ`);
  const detail = `${duration(ours.seconds)} to ${golly.algorithm}'s ${duration(golly.seconds)}`;
  return atLeast(work, golly.seconds / ours.seconds, target, detail);
}

function autoAgainstForced(job) {
  const engines = ["auto", "bitboard", "hashlife"];
  const commands = engines.map((engine) => statsOf(job, "--engine", engine));
  const timings = timeInTurns(commands, 4 * runOnce(commands[0]).seconds);
  const [{ seconds: auto }, ...forced] = timings.map(({ seconds }, index) => ({ engine: engines[index], seconds }));
  const [best] = forced.sort((a, b) => a.seconds - b.seconds);
  return atMost(
    "… `auto` against the better engine",
    auto / best.seconds,
    1.3,
    `${best.engine}, ${duration(best.seconds)}`,
  );
}

export function* torusRows() {
  const torus = (side, rule, gens, algorithms) => ({ file: soupFile(side, { rule }), gens, algorithms });
  const alone = (work, target, job, golly = timeGolly(job)) =>
    race(`${work}, one thread`, target, job, golly, "--threads", 1);

  yield alone("1024² torus, 1,000 generations", 6, torus(1024, "conway", 1000, TWO_STATE));
  const large = torus(4096, "conway", 1000, TWO_STATE);
  const golly = timeGolly(large);
  yield alone("4096² torus, 1,000 generations", 35, large, golly);
  yield race("4096² torus, 1,000 generations", 60, large, golly);
  yield alone("invasion, 1024² torus, 100 generations", 60, torus(1024, "invasion", 100, ["RuleLoader"]));
  yield alone("Brian's Brain, 1024² torus, 1,000 generations", 30, torus(1024, "/2/3", 1000, ["Generations"]));
  yield alone("B2-a/S12, 1024² torus, 1,000 generations", 4, torus(1024, "B2-a/S12", 1000, TWO_STATE));
}

export function* planeRows() {
  const soup = (side, gens) => ({ file: soupFile(side, { edge: "infinite" }), gens, algorithms: TWO_STATE });
  const lidka = { file: LIDKA, gens: 30_000, algorithms: TWO_STATE, everyGeneration: true };
  for (const [work, target, job] of [
    ["4096² soup on the plane, 1,000 generations", 4, soup(4096, 1000)],
    ["1024² soup on the plane, 20,000 generations", 1.3, soup(1024, 20_000)],
    ["lidka-predecessor, 30,000 populations", 1.2, lidka],
  ]) {
    yield race(work, target, job, timeGolly(job));
    yield autoAgainstForced(job);
  }
}

export function* farRows() {
  const node = peakMegabytes([process.execPath, "-e", "0"]);
  for (const [file, power] of [
    [METACATACRYST, 24],
    [GALAXY, 20],
    [LIDKA, 30],
  ]) {
    // QuickLife reads no macrocell, and would take hours over a billion generations.
    const job = { file, gens: 2 ** power, algorithms: ["HashLife"] };
    const golly = timeGolly(job);
    yield race(`${path.basename(file).split(".")[0]} to 2^${power}`, 2, job, golly);
    const [ours, theirs] = [statsOf(job), golly.command].map(peakMegabytes);
    const detail = `${Math.round(ours)} MB, less Node's ${Math.round(node)}, to ${Math.round(theirs)} MB`;
    yield atMost("… its memory", (ours - node) / theirs, 2, detail);
    yield autoAgainstForced(job);
  }
}

export function* fileRows() {
  const file = soupFile(4096, { edge: "infinite" });
  const [ourCopy, theirCopy] = ["ours.rle", "theirs.rle"].map((name) => path.join(scratch, name));
  const count = (rle) => life("stats", rle, "--gens", 0, "-f", "tsv");
  const versus = (work, ours, theirs) => atLeast(work, theirs / ours, 1, `${duration(ours)} to ${duration(theirs)}`);

  const reading = timeInTurns([count(file), bgolly("QuickLife", "-m", 0, file)]);
  assert.deepEqual(...reading.map(({ stdout }) => populations(stdout).slice(-1)));
  yield versus("reading a dense 4096² RLE", ...reading.map(({ seconds }) => seconds));

  const copying = [life("dump", file, "-o", ourCopy), bgolly("QuickLife", "-q", "-q", "-m", 0, "-o", theirCopy, file)];
  const seconds = timeInTurns(copying).map((run) => run.seconds);
  assert.equal(runOnce(count(ourCopy)).stdout, runOnce(count(theirCopy)).stdout);
  yield versus("reading and writing it", ...seconds);
}
