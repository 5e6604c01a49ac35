import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { folder, life, shell } from "../support/cli.js";

const CASES = [
  ["life com", ["combine", "completion"]],
  ["life run glider-g", ["glider-gun", "glider-gun.png", "glider-grid.rle"]],
  ["life stats --rules highl", ["highlife"]],
  ["life dump glider --edge mi", ["mirror"]],
  ["life dump glider -f life", ["life106"]],
  ["life dump --embed", ["--embed-rule"]],
];
const has = (program) => spawnSync(program, ["--version"]).status === 0;
const sorted = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => line.split("\t")[0])
    .sort();
const scriptIn = (name) => folder({ script: life(`completion ${name}`).stdout, "glider-grid.rle": "" });

test("bash completes commands, options, values, patterns and files", () => {
  const cwd = scriptIn("bash");
  for (const [line, offers] of CASES) {
    const ask = `COMP_WORDS=(${line}); COMP_CWORD=${line.split(" ").length - 1}; _life; printf '%s\\n' "\${COMPREPLY[@]}"`;
    expect(sorted(shell(`source ./script; ${ask}`, { cwd }).stdout), line).toEqual(offers.toSorted());
  }
});

test.runIf(has("fish"))("so does fish", () => {
  const cwd = scriptIn("fish");
  for (const [line, offers] of CASES) {
    const { stdout } = shell(`fish --no-config -c 'source ./script; complete -C "${line}"'`, { cwd });
    expect(sorted(stdout), line).toEqual(expect.arrayContaining(offers));
  }
});

test.runIf(has("zsh"))("zsh loads its script", () => {
  const cwd = scriptIn("zsh");
  const { stdout, stderr } = shell("ZDOTDIR=. zsh -f -c 'source ./script; print $_comps[life]'", { cwd });
  expect([stdout, stderr]).toEqual(["_life\n", ""]);
});

test("any other shell is refused", () => {
  expect(life("completion csh")).toMatchObject({ status: 2, stderr: expect.stringMatching(/bash, zsh or fish/) });
});
