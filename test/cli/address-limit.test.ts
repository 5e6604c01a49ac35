// The program under `ulimit -v`, which clusters set.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { BIN, ENV, folder, shell } from "../support/cli.js";

const LIMIT = "ulimit -v 4000000";
const limited = (command, options?) => shell(`${LIMIT}; ${command}`, options);

describe.runIf(process.platform === "linux")("under a limit of 4 GB on address space", () => {
  test.each([
    "stats acorn --gens 1e9 --last",
    "stats --seed 1 --size 2048 --gens 2000 --last --threads 4",
    "stats --rules wireworld --gens 500 --last",
    "analyze glider-gun r-pentomino pulsar --objects",
    "search --root a --soups 500 --threads 16",
    "dump lwss --loop --format gif | cksum",
  ])("life %s gives what it gives with no limit", (args) => {
    const free = shell(`life ${args}`);
    expect(free.status).toBe(0);
    expect(limited(`life ${args}`)).toEqual(free);
  });

  test("it reads standard input and numbered files, and keeps its exit status", () => {
    const { stdout } = limited("echo 'o!' | life combine - /dev/fd/5 --at 2,0 <(echo 'o!') --at 4,0 5< <(echo 'o!')");
    expect(stdout).toContain("obobo!");
    expect(limited("life stats --no-such-option").status).toBe(2);
  });

  test("a pattern that outgrows its share is told which limit to raise", () => {
    const { status, stderr } = shell("ulimit -v 1500000; life stats --seed 1 --size 20000 --gens 1");
    expect(stderr).toMatch(/out of memory: .*raise `ulimit -v`/);
    expect(status).toBe(1);
  });

  test("a signal to the process that was started reaches the job, which tidies up", async () => {
    const cwd = folder();
    const args = [process.execPath, BIN, "stats", "--seed", "1", "--gens", "1e15", "-o", "counts.csv"];
    const child = spawn("bash", ["-c", `${LIMIT}; exec "$@"`, "-", ...args], { cwd, env: ENV, stdio: "ignore" });
    const exit = once(child, "exit");
    try {
      await vi.waitFor(() => expect(fs.readdirSync(cwd)).not.toEqual([]), 30_000);
    } finally {
      child.kill("SIGTERM");
    }
    expect(await exit).toEqual([null, "SIGTERM"]);
    expect(fs.readdirSync(cwd)).toEqual([]);
  });
});
