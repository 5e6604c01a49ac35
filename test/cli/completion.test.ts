import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import pty from "@lydell/node-pty";
import { expect, onTestFinished, test, vi } from "vitest";
import { ENV, folder, life, shell } from "../support/cli.js";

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

const INTERACTIVE = { bash: ["--norc", "--noprofile"], zsh: ["-f"] };

for (const [name, args] of Object.entries(INTERACTIVE)) {
  test.runIf(has(name))(`in ${name}, Tab completes a word as a word and a path as a path`, async () => {
    const cwd = scriptIn(name);
    for (const each of ["patterns", "mirror", "my things"]) fs.mkdirSync(path.join(cwd, each));
    fs.writeFileSync(path.join(cwd, "my things", "ship.rle"), "");
    const env = { ...ENV, TERM: "dumb", HOME: cwd, ZDOTDIR: cwd };
    const terminal = pty.spawn(name, args, { cwd, env, cols: 200 });
    onTestFinished(() => terminal.kill("SIGKILL"));
    let shown = "";
    terminal.onData((data) => {
      shown += data;
    });
    const enter = async (line) => {
      shown = "";
      terminal.write(`${line}\r`);
      await vi.waitFor(() => expect(shown).toMatch(/\{[a-z].*\|\}/), 20_000);
      return /\{([a-z].*)\|\}/.exec(shown)[1];
    };
    await enter(`source ./script; life() { printf '{%s}\\n' "$(printf '%s|' "$@")"; }; life ready`);

    expect(await enter("life patt\t")).toBe("patterns");
    expect(await enter("life dump glider --edge mi\t")).toBe("dump|glider|--edge|mirror");
    expect(await enter("life stats --rules highl\t--embed")).toBe("stats|--rules|highlife|--embed");
    expect(await enter("life dump --embed\t")).toBe("dump|--embed-rule");
    expect(await enter("life run my\tsh\t")).toBe("run|my things/ship.rle");
  });
}

test("any other shell is refused", () => {
  expect(life("completion csh")).toMatchObject({ status: 2, stderr: expect.stringMatching(/bash, zsh or fish/) });
});
