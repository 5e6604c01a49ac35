import { describe, expect, test } from "vitest";
import { folder } from "../support/cli.js";
import { KEYS, mouse } from "../support/emulator.js";
import { openPlayer } from "../support/player.js";

const ALT = 8;
const BOARD = "OOO...O/O";

/** The hook is at columns 18 to 23 of rows 10 and 11, and is selected. The lone cell is not. */
async function withHookSelected(options = "") {
  const player = await openPlayer(`edit a.rle${options}`, { cwd: folder({ "a.rle": "3o3bo$o!" }) });
  // biome-ignore format: two places
  player.type(mouse.drag([[18, 10], [22, 11]], ALT));
  await player.sees("3x2 selected");
  return player;
}

test.each([
  ["rotating", ["R"], "OO....O/.O/.O"],
  ["flipping across", ["x"], "OOO...O/..O"],
  ["flipping over", ["X"], "O.....O/OOO"],
  ["clearing", [KEYS.delete], "O"],
  ["cutting", ["Y"], "O"],
  ["filling", ["o"], "OOO...O/OOO"],
  ["moving by keys", ["m", KEYS.right, "j\r"], ".....O/OOO/O"],
  ["moving and turning", ["mrrr\r"], "O.....O/O/OO"],
  ["dragging", [mouse.press(18, 10), mouse.dragTo(19, 11), mouse.dragTo(22, 10), mouse.release(22, 10)], "OOO.O/O"],
  ["pasting a copy", ["yP", mouse.click(20, 14)], "OOO...O/O//OOO/O"],
])("%s changes only the selection, as one step to undo", async (_, keys, picture) => {
  const player = await withHookSelected();
  player.type(...keys);
  await player.shows(picture);
  await player.sees("a.rle*");
  player.type("u");
  await player.shows(BOARD);
  expect(player.status).toContain("3x2 selected");
  player.type("u");
  await player.sees("Nothing to undo");
});

test("four turns leave the selection where it was", async () => {
  const player = await withHookSelected();
  const before = player.bigCells();
  player.type("RRRR");
  await player.sees("a.rle*");
  await player.until(() => expect(player.bigCells()).toEqual(before));
});

test("a soup fills only the selection", async () => {
  const player = await openPlayer("edit --density 1 --size 10");
  player.type("cvll\rO");
  await player.shows("OOO");
});

test("a move that is given up, or overtaken by time, changes nothing", async () => {
  const player = await withHookSelected();
  player.type("mjj");
  await player.shows("......O//OOO/O");
  player.type(KEYS.escape);
  await player.shows(BOARD);
  player.type("mjj ");
  await player.until(() => expect(player.generation).toBeGreaterThan(0n));
  await player.loses("enter place");
  expect(player.status).not.toContain("*");
});

test("a turn that does not fit the grid is refused with both sizes", async () => {
  const player = await withHookSelected(" --size 7x2");
  player.type("R");
  await player.sees(/2x3[\s\S]*7x2/);
  expect(player.picture()).toBe(BOARD);
});

describe("a selection is made", () => {
  test("with the keyboard, after which the arrows step again", async () => {
    const player = await openPlayer("edit");
    player.type("vL", KEYS.down, "\r", KEYS.right);
    await player.sees(/generation 1 .*9x2 selected/);
  });

  test("with v and a drag, and a click outside it only deselects", async () => {
    const player = await openPlayer("edit");
    player.type("v", mouse.press(0, 0), mouse.dragTo(9, 3), mouse.release(9, 3));
    await player.sees("5x4 selected");
    expect(player.cell(2, 1).getBgColor()).toBe(0xb9dcf2);
    player.type(mouse.click(30, 8));
    await player.loses("selected");
    expect(player.status).toContain("population 0");
  });

  test("of whole characters when they hold several cells, and shows without colour", async () => {
    const player = await openPlayer("edit --zoom 1/4", { colourLevel: 0 });
    player.type("v", mouse.press(0, 0), mouse.dragTo(2, 0), mouse.release(2, 0));
    await player.sees("12x8 selected");
    expect(player.lines[0]).toMatch(/^::: /);
  });
});

test("a billion cells are turned and copied as a tree", async () => {
  const levels = Array.from({ length: 14 }, (_, index) => `${index + 4}${` ${index + 1}`.repeat(4)}\n`);
  const player = await openPlayer("edit a.mc", {
    cwd: folder({ "a.mc": `[M2]\n#R B3/S23\n**$**$\n${levels.join("")}` }),
  });
  player.type("VRy");
  await player.sees("too large for the system's");
  expect(player.status).toMatch(/population 1073741824.*\*/);
});
