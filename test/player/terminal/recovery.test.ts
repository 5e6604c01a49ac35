import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { folder } from "../../support/cli.js";
import { KEYS, mouse } from "../../support/emulator.js";
import { countsIn } from "../../support/player.js";
import { spawnPlayer } from "../../support/terminal.js";

const BLINKER = mouse.click(10, 5) + mouse.click(12, 5) + mouse.click(14, 5);

describe("recovery", () => {
  test.each([
    ["SIGTERM", (player) => player.child.kill("SIGTERM")],
    ["a hang-up", (player) => player.child.destroy()],
    ["Ctrl-C twice", (player) => player.type(KEYS.interrupt, KEYS.interrupt)],
  ])("after %s the drawing is in a file", async (_, end) => {
    const player = await spawnPlayer("edit");
    player.type(BLINKER, " ");
    await player.until(() => expect(player.generation).toBeGreaterThan(1n));
    end(player);
    await player.exited;
    const [file, ...others] = fs.readdirSync(player.stateFolder);
    expect(others).toEqual([]);
    expect(await countsIn(player, path.join(player.stateFolder, file))).toBe("0,3");
  });

  test("there is no file when nothing was drawn", async () => {
    const player = await spawnPlayer("run glider");
    player.child.kill("SIGTERM");
    await player.exited;
    expect(fs.existsSync(player.stateFolder)).toBe(false);
  });
});

test.each([
  ["Ctrl-C", (player) => player.type(KEYS.interrupt)],
  ["SIGTERM", (player) => player.child.kill("SIGTERM")],
])("%s gives up a long save and leaves no part of it", async (_, end) => {
  const player = await spawnPlayer("edit --seed 1 --size 8192");
  player.type("S", "a.lif\r");
  await player.until(() => expect(fs.readdirSync(player.cwd).join()).toContain(".tmp"));
  end(player);
  await player.exited;
  expect(fs.readdirSync(player.cwd)).toEqual([]);
});

test("a second hang-up does not cut recovery short", async () => {
  const trap = `
    import fs from "node:fs";
    const { mkdirSync } = fs;
    fs.mkdirSync = (...args) => (process.kill(process.pid, "SIGHUP"), mkdirSync(...args));
  `;
  const env = { NODE_OPTIONS: "--import ./trap.mjs" };
  const player = await spawnPlayer("edit", { cwd: folder({ "trap.mjs": trap }), env });
  player.type(BLINKER);
  await player.sees("population 3");
  player.child.kill("SIGHUP");
  await player.exited;
  const [file] = fs.readdirSync(player.stateFolder);
  expect(await countsIn(player, path.join(player.stateFolder, file))).toBe("0,3");
});
