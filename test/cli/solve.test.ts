import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { folder, life, shell } from "../support/cli.js";

/** A folder with a program `./solver` that runs some shell commands. */
function withSolver(commands) {
  const cwd = folder({ solver: `#!/bin/sh\n${commands}\n` });
  fs.chmodSync(path.join(cwd, "solver"), 0o755);
  return { cwd };
}

test("a predecessor turns into the pattern, in its own place", () => {
  const { stdout } = shell(
    "life solve --before 'x=3,y=3\nbo$2bo$3o!' --gens 2 --solver builtin | life dump - --gens 2 -f life106",
  );
  expect(stdout).toBe(life(["dump", "bo$2bo$3o!", "-f", "life106"]).stdout);
});

test("each answer can go to a file of its own", () => {
  const cwd = folder();
  const { status, stderr } = life("solve --period 1 --size 3 --smallest --count 5 --solver builtin -o still-%d.rle", {
    cwd,
  });
  expect([status, stderr, fs.readdirSync(cwd)]).toEqual([
    0,
    "life: note: that is all: there are 2 answers\n",
    ["still-1.rle", "still-2.rle"],
  ]);
});

test.each([
  ["--period 2 --move 1,1 --size 7x5", /no spaceship of period 2 that moves by 1,1 stays within 7x5/],
  // A blinker has this symmetry and fits, but only off centre.
  ["--period 2 --size 4 --symmetry D4_+", /with symmetry D4_\+ about the box's centre stays within 4x4/],
  ["--before glider --loose", /no parent anywhere on the infinite plane, so it is a Garden of Eden/],
  ["--before glider --loose --margin 0", /no parent within 0 cells of its box; a larger/],
  ["--before glider --loose --max-population 2", /no parent of at most 2 cells anywhere on the infinite plane\n/],
])("none says what is proved: %s", (args, message) => {
  const { status, stdout, stderr } = life(
    `solve ${args} --solver ./solver`,
    withSolver("echo s UNSATISFIABLE; exit 20"),
  );
  expect([status, stdout]).toEqual([3, ""]);
  expect(stderr).toMatch(message);
});

test.each([
  ["echo s SATISFIABLE; echo v 1 2 0", /gave a pattern that does not do what was asked/],
  ["echo s UNKNOWN", /gave no answer \(status 0\)/],
  ["echo out of memory >&2; exit 20", /gave no answer \(status 20: out of memory\)/],
])("a solver that fails proves nothing: %s", (commands, message) => {
  const { status, stderr } = life("solve --before glider --solver ./solver", withSolver(commands));
  expect(status).toBe(1);
  expect(stderr).toMatch(message);
});

test.each([
  ["--time 2", "", 4],
  ["", "while [ ! -s pid ]; do sleep 0.1; done; kill $(cat parent);", 143],
])("ending early stops the solver, and leaves no file: %s%s", (time, kill, status) => {
  const { cwd } = withSolver("echo $PPID > parent; echo $$ > pid; exec sleep 120");
  // A solver that was left running would outlast the test's time limit.
  const solverEnds = "while [ -s pid ] && grep -qs sleep /proc/$(cat pid)/cmdline; do sleep 0.1; done";
  const command = `life solve --before glider --solver ./solver ${time} & ${kill} wait $!; echo $?; ls | grep life-solve; ${solverEnds}`;
  expect(shell(command, { cwd, env: { TMPDIR: cwd } })).toMatchObject({ stdout: `${status}\n`, status: 0 });
});

test("a numbered answer never replaces the pattern that was given", () => {
  const cwd = folder({ "a-1.rle": "3o!\n" });
  const { status, stderr } = life("solve --before a-1.rle --solver builtin -o a-%d.rle", { cwd });
  expect([status, fs.readFileSync(path.join(cwd, "a-1.rle"), "utf8")]).toEqual([1, "3o!\n"]);
  expect(stderr).toMatch(/is the input itself/);
});

test("the built-in solver gives up on time", () => {
  expect(life("solve --period 19 --size 12 --time 1 --solver builtin")).toMatchObject({ status: 4, stdout: "" });
});

test("the formula's header counts its variables and clauses", () => {
  const [header, ...clauses] = life("solve --period 2 --size 4 --max-population 5 --dimacs").stdout.trim().split("\n");
  const highest = clauses
    .flatMap((clause) => clause.split(" "))
    .reduce((most, literal) => Math.max(most, Math.abs(literal)), 0);
  expect(header).toBe(`p cnf ${highest} ${clauses.length}`);
});

test.each([
  ["", 2, /--before PATTERN, or --period P/],
  ["--period 2", 2, /--size 9x9/],
  ["--period 2 --size 5 --before glider", 2, /cannot be used with/],
  ["--period 2 --size 5x6 --symmetry c4", 1, /needs a square box/],
  ["--period 2 --size 5 --rules B03/S23", 1, /without B0/],
  ["--period 2 --size 5 --count 2 -o a.png", 2, /%d/],
  ["--period 1000 --size 5000", 1, /limit of 10 million/],
  ["--before glider --solver no-such-solver", 1, /not installed/],
])("solve %s is refused", (args, status, message) => {
  const result = life(`solve ${args}`, { cwd: folder() });
  expect(result.status).toBe(status);
  expect(result.stderr).toMatch(message);
});

test("several answers go to a pipe one after another, but not into one pattern file", () => {
  const problem = "solve --period 1 --size 3 --max-population 4 --count 5 --solver builtin";
  expect(life(problem).stdout.match(/!/g)).toHaveLength(2);
  expect(life(`${problem} -o all.rle`, { cwd: folder({}) })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("%d"),
  });
});

test.each(["-o all; cat all", "-o /dev/stdout | cat"])("each answer is written once with %s", (output) => {
  const problem = "life solve --period 1 --size 4 --count 6 --solver builtin -f jsonl";
  const lines = shell(`${problem} ${output}`, { cwd: folder() }).stdout.trim().split("\n");
  expect([lines.length, new Set(lines).size]).toEqual([6, 6]);
});

test("Ctrl-C keeps every answer so far in the file, and leaves no other", () => {
  // The first save seems to take an hour, so later answers wait. The fifth question is met by a signal.
  const trap = `
    const [fs, { Worker }] = [require("node:fs"), require("node:worker_threads")];
    const [{ renameSync }, { postMessage }, now] = [fs, Worker.prototype, performance.now.bind(performance)];
    let [saves, questions] = [0, 0];
    fs.renameSync = (...args) => (fs.writeFileSync("saves", String(++saves)), renameSync(...args));
    performance.now = () => now() + 3.6e6 * saves;
    Worker.prototype.postMessage = function (data) {
      if (data instanceof Uint8Array && ++questions === 5) process.kill(process.pid, "SIGINT");
      else postMessage.apply(this, arguments);
    };`;
  const options = { cwd: folder({ "trap.cjs": trap }), env: { NODE_OPTIONS: "--require ./trap.cjs" } };
  const solve = "life solve --period 1 --size 5 --count 99 --solver builtin -o all.jsonl";
  const { stdout } = shell(`${solve}; echo $? $(sort -u all.jsonl | wc -l) $(cat saves) $(ls -A)`, options);
  expect(stdout).toBe("130 4 2 all.jsonl saves trap.cjs\n");
});

test("the target may be empty", () => {
  expect(life("solve --before ! --smallest --solver builtin").stdout).toContain("x = 0, y = 0");
});

test("with --loose, finding none does not advise --loose", () => {
  const { stderr } = life("solve --before o! --margin 0 --loose --solver builtin");
  expect(stderr).toContain("a larger --margin may find one");
});
