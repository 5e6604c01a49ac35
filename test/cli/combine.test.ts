// Changing patterns with options, and joining them.
import { describe, expect, test } from "vitest";
import { life, shell } from "../support/cli.js";

const L = "o$o$2o!";
const jsonOf = (args, options) => JSON.parse(life(`${args} -f json`, options).stdout);
const cellsOf = (args, options) => jsonOf(args, options).cells.join(" ");

describe("changes", () => {
  test.each([
    ["--rotate 90", "0,0 1,0 2,0 0,1"],
    ["--flip x --flip y", "0,0 1,0 1,1 1,2"],
    ["--at -5,1e3 --rotate 90 --flip x", "-5,1000 -5,1001 -4,1001 -3,1001"],
    ["--at 0,0 --crop 0,1,2x2", "0,0 0,1 1,1"],
  ])("%s applies in the fixed order", (options, cells) => {
    expect(cellsOf(`dump ${L} ${options}`)).toBe(cells);
  });

  test("--advance keeps the generation, and comes before the run", () => {
    const [changed, run] = [jsonOf("dump acorn --advance 30 --gens 5"), jsonOf("dump acorn --gens 35")];
    expect(changed).toEqual({ ...run, generation: 5 });
  });

  test.each([
    ["dump 5o! --size 5x3 --rotate 90", 1, /1x5.*5x3/],
    ["dump glider --size 9 --at 100,100", 0, /centred/],
    ["dump glider --rules B2/S34H --flip x", 0, /does not treat/],
    ["dump glider --rules B2/S34H --rotate 180", 0, /^$/],
    ["dump glider --rules B03/S23 --advance 1", 1, /even/],
    ["dump glider --rotate 45", 2, /90, 180 or 270/],
  ])("%s", (args, status, stderr) => {
    expect(life(args)).toMatchObject({ status, stderr: expect.stringMatching(stderr) });
  });
});

describe("life combine", () => {
  test.each([
    ["3o! 3o! --rotate=90 --at -1,-1", "-1,-1 -1,0 0,0 1,0 2,0 -1,1"],
    ["3o! 3o! --at 2,0 --op xor", "0,0 1,0 3,0 4,0"],
    ["3o! -r life 3o! --at 2,0 --op and", "2,0"],
    ["5o! o! --op minus - --op minus --at 3,0", "1,0 2,0 4,0"],
  ])("%s", (parts, cells) => {
    expect(cellsOf(`combine ${parts}`, { input: "o!" })).toBe(cells);
  });

  test("the result is at generation 0 on the first part's grid, and a later part's states win", () => {
    const input = "#CXRLE Pos=0,0 Gen=7\n#N part\nx = 2, y = 1, rule = Invasion:T9,9\n2A!";
    expect(life("combine - B! --at 1,0 -r invasion", { input }).stdout).toMatch(
      /^#CXRLE Pos=0,0\nx = 2, y = 1, rule = Invasion:T9,9\nAB!/,
    );
  });

  test.each([
    ["- 3C! --at 1,0", "A3C!"],
    ["3C! --at 1,0 -", "A3C!"],
    ["<(echo TCC) --at 1,0 -", "AB2C!"],
    ["o! --at 1,0 -", "2A!"],
  ])("in %s, the part that names no rule takes the other's", (parts, data) => {
    const { stdout, stderr } = shell(`life combine ${parts}`, { input: "x = 1, y = 1, rule = WireWorld\nA!" });
    expect([stdout, stderr]).toEqual([expect.stringContaining(`rule = WireWorld\n${data}`), ""]);
  });

  test.each([
    ["glider 3C!", 1, /state 3/],
    ["glider bomber", 1, /B3\/S23 and B36\/S23.*--rules/],
    ["glider glider --at 20,0 --size 9", 1, /2\dx\d.*9x9/],
    ["--at 1,1 glider", 2, /after the part/],
    ["glider --op xor block", 2, /cannot follow the first/],
    ["- -", 2, /only one/],
  ])("%s is refused", (args, status, stderr) => {
    expect(life(`combine ${args}`)).toMatchObject({ status, stdout: "", stderr: expect.stringMatching(stderr) });
  });
});

test("only a periodic pattern has an apgcode", () => {
  expect(life("dump lwss --rotate 90 -f apgcode").stdout).toBe("xq4_6frc\n");
  expect(life("dump diehard -f apgcode")).toMatchObject({ status: 1, stderr: expect.stringMatching(/life analyze/) });
});

test("a part is shifted from where it is, and then tiled", () => {
  const cells = (args) => JSON.parse(life(`combine ${args} --format json`).stdout).cells.join(" ");
  expect(cells("o! --at 5,5 --rotate 0 --shift -2,1 o! --shift 1,0")).toBe("1,0 3,6");
  expect(cells("obo! --tile 2x2")).toBe("0,0 2,0 3,0 5,0 0,1 2,1 3,1 5,1");
  expect(cells("o! --tile 2x2 --spacing 4x3 --shift 1,1 o!")).toBe("0,0 1,1 5,1 1,4 5,4");
  expect(life("combine o! --spacing 4")).toMatchObject({ status: 2, stderr: expect.stringContaining("--tile") });
});
