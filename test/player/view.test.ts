import { describe, expect, test } from "vitest";
import { load } from "../../src/load/load.js";
import { inPlayerWords } from "../../src/player/advice.js";
import { BINDINGS, BOARD_GROUPS } from "../../src/player/keys.js";
import { FIRST_KEYS } from "../../src/player/view/dialogs/help.js";
import { shortenAtWord, wrapWithin } from "../../src/player/view/lines.js";
import { cellsAfter } from "../../src/run/changes.js";
import { folder, life } from "../support/cli.js";
import { KEYS, mouse } from "../support/emulator.js";
import { openPlayer } from "../support/player.js";

const BRAILLE = /[⠁-⣿]/g;
const FAR_APART = { "far.rle": "x = 0, y = 0\n2o99998b2o$2o99998b2o!" };

describe("the view", () => {
  test("zooms from big cells through half blocks to braille, where no cell disappears", async () => {
    const player = await openPlayer("edit block");
    player.type("]");
    await player.until(() => expect(player.text.match(/ (█{8}|████▐██▌) /g)).toHaveLength(4));
    player.type(mouse.wheelDown(24, 11), mouse.click(60, 2), mouse.click(0, 0), "u[");
    await player.sees("zoom 1 ");
    player.type("[".repeat(30));
    await player.sees("zoom 1/2^30");
    expect(player.text).toMatch(BRAILLE);
  });

  test("the wheel keeps the cell under the pointer in place", async () => {
    const player = await openPlayer("edit");
    player.type(mouse.click(8, 4), mouse.wheelUp(8, 4));
    await player.until(() => expect(player.bigCells()).toEqual(["8,4", "10,4", "8,5", "10,5"]));
    player.type(mouse.wheelDown(8, 4));
    await player.until(() => expect(player.bigCells()).toEqual(["8,4"]));
  });

  test("pans by keys and by the right button, and f finds the pattern again", async () => {
    const player = await openPlayer("edit");
    player.type(mouse.click(20, 10), "as");
    await player.until(() => expect(player.bigCells()).toEqual(["26,7"]));
    player.type(
      mouse.drag(
        [
          [30, 10],
          [10, 15],
        ],
        2,
      ),
    );
    await player.until(() => expect(player.bigCells()).toEqual(["6,12"]));
    player.type("ddd");
    await player.sees("out of view");
    player.type("f");
    await player.until(() => expect(player.bigCells()).toEqual(["24,11"]));
  });

  test("follows a glider", async () => {
    const player = await openPlayer("edit glider --gens 400 --speed 9000");
    player.type("F ");
    await player.sees("paused  generation 400");
    player.type("x");
    await player.until(() => expect(player.bigCells()).toHaveLength(5));
  });

  test("following survives a zoom, even one too close for the whole pattern", async () => {
    const player = await openPlayer("edit copperhead --gens 600 --speed 9000");
    player.type("F]] ");
    await player.sees("paused  generation 600");
    expect(player.text).toContain("zoom 8");
    expect(player.status).toContain("following");
    expect(player.bigCells().length).toBeGreaterThan(0);
  });

  test.each(["glider-gun", "glider-gun.png"])("all of %s fits 80x24, with or without the panel", async (name) => {
    const player = await openPlayer(`edit ${name}`);
    expect(player.bigCells(80)).toHaveLength(36);
    player.type("\t");
    await player.sees("zoom 1 ");
    expect(player.text).toMatch(/[▀▄].{30,}[▀▄█]/);
  });

  test("a resize, down to 1x1, loses no cell", async () => {
    const player = await openPlayer("edit --seed 1 --size 20");
    const before = player.text;
    player.resize(1, 1);
    player.resize(3, 2);
    player.resize(200, 50);
    await player.until(() => expect(player.status).toContain("generation"));
    player.resize(80, 24);
    await player.until(() => expect(player.text).toBe(before));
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

  test("run scales down a pattern that does not fit", async () => {
    const player = await openPlayer("run far.rle", { cwd: folder(FAR_APART) });
    await player.until(() => expect(player.text.match(BRAILLE)).toHaveLength(2));
  });

  test("--zoom sets the opening view, and a bad one is refused", async () => {
    const player = await openPlayer("run block --zoom 4");
    await player.until(() => expect(player.bigCells(80)).toHaveLength(16));
    expect(life("run block --zoom 3")).toMatchObject({ status: 2, stderr: expect.stringContaining("1/2") });
  });

  test("a grid's edge is a change of colour, or without colour a line", async () => {
    const coloured = await openPlayer("edit --size 4x3");
    expect(coloured.cell(19, 10).getBgColor()).toBe(coloured.cell(0, 0).getBgColor());
    expect(coloured.cell(20, 10).getBgColor()).not.toBe(coloured.cell(0, 0).getBgColor());
    const plain = await openPlayer("edit --size 4x3 --theme plain");
    expect(plain.lines[9].slice(19, 29)).toBe("┌────────┐");
  });

  test.each(["B3/S23:K12*,8", "B3/S23:T0,8", "B2/S34H:S9", "W30"])("plays %s", async (rule) => {
    const { population } = await cellsAfter((await load({ kind: "name", name: "glider" }, { rule })).pattern, 7n);
    const player = await openPlayer(`run --rules ${rule} glider --gens 7 --speed 200`);
    await player.sees(`paused  generation 7  population ${population} `);
  });
});

describe("the panel", () => {
  test("explains the rule, counts, and names the controls, at 80x24", async () => {
    const player = await openPlayer("edit siege");
    for (const words of [
      "Count a cell's red",
      /red +160 ▁/,
      /blue +20 ▁/,
      /generation +1 /,
      "100x100 dead edges",
      "20/s",
    ]) {
      await player.sees(words);
    }
    for (const words of [/click +draw/, /space +play/, /↑ ↓ +speed/, /← +rewind/, /ctrl-s +save/, /q +quit/]) {
      await player.sees(words);
    }
    player.type(KEYS.right.repeat(8));
    await player.sees(/▁[▂-▇]+█/);
  });

  test("shows the pointer's cell, the engine, and counts with separators", async () => {
    const player = await openPlayer("edit --density 1 --size 50 --engine bitboard");
    player.type(mouse.hover(0, 0));
    for (const words of [/pointer +-12, -11/, /population +2,500/, /engine +\w+/]) await player.sees(words);
  });

  test("has controls that can be clicked, as have the dialogs", async () => {
    const player = await openPlayer("edit blinker");
    await player.clickOn("step");
    await player.sees("generation 1 ");
    await player.clickOn("↓");
    await player.sees("10/s");
    await player.clickOn("patterns");
    await player.clickOn("beehive");
    await player.clickOn("> beehive");
    await player.clickOn("place");
    await player.sees("population 7 ");
    await player.clickOn("quit");
    await player.clickOn("quit without saving");
    expect(await player.exit).toMatchObject({ cause: "quit" });
  });

  test("is toggled by tab, and gives way on a narrow terminal", async () => {
    const player = await openPlayer("run block --rules B36/S23");
    expect(player.text).not.toContain("born");
    player.type("\t");
    await player.sees("or 6 live neighbours");
    player.resize(50, 24);
    await player.loses("born");
    player.resize(80, 24);
    await player.sees("born");
  });

  test("? shows every key, and scrolls on a small terminal", async () => {
    const player = await openPlayer("edit --rules invasion", { rows: 100 });
    player.type("?");
    for (const { help } of BINDINGS.filter(
      ({ group }) => [...BOARD_GROUPS, "stamp", "selection", "Anywhere"].includes(group) && group !== "Model",
    )) {
      await player.sees(help);
    }
    player.resize(80, 12);
    await player.loses("count for nobody");
    player.type(KEYS.down.repeat(12));
    await player.sees("count for nobody");
  });

  test("? opens on ten keys for a beginner, all in sight at 80x24", async () => {
    const player = await openPlayer("edit");
    player.type("?");
    expect(FIRST_KEYS).toHaveLength(10);
    for (const [label, help] of FIRST_KEYS) {
      expect(BINDINGS.map((binding) => binding.label)).toContain(label);
      await player.sees(help);
    }
  });

  test("lists a table's states by their names, in their colours, and a click chooses one", async () => {
    const table =
      "@RULE Two\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n@NAMES\n1 grass\n2 snow\n@COLORS\n1 1 200 3\n";
    const player = await openPlayer("edit a.rle", {
      cwd: folder({ "a.rle": `x = 3, y = 1, rule = Two\nABB!\n${table}` }),
    });
    await player.sees(/>1 +██ +grass +1 .*\n.* 2 +██ +snow +2 /);
    const row = player.lines.findIndex((line) => line.includes("grass"));
    expect(player.cell(player.lines[row].lastIndexOf("██"), row).getFgColor()).toBe(0x01c803);
    await player.clickOn("snow");
    await player.sees(">2");
  });

  test("the keys for help and quitting stay in the status line, however full it is", async () => {
    const player = await openPlayer("edit --rules invasion --seed 1 --size 500 --start-gen 123456789012");
    player.type("\tV");
    await player.sees("deselect");
    expect(player.status).toMatch(/\? help {2}q quit $/);
    player.type(":x\r");
    await player.until(() => expect(player.status).toMatch(/is not a command.*\? help {2}q quit $/));
  });

  test("words are left out whole, from the end of a sentence where one is near", () => {
    const text = "Cells fire and then rest. Almost everything moves across the board.";
    expect(wrapWithin(text, 17, 2)).toEqual(["Cells fire and", "then rest."]);
    expect(wrapWithin(text, 14, 1)).toEqual(["Cells fire…"]);
    for (let columns = 12; columns < 70; columns++) {
      const shown = shortenAtWord(text, columns);
      expect(shown.length).toBeLessThanOrEqual(columns);
      for (const word of shown.match(/\w+/g)) expect(text.match(/\w+/g)).toContain(word);
    }
  });

  test("a message names the player's commands, and keeps advice on options until the player ends", async () => {
    const player = await openPlayer("edit --size 30 --random");
    await player.sees("this soup is random");
    expect(player.text).not.toContain("--");
    player.type(":rule nope\r");
    await player.sees("cannot run the rule");
    expect(player.text).not.toContain("--");
    player.type("q");
    expect((await player.exit).advice).toEqual([
      expect.stringContaining("--seed"),
      expect.stringContaining("--rule-path"),
    ]);
    expect(inPlayerWords("it is too large; give a larger --size, or --edge infinite")).toBe(
      "it is too large; give a larger :size, or :edge infinite",
    );
  });

  test("a file's name is shown as text, whatever it holds", async () => {
    const name = "日本\x1b[2J.rle";
    const player = await openPlayer(`edit ${name}`, { cwd: folder({ [name]: "o!" }) });
    await player.sees("日本\ufffd[2J.rle");
  });
});

describe("colour", () => {
  const depthOf = (cell) => (cell.isBgRGB() ? 24 : cell.isBgDefault() ? 0 : cell.getBgColor() < 16 ? 4 : 8);

  test.each([
    ["edit", 3, 24],
    ["edit", 2, 8],
    ["edit", 1, 4],
    ["edit", 0, 0],
    ["edit --theme plain", 3, 0],
  ])("%s at colour level %d", async (args, colourLevel, depth) => {
    const player = await openPlayer(args, { colourLevel });
    expect([depthOf(player.cell(0, 0)), depthOf(player.cell(79, 0))]).toEqual([depth, depth]);
  });

  test("a table's states are in its own colours, on the dark theme", async () => {
    const table =
      "@RULE Two\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n@COLORS\n1 1 200 3\n2 255 255 255\n";
    const player = await openPlayer("edit a.rle", {
      cwd: folder({ "a.rle": `x = 2, y = 1, rule = Two\nAB!\n${table}` }),
    });
    player.type("k");
    await player.loses("▐▌");
    const colours = player.bigCells().map((place) => player.cell(...place.split(",").map(Number)).getFgColor());
    expect(colours).toEqual([0x01c803, 0xffffff]);
  });

  test("edit is on paper, with a red side bar", async () => {
    const player = await openPlayer("edit");
    expect([player.cell(0, 0), player.cell(2, 0)].map((cell) => cell.getBgColor()).sort()).toEqual([
      0xebe6d9, 0xfaf4e4,
    ]);
    expect(player.cell(79, 0).getBgColor()).toBe(0xa8322a);
  });

  test("dying cells fade", async () => {
    const player = await openPlayer("edit fade.rle", {
      cwd: folder({ "fade.rle": "x = 4, y = 1, rule = /2/5\nABCD!" }),
    });
    player.type("k");
    await player.loses("▐▌");
    const colours = player.bigCells().map((place) => player.cell(...place.split(",").map(Number)).getFgColor());
    const greens = colours.map((colour) => (colour >> 8) & 255);
    expect(new Set(greens).size).toBe(4);
    expect(greens).toEqual(greens.toSorted((a, b) => a - b));
  });
});
