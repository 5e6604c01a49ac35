import fs from "node:fs";
import path from "node:path";
import { GifReader } from "omggif";
import { describe, expect, test } from "vitest";
import { folder } from "../support/cli.js";
import { KEYS, mouse } from "../support/emulator.js";
import { countsIn, openPlayer } from "../support/player.js";

const BLINKER = mouse.drag([
  [10, 5],
  [14, 5],
]);
const read = ({ cwd }, name) => fs.readFileSync(path.join(cwd, name), "utf8");

test("a new user draws a glider, runs it, rewinds it, saves it and opens it again", async () => {
  const first = await openPlayer("edit");
  const glider = [
    [12, 4],
    [14, 5],
    [10, 6],
    [12, 6],
    [14, 6],
  ];
  first.type(...glider.map((place) => mouse.click(...place)), " ", KEYS.up);
  await first.until(() => expect(first.generation).toBeGreaterThan(8n));
  first.type(KEYS.left, KEYS.save);
  await first.sees("Save the start or this generation?");
  first.type("\r", "my glider.rle\r");
  await first.sees("Saved my glider.rle");
  first.type("q");
  expect(await first.exit).toMatchObject({ cause: "quit", hasMissedEnd: false });
  expect(read(first, "my glider.rle")).toContain("bo$2bo$3o!");

  fs.renameSync(path.join(first.cwd, "my glider.rle"), path.join(first.cwd, "mine.rle"));
  const second = await openPlayer("edit mine.rle", { cwd: first.cwd });
  expect(second.bigCells()).toEqual(["24,10", "26,11", "22,12", "24,12", "26,12"]);
});

test.each(["new.rle", "new.cells", "new.mc", "new.lif", "new.png", "new.rle.gz"])(
  "%s is created on save, and saved again without a question",
  async (name) => {
    const player = await openPlayer(`edit ${name}`);
    player.type(BLINKER);
    await player.sees(`${name}*`);
    expect(fs.existsSync(path.join(player.cwd, name))).toBe(false);
    player.type(KEYS.save, mouse.click(0, 0), KEYS.save, "q");
    expect(await player.exit).toMatchObject({ cause: "quit", hasMissedEnd: false });
    expect(await countsIn(player, name)).toBe("0,4");
  },
);

test("a bundled pattern has no name to save under, and this generation can be chosen", async () => {
  const player = await openPlayer("edit r-pentomino");
  player.type(KEYS.right, KEYS.right, KEYS.save, "g");
  await player.sees("File name:");
  player.type("twoo\x7f.rle\r");
  await player.sees("Saved two.rle");
  expect(await countsIn(player, "two.rle")).toBe("2,7");
});

test("its own RLE is saved with its comments, without a question", async () => {
  const player = await openPlayer("edit a.rle", { cwd: folder({ "a.rle": "#N Dot\n#C mine\nx = 1, y = 1\no!" }) });
  player.type(BLINKER, KEYS.save);
  await player.sees("Saved a.rle");
  expect(read(player, "a.rle")).toContain("#N Dot\n#C mine");
});

describe("asks first", () => {
  test("before replacing another file", async () => {
    const player = await openPlayer("edit", { cwd: folder({ "taken.rle": "precious" }) });
    player.type(BLINKER, KEYS.save, "taken.rle\r");
    await player.sees("taken.rle already exists");
    player.type("\r");
    await player.sees("File name: taken.rle");
    expect(read(player, "taken.rle")).toBe("precious");
    player.type("\ry");
    await player.sees("Saved taken.rle");
    expect(await countsIn(player, "taken.rle")).toBe("0,3");
  });

  test.each([
    ["two.rle", "x = 1, y = 1\no!\nx = 2, y = 1\n2o!\n", "more than was read"],
    ["old.lif", "#Life 1.05\n#D a story\n#P 0 0\n**\n", "life105"],
  ])("before writing %s with less in it", async (name, content, words) => {
    const player = await openPlayer(`edit ${name}`, { cwd: folder({ [name]: content }) });
    player.type(BLINKER, KEYS.save);
    await player.sees("Replace");
    expect(player.text).toContain(words);
    expect(read(player, name)).toBe(content);
  });

  test("before replacing a file that has changed since it was opened", async () => {
    const player = await openPlayer("edit a.rle", { cwd: folder({ "a.rle": "o!" }) });
    fs.writeFileSync(path.join(player.cwd, "a.rle"), "5o!");
    player.type(BLINKER, KEYS.save);
    await player.sees("was changed by something else");
  });

  test("before quitting with unsaved drawing", async () => {
    const player = await openPlayer("edit a.rle");
    player.type(BLINKER, "q");
    await player.sees("unsaved drawing");
    player.type(KEYS.escape);
    await player.loses("unsaved drawing");
    player.type("qy");
    expect(await player.exit).toMatchObject({ cause: "quit", hasMissedEnd: false });
    expect(await countsIn(player, "a.rle")).toBe("0,3");
  });

  test.each([
    ["an earlier save", [mouse.click(0, 0), KEYS.save]],
    ["the file as it was opened", []],
  ])("before quitting when undo has brought back %s", async (_, earlier) => {
    const player = await openPlayer("edit a.rle", { cwd: folder({ "a.rle": "o!" }) });
    player.type(...earlier, BLINKER, KEYS.save, "u", "q");
    await player.sees("unsaved drawing");
  });

  test.each(["r", "c"])("before quitting when %s took the drawing away before the save", async (key) => {
    const player = await openPlayer("edit a.rle");
    player.type(KEYS.right, BLINKER, key, KEYS.save, "q");
    await player.sees("unsaved drawing that was cleared");
  });

  test("before quitting when what was saved lacks the drawing", async () => {
    const player = await openPlayer("edit a.rle", { cwd: folder({ "a.rle": "2o$2o!" }) });
    player.type(KEYS.right, BLINKER, KEYS.save);
    await player.sees("It goes to a.rle");
    await player.sees("this generation, 1, in place of the start");
    await player.sees("lacks what you drew");
    player.type("s", "q");
    await player.sees("unsaved drawing");
    player.type(KEYS.escape);
    await player.loses("unsaved drawing");
    player.type("Sg", "film.gif\r", "q");
    await player.sees("unsaved drawing");
    expect(read(player, "film.gif")).toMatch(/^GIF/);
    player.type("n");
    expect(await player.exit).toMatchObject({ cause: "quit", hasMissedEnd: false });
  });
});

test("a marked file is saved with every mark", async () => {
  const player = await openPlayer("edit a.rle", {
    cwd: folder({ "a.rle": "x = 5, y = 1, rule = LifeHistory\nABCDE!\n" }),
  });
  player.type("j4\r", KEYS.save);
  await player.sees("Saved a.rle");
  expect(read(player, "a.rle")).toMatch(/rule = LifeHistory\nABCDE\$2\.D!/);
});

describe("a rule's table", () => {
  const table = "@RULE Still\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
  const cells = "x = 2, y = 1, rule = Still\nAB!\n";

  test.each([
    ["is saved with the file that held it", { "a.rle": cells + table }, "a.rle\r", true],
    ["is not copied from the file beside it", { "a.rle": cells, "Still.rule": table }, "b.rle\r", false],
    ["goes with a pattern that is saved away from it", { "a.rle": cells, "Still.rule": table }, "far/b.rle\r", true],
  ])("%s", async (_, files, typed, isEmbedded) => {
    const player = await openPlayer("edit a.rle", { cwd: folder(files) });
    fs.mkdirSync("far");
    player.type("j\rS", typed);
    await player.sees("Saved");
    expect(read(player, typed.trim()).includes("@RULE Still")).toBe(isEmbedded);
    expect(player.text).not.toContain(", but");
  });

  test.each([
    ["b.mc", /Saved b\.mc +$/m],
    ["far/b.mc", "Saved far/b.mc, but it cannot hold the table of Still"],
  ])("is missed only if %s is away from it", async (name, words) => {
    const cwd = folder({ "a.rle": cells, "Still.rule": table });
    const player = await openPlayer("edit a.rle", { cwd });
    fs.mkdirSync("far");
    player.type(`\tS${name}\r`);
    await player.sees(words);
  });
});

test("saving the plane as a PNG says that it will have edges", async () => {
  const player = await openPlayer("edit a.png");
  player.type(BLINKER, "qy");
  await player.sees("Saved a.png, but a PNG opens with dead edges");
});

test("a format that drops the rule says so, and quitting waits until that is read", async () => {
  const player = await openPlayer("edit a.png --rules highlife");
  player.type(BLINKER, "qy");
  await player.sees("Saved a.png, but a PNG holds no rule");
  player.type("\r");
  expect(await player.exit).toMatchObject({ cause: "quit" });
  expect(await countsIn(player, "a.png")).toBe("0,3");
});

test("a file is not replaced unasked by what --crop left of it", async () => {
  const player = await openPlayer("edit a.rle --crop 0,0,1x1", { cwd: folder({ "a.rle": "3o!" }) });
  player.type(KEYS.save);
  await player.sees("Replace");
});

test("Alt-Backspace erases a word of the name, and leaves the prompt open", async () => {
  const player = await openPlayer("edit");
  player.type(BLINKER, KEYS.save, "my gun", "\x1b\x7fc");
  await player.sees("File name: my c ");
  expect(player.status).toContain("population 3");
});

test("running out of memory pauses with a message, and the pattern can still be saved", async () => {
  const player = await openPlayer("run r-pentomino --rules B1/S1 --engine bitboard --max-memory 1M --speed 1e9");
  await player.sees(/memory[\s\S]*paused/);
  player.type(KEYS.save, "g", "kept.rle\r");
  await player.sees("Saved kept.rle");
});

test("a failed save says why and keeps the drawing", async () => {
  const player = await openPlayer("edit");
  player.type(BLINKER, "qy", "nowhere/a.rle\r");
  await player.sees(/Not saved: .*nowhere/);
  player.type("\x15a.rle\r");
  expect(await player.exit).toMatchObject({ cause: "quit", hasMissedEnd: false });
  expect(await countsIn(player, "a.rle")).toBe("0,3");
});

describe("a pattern of billions of cells", () => {
  const levels = Array.from({ length: 14 }, (_, index) => `${index + 4}${` ${index + 1}`.repeat(4)}\n`);
  const blocks = `[M2]\n#R B3/S23\n**$**$\n${levels.join("")}`;
  const open = () => openPlayer("edit blocks.mc", { cwd: folder({ "blocks.mc": blocks }) });

  test("is recovered as a macrocell", async () => {
    const player = await open();
    player.type("\r", KEYS.interrupt, KEYS.interrupt);
    await player.exit;
    const [file] = fs.readdirSync(player.stateFolder);
    expect(await countsIn(player, path.join(player.stateFolder, file))).toMatch(/^0,107374182[35]$/);
    const next = await openPlayer("edit", { cwd: player.cwd, columns: 200 });
    await next.sees(file);
  });

  test("is not saved cell by cell", async () => {
    const player = await open();
    player.type("S", "a.rle\r");
    await player.sees("Not saved: a pattern this large");
    player.type("\x15a.mc.gz\r");
    await player.sees("Saved a.mc.gz");
    expect(await countsIn(player, "a.mc.gz")).toBe(`0,${2 ** 30}`);
  });
});

test("drawing and saving wait for a slow step back to arrive", async () => {
  const player = await openPlayer("edit --seed 1 --size 256 --rules B2/S --gens 2000 --speed 1e9");
  player.type(" ");
  await player.sees("Paused at generation 2000");
  // Undo drops the snapshots, so the step back replays from the start.
  player.type(mouse.click(0, 0), "u", KEYS.left, mouse.click(0, 0), KEYS.save);
  await player.sees("this generation, ");
  expect(player.text).toContain("this generation, 1999");
  expect(player.text).toContain("at generation 1999");
});

test.each([30, 50, 60])("unsaved drawing is marked on a status line of %d columns", async (columns) => {
  const player = await openPlayer("edit", { columns });
  player.type(BLINKER);
  await player.until(() => expect(player.status).toContain("*"));
});

test("a question shows its answers in a window too small for its frame", async () => {
  const player = await openPlayer("edit", { columns: 30, rows: 5 });
  player.type(mouse.click(0, 0), "q");
  await player.sees(/unsaved drawing[\s\S]*y {2}save and quit[\s\S]*n {2}quit without saving/);
});

test("a bundled pattern that opens in place of a missing file says so", async () => {
  const player = await openPlayer("edit glider.rle", { columns: 120 });
  await player.sees("there is no file glider.rle here, so this is the bundled pattern");
});

test.each([
  ["", "a.rle\r"],
  ["a.rle\r", ""],
])("the * goes once a drawing that was run and given another rule is saved", async (firstName, secondName) => {
  const player = await openPlayer("edit");
  player.type(BLINKER, ...(firstName ? [KEYS.save, firstName] : []), KEYS.right, ":rule highlife\r", ":rule seeds\r");
  await player.sees("B2/S");
  expect(player.status).toContain("*");
  player.type(KEYS.save, secondName);
  await player.sees("Saved a.rle");
  expect(player.status).not.toContain("*");
});

test("words that arrive unmarked leave the board alone, but are typed into a prompt", async () => {
  const player = await openPlayer("edit");
  player.type(BLINKER, "clear the question\r");
  await player.sees("the pasted text");
  expect(player.picture()).toBe("OOO");
  player.type(":", "write my first file.rle\r");
  await player.sees("Saved my first file.rle");
});

describe("a GIF", () => {
  /** The number of dark pixels in each frame, over that of the first. */
  function inkIn({ cwd }, name) {
    const gif = new GifReader(fs.readFileSync(path.join(cwd, name)));
    const counts = Array.from({ length: gif.numFrames() }, (_, frame) => {
      const pixels = new Uint8Array(4 * gif.width * gif.height);
      gif.decodeAndBlitFrameRGBA(frame, pixels);
      return pixels.reduce((sum, value, at) => sum + (at % 4 === 0 && value < 100), 0);
    });
    return counts.map((count) => count / counts[0]);
  }

  test("records the run from its start, with what was drawn on the way", async () => {
    const player = await openPlayer("edit block --size 12x2");
    player.type(KEYS.right, KEYS.right, "lll\r", KEYS.right, ":write a.gif\r");
    await player.sees("generations 0 to 3");
    expect(inkIn(player, "a.gif")).toEqual([1, 1, 5 / 4, 1]);
  });

  test.each([
    ["0", "0 to 100.", 101],
    ["1000", "0 to 1000 in steps of 4.", 251],
  ])("at generation %s holds generations %s", async (generation, words, frames) => {
    const player = await openPlayer("edit block --size 2", { columns: 120 });
    player.type(`:goto ${generation}\r`);
    await player.sees(`paused  generation ${generation} `);
    player.type(":write a.gif\r");
    await player.sees(words);
    expect(inkIn(player, "a.gif")).toHaveLength(frames);
  });
});
