// Whole processes beside Golly 5's bgolly, on the same files, with the populations checked.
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
  ROOT,
  runOnce,
  scratch,
  soupFile,
  time,
  timeInTurns,
  times,
} from "./measure.js";

const LIDKA = "Patterns/Life/Methuselahs/lidka-predecessor.rle";
const TWO_STATE = ["QuickLife", "HashLife"];
/** About what Node itself takes. */
const NODE_MEGABYTES = 60;

const golly = (algorithm, ...args) => bgolly("-a", algorithm, "-s", `${ROOT}golly-rules/`, ...args);

/** The populations in either program's output. */
function populations(stdout) {
  return [...stdout.matchAll(/^[\d,]+(?:: |\t)([\d,]+)/gm)].map(([, population]) => population.replaceAll(",", ""));
}

/**
 * bgolly's best time over some algorithms, the likeliest first. A later one is stopped once it has lost.
 * On a bounded grid bgolly counts every generation or none, so it is timed silent, and the populations come from
 * another run. For a slow job that one is cut short, at `checkedGens`.
 */
function timeGolly({ file, gens, algorithms, everyGeneration, checkedGens }) {
  const counting = (algorithm, last) => golly(algorithm, "-m", last, "-i", everyGeneration ? 1 : last, file);
  let best = { seconds: Infinity };
  for (const algorithm of algorithms) {
    const command = checkedGens ? golly(algorithm, "-q", "-q", "-m", gens, file) : counting(algorithm, gens);
    const run = time(command, best.seconds === Infinity ? undefined : best.seconds);
    if (run.seconds < best.seconds) best = { ...run, algorithm, command };
  }
  return checkedGens ? { ...best, stdout: runOnce(counting(best.algorithm, checkedGens)).stdout } : best;
}

function statsOf({ file, gens, everyGeneration }, ...options) {
  return life("stats", file, "--gens", gens, ...(everyGeneration ? [] : ["--last"]), "-f", "tsv", ...options);
}

/** A row with no target is there to show where life loses. */
function race(work, target, job, peer = timeGolly(job)) {
  const { leastRuns } = job;
  const [ours, theirs = peer] = timeInTurns([statsOf(job), ...(leastRuns ? [peer.command] : [])], { leastRuns });
  const counted = populations((job.checkedGens ? runOnce(statsOf({ ...job, gens: job.checkedGens })) : ours).stdout);
  assert(counted.length > 0);
  assert.deepEqual(counted, populations(peer.stdout).slice(-counted.length), `${work}: the populations differ`);
  const ratio = theirs.seconds / ours.seconds;
  const detail = `${duration(ours.seconds)} to ${peer.algorithm}'s ${duration(theirs.seconds)}`;
  if (target === undefined) return { work, measured: `${times(ratio)} (${detail})`, target: "none", met: true };
  return atLeast(work, ratio, target, detail);
}

function autoAgainstForced(job) {
  const engines = ["auto", "bitboard", "hashlife"];
  const commands = engines.map((engine) => statsOf(job, "--engine", engine));
  const timings = timeInTurns(commands, { timeout: 2 * runOnce(commands[0]).seconds });
  const [auto, ...forced] = timings.map(({ seconds }, index) => ({ engine: engines[index], seconds }));
  const [best] = forced.sort((a, b) => a.seconds - b.seconds);
  const detail = `${best.engine}, ${duration(best.seconds)}`;
  return atMost("… `auto` against the better engine", auto.seconds / best.seconds, 1.3, detail);
}

/** An RLE file of a pattern, placed by some options. */
function placed(name, pattern, ...options) {
  const file = path.join(scratch, `${name}.rle`);
  runOnce(life("dump", pattern, ...options, "-o", file));
  return file;
}

export function* torusRows() {
  const torus = (side, rule, gens, algorithms) => ({
    file: soupFile(side, { rule }),
    gens,
    algorithms,
    checkedGens: gens / 10,
  });
  yield race("4096² torus soup, 4,000 generations", 16, {
    ...torus(4096, "conway", 4000, ["QuickLife"]),
    leastRuns: HEADLINE_RUNS,
  });
  yield race("1024² torus soup, 1,000 generations", 3, torus(1024, "conway", 1000, TWO_STATE));
  yield race("invasion, 1024² torus soup, 50 generations", 20, torus(1024, "invasion", 50, ["RuleLoader"]));
  yield race("Brian's Brain, 1024² torus soup, 300 generations", 20, torus(1024, "/2/3", 300, ["Generations"]));
  yield race("B2-a/S12, 1024² torus soup, 1,000 generations", 2, torus(1024, "B2-a/S12", 1000, TWO_STATE));

  const sparse = (name, pattern, edge, gens) => {
    return {
      file: placed(name, pattern, "--size", 16384, "--edge", edge),
      gens,
      algorithms: TWO_STATE,
      checkedGens: gens,
    };
  };
  yield race("a glider on a 16384² torus, 100,000 generations", 2, sparse("glider", "glider", "wrap", 100_000));
  const lidka = sparse("lidka", gollyFile(LIDKA), "dead", 30_000);
  yield race("lidka-predecessor on a 16384² grid with dead edges, 30,000 generations", 1.5, lidka);
}

export function* planeRows() {
  const soup = (side, gens) => ({
    file: soupFile(side, { edge: "infinite" }),
    gens,
    algorithms: TWO_STATE,
    leastRuns: HEADLINE_RUNS,
  });
  const lidka = { file: gollyFile(LIDKA), gens: 30_000, algorithms: TWO_STATE, everyGeneration: true };
  for (const [work, target, job] of [
    ["4096² soup on the plane, 4,000 generations", 7, soup(4096, 4000)],
    ["2048² soup on the plane, 20,000 generations", 3.5, soup(2048, 20_000)],
    ["lidka-predecessor, 30,000 populations", 1.2, lidka],
  ]) {
    yield race(work, target, job);
    yield autoAgainstForced(job);
  }

  const gun = { file: placed("gun", "glider-gun"), gens: 100, algorithms: ["QuickLife"] };
  yield race("the glider gun, 100 generations, which is all start-up", undefined, gun);

  // The gun never repeats, so `--until` ends with status 3.
  const watched = (gens) => [
    "sh",
    "-c",
    '"$@"; test $? = 3',
    "sh",
    ...life("stats", "glider-gun", "--gens", gens, "--until", "stable"),
  ];
  const [short, long] = timeInTurns([watched(1e4), watched(1e5)]).map(({ seconds }) => seconds);
  const detail = `${duration(long)} to ${duration(short)}`;
  yield atMost("the glider gun `--until stable`, 100,000 generations against 10,000", long / short, 12, detail);
}

export function* farRows() {
  for (const [name, power, target] of [
    ["Patterns/HashLife/Eventful/metacatacryst.mc", 30, 3],
    ["Patterns/HashLife/Metacell/metapixel-galaxy.mc.gz", 20, 2],
    [LIDKA, 30, 2],
  ]) {
    // QuickLife reads no macrocell, and would take hours over a billion generations.
    const job = { file: gollyFile(name), gens: 2 ** power, algorithms: ["HashLife"], leastRuns: HEADLINE_RUNS };
    const command = golly("HashLife", "-m", job.gens, "-i", job.gens, job.file);
    const peer = { ...time(["/usr/bin/time", "--format=%M", ...command]), algorithm: "HashLife", command };
    yield race(`${path.basename(name).split(".")[0]} to 2^${power}`, target, job, peer);

    const [ours, theirs] = [peakMegabytes(statsOf(job)), (Number(peer.stderr.trim().split("\n").at(-1)) * 1024) / 1e6];
    const most = 2 * theirs + NODE_MEGABYTES;
    const measured = `${times(ours / theirs)} (${Math.round(ours)} MB to ${Math.round(theirs)} MB)`;
    yield {
      work: "… its memory, Node included",
      measured,
      target: `at most ${Math.round(most)} MB`,
      met: ours <= most,
    };
    yield autoAgainstForced(job);
  }
}

export function* fileRows() {
  const file = soupFile(4096, { edge: "infinite" });
  const [ourCopy, theirCopy] = ["ours.rle", "theirs.rle"].map((name) => path.join(scratch, name));
  const count = (rle) => life("stats", rle, "--gens", 0, "-f", "tsv");
  const versus = (work, ours, theirs) => atLeast(work, theirs / ours, 1, `${duration(ours)} to ${duration(theirs)}`);

  const reading = timeInTurns([count(file), golly("QuickLife", "-m", 0, file)]);
  assert.deepEqual(...reading.map(({ stdout }) => populations(stdout).slice(-1)));
  yield versus("reading a dense 4096² RLE", ...reading.map(({ seconds }) => seconds));

  const copying = [life("dump", file, "-o", ourCopy), golly("QuickLife", "-q", "-q", "-m", 0, "-o", theirCopy, file)];
  const seconds = timeInTurns(copying).map((run) => run.seconds);
  assert.equal(runOnce(count(ourCopy)).stdout, runOnce(count(theirCopy)).stdout);
  yield versus("reading and writing it", ...seconds);
}
