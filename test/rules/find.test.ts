import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ALIASES, spellingOfAlias } from "../../src/rules/aliases.js";
import { findRule } from "../../src/rules/find.js";
import { parseRule } from "../../src/rules/parse.js";
import { folder } from "../support/cli.js";

/** A table that is told from others by its number of states. */
const table = (name, states) => `@RULE ${name}\n@TABLE\nn_states:${states}\nneighborhood:Moore\nsymmetries:none\n`;
const statesOf = async (...args) => (await findRule(...args)).states.length;

test("the pattern's own table wins, then a built-in rule, then the folders in order", async () => {
  const folders = [3, 4].map((states) => folder({ "Mine.rule": table("Mine", states), "Life.rule": table("Life", 9) }));
  const embedded = { text: table("Mine", 5) + table("Life", 6), firstLine: 1 };
  expect(await statesOf("Mine", { folders })).toBe(3);
  expect(await statesOf("Mine", { folders: ["/no/such/folder", folders[1]] })).toBe(4);
  expect(await statesOf("Mine", { folders, embedded })).toBe(5);
  expect(await statesOf("Life", { folders })).toBe(2);
  expect(await statesOf("Life", { folders, embedded })).toBe(6);
  expect(await statesOf("B3/S23", { embedded })).toBe(2);
});

test("a table is found in any letter case, and keeps its file's", async () => {
  const folders = [folder({ "Mine.rule": `\ufeff${table("Mine", 3)}` })];
  expect((await findRule("MINE", { folders })).id).toBe("Mine");
});

test("a table may have a name that looks like a broken rule string", async () => {
  const folders = [folder({ "Maple.rule": table("Maple", 3), "B9.rule": table("B9", 4) })];
  expect([await statesOf("Maple", { folders }), await statesOf("B9", { folders })]).toEqual([3, 4]);
});

test("a path counts only where it is allowed, and the rule is named by its @RULE line", async () => {
  const outer = folder({ "Mine (1).rule": table("Mine", 3), "Up.rule": table("Up", 3) });
  const file = path.join(outer, "Mine (1).rule");
  expect((await findRule(file, { mayBePath: true })).id).toBe("Mine");
  await expect(findRule(file)).rejects.toMatchObject({ code: "bad-rule" });
  fs.mkdirSync(path.join(outer, "in"));
  await expect(findRule("../Up", { folders: [path.join(outer, "in")] })).rejects.toMatchObject({ code: "bad-rule" });
  await expect(findRule("none.rule", { mayBePath: true })).rejects.toMatchObject({ code: "not-found" });
});

test("a missing table's error lists the places", async () => {
  const message = /no Nowhere\.rule in first, second.* the built-in tables.*--rule-path/;
  await expect(findRule("Nowhere", { folders: ["first", "second"] })).rejects.toThrow(message);
});

test("a broken table's error has its file and line", async () => {
  const folders = [folder({ "Bad.rule": `${table("Bad", 2)}0,1\n`, "Text.rule": "hello" })];
  await expect(findRule("Bad", { folders })).rejects.toThrow(/Bad\.rule: line 6: /);
  await expect(findRule("Text", { folders })).rejects.toThrow(/Text\.rule: this is no rule table/);
  await expect(findRule("Bad", { embedded: { text: table("Bad", 1), firstLine: 10 } })).rejects.toThrow(/^line 12: /);
});

test("names and colours come from an earlier file with no table, or a shared one, and stay in the source", async () => {
  const folders = [
    folder({ "Worm-1.rule": "@RULE Worm-1\n@COLORS\n1 1 2 3\n" }),
    folder({
      "Worm-1.rule": `${table("Worm-1", 3)}@COLORS\n1 9 9 9\n`,
      "Worm-shared.rule": `${table("Worm-shared", 4)}@NAMES\n1 head\n`,
    }),
  ];
  const rule = await findRule("Worm-1", { folders });
  expect(rule.states).toMatchObject([{}, { name: "head", colour: [1, 2, 3] }, {}]);
  expect((await findRule("Worm-1", { embedded: { text: rule.source, firstLine: 1 } })).states).toEqual(rule.states);
});

test.each([
  ["LeapLife", "B2n3/S23-q"],
  ["pedestrian-life", "B38/S23"],
  ["Conway--", "B3/S2-ei3"],
  ["conway++", "B3/S234c"],
  ["leaplifeHistory", "B2n3/S23-qHistory"],
  ["HistoricalLife", "LifeHistory"],
  ["Langton's ant", "Langtons-Ant"],
  ["JvN-29", "JvN29"],
  ["modJvN-32", "Hutton32"],
])("a file's rule %s is %s", async (name, id) => {
  expect((await findRule(name)).id).toBe(id);
});

test("Bugs is Bosco's rule when it is typed, and LifeViewer's in a file", async () => {
  expect((await findRule("Bugs", { mayBePath: true })).range).toBe(5);
  expect((await findRule("Bugs")).id).toBe("B3567/S15678");
});

test("every alias is a canonical string, and its name gives it", () => {
  for (const { name, spelling } of ALIASES) {
    expect([parseRule(spelling).id, spellingOfAlias(name)], name).toEqual([spelling, spelling]);
    expect(() => parseRule(name), name).toThrow();
  }
});

test("a table wins over an alias", async () => {
  expect(await statesOf("Flock", { folders: [folder({ "Flock.rule": table("Flock", 3) })] })).toBe(3);
});

test("a slip suggests the nearest name", async () => {
  await expect(findRule("wirewrld")).rejects.toThrow(/did you mean wireworld\?/);
  await expect(findRule("Pedestrain Life")).rejects.toThrow(/did you mean Pedestrian Life\?/);
});
