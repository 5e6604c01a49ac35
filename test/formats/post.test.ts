import { expect, test } from "vitest";
import { splitPatterns } from "../../src/formats/split.js";
import { cellsIn, drawn, GLIDER, open } from "../support/files.js";

const RLE = "#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$\n3o!";
const quoted = (text, mark) => text.replace(/^/gm, mark);

test.each([
  `Is it known?\n[code]${RLE}[/code]\nThanks.`,
  `Wow!\n[quote="Ann"]Look: [CODE]\n${RLE}\n[/CODE][/quote]`,
  `On Monday, Ann wrote:\r\n${quoted(RLE, "> ").replaceAll("\n", "\r\n")}\r\n\r\nNice!`,
  quoted(RLE, ">> "),
  `# A find\n\nRun it:\n\`\`\`sh\nlife run it.rle\n\`\`\`\n\n\`\`\`rle\n${RLE}\n\`\`\`\n`,
  `![a glider](glider.png)\n~~~\n${RLE}\n~~~`,
  `There is a cell at x = 1, y = 0 in this one.\n\nCode: Select all\n${RLE}\nSee?`,
  `<pre>\n${RLE}</pre>`,
])("the RLE is found in %j", async (text) => {
  const loaded = await open(text);
  const { name, rule, comments } = loaded.pattern;
  expect(loaded.format).toBe("post");
  expect([cellsIn(loaded), name, rule.id, comments, loaded.warnings]).toEqual([
    drawn(GLIDER),
    "Glider",
    "B36/S23",
    [],
    [],
  ]);
});

test.each([
  "Try `bo$2bo$3o!` some time.",
  "Try x = 3, y = 3, rule = B3/S23 bo$2bo$3o! some time.",
  "Glider\nx = 3, y = 3\nbo$2bo$3o",
])("a glider is found in %j", async (text) => expect(cellsIn(await open(text))).toBe(drawn(GLIDER)));

test("a fault is placed on the post's own line", async () => {
  await expect(open("Look:\n\n[code]x = 3, y = 3\nbo$2b?$3o![/code]")).rejects.toThrow(/line 4, column 6/);
});

test("a post's other patterns get a warning, and can be taken in turn", async () => {
  const post = `First:\n[code]${RLE}[/code]\nThen:\n[code]x = 2, y = 2\n2o$2o![/code]`;
  expect((await open(post)).warnings).toEqual([expect.stringMatching(/line 7.*second pattern/)]);
  expect([...(await splitPatterns(Buffer.from(post)))].map(({ line }) => line)).toEqual([2, 7]);
});

test.each([
  ["3o!\n#C [[ PASTET 4 PASTE 2o$2o! 0 1 ]]", /PASTE adds cells/],
  ["#C [[ ZOOM 4\n#C RANDOMIZE KILLGLIDERS ]]\n3o!", /RANDOMIZE.*KILLGLIDERS/],
  ["Look:\nx = 3, y = 1\n3o!\n#C [[ PASTE o! 0 1 ]]\nNice.", /PASTE/],
])("the LifeViewer script in %j gets a warning", async (text, warning) => {
  expect((await open(text)).warnings).toEqual([expect.stringMatching(warning)]);
});

test.each(["[[ ZOOM 4 GPS 10 AUTOSTART ]] PASTE it in Golly", '[[ LABEL 0 0 4 "now PASTE here" PASTEMODE XOR ]]'])(
  "the comment %j gets no warning",
  async (comment) => expect((await open(`#C ${comment}\n3o!`)).warnings).toEqual([]),
);
