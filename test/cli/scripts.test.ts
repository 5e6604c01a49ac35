// How the program behaves towards a shell: errors, statuses, pipes, colour and signals.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import pty from "@lydell/node-pty";
import { describe, expect, test, vi } from "vitest";
import { COMMANDS } from "../../src/cli/commands/commands.js";
import { BIN, ENV, folder, life, shell } from "../support/cli.js";

describe("bad input gets one message, its status, and leaves the output alone", () => {
  const files = { "out.csv": "old", empty: "", prose: "Dear Sir, it is in the post.\n", "ab.rle": "x = 2, y = 1\nAB!" };

  test.each([
    ["missing.rle", 1, /missing\.rle/],
    [".", 1, /folder/],
    ["empty", 1, /empty/],
    ["prose", 1, /prose/],
    ["ab.rle", 1, /state/],
    ["glider-gun --size 20", 1, /36x9.*20x20/],
    ["siege --gens 0", 1, /--gens \+0/],
    ["glider --columns red", 1, /no column "red"; its columns are .* and alive/],
    ["glider --size 9 --engine hashlife", 1, /hashlife/i],
    ["--seed 1 --size 8192 --max-memory 1M", 1, /out of memory.*--max-memory/],
    ["glider --rules B1/S012345678 --gens 1e6 --last --engine bitboard --max-memory 2M", 1, /out of memory/],
    ["missing.rle --rules B9/S", 2, /B9\/S/],
    ["glider --gens ten", 2, /--gens must be/],
    ["glider --gens -5", 2, /--gens must be/],
    ["glider --gens 1.5", 2, /--gens must be/],
    ["glider --gens 9^9^9", 2, /--gens must be/],
    ["glider --gens 1e999999999", 2, /--gens must be/],
    ["glider --every 0", 2, /--every must be/],
    ["glider --every 2 --last", 2, /cannot be used with/],
    ["glider --size 0x9", 2, /--size must be/],
    ["glider --size 3e9", 2, /--size.*too large/],
    ["glider --seed 1", 2, /not both/],
    ["--density 30", 2, /--density must be/],
    ["glider --columns x,,y", 2, /--columns must be/],
    ["glider --gnes 4", 2, /did you mean --gens/],
    ["glider --plot", 2, /-o chart.svg/],
    ["glider block", 2, /too many arguments/],
  ])("%s", (args, expectedStatus, cause) => {
    const cwd = folder(files);
    const { status, stdout, stderr } = life(`stats ${args} -o out.csv`, { cwd });
    expect(stderr).toMatch(cause);
    expect(stderr).toMatch(/^life: [^\n]+\n$/);
    expect([status, stdout]).toEqual([expectedStatus, ""]);
    expect(fs.readdirSync(cwd).sort()).toEqual(Object.keys(files).sort());
    expect(fs.readFileSync(path.join(cwd, "out.csv"), "utf8")).toBe("old");
  });

  test.each([
    ["life stats glider --gens 1e15 -o gone/out.csv", /gone\/out\.csv: its folder does not exist/],
    ["life stats glider -o .", /is a folder/],
    ["ulimit -f 8; life dump --seed 1 --size 1000 -o out.csv -f rle", /out\.csv: file too large/],
  ])("%s", (command, cause) => {
    const cwd = folder({ "out.csv": "old" });
    const { status, stderr } = shell(command, { cwd });
    expect(stderr).toMatch(cause);
    expect([status, shell("ls -A; cat out.csv", { cwd }).stdout]).toEqual([1, "out.csv\nold"]);
  });

  test.each([
    ["stats", "\x1b[2J"],
    ["stats", "--\x1b[2J"],
    ["\x1b[2J"],
    ["rules", "\x1b[2J"],
    ["stats", "-g", "\x1b[2J"],
  ])("an escape code in an argument stays text", (...args) => {
    const { stderr } = life(args);
    expect(stderr).toContain("[2J");
    expect(stderr).not.toContain("\x1b");
  });
});

test.each([
  ["stats mine.rle -o mine.rle", 2],
  ["stats mine.rle -f csv -o ./mine.rle", 1],
  ["stats - -f csv -o mine.rle < mine.rle", 1],
  ["analyze block - -f json -o link.rle < mine.rle", 1],
  ["dump link.rle -f gif -o mine.rle", 1],
  ["dump /dev/stdin -f json -o mine.rle < mine.rle", 1],
  ["combine block mine.rle -f json -o mine.rle", 1],
])("what is no pattern file does not replace an input: %s", (args, status) => {
  const cwd = folder({ "mine.rle": "3o!" });
  fs.symlinkSync("mine.rle", path.join(cwd, "link.rle"));
  const stderr = expect.stringMatching(status === 1 ? /is the input itself/ : /cannot write \.rle/);
  expect(shell(`life ${args}`, { cwd })).toMatchObject({ status, stderr });
  expect(fs.readFileSync(path.join(cwd, "mine.rle"), "utf8")).toBe("3o!");
});

describe("help", () => {
  test("bare life gives three examples", () => {
    const { status, stdout } = life("");
    expect([status, stdout.match(/^ {2}life /gm).length]).toEqual([0, 3]);
  });

  test.each(COMMANDS.map(({ name }) => name))("%s --help ends with examples", (name) => {
    expect(life(`${name} --help`).stdout).toMatch(/Examples:\n( {2}.*life .*\n)+$/);
  });

  test.runIf(fs.existsSync("/dev/full")).each(["--help", "--version", ""])(
    "life %s fails if it cannot print",
    (args) => {
      expect(shell(`life ${args} > /dev/full`)).toMatchObject({ status: 1, stderr: expect.stringMatching(/no space/) });
    },
  );

  test("rules and patterns list, explain and speak JSON", () => {
    expect(life("rules").stdout).toMatch(/^highlife +B36\/S23 +\w/m);
    expect(life("rules 23/36").stdout).toMatch(/^B36\/S23 \(highlife\).*born with 3 or 6/s);
    const seeds = JSON.parse(life("rules b2s -f json").stdout);
    const text = expect.any(String);
    expect(seeds).toEqual({ name: "seeds", rule: "B2/S", about: text, states: ["empty", "alive"], explanation: text });
    expect(JSON.parse(life("rules -f json").stdout)).toContainEqual(seeds);
    expect(JSON.parse(life("patterns block -f json").stdout)).toEqual({
      ...{ name: "block", title: "Block", kind: "still-life", discoverer: text, about: text },
      ...{ rule: "B3/S23", files: ["block.rle"] },
    });
    expect(life("patterns glider").stdout).toMatch(/Richard Guy.*▀▀▀/s);
    expect(JSON.parse(life("patterns -f json").stdout).length).toBeGreaterThanOrEqual(25);
  });

  test("--rule is --rules", () => {
    expect(life("dump block --rule highlife").stdout).toContain("rule = B36/S23");
  });
});

describe("pipes", () => {
  test.each(["stats glider-gun", "run glider", "dump glider --every 1 -f jsonl", "stats glider -o /dev/stdout"])(
    "head ends %s quietly",
    (command) => {
      const { status, stdout, stderr } = shell(`life ${command} --gens 1e15 | head -n 1`);
      expect([status, stdout.split("\n").length, stderr]).toEqual([0, 2, ""]);
    },
  );

  test("notes go to stderr, and --quiet drops them", () => {
    expect(shell("echo 3o! | life stats -g 0").stderr).toMatch(/glider-gun.*\n.*name it as -/);
    expect(life("stats -g 0 --quiet").stderr).toBe("");
  });

  test.each([
    ["", {}, false],
    ["--color always", { NO_COLOR: "1" }, true],
    ["", { FORCE_COLOR: "1" }, true],
    ["", { FORCE_COLOR: "0" }, false],
    ["--color never", { FORCE_COLOR: "1" }, false],
  ])("colour with %j and %j: %s", (option, env, hasColour) => {
    const { stdout, stderr } = life(`run siege -g 1 ${option}`, { env });
    expect([stdout.includes("\x1b"), stderr]).toEqual([hasColour, ""]);
  });
});

describe("a long job", () => {
  const ENDLESS = "stats --seed 1 --size 2048 --rules B34/S34 --gens 1e12 --last".split(" ");

  test.each(["SIGINT", "SIGTERM", "SIGQUIT"])("ends on %s, and leaves no half-written file", async (signal) => {
    const cwd = folder({ "out.csv": "old" });
    const args = "dump --seed 1 --size 512 --rules B34/S34 --gens 1e12 --every 1 -f jsonl -o out.csv".split(" ");
    const child = spawn("bash", ["-c", 'ulimit -c 0; exec "$@"', "-", process.execPath, BIN, ...args], {
      cwd,
      env: ENV,
    });
    await vi.waitFor(() => expect(fs.readdirSync(cwd)).toHaveLength(2), 30_000);
    child.kill(signal);
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect(shell("ls -A; cat out.csv", { cwd }).stdout).toBe("out.csv\nold");
  });

  function inTerminal(args) {
    const terminal = pty.spawn(process.execPath, [BIN, ...args], { env: ENV });
    const session = { terminal, output: "", ended: new Promise((resolve) => terminal.onExit(resolve)) };
    terminal.onData((data) => {
      session.output += data;
    });
    return session;
  }

  test("shows a progress bar on a terminal, and changes no mode that Ctrl-C would leave changed", async () => {
    const session = inTerminal(ENDLESS);
    await vi.waitFor(() => expect(session.output).toMatch(/0% +generation \d+/), 30_000);
    session.terminal.write("\x03");
    expect((await session.ended).signal).toBe(2);
    expect(session.output).not.toContain("\x1b[?");
  });

  test("never writes a picture to a terminal", async () => {
    const session = inTerminal(["dump", "glider", "-f", "png"]);
    expect((await session.ended).exitCode).toBe(2);
    await vi.waitFor(() => expect(session.output).toContain("-o out.png"), 30_000);
  });
});
