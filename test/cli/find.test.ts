import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { folder, life } from "../support/cli.js";

const TWO_BLOCKS = "2o3b2o$2o3b2o!";

test("with no match the status is 3, and each format is still well formed", () => {
  expect(life("find loaf block --format json")).toMatchObject({ status: 3, stdout: "[]\n" });
  expect(life("find loaf block --format csv")).toMatchObject({ status: 3, stdout: "x,y,advance,flip,rotate\n" });
  expect(life("find loaf block --replace eater")).toMatchObject({
    status: 3,
    stdout: expect.stringContaining("2o$2o!"),
  });
});

test("what is looked for takes the rule of the pattern", () => {
  const input = "x = 5, y = 1, rule = WireWorld\nCBA2C!";
  expect(JSON.parse(life("find AB! - --halo 0 -f json", { input }).stdout)).toEqual([
    { x: 1, y: 0, advance: 0, flip: "", rotate: 180 },
  ]);
});

test("a picture outlines the matches and nothing else", () => {
  const { stdout } = life("find block 2o3b3o$2o! -f png --view -1,-1,10x4", { encoding: "buffer" });
  const { data, width } = PNG.sync.read(stdout);
  const row = Array.from({ length: width }, (_, x) => data.readUInt32BE(4 * (width + x)) >>> 8);
  const [orange, black, white] = [0xff9600, 0, 0xffffff];
  expect(row).toEqual([orange, black, black, orange, white, white, black, black, black, white]);
  expect(life("find block 2o$2o! -f svg --margin 0").stdout).toContain('fill="rgb(255,150,0)" d="M0 0h4v1h-4zM0 1h1');
});

test("only a replacement may rewrite an input, and only the pattern that was searched", () => {
  const cwd = folder({ "what.rle": "2o$2o!", "in.rle": TWO_BLOCKS });
  expect(life("find what.rle in.rle --format csv -o in.rle", { cwd }).status).toBe(1);
  expect(life("find what.rle in.rle --replace o! -o what.rle", { cwd }).status).toBe(1);
  expect(life("find what.rle in.rle --replace o! -o in.rle", { cwd }).status).toBe(0);
  expect(fs.readFileSync(path.join(cwd, "what.rle"), "utf8")).toBe("2o$2o!");
  expect(fs.readFileSync(path.join(cwd, "in.rle"), "utf8")).toContain("\no4bo!");
});

test("the gliders of a far generation are deleted without being listed", () => {
  const { stdout: input } = life("find glider glider-gun --gens 3e9 --replace ! -f mc");
  expect(life("stats - --gens +0 --columns population --no-header", { input }).stdout.trim()).toBe("36");
});

test.each([
  ["find ! block", 1, "is empty"],
  ["find - -", 2, "only one"],
  ["find block block -f rle", 2, "without --replace"],
  ["find block block --replace ! -f csv", 2, "with --replace"],
  ["find block 3o$3o! --halo 0 --replace !", 1, "share cells"],
])("life %s is refused", (args, status, message) => {
  expect(life(args)).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
});

test("where a pattern keeps its marks unasked, so does what is looked for", () => {
  const input = "x = 7, y = 1, rule = LifeHistory\nA2.C2.F!";
  expect(life("find C! - --exact -f csv --no-header", { input }).stdout).toBe("3,0,0,,0\n");
});
