import { expect, test } from "vitest";
import { folder, life } from "../support/cli.js";

const TABLE = `@RULE Mine
Sparks \x1b[2Jfly.

More than a listing needs.
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
0,1,0,0,0,2
@NAMES
1 spark
@COLORS
1 255 128 0
`;

test("a table is explained with its author's words, its states and its file", () => {
  const cwd = folder({ "Mine.rule": TABLE });
  const { stdout } = life(["rules", "mine"], { cwd });
  expect(stdout).toContain("Sparks \ufffd[2Jfly.\nA cell has 3 states.\nOnly the four neighbours");
  expect(stdout).toContain("  1  #ff8000  spark\n");
  expect(stdout).toMatch(/Its table: .*Mine\.rule\n\nSee it: life run --rules mine\n$/);
  expect(JSON.parse(life(["rules", "Mine.rule", "--format", "json"], { cwd }).stdout)).toMatchObject({
    rule: "Mine",
    states: ["empty", "spark", "state 2"],
    colours: [null, "#ff8000", expect.stringMatching(/^#/)],
  });
});

test("the JSON listing has the built-in tables, and each rule's other names", () => {
  const listing = JSON.parse(life(["rules", "--format", "json"]).stdout);
  expect(listing).toContainEqual(expect.objectContaining({ name: "wireworld", rule: "WireWorld" }));
  expect(listing.find(({ name }) => name === "life-without-death").aliases).toContain("Flakes");
});
