// Times whole processes, and holds what the benchmarks share.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "life-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

// Extra certificates make Node parse all of its own at every start.
const { NODE_EXTRA_CA_CERTS: _certificates, ...env } = process.env;

/** A single run of a long job can be a third out, so the headline rows take at least this many. */
export const HEADLINE_RUNS = 5;
const MOST_RUNS = 15;
const SECONDS_PER_TIMING = 3;

/** The path that an environment variable gives for a peer, which no package registry has. */
export function required(variable, what) {
  if (!process.env[variable]) throw new Error(`set ${variable} to ${what}`);
  return process.env[variable];
}

export const bgolly = (...args) => [required("BGOLLY", "the path of Golly 5's bgolly"), ...args.map(String)];
export const apgluxe = (...args) => [required("APGLUXE", "the path of apgluxe"), ...args.map(String)];
/** A file of Golly 5's, such as "Patterns/WireWorld/primes.mc" or "Rules/". */
export const gollyFile = (name) => path.join(required("GOLLY_DIR", "the folder of Golly 5's Patterns and Rules"), name);

export const life = (...args) => [process.execPath, path.join(ROOT, "bin/life.js"), ...args.map(String)];

/** Two commands at once, each with half of a job. That shows what the machine's second core can give. */
export const inTwoProcesses = (first, second = first) => {
  const line = (command) => command.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  return ["sh", "-c", `${line(first)} & ${line(second)} && wait $!`];
};
export const inTwoShards = (job) => inTwoProcesses([...job, "--shard", "1/2"], [...job, "--shard", "2/2"]);

/** One run. Past `timeout` seconds it is stopped, and its time is Infinity. */
export function runOnce([program, ...args], timeout) {
  const options = {
    env,
    cwd: scratch,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    timeout: timeout && Math.ceil(timeout * 1000),
  };
  const start = performance.now();
  const { error, status, stdout, stderr } = spawnSync(program, args, options);
  const seconds = (performance.now() - start) / 1000;
  if (error?.code === "ETIMEDOUT") return { seconds: Infinity };
  if (error || status !== 0)
    throw new Error(`${program} ${args.join(" ")} failed: ${error ?? stderr + stdout.slice(-200)}`);
  return { seconds, stdout, stderr };
}

/** For each command, the median of as many runs as fit a few seconds. They take turns, since a machine's speed drifts. */
export function timeInTurns(commands, { timeout, leastRuns = 1 } = {}) {
  const runs = commands.map(() => []);
  const wantsMore = (done) =>
    done.length < leastRuns ||
    (done.length < MOST_RUNS && done.reduce((total, { seconds }) => total + seconds, 0) < SECONDS_PER_TIMING);
  while (runs.some(wantsMore)) {
    for (const [index, command] of commands.entries()) {
      if (wantsMore(runs[index])) runs[index].push(runOnce(command, timeout));
    }
  }
  return runs.map((done) => done.sort((a, b) => a.seconds - b.seconds)[(done.length - 1) >> 1]);
}

export function time(command, timeout) {
  return timeInTurns([command], { timeout })[0];
}

/** Peak resident memory in megabytes, by GNU time. */
export function peakMegabytes(command) {
  const { stderr } = runOnce(["/usr/bin/time", "--format=%M", ...command]);
  return (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6;
}

/** An RLE file of a seeded soup. */
export function soupFile(side, { rule = "conway", edge = "wrap" } = {}) {
  const file = path.join(scratch, `${rule.replaceAll("/", "_")}-${edge}-${side}.rle`);
  if (!fs.existsSync(file)) runOnce(life("dump", "--seed", 1, "--size", side, "-r", rule, "--edge", edge, "-o", file));
  return file;
}

export function duration(seconds) {
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

export function times(ratio) {
  return `${ratio.toFixed(ratio < 3 ? 2 : ratio < 30 ? 1 : 0)}x`;
}

/** Takes the runs of a job on one thread, on two, and in two processes. */
export function threadsRow(work, target, runs) {
  const [one, two, processes] = runs.map(({ seconds }) => seconds);
  const gains = `${times(one / two)} and ${times(one / processes)} one thread's speed`;
  const detail = `${duration(two)} to ${duration(processes)}; ${gains}`;
  return atLeast(`${work} on two threads, against two processes`, processes / two, target, detail);
}

export function atLeast(work, ratio, target, detail) {
  return { work, measured: `${times(ratio)} (${detail})`, target: `at least ${target}x`, met: ratio >= target };
}

export function atMost(work, ratio, target, detail) {
  return { work, measured: `${times(ratio)} (${detail})`, target: `at most ${target}x`, met: ratio <= target };
}
