import fs from "node:fs";
import { expect, test } from "vitest";
import { hasMouse } from "../../../src/player/terminal/terminal.js";
import { folder, life } from "../../support/cli.js";
import { KEYS, mouse } from "../../support/emulator.js";
import { openShell, spawnPlayer } from "../../support/terminal.js";

/**
 * Loaded before the program, this lets a test end it from within. It also lengthens the waits of a second or more,
 * after which the program gives up on a terminal, so that a busy machine does not look like a lost one.
 */
const TRAPS = `
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  import timers from "node:timers/promises";
  const longer = (ms) => (ms >= 1000 ? 60_000 : ms);
  const [later, sleep] = [setTimeout, timers.setTimeout];
  globalThis.setTimeout = (task, ms) => later(task, longer(ms));
  timers.setTimeout = (ms) => sleep(longer(ms));
  syncBuiltinESMExports();
  fs.writeFileSync("pid", String(process.pid));
  process.on("SIGURG", () => { throw new Error("a bug"); });
`;

const withTraps = () => ({ cwd: folder({ "traps.mjs": TRAPS }), env: { NODE_OPTIONS: "--import ./traps.mjs" } });

/** The player waits only briefly for a terminal's first answer, and a late one would be typed into the shell. */
async function openSilentShell() {
  const shell = await openShell();
  shell.holdAnswers();
  return shell;
}

const signal = (name) => (shell) => process.kill(Number(fs.readFileSync(`${shell.cwd}/pid`, "utf8")), name);

test.each([
  ["q", (shell) => shell.type("q"), 0],
  ["Ctrl-C", (shell) => shell.type(KEYS.interrupt), 130],
  ["SIGTERM", signal("SIGTERM"), 143],
  ["a crash", signal("SIGURG"), 1],
])("after %s the terminal is as it was", async (_, end, status) => {
  const shell = await openShell(withTraps());
  shell.type("modes=$(stty -g); life run --random\r");
  await shell.sees(/generation [1-9]/);
  await shell.until(() => expect(shell.hasAnswered).toBe(true));
  expect(shell.isRestored).toBe(false);
  end(shell);
  await shell.sees(/^ready\$ +$/m);
  expect(shell.isRestored).toBe(true);
  shell.type('echo "status $? modes $(test $modes = $(stty -g) && echo same)"\r');
  await shell.sees(`status ${status} modes same`);
});

test("a crash leaves unsaved drawing in a recovery file", async () => {
  const player = await spawnPlayer("edit", withTraps());
  player.type(mouse.click(0, 0));
  await player.sees("population 1");
  player.child.kill("SIGURG");
  await player.exited;
  expect(fs.readdirSync(player.stateFolder)).toHaveLength(1);
  await player.sees("your unsaved drawing is in");
});

test("Ctrl-Z gives the terminal back, and fg takes it again at a new size or the same", async () => {
  const shell = await openSilentShell();
  shell.type("life edit glider\r");
  await shell.sees("population 5");
  for (const columns of [100, 100]) {
    shell.type(KEYS.suspend);
    await shell.sees(/Stopped.*\n(.*\n)?ready\$ +\n/);
    expect(shell.isRestored).toBe(true);
    shell.resize(columns, 30);
    shell.type("printf '\\033c'; fg\r");
    await shell.until(() => expect(shell.status).toMatch(/population 5.*quit $/));
  }
  shell.type(mouse.click(0, 0));
  await shell.sees("population 6");
});

test("a resize draws the screen again", async () => {
  const player = await spawnPlayer("edit glider");
  player.resize(100, 30);
  await player.until(() => expect(player.status).toMatch(/population 5.*quit $/));
});

test("keys work when the pattern came from a pipe", async () => {
  const shell = await openShell({ cwd: folder({ "x.rle": "3o!" }) });
  shell.type("cat x.rle | life run -; echo ended $?\r");
  await shell.sees("playing");
  shell.type(" ");
  await shell.sees("paused");
  shell.type("q");
  await shell.sees("ended 0");
});

test("a sequence split across reads is still one key", async () => {
  const player = await spawnPlayer("edit blinker");
  // A terminal never puts an answer inside a key's sequence, but the emulator knows nothing of what is typed here.
  player.holdAnswers();
  player.type(`${KEYS.right}\x1b[`);
  await player.sees("generation 1 ");
  player.type(`C\x1b[<0;1`);
  await player.sees("generation 2 ");
  player.type(";1M");
  await player.sees("population 4");
});

// Seeds changes most of a soup's cells in each generation, so each frame is large, and lies between two marks.
const BUSY_SOUP = "run --seed 1 --size 200x98 --rules B2/S --density 0.2 --gens 0";

test("a terminal that has not shown two frames is sent no more, and then only the newest", async () => {
  const player = await spawnPlayer(BUSY_SOUP, { ...withTraps(), columns: 200, rows: 50 });
  await player.sees("Paused");
  await player.until(() => expect(player.hasAnswered).toBe(true));
  const written = player.output.length;
  const resume = player.holdAnswers();
  for (let generation = 1; generation <= 8; generation++) {
    // The clipboard shows that the keys were obeyed, and that the event loop has turned since the step.
    player.clipboard = undefined;
    player.type(KEYS.right, "Vy");
    await player.until(() => expect(player.clipboard).toBeDefined());
  }
  resume();
  await player.sees("generation 8 ");
  const frames = player.output.slice(written).split("\x1b[?2026l").length - 1;
  // Two that go unanswered, the newest, and one more if the player had not yet heard the first answer of all.
  expect(frames).toBeLessThanOrEqual(4);
});

test("keys are obeyed while the terminal takes no output", async () => {
  const player = await spawnPlayer(BUSY_SOUP, { columns: 200, rows: 50 });
  await player.sees("Paused");
  const resume = player.stopReading();
  player.type(KEYS.right.repeat(5), ":write a.rle\r");
  await player.until(() => expect(fs.existsSync(`${player.cwd}/a.rle`)).toBe(true));
  resume();
  await player.sees("generation 5 ");
});

test("copying sends RLE to the clipboard, and it comes back as a stamp even without bracketed paste", async () => {
  const player = await spawnPlayer("edit glider");
  player.type("Vy");
  await player.until(() => expect(player.clipboard).toBe("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"));
  player.type(player.clipboard.replaceAll("\n", "\r"));
  await player.sees("enter place");
  player.type(mouse.click(4, 4));
  await player.sees("generation 0  population 10");
  expect(fs.readdirSync(player.cwd)).toEqual([]);
});

test("Alt-q does not quit, and Escape alone is a key", async () => {
  const player = await spawnPlayer("edit");
  // An answer that followed Escape at once would look like Alt and a key.
  player.holdAnswers();
  player.type("\x1bq?");
  await player.sees("Ten keys");
  player.type(KEYS.escape);
  await player.loses("Ten keys");
});

test("the exit status is 3 when --gens came before --until", async () => {
  const player = await spawnPlayer("run glider --until stable --gens 1");
  await player.sees("Not stable");
  player.type("q");
  expect(await player.exited).toMatchObject({ exitCode: 3 });
});

test.each([
  [{}, true],
  [{ NO_COLOR: "1" }, false],
])("the environment %o decides the colours", async (env, isColoured) => {
  const player = await spawnPlayer("edit", { env });
  expect(player.cell(0, 0).isBgRGB()).toBe(isColoured);
});

test("on Windows the mouse needs libuv 1.51", () => {
  expect(["1.9.1", "1.50.0", "1.51.0", "2.0.0"].map((libuv) => hasMouse("win32", libuv))).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect(hasMouse("linux", "1.9.1")).toBe(true);
});

test("keys work after the pattern was typed at the terminal", async () => {
  const shell = await openShell();
  shell.type("life edit -\r");
  await shell.sees("Ctrl-D");
  shell.type("3o!\r\x04");
  await shell.sees("population 3");
  shell.type(KEYS.right);
  await shell.sees("generation 1 ");
});

test("edit needs a terminal", () => {
  expect(life("edit")).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("terminal") });
});

test("a bad pattern is refused before the screen is touched", async () => {
  const shell = await openShell({ cwd: folder({ "bad.rle": "x = 1, y = 1\no?!" }) });
  shell.type("life edit bad.rle; echo ended $?\r");
  await shell.sees("ended 1");
  expect(shell.output).not.toContain("\x1b[?1049h");
});

test("kill ends a suspended player, and its drawing is recovered", async () => {
  const shell = await openSilentShell();
  shell.type("set -b; life edit\r");
  await shell.sees("population 0");
  shell.type(mouse.click(0, 0), KEYS.suspend);
  await shell.sees("Stopped");
  shell.type("kill %1\r");
  await shell.sees("Terminated");
  expect(shell.isRestored).toBe(true);
  expect(fs.readdirSync(shell.stateFolder)).toHaveLength(1);
});
