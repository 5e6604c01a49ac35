import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { DUMP_FORMATS } from "../../../src/export/dump-formats.js";
import { folder } from "../../support/cli.js";
import { KEYS, mouse, paste } from "../../support/emulator.js";
import { countsIn, openPlayer } from "../../support/player.js";

test(":goto goes forward, back, by a count, and to a cell", async () => {
  const player = await openPlayer("edit r-pentomino");
  for (const [line, words] of [
    ["goto 1,103", "generation 1103  population 116"],
    ["goto 2", "generation 2  population 7"],
    ["g +1e9", "generation 1000000002  population 116"],
    ["-2", "generation 1000000000 "],
    ["goto 40,-7", /cursor +40, -7/],
  ]) {
    player.type(`:${line}\r`);
    await player.sees(words);
  }
});

test("escape stops a :goto that would not end", async () => {
  const player = await openPlayer("edit --seed 1 --size 200 --rules B2/S");
  player.type(":goto 1e15\r");
  await player.sees("going to");
  player.type(KEYS.escape);
  await player.sees("paused");
});

test(":rule, :size and :edge keep the cells, and are undone one by one", async () => {
  const player = await openPlayer("edit glider");
  const steps = [
    [":rule highlife\r", "highlife B36/S23"],
    [":size 9x8\r", /grid +9x8 dead edges/],
    [":edge wrap\r", /grid +9x8 torus/],
    [":rule invasion\r", /red 5[\s\S]*/],
  ];
  for (const [keys, words] of [
    ...steps,
    ...steps
      .slice(0, -1)
      .map(([, words]) => ["u", words])
      .reverse(),
    ["u", "conway"],
  ]) {
    player.type(keys);
    await player.sees(words);
    expect(player.picture()).toBe(".O/..O/OOO");
  }
});

test("a drawing that :rule left behind in the past is asked about until the run is saved", async () => {
  const player = await openPlayer("edit a.rle");
  player.type("elle", KEYS.right, ":rule highlife\r", "q");
  await player.sees("You have unsaved drawing. Save it");
  player.type("y");
  expect(await player.exit).toMatchObject({ cause: "quit" });
});

test(":rule finds a table on the rule path, and drops a brush that it lacks", async () => {
  const tables = folder({ "Still.rule": "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n" });
  const player = await openPlayer(`edit --rules invasion --rule-path ${tables}`);
  player.type("3:rule Sti\t\r", "\r", KEYS.right);
  await player.sees(/^.* Still +$/m);
  await player.sees("generation 1  population 1");
});

test.each([
  ["bogus", "is not a command"],
  ["s 3", ":stamp or :size"],
  ["goto", ":goto N"],
  ["goto soon", "give a generation"],
  ["goto -5", "the earliest"],
  ["rule B9/S", "B9/S"],
  ["size 2x9", /3x3.*2x9/],
  ["size huge", "80x60"],
  ["edge round", "infinite, dead"],
  ["open nothing.rle", "nothing.rle"],
  ["stamp bad.rle", "bad.rle"],
  ["write nowhere/a.rle", "cannot write"],
  ["write a -f doc", "none of rle"],
  ["write -f", "-f FORMAT"],
  ["write a.png --scale 4", "the only option"],
  ["draw purple", "no state"],
  ["draw 0", "to erase"],
])(":%s is one line in the status bar, and changes nothing", async (line, words) => {
  const player = await openPlayer("edit glider", { columns: 140, cwd: folder({ "bad.rle": "x = 1, y = 1\no?!" }) });
  const before = player.text;
  player.type(`:${line}\r`);
  await player.until(() => expect(player.status).toMatch(words));
  expect(player.lines.slice(0, -1)).toEqual(before.split("\n").slice(0, -1));
  player.type("z");
  await player.until(() => expect(player.text).toBe(before));
});

test("a mistake that is too long for the status bar is shown above it, until the next key", async () => {
  const player = await openPlayer("edit glider");
  const before = player.text;
  player.type(":rule hihglife\r");
  await player.sees("highlife?");
  player.type("z");
  await player.until(() => expect(player.text).toBe(before));
});

test(":draw alone lists the states", async () => {
  const player = await openPlayer("edit --rules wireworld");
  player.type(":draw\r");
  await player.sees("3 copper wire");
  player.type("tail\r");
  await player.sees("Drawing electron tail");
});

describe(":open", () => {
  const open = () =>
    openPlayer("edit a.rle", { cwd: folder({ "a.rle": "o!", "b.rle": "x = 2, y = 1, rule = B2/S\n2o!" }) });

  test("changes the pattern, its rule and its file", async () => {
    const player = await open();
    player.type(":open b.rle\r", mouse.click(0, 0), KEYS.save);
    await player.sees("Saved b.rle");
    expect(player.text).toContain("seeds");
    expect([await countsIn(player, "a.rle"), await countsIn(player, "b.rle")]).toEqual(["0,1", "0,3"]);
  });

  test.each([
    ["y", "0,2"],
    ["n", "0,1"],
  ])("asks about unsaved drawing, and obeys %s", async (answer, counts) => {
    const player = await open();
    player.type(mouse.click(0, 0), ":open glider\r");
    await player.sees("before opening");
    player.type(answer);
    await player.sees("population 5");
    expect(await countsIn(player, "a.rle")).toBe(counts);
  });
});

test(":stamp takes a file, a bundled name or RLE", async () => {
  const player = await openPlayer("edit", { cwd: folder({ "my dot.rle": "o!" }) });
  player.type(
    ":stamp my dot.rle\r",
    mouse.click(0, 0),
    ":stamp block\r",
    mouse.click(8, 4),
    ":stamp 3o!\r",
    mouse.click(8, 8),
  );
  await player.sees("population 8");
});

test(":write writes this generation in every format of dump, and the document keeps its file", async () => {
  const player = await openPlayer("edit a.rle", { cwd: folder({ "a.rle": "3o!" }) });
  player.type(KEYS.right, ...DUMP_FORMATS.map(({ name }) => `:write out-${name} -f ${name}\r`), ":w b.mc\r");
  await player.sees("Saved b.mc");
  expect(fs.readdirSync(".")).toHaveLength(DUMP_FORMATS.length + 2);
  expect(fs.readFileSync("out-apgcode", "utf8")).toBe("xp2_7\n");
  expect(await countsIn(player, "b.mc")).toBe("1,3");
  expect(player.status).toContain("a.rle");
  player.type(":w b.mc\r");
  await player.sees("already exists");
});

describe("the prompt", () => {
  const holds = (player, line) => player.until(() => expect(player.status.replace(/ {2,}.*/, "").trim()).toBe(line));

  test("completes commands, files in folders and rules, and goes through several", async () => {
    const player = await openPlayer("edit", { cwd: folder({ "gun1.rle": "o!", "gun2.rle": "o!" }) });
    fs.mkdirSync("zoo");
    fs.writeFileSync("zoo/one.rle", "o!");
    for (const [keys, line] of [
      [":op\tgu\t", ":open gun"],
      ["\t\t", ":open gun2.rle"],
      ["\x1b[Z", ":open gun1.rle"],
      ["\x17zo\t\t", ":open zoo/one.rle"],
      ["\x15ru\thighl\t", ":rule highlife"],
    ]) {
      player.type(keys);
      await holds(player, line);
    }
  });

  test("recalls earlier lines, and then what was being typed", async () => {
    const player = await openPlayer("edit");
    player.type(":goto 1\r", ":goto 2\r", ":ru", KEYS.up, KEYS.up, KEYS.up);
    await holds(player, ":goto 1");
    player.type(KEYS.down, KEYS.down);
    await holds(player, ":ru");
  });

  test("takes a paste as text, and Ctrl-C only closes it", async () => {
    const player = await openPlayer("edit");
    player.type(":", paste("a\x1b[2J\nb"));
    await holds(player, ":a\ufffd[2J b");
    player.type(KEYS.interrupt);
    await player.sees("paused");
  });

  test("for saving has the same editing and completion", async () => {
    const player = await openPlayer("edit block", { cwd: folder({ "older.rle": "o!" }) });
    player.type("Sol\t", KEYS.home, KEYS.delete, "b\r");
    await player.sees("Saved blder.rle");
  });
});
