import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { load } from "../../src/load/load.js";
import { explanationWithin } from "../../src/player/view/explanation.js";
import { parseModel } from "../../src/rules/model/parse.js";
import { modelRule } from "../../src/rules/model/rule.js";
import { cellsAfter } from "../../src/run/changes.js";
import { folder } from "../support/cli.js";
import { KEYS, mouse } from "../support/emulator.js";
import { openPlayer } from "../support/player.js";

const FLU = `# A small flu.
let catching = 0.2   # how easily it spreads
let outbreak = 0.1
state well green
state ill  red
grid 12x12
start well 1 - outbreak, ill outbreak
well -> ill with 1 - (1 - catching)^ill
ill -> well with 0.5
`;

const open = (args = "", model = FLU) =>
  openPlayer(`edit flu.model --seed 7 ${args}`.trim(), { cwd: folder({ "flu.model": model }) });
const illIn = (player) => BigInt(/2 +██ +ill +(\d+)/.exec(player.text)[1]);
const cellsOf = (player) => player.bigCells().map((place) => player.cell(...place.split(",").map(Number)).getFgColor());

async function goTo(player, generation) {
  player.type(`:goto ${generation}\r`);
  await player.sees(`paused  generation ${generation} `);
}

/** The number who are ill, from a run outside the player. Each leg gives its parameters and its length. */
async function illAfter(...legs) {
  let { pattern } = await load({ kind: "name", name: "flu.model" }, { seed: 7, parameters: legs[0][0] });
  for (const [parameters, generations] of legs) {
    const { rule } = (await load({ kind: "name", name: "flu.model" }, { seed: 7, parameters })).pattern;
    const cells = await cellsAfter({ ...pattern, rule }, generations, { threads: 1 });
    pattern = { ...pattern, cells, generation: pattern.generation + generations };
  }
  return pattern.cells.count(2);
}

/** As many editors do. */
function saveByRename({ cwd }, text) {
  fs.writeFileSync(path.join(cwd, "new"), text);
  fs.renameSync(path.join(cwd, "new"), path.join(cwd, "flu.model"));
}

describe("the panel's words", () => {
  const ZOMBIES =
    "state human\nstate zombie\nlet bite = 0.2\nhuman -> zombie with 1 - (1-bite)^zombie\nzombie -> empty with 0.1";
  const zombies = (about = "") => modelRule(parseModel(about + ZOMBIES, "z.model"));

  test("are all of a model's own lines, where its sentences do not fit", () => {
    expect(explanationWithin(zombies(), 26, 4)).toEqual([
      "human -> zombie with",
      "1 - (1-bite)^zombie",
      "zombie -> empty with 0.1",
    ]);
  });

  test("never stop within a sentence, nor end a row as if a formula ended there", () => {
    const rule = zombies("# They bite.\n");
    for (let columns = 18; columns <= 40; columns++) {
      for (let rows = 2; rows <= 16; rows++) {
        const lines = explanationWithin(rule, columns, rows);
        expect(lines.length).toBeLessThanOrEqual(rows);
        expect(lines.filter((line) => /(^| )1$/.test(line))).toEqual([]);
        expect(lines.join(" ")).toMatch(/^They bite.*(\. \(\? more\)|in that state\.)$/);
      }
    }
  });
});

describe("parameters", () => {
  test("change by key, by :set and by click, and undo takes each back", async () => {
    const player = await open();
    player.type(KEYS.right, ".", ".", "z", "<");
    await player.sees(/catching +- +0\.22 .*\n.*> outbreak +- +0 /);
    player.type(":set CATCHING = 0.5 outbreak=0.3\r");
    await player.sees(/catching +- +0\.5 .*\n.*outbreak +- +0\.3 /);
    await player.clickOn("+");
    await player.sees(/outbreak +- +0\.31 /);
    player.type("uuu");
    await player.sees(/catching +- +0\.22 .*\n.*outbreak +- +0\.1 /);
  });

  test("that cannot be run are refused, and the run goes on", async () => {
    const player = await open();
    player.type(" ", ":set catchin=1\r");
    await player.sees("has no parameter");
    player.type(":set catching=-1\r");
    await player.sees(/flu\.model:8/);
    const { generation } = player;
    await player.until(() => expect(player.generation).toBeGreaterThan(generation + 1n));
    expect(player.text).toMatch(/catching +- +0\.2 /);
  });

  test("act from the generation of their change, and stepping back replays each with its own", async () => {
    const player = await open();
    await goTo(player, 4);
    const atFour = cellsOf(player);
    await goTo(player, 5);
    player.type(":set catching=0.05\r");
    await goTo(player, 12);
    const atTwelve = cellsOf(player);
    expect(illIn(player)).toBe(await illAfter([{}, 5n], [{ catching: 0.05 }, 7n]));
    await goTo(player, 6);
    await goTo(player, 12);
    expect(cellsOf(player)).toEqual(atTwelve);
    await goTo(player, 4);
    expect(cellsOf(player)).toEqual(atFour);
    expect(player.text).toMatch(/catching +- +0\.2 /);
    player.type("u");
    await player.sees(/generation 12 /);
    expect(cellsOf(player)).toEqual(atTwelve);
  });

  test("are kept by r, which makes the model's start again with them", async () => {
    const player = await open();
    await goTo(player, 3);
    player.type(":set outbreak=0.5\r");
    await player.sees("That changes the start");
    player.type("r");
    await player.sees("generation 0 ");
    await goTo(player, 2);
    expect(illIn(player)).toBe(await illAfter([{ outbreak: 0.5 }, 2n]));
  });

  test("are saved and recovered, with the model and the seed", async () => {
    const player = await open();
    await goTo(player, 3);
    player.type(":set catching=0.4\r", ":write a.rle\r");
    await player.sees(/Saved a\.rle +/);
    await goTo(player, 9);
    const ill = illIn(player);
    player.type("\r", ":set catching=0.3\r");
    await player.sees(/catching +- +0\.3 /);
    player.type(KEYS.interrupt, KEYS.interrupt);
    await player.exit;
    fs.rmSync("flu.model");
    const { pattern } = await load({ kind: "name", name: "a.rle" });
    expect((await cellsAfter(pattern, 6n, { threads: 1 })).count(2)).toBe(ill);
    const [name] = fs.readdirSync(player.stateFolder);
    const recovered = await load({ kind: "name", name: path.join(player.stateFolder, name) });
    expect(recovered.pattern.rule).toMatchObject({
      seed: 7,
      parameters: { catching: 0.3 },
      source: pattern.rule.source,
    });
  });
});

test("Save as says what its list of files is", async () => {
  const player = await openPlayer("edit", { cwd: folder({ "old.rle": "o!" }) });
  player.type("S");
  await player.sees(/Already in the folder.*\n.*old\.rle/);
});

describe("saving the model's file", () => {
  test("reloads it, and keeps a parameter that the file has not changed", async () => {
    const player = await open("--set outbreak=0.3");
    await goTo(player, 3);
    saveByRename(player, FLU.replace("0.2", "0.7"));
    await player.sees("Reloaded flu.model");
    expect(player.text).toMatch(/catching +- +0\.7 .*\n.*outbreak +- +0\.3 /);
    const ill = illIn(player);
    fs.writeFileSync("flu.model", FLU.replace("state well", "state immune\nstate well"));
    await player.sees(new RegExp(`immune +0 [\\s\\S]*3 +██ +ill +${ill} `));
    expect(player.generation).toBe(3n);
  });

  test("shows the warnings that loading it would", async () => {
    const player = await open();
    saveByRename(player, `${FLU}let idle = 3\nill -> empty if well > 8\n`);
    await player.sees("Reloaded flu.model");
    await player.sees("changing idle does nothing");
    await player.sees("flu.model:11: this line is never used");
  });

  test("with a state less closes the list of states", async () => {
    const player = await open("", `${FLU}state spare\n`);
    player.type("b");
    await player.sees("3 spare");
    saveByRename(player, FLU);
    await player.sees("Reloaded");
    expect(player.text).not.toContain("spare");
  });

  test("with a fault shows its line while the run goes on, until it is mended", async () => {
    const player = await open();
    player.type(" ");
    saveByRename(player, FLU.replace("ill -> well", "ill -> wel"));
    await player.sees(/did you mean well[\s\S]*ill -> wel with 0\.5 .*\n│ {12}\^\^\^/);
    const { generation } = player;
    await player.until(() => expect(player.generation).toBeGreaterThan(generation + 1n));
    saveByRename(player, FLU);
    await player.loses("did you mean");
  });
});

test("W gives the lines that apply to a cell and their chances, across the edge of a torus too", async () => {
  const player = await open("", FLU.replace(/start .*/, "start well 1\nstart ill at right"));
  player.type(":goto -6, 0\r", "W");
  await player.sees(
    /Cell -6, 0 is well[\s\S]*5 well, 3 ill[\s\S]*48\.8% +becomes ill, by line 9[\s\S]*51\.2% +stays well/,
  );
  player.type(KEYS.right);
  await player.sees(/100% +stays well: no line applies/);
  player.type(mouse.click(46, 11), KEYS.escape);
  await player.loses("Its neighbours");
  expect(player.status).not.toContain("*");
});

test("--until waits for a condition, and one that means nothing is refused before the screen opens", async () => {
  const player = await open("--until ill>60 --speed 500");
  player.type(" ");
  await player.sees("Paused at generation");
  expect(illIn(player)).toBeGreaterThan(60n);
  expect(await illAfter([{}, player.generation - 1n])).toBeLessThanOrEqual(60n);
  await expect(open("--until sik>1")).rejects.toThrow("sik");
});

test("twelve states and three parameters all show at 80x24, with the keys to change them", async () => {
  const names = Array.from({ length: 12 }, (_, index) => `tribe${index + 1}`);
  const states = names.map((name) => `species ${name}\n`).join("");
  const player = await open("", `let a = 1\nlet b = 2\nlet c = 0.5\n${states}tribe1 -> tribe2 with c\n`);
  for (const name of names) expect(player.text).toMatch(new RegExp(`██ +${name} +\\d`));
  for (const words of [/> a +- +1 /, / c +- +0\.5 /, /space +play/, /z +choose/]) expect(player.text).toMatch(words);
});

test("cells are never saved over a model's file, and a format that lacks the model says so", async () => {
  const player = await open();
  player.type(":write flu.model\r");
  await player.sees("holds no cells");
  expect(fs.readFileSync("flu.model", "utf8")).toBe(FLU);
  player.type(":write a.cells\r");
  await player.sees("but it cannot hold the model");
});

test(":open gives a model a grid that fills the board, and shows the panel", async () => {
  const player = await openPlayer("run block");
  player.type(":open epidemic\r");
  await player.sees(/population +2,208[\s\S]*infection/);
});

test("g swaps in a chart of the states, which follows the run and gives way to drawing", async () => {
  const player = await open();
  await goTo(player, 200);
  player.type("g", mouse.click(20, 8));
  await player.sees(/── well +── ill[\s\S]*┬[\s\S]* 200 /);
  // A straight line from the start would leave the counts of the first generations out.
  expect(player.lines.filter((line) => /[┤│][⠁-⣿]/.test(line)).length).toBeGreaterThan(3);
  expect(player.status).not.toContain("*");
  player.type(".", ":goto 1000\r");
  await player.sees(/ 0 .* 1,?000 .*\n +generation/);
  player.type("l");
  await player.loses("┬");
});
