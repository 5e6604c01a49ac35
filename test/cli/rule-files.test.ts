// What the commands say about a rule table, and what they let it say.
import { expect, test } from "vitest";
import { folder, life } from "../support/cli.js";

const TABLE = "@RULE Slip\n\x1b[2J\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n1,0,0,0,0,0,0.3\n";
const files = () => folder({ "Slip.rule": TABLE, "inside.rle": `x = 1, y = 1, rule = Slip\no!\n${TABLE}` });

test.each([
  ["stats block --rules Slip --gens 1", "Slip.rule: line 7"],
  ["stats --seed 1 --rules Slip --gens 1", "Slip.rule: line 7"],
  ["rules Slip", "Slip.rule: line 7"],
  ["search --rules Slip --soups 1 --root a", "Slip.rule: line 7"],
  ["dump inside.rle", "the pattern's table for Slip: line 9"],
  ["dump block --rules Slip --embed-rule", "Slip.rule: line 7"],
])("life %s warns of a slip once, and prints no control code", (args, place) => {
  const { status, stdout, stderr } = life(args, { cwd: files() });
  expect([status, stderr]).toEqual([
    0,
    `life: warning: ${place}: ",0.3" after the transition is ignored; put # before a comment\n`,
  ]);
  expect(stdout).not.toContain("\x1b");
});
