// An output that replaces its own input keeps what the input held, or is refused.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { folder, shell } from "../support/cli.js";

const MARKED = "x = 9, y = 3, rule = LifeHistory\n.A3.BCD$2.A3.E$3A!\n";
const TABLE = "@RULE Still\nNothing moves.\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n";
const WITH_TABLE = `x = 1, y = 1, rule = Still\nA!\n${TABLE}`;
const FULL = "#CXRLE Pos=2,3 Gen=8\n#N Bar\n#O Someone\n#C It blinks.\nx = 3, y = 1, rule = B36/S23:T20,20\n3o!\n";

function rewritten(content, args) {
  const cwd = folder({ p: content });
  fs.symlinkSync("p", path.join(cwd, "link"));
  fs.linkSync(path.join(cwd, "p"), path.join(cwd, "p0"));
  return { ...shell(`life ${args}`, { cwd }), after: fs.readFileSync(path.join(cwd, "p"), "latin1") };
}

test.each([
  [MARKED, "dump p -o p", "LifeHistory\n.A3.BCD$2.A3.E$3A!"],
  [MARKED, "dump link -o p", "BCD"],
  [MARKED, "dump - -o link < p", "BCD"],
  [MARKED, "dump p --rules LifeSuper -o p", "LifeSuper\n.A3.BCD"],
  [MARKED, "combine p block --at 9,0 -o p", "LifeHistory\n.A3.BCD.2A$"],
  [FULL, "combine p o! --at 5,3 -o p", FULL.replace("x = 3", "x = 4").replace("3o", "4o")],
  [WITH_TABLE, "combine p A! --at 1,0 -o p", `2A!\n${TABLE}`],
  [WITH_TABLE, "dump p -o p", TABLE],
  [FULL, "dump p -o p", FULL],
  [FULL, "dump p --gens +2 -o p", FULL.replace("Gen=8", "Gen=10")],
  [FULL, "dump p -f mc -o p", "#C It blinks."],
  [FULL, "dump p --edge infinite --start-gen 0 --rules life -o p", "rule = B3/S23\n"],
  ["3o!", "dump p -f life106 -o p", "#Life 1.06"],
  ["!Name: Bar\n!It blinks.\nOOO\n", "dump p -f cells --rotate 90 -o p", "!It blinks.\nO\nO\nO\n"],
  ["!Name: Bar\nOOO\n", "dump p -f rle -o p", "#N Bar"],
])("it is kept: %#", (content, args, kept) => {
  const { status, after, stderr } = rewritten(content, args);
  expect(status, stderr).toBe(0);
  expect(after).toContain(kept);
});

test.each([
  [MARKED, "dump p --rules highlife -o p", "some of its states"],
  [MARKED, "dump p --rules LifeInvestigator -o p", "some of its states"],
  [MARKED, "dump p -o p%d", "some of its states"],
  [WITH_TABLE, "dump p -f mc -o p", "rule table"],
  [WITH_TABLE, "dump p --rules life -o p", "rule table"],
  [`${WITH_TABLE}@NOTES\nMine.\n`, "dump p -o p", "rule table"],
  [FULL, "dump p -f cells -o p", "its grid, its generation and its position"],
  [FULL, "dump p -f life106 -o p", "comments, its rule, its grid and its generation"],
  [FULL, "combine o! p -o p", "its grid"],
  ["Is it known?\n[code]x = 3, y = 1\n3o![/code]\nThanks.\n", "dump p -o p", "text that was not read"],
  [FULL, "dump p -f png -o link", "comments"],
  [`${FULL}x = 2, y = 2\n2o$2o!\n`, "dump p -o p", "text that was not read"],
  [gzipSync(`${FULL}${FULL}`), "dump p -o p", "text that was not read"],
  ["#Life 1.05\n#D Mine.\n#P 0 0\n***\n", "dump p -f life106 -o p", "comments"],
  ["#MCell 4.20\n#GAME Life\n#RULE 23/3\n#SPEED 20\n#L 3A\n", "dump p -o p", "text that was not read"],
])("it is refused: %#", (content, args, loss) => {
  const { status, after, stderr } = rewritten(content, args);
  expect(stderr).toMatch(new RegExp(`is the input itself, and would lose .*${loss}`));
  expect([status, after]).toEqual([1, Buffer.from(content).toString("latin1")]);
});

test.each([
  [[0, 255, 255, 0], "", /^$/],
  [[0, 255, 220, 0], "", /some of its colours/],
  [[0, 0, 0, 0], "--cell-size 2", /some of its pixels/],
  [[0, 0, 0, 0], "--cell-size 2 --scale 2", /^$/],
])("a PNG of the greys %j is rewritten only if it loses nothing: %s", (greys, args, message) => {
  const data = Buffer.from(greys.flatMap((grey) => [grey, grey, grey, 255]));
  const { stderr } = rewritten(PNG.sync.write({ width: 2, height: 2, data }), `dump p -f png --quiet -o p ${args}`);
  expect(stderr).toMatch(message);
});
