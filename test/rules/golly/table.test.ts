import { describe, expect, test } from "vitest";
import { ORIENTATIONS, orient } from "../../../src/base/orientation.js";
import { nextState } from "../../../src/rules/diagram/diagram.js";
import { findRule } from "../../../src/rules/find.js";
import { parseRule } from "../../../src/rules/parse.js";
import { randomTable, seededChoices, TABLE_KINDS } from "../../support/rule-tables.js";

const ruleOf = (text) => findRule("Test", { embedded: { text: `@RULE Test\n${text}`, firstLine: 1 } });
const header = (states, neighbourhood = "vonNeumann", symmetry = "none") =>
  `@TABLE\nn_states:${states}\nneighborhood:${neighbourhood}\nsymmetries:${symmetry}\n`;
const reader = (block) => (dx, dy) => block[4 + dx + 3 * dy];
/** The next state of the centre of a 3×3 block, given row by row. */
const next = (rule, block) => nextState(rule.transitions[0].diagram, ({ dx, dy }) => reader(block)(dx, dy));
const range = (length) => Array.from({ length }, (_, index) => index);

describe("a compiled table agrees with its lines read one by one", () => {
  test.each(TABLE_KINDS)("$neighbourhood, $symmetry", async (kind) => {
    for (const seed of [1, 2, 3]) {
      const table = await randomTable(seed, kind);
      const below = seededChoices(seed);
      const blocks = range(300).map(() => range(9).map(() => below(3) && below(table.rule.states.length)));
      const expected = blocks.map((block) => table.next(reader(block)));
      expect(
        blocks.map((block) => next(table.rule, block)),
        table.text,
      ).toEqual(expected);
      expect(expected).not.toEqual(blocks.map((block) => block[4]));
    }
  });
});

test.each(TABLE_KINDS.filter(({ neighbourhood }) => neighbourhood !== "Moore"))(
  "symmetries and neighbourhood are those of every block: $neighbourhood, $symmetry",
  async (kind) => {
    const { rule } = await randomTable(7, { ...kind, states: 3 });
    const blocks = range(3 ** 9).map((index) => range(9).map((place) => Math.floor(index / 3 ** place) % 3));
    const results = blocks.map((block) => next(rule, block));
    const offsets = range(9).map((place) => [(place % 3) - 1, Math.floor(place / 3) - 1]);
    const symmetric = ORIENTATIONS.filter((orientation) => {
      const images = offsets.map(([dx, dy]) => reader(range(9))(...orient(orientation, dx, dy)));
      return blocks.every(
        (block, index) =>
          next(
            rule,
            images.map((image) => block[image]),
          ) === results[index],
      );
    });
    const matters = (place) =>
      blocks.some((block, index) => results[index - block[place] * 3 ** place] !== results[index]);
    expect(rule.symmetries()).toEqual(symmetric);
    expect(
      rule
        .neighbourhood()
        .map(({ dx, dy }) => 4 + dx + 3 * dy)
        .sort(),
    ).toEqual(range(9).filter(matters));
  },
);

test("a diagram has no two equal nodes at one depth", async () => {
  const { states, inputs, nodes, root } = (await randomTable(8)).rule.transitions[0].diagram;
  let level = [root];
  for (const _ of inputs) {
    const rows = level.map((node) => [...nodes.subarray(node, node + states)]);
    expect(new Set(rows.map(String)).size).toBe(rows.length);
    level = [...new Set(rows.flat())];
  }
});

test("permute over 256 states is not expanded", async () => {
  const variables = range(6).map((index) => `var a${index}={${range(256)}}\n`);
  const rule = await ruleOf(`${header(256, "Moore", "permute")}${variables.join("")}0,7,200,a0,a1,a2,a3,a4,a5,255`);
  expect(next(rule, [9, 200, 31, 0, 0, 0, 7, 7, 1])).toBe(255);
  expect(next(rule, [9, 200, 31, 0, 0, 0, 8, 8, 1])).toBe(0);
});

test("a tree reads north, west, east, south and then the cell", async () => {
  const copiesWest = [
    "1 0 0 0",
    "1 1 1 1",
    "1 2 2 2",
    "2 0 0 0",
    "2 1 1 1",
    "2 2 2 2",
    "3 3 3 3",
    "3 4 4 4",
    "3 5 5 5",
  ];
  const nodes = [...copiesWest, "4 6 7 8", "5 9 9 9"].join("\n");
  const rule = await ruleOf(`@TREE\nnum_states=3\nnum_neighbors=4\nnum_nodes=11\n${nodes}\n${header(9)}`);
  expect(next(rule, [1, 1, 1, 2, 0, 1, 1, 1, 1])).toBe(2);
  expect(rule.neighbourhood()).toEqual([
    { dx: -1, dy: 0 },
    { dx: 0, dy: 0 },
  ]);
});

test("a table of two states becomes a lookup table", async () => {
  const rule = await ruleOf(`${header(2, "vonNeumann", "permute")}010001\n100000`);
  expect(rule.transitions).toEqual(parseRule("B1/S1234V").transitions);
});

test.each([
  ["with Windows line ends", (text) => text.replaceAll("\n", "\r\n")],
  ["with old Mac line ends", (text) => text.replaceAll("\n", "\r")],
  ["indented", (text) => text.replaceAll("\n", "\n\t ")],
  ["with comments", (text) => text.replaceAll("\n", " # why, 1,2\n")],
  ["with blanks", (text) => text.replace(/[,:=]/g, " $& ")],
  ["with a set in the line", (text) => text.replace("0,a,", "0,{1, 2},")],
  ["with words after a transition", (text) => text.replace("0,0,0,2", "$& a birth")],
  ["with a semicolon after a transition", (text) => text.replace("0,0,0,2", "$&;")],
  ["without commas", (text) => text.replace("2,0,0,0,0,1", "200001")],
  ["in British spelling", (text) => text.replace("neighborhood:vonNeumann", "Neighbourhood:vonneumann")],
  ["after prose that mentions sections", (text) => `@TABLE is below\n@TREE is not\n@RULE files are fun\n@me\n${text}`],
  ["after an unknown section", (text) => `@NOTES\n1,2\n${text}`],
])("a table %s is the same table", async (_, retype) => {
  const text = `${header(3)}var a={1,2}\n0,a,0,0,0,2\n2,0,0,0,0,1\n`;
  expect((await ruleOf(retype(text))).transitions[0].diagram).toEqual((await ruleOf(text)).transitions[0].diagram);
});

test.each([
  ["0,0,0,2", "$&,0.3", 'line 7: ",0.3" after the transition is ignored; put # before a comment'],
  ["0,0,0,2", "$&.5", 'line 7: ".5" after the transition is ignored; put # before a comment'],
  ["2,0,0,0,0,1", "2000013", 'line 8: "3" after the transition is ignored; put # before a comment'],
  ["{1,2}", "{1,2)", 'line 6: "2)" is read as the state 2, as in Golly'],
  [
    "n_states",
    "symmetries:permute\n$&",
    'line 6: symmetries is set again; as in Golly, "none" holds for the whole table',
  ],
  [/$/, "@colors\n1 2 3 4", 'line 9: "@colors" is skipped, as in Golly; write it as @COLORS'],
  [/$/, "@ the end\n1 2 3 4", undefined],
  [/$/, "symmetries:none", undefined],
  ["0,0,0,2", "$&; # why", undefined],
])("what Golly runs is run, with a warning if it is in doubt: %s as %j", async (from, to, warning) => {
  const text = `${header(3)}var a={1,2}\n0,a,0,0,0,2\n2,0,0,0,0,1\n`;
  const rule = await ruleOf(text.replace(from, to));
  expect(rule.transitions[0].diagram).toEqual((await ruleOf(text)).transitions[0].diagram);
  expect(rule.warnings).toEqual(warning ? [warning] : []);
});

test("many warnings are cut short", async () => {
  const { warnings } = await ruleOf(header(2) + "0,1,0,0,0,1 birth\n".repeat(50));
  expect(warnings).toEqual([expect.any(String), expect.any(String), expect.stringContaining("47 more warnings")]);
});

test("the source, which is written out with patterns, has no control codes and reads the same", async () => {
  const rule = await ruleOf(`\x1b[2J\u202e\n${header(3)}0,1,\f0,\t0,0,2 # \x07\n@NAMES\n1 a\x9b1m\n@ICONS\n\x1b]0;\n`);
  expect(rule.source).not.toMatch(/[^\n\t -~\ufffd]/);
  const again = await findRule("Test", { embedded: { text: rule.source, firstLine: 1 } });
  expect([again.transitions[0].diagram, again.states]).toEqual([rule.transitions[0].diagram, rule.states]);
});

const TREE = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n";

test.each([
  [`${header(2)}0,1,q,0,0,1`, /^line 6: "q" is not a state, or a variable/],
  [`${header(2)}\n0,1,2,0,0,1`, /^line 7: there is no state "2"/],
  [`${header(2)}0,1,0,1`, /^line 6: a transition needs 6 entries/],
  [`${header(2)}var a={0,1}\n0,1,0,0,0,a`, /^line 7: the next state, "a"/],
  [`${header(2)}var a={}`, /^line 6: .*at least one state/],
  [header(257), /^line 3: n_states must be a number from 2 to 256/],
  [header(2, "Margolus"), /^line 4: neighborhood must be vonNeumann, Moore, hexagonal or oneDimensional/],
  [header(2, "vonNeumann", "rotate8"), /^line 5: symmetries must be none, rotate4, /],
  ["@TABLE\nn_states:2", /^line 2: .*"neighborhood:"/],
  [`${header(3)}0,0,0,0,0,2`, /^line 2: .*empty neighbours to state 2/],
  [`${TREE}1 0 1`, /^line 5: num_nodes must be the number of node lines, 1/],
  [`${TREE}1 0 2\n2 0 0`, /^line 6: there is no state 2/],
  [`${TREE}1 0 1\n2 0 1`, /^line 7: 1 is no earlier node of depth 1/],
  [`${TREE}1 0 1\n2 0`, /^line 7: a node is a depth/],
  [`${TREE}1 0 1\n2 0 0`, /^line 2: .*root/],
])("a broken table names its line: %#", async (text, message) => {
  await expect(ruleOf(text)).rejects.toMatchObject({ code: "bad-pattern", message: expect.stringMatching(message) });
});

test.each(["1,a,b,c,d,a,b,c,d,2", "1,a,b,c,0,0,d,a,b,2"])("a table that is vast, with %s, is refused", async (line) => {
  const variables = [..."abcd"].map((name) => `var ${name}={${range(256)}}\n`).join("");
  const vast = ruleOf(`${header(256, "Moore")}${variables}${line}`);
  await expect(vast).rejects.toMatchObject({ code: "limit", message: expect.stringMatching(/^line 2: .*limit of/) });
});

test("states have the table's names and colours, as plain text", async () => {
  const names = "@NAMES\n# 1 no\n1 head\x1b[2J\n3  copper wire \n9 too high\n";
  const { states } = await ruleOf(`${header(4)}${names}@COLORS\n0 0 0 200 100 0 fade\n3 1 2 3 # 4 5\n@COLORS\n1 9 9 9`);
  expect(states.map(({ name }) => name)).toEqual(["empty", "head\ufffd[2J", "state 2", "copper wire"]);
  expect(states.map(({ colour }) => colour)).toEqual(["background", [0, 0, 0], [100, 50, 0], [1, 2, 3]]);
});
