import fs from "node:fs";
import { expect, test } from "vitest";
import { folder, life } from "../support/cli.js";
import { KEYS, mouse, openPlayer, openShell } from "../support/terminal.js";

/** Loaded before the program, this lets a test end it from within. */
const TRAPS = `
  import fs from "node:fs";
  fs.writeFileSync("pid", String(process.pid));
  process.on("SIGUSR2", () => { throw new Error("a bug"); });
`;

const signal = (name) => (shell) => process.kill(Number(fs.readFileSync(`${shell.cwd}/pid`, "utf8")), name);

test.each([
  ["q", (shell) => shell.type("q"), 0],
  ["Ctrl-C", (shell) => shell.type(KEYS.interrupt), 130],
  ["SIGTERM", signal("SIGTERM"), 143],
  ["a crash", signal("SIGUSR2"), 1],
])("after %s the terminal is as it was", async (_, end, status) => {
  const shell = await openShell({ cwd: folder({ "traps.mjs": TRAPS }), env: { NODE_OPTIONS: "--import ./traps.mjs" } });
  shell.type("modes=$(stty -g); life run --random\r");
  await shell.sees(/generation [1-9]/);
  expect(shell.isRestored).toBe(false);
  end(shell);
  await shell.sees(/^ready\$ +$/m);
  expect(shell.isRestored).toBe(true);
  shell.type('echo "status $? modes $(test $modes = $(stty -g) && echo same)"\r');
  await shell.sees(`status ${status} modes same`);
});

test("a crash leaves unsaved drawing in a recovery file", async () => {
  const env = { NODE_OPTIONS: "--import ./traps.mjs" };
  const player = await openPlayer("edit", { cwd: folder({ "traps.mjs": TRAPS }), env });
  player.type(mouse.click(0, 0));
  await player.sees("population 1");
  player.child.kill("SIGUSR2");
  await player.exited;
  expect(fs.readdirSync(player.stateFolder)).toHaveLength(1);
  expect(player.text).toContain("your unsaved drawing is in");
});

test("Ctrl-Z gives the terminal back, and fg takes it again at a new size or the same", async () => {
  const shell = await openShell();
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

test("a resize, down to 1x1, loses no cell", async () => {
  const player = await openPlayer("edit --random");
  player.type("x");
  await player.loses("--seed");
  const before = player.text;
  for (const [columns, rows] of [
    [1, 1],
    [3, 2],
    [200, 50],
  ]) {
    const written = player.output.length;
    player.resize(columns, rows);
    await player.until(() => expect(player.output.length).toBeGreaterThan(written));
  }
  await player.until(() => expect(player.status).toContain("generation"));
  player.resize(80, 24);
  await player.until(() => expect(player.text).toBe(before));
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
  const player = await openPlayer("edit blinker");
  player.type(`${KEYS.right}\x1b[`);
  await player.sees("generation 1 ");
  player.type(`C\x1b[<0;1`);
  await player.sees("generation 2 ");
  player.type(";1M");
  await player.sees("population 4");
});

test("a frame holds only what changed", async () => {
  const player = await openPlayer("edit blinker");
  player.type(KEYS.right.repeat(10));
  await player.sees("generation 10 ");
  const written = player.output.length;
  player.type(KEYS.right);
  await player.sees("generation 11 ");
  expect(Buffer.byteLength(player.output.slice(written))).toBeLessThan(200);
});

test.each(["stopReading", "holdAnswers"])("a slow terminal (%s) gets the newest frame, and no queue", async (stall) => {
  const player = await openPlayer("run --random --rules B2/S --density 0.2 --gens 0", { columns: 200, rows: 50 });
  await player.sees("Paused");
  const written = player.output.length;
  const resume = player[stall]();
  for (let generation = 1; generation <= 40; generation++) {
    // The file shows that the keys were obeyed, and that there was time for a frame.
    player.type(KEYS.right, "Sg", `${generation}.rle\r`);
    await player.until(() => expect(fs.existsSync(`${player.cwd}/${generation}.rle`)).toBe(true));
  }
  resume();
  await player.sees("Saved 40.rle");
  expect(player.output.slice(written).split("\x1b[?2026l").length).toBeLessThan(20);
});

test("running out of memory pauses with a message, and the pattern can still be saved", async () => {
  const player = await openPlayer("run glider-gun --engine bitboard --max-memory 1M --speed 1e9");
  await player.sees(/memory[\s\S]*paused/);
  player.type(KEYS.save, "g", "kept.rle\r");
  await player.sees("Saved kept.rle");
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
  const shell = await openShell();
  shell.type("set -b; life edit\r");
  await shell.sees("population 0");
  shell.type(mouse.click(0, 0), KEYS.suspend);
  await shell.sees("Stopped");
  shell.type("kill %1\r");
  await shell.sees("Terminated");
  expect(shell.isRestored).toBe(true);
  expect(fs.readdirSync(shell.stateFolder)).toHaveLength(1);
});
