import { expect, test } from "vitest";
import { folder } from "../support/cli.js";
import { KEYS, mouse } from "../support/emulator.js";
import { countsIn, openPlayer } from "../support/player.js";

test("i gives the board's verdict and census, and then the selection's", async () => {
  const player = await openPlayer("edit a.rle", { cwd: folder({ "a.rle": "2o5b3o$o!" }) });
  player.type("i");
  await player.sees(/The board[\s\S]*Settles at generation 1[\s\S]*1 {2}block/);
  player.type("v", mouse.press(26, 8), mouse.dragTo(40, 12), mouse.release(40, 12));
  await player.sees(/The selection[\s\S]*An oscillator of period 2/);
  player.type(KEYS.escape);
  await player.loses("The selection");
  expect(player.status).toContain("selected");
});

test("keys work during an analysis that would not end, and escape stops it", async () => {
  const player = await openPlayer("edit --seed 1 --size 1000 --rules B2/S");
  player.type("i");
  await player.sees(/Analysing… generation/);
  player.type(KEYS.right);
  await player.sees("generation 1 ");
  player.type(KEYS.escape);
  await player.loses("The board");
});

test("a new user places a gun, aims an eater at its stream, checks it and saves it", async () => {
  const player = await openPlayer("edit");
  player.type("pgosper\r\r", "i");
  await player.sees("A gun of period 30");
  player.type("peater\r", "JJLL");
  await player.sees(/With the stamp here[\s\S]*A gun of period 30/);
  // Where the gun's gliders will pass, though it has not yet run.
  expect(player.cell(35, 13).getBgColor()).toBe(0xb9dcf2);
  player.type("h");
  await player.sees(/1 {2}oscillator, period 30/);
  player.type("\r", KEYS.save, "eaten.rle\r");
  await player.sees("Saved eaten.rle");
  expect(await countsIn(player, "eaten.rle")).toBe("0,43");
});
