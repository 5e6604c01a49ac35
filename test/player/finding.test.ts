import { expect, test } from "vitest";
import { folder } from "../support/cli.js";
import { KEYS } from "../support/emulator.js";
import { openPlayer } from "../support/player.js";

/** Two gliders, in different phases and far apart, and a block. */
const BOARD = { "a.rle": "#CXRLE Pos=0,0\nx = 0, y = 0\nbo4b2o$2bo3b2o$3o300$500bobo$501b2o$501bo!" };
const open = () => openPlayer("edit a.rle --view 0,0,8x4", { cwd: folder(BOARD), colourLevel: 0 });
const marked = (player) => player.text.match(/▒▒/g)?.length;

test(":find marks the matches, goes from one to the next, and selects one", async () => {
  const player = await open();
  player.type(":find glider\r");
  await player.sees("glider: 1 of 2");
  expect([marked(player), player.picture()]).toEqual([5, "OO/OO"]);
  player.type("n");
  await player.sees("glider: 2 of 2");
  expect([marked(player), player.bigCells()]).toEqual([5, []]);
  expect(player.text).toMatch(/cursor +501, 303/);
  player.type("n");
  await player.sees("glider: 1 of 2");
  player.type("\r", KEYS.delete);
  await player.sees("population 9 ");
});

test("the matches follow the cells as they are stepped", async () => {
  const player = await open();
  player.type(":find blinker\r");
  await player.sees("blinker: none");
  player.type(":find glider\r", "n", KEYS.right.repeat(3));
  await player.sees(/generation 3 .*glider: 2 of 2/);
  expect(marked(player)).toBe(5);
  player.type(KEYS.escape);
  await player.loses("▒");
});

test("/ finds what is selected, and says so if there is nothing to look for", async () => {
  const player = await open();
  player.type(":find\r");
  await player.sees("name a pattern");
  player.type(":goto 0, 0\r", "vlljj\r", "/");
  await player.sees("the selection: 1 of 2");
});
