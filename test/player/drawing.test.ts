import { describe, expect, test } from "vitest";
import { folder } from "../support/cli.js";
import { KEYS, mouse, paste } from "../support/emulator.js";
import { openPlayer } from "../support/player.js";

describe("the mouse", () => {
  test("a click on either half of a cell toggles it", async () => {
    const player = await openPlayer("edit");
    player.type(mouse.click(10, 5), mouse.click(21, 7));
    await player.until(() => expect(player.bigCells()).toEqual(["10,5", "20,7"]));
    player.type(mouse.click(11, 5));
    await player.until(() => expect(player.bigCells()).toEqual(["20,7"]));
  });

  test("a fast drag leaves no gaps, and paints the state that its first cell chose", async () => {
    const player = await openPlayer("edit");
    player.type(
      mouse.click(10, 3),
      mouse.drag([
        [0, 3],
        [38, 3],
        [20, 12],
      ]),
    );
    await player.sees("population 29");
    expect(player.lines[3]).toMatch(/^█{40} /);
    player.type(
      mouse.drag([
        [0, 3],
        [46, 3],
      ]),
    );
    await player.sees("population 9 ");
  });

  test("draws on the corner cells of a grid, and not beyond them", async () => {
    const player = await openPlayer("edit --size 4x3");
    player.type(mouse.click(18, 10));
    await player.sees("beyond the edge");
    player.type(mouse.click(20, 10), mouse.click(27, 12));
    await player.until(() => expect(player.bigCells()).toEqual(["20,10", "26,12"]));
  });

  test("draws while playing, after a pan", async () => {
    const player = await openPlayer("edit --rules B/S012345678");
    player.type(" ddws");
    await player.until(() => expect(player.generation).toBeGreaterThan(2n));
    player.type(mouse.click(4, 4));
    await player.until(() => expect(player.bigCells()).toEqual(["4,4"]));
    expect(player.status).toContain("playing");
  });

  test("where a character holds several cells, a click zooms in and draws nothing", async () => {
    const player = await openPlayer("run block");
    const row = player.lines.findIndex((line) => /[▀▄█]/.test(line));
    const column = player.lines[row].search(/[▀▄█]/);
    player.type(
      mouse.drag([
        [column, row],
        [column + 9, row],
      ]),
    );
    await player.until(() => expect(player.bigCells(80)).toHaveLength(4));
    expect(player.status).toContain("population 4 ");
    expect(player.status).not.toContain("*");
  });
});

test("the keyboard moves a visible cursor and toggles", async () => {
  const player = await openPlayer("edit");
  expect(player.lines[11].indexOf("[]")).toBe(24);
  player.type("\rll\rjh\rkk");
  await player.until(() => expect(player.lines[10].indexOf("[]")).toBe(26));
  expect(player.bigCells()).toEqual(["24,11", "28,11", "26,12"]);
});

test("the pen draws lines as the cursor moves, as one step to undo", async () => {
  const player = await openPlayer("edit");
  player.type("ell", KEYS.down, KEYS.end, "ehh");
  await player.shows("OOO/..O/.O");
  player.type("u");
  await player.sees("population 0");
});

test("play waits for a stroke, so that the stroke is all in one generation", async () => {
  const player = await openPlayer("edit --speed 1000");
  player.type(" ", mouse.press(0, 0));
  await player.sees("population 1 ");
  const { generation } = player;
  player.type(mouse.dragTo(2, 0), mouse.dragTo(2, 1), mouse.dragTo(0, 1));
  await player.shows("OO/OO");
  expect(player.generation).toBe(generation);
  player.type(mouse.release(0, 1));
  await player.until(() => expect(player.generation).toBeGreaterThan(generation));
});

test("any of 256 states can be drawn, by its name", async () => {
  const table =
    "@RULE Many\n@NAMES\n200 rare metal\n255 last\n@TABLE\nn_states:256\nneighborhood:vonNeumann\nsymmetries:none\n";
  const player = await openPlayer("edit --rules Many", { cwd: folder({ "Many.rule": table }) });
  player.type("b", "rare");
  await player.sees("200 rare metal");
  player.type("\r\rl:draw 255\r\rVy");
  await player.until(() => expect(player.clipboard).toContain("wHyO!"));
});

test("1, 2 and 3 choose red, blue and wall, which differ by glyph without colour", async () => {
  const player = await openPlayer("edit --rules invasion", { colourLevel: 0 });
  player.type(mouse.click(0, 0), "2", mouse.click(2, 0), "3", mouse.click(4, 0), "1", mouse.click(6, 0));
  await player.sees(/^RRBB##RR/);
  expect(player.status).toMatch(/population 3 +red 2 +blue 1/);
});

test("undo and redo go a stroke at a time", async () => {
  const player = await openPlayer("edit");
  player.type(
    mouse.drag([
      [0, 0],
      [4, 0],
      [8, 0],
    ]),
    mouse.drag([
      [0, 2],
      [4, 2],
    ]),
  );
  await player.sees("population 8");
  for (const [key, wanted] of [
    ["u", 5],
    ["u", 0],
    ["U", 5],
    ["U", 8],
    ["c", 0],
    ["u", 8],
  ]) {
    player.type(key);
    await player.until(() => expect(player.bigCells()).toHaveLength(wanted));
  }
});

describe("stamps", () => {
  test("the picker previews a bundled pattern, whatever local files there are, and stamps it", async () => {
    const player = await openPlayer("edit", { cwd: folder({ "glider-gun": "O" }) });
    player.type("pglider gun");
    await player.sees("> glider-gun");
    await player.sees(/[▀▄]/);
    player.type("\r", mouse.click(24, 11));
    await player.sees("population 36");
  });

  test("pasted RLE is a stamp that turns and flips, and none of it is taken for keys", async () => {
    const player = await openPlayer("edit");
    player.type(paste("#C quick\nx = 3, y = 2, rule = B3/S23\n3o$o!\n"));
    await player.until(() => expect(player.picture()).toBe("OOO/O"));
    expect(player.status).toMatch(/paused +generation 0 +population 0/);
    player.type("r");
    await player.until(() => expect(player.picture()).toBe("OO/.O/.O"));
    player.type("x", mouse.hover(8, 4));
    await player.until(() => expect(player.bigCells()).toEqual(["6,3", "8,3", "6,4", "6,5"]));
    player.type("\r");
    await player.sees("population 4");
    expect(player.bigCells()).toEqual(["6,3", "8,3", "6,4", "6,5"]);
  });

  test("a stamp is never cropped by the grid, and escape puts it away", async () => {
    const player = await openPlayer("edit --size 3");
    player.type(paste("3o!"), "l\r");
    await player.sees("beyond the edge");
    player.type(KEYS.escape);
    await player.until(() => expect(player.bigCells()).toEqual([]));
  });

  test("the picker finds a pattern by its title or its discoverer", async () => {
    const player = await openPlayer("edit");
    player.type("pgosper");
    await player.sees("> glider-gun");
    expect(player.text).toContain("eater");
  });

  test("plain text takes the state that is being drawn, but a copy keeps its own", async () => {
    const player = await openPlayer("edit --rules invasion");
    player.type("\rVy2P", mouse.click(0, 0), paste("3o!"), mouse.click(4, 4));
    await player.sees("red 2  blue 3");
  });

  test("a stamp steps through its phases, and back", async () => {
    const player = await openPlayer("edit");
    player.type(paste("bo$2bo$3o!"), ".");
    await player.shows("O.O/.OO/.O");
    player.type("...,,,,");
    await player.shows(".O/..O/OOO");
    player.type(".\r");
    await player.sees("generation 0  population 5");
    expect(player.picture()).toBe("O.O/.OO/.O");
  });

  test.each([
    ["k", "conway B3/S23"],
    ["s", "highlife B36/S23"],
  ])("a pasted pattern's rule is asked about, and the answer %s gives %s", async (answer, title) => {
    const player = await openPlayer("edit");
    player.type(paste("x = 3, y = 1, rule = B36/S23\n3o!"));
    await player.sees("is for the rule B36/S23");
    player.type(answer, "\r");
    await player.sees("population 3");
    expect(player.text).toContain(title);
  });

  test("a turn that the rule does not treat alike gets a note", async () => {
    const player = await openPlayer("edit --rules B2/S34H");
    player.type(paste("2o!"), "r");
    await player.sees("does not treat that turn");
  });

  test("a stamp that is larger than the grid is refused with both sizes", async () => {
    const player = await openPlayer("edit --size 2");
    player.type(paste("3o!"), "\r");
    await player.sees(/3x1.*2x2/);
  });

  test("pasted prose gets a message", async () => {
    const player = await openPlayer("edit block");
    player.type(paste("quit, clear and so on"));
    await player.sees("the pasted text");
    expect(player.bigCells()).toHaveLength(4);
  });
});

test.each([
  ["x = 201, y = 1\no199bo!", "This is the whole pattern"],
  ["x = 201, y = 1\no99bo99bo!", "There is more than this view"],
])("edit opens on some of the cells of %j", async (content, words) => {
  const player = await openPlayer("edit a.rle", { cwd: folder({ "a.rle": content }) });
  expect(player.text).toContain(words);
  expect(player.status).not.toContain("out of view");
});
