import { GifReader } from "omggif";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { box } from "../../src/cells/box.js";
import { cropped } from "../../src/cells/operations/crop.js";
import { cellsFrom } from "../../src/cells/operations/make.js";
import { viewOf } from "../../src/export/pictures/framing.js";
import { writePng } from "../../src/export/pictures/png.js";
import { load } from "../../src/load/load.js";
import { folder, life } from "../support/cli.js";
import { bytesOf, cellsIn, open } from "../support/files.js";

const named = (name, options) => load({ kind: "name", name }, options);
const pngOf = async (name, options) => PNG.sync.read(bytesOf(await writePng((await named(name)).pattern, options)));

/** Each frame as text, with # for a dark pixel. */
function framesOf(args) {
  const gif = new GifReader(life(`dump ${args} -f gif --scale 1`, { encoding: "buffer" }).stdout);
  return Array.from({ length: gif.numFrames() }, (_, frame) => {
    const rgba = new Uint8Array(4 * gif.width * gif.height);
    gif.decodeAndBlitFrameRGBA(frame, rgba);
    const row = (y) => Array.from({ length: gif.width }, (_, x) => (rgba[4 * (y * gif.width + x)] < 128 ? "#" : "."));
    return Array.from({ length: gif.height }, (_, y) => row(y).join("")).join("\n");
  });
}

describe("a GIF's caption", () => {
  test("gives each frame's generation, under an unchanged picture", () => {
    const [plain] = framesOf("block");
    const frames = framesOf("block --gens 2 --caption generation").map((frame) => frame.split("\n"));
    const height = plain.split("\n").length;
    expect(
      frames[0]
        .slice(0, height)
        .map((row) => row.slice(109, 115))
        .join("\n"),
    ).toBe(plain);
    expect(new Set(frames.map((rows) => rows.slice(height).join())).size).toBe(3);
  });

  test("has a swatch for each state, even one that no cell has", () => {
    const redPixels = (options) => {
      const gif = new GifReader(
        life(`dump 2B! --rules invasion --gens 0 -f gif ${options}`, { encoding: "buffer" }).stdout,
      );
      const rgba = new Uint8Array(4 * gif.width * gif.height);
      gif.decodeAndBlitFrameRGBA(0, rgba);
      return rgba.filter((red, at) => at % 4 === 0 && red > 200 && rgba[at + 1] < 100).length;
    };
    expect([redPixels("--caption generation"), redPixels("--caption legend")]).toEqual([0, 144]);
  });
});

describe("a PNG", () => {
  test("with a caption is not offered as a pattern, nor written over one", () => {
    const cwd = folder({ "a.png": life("dump glider -f png", { encoding: "buffer" }).stdout });
    expect(life("dump a.png --rules highlife --caption legend -o b.png", { cwd })).toMatchObject({
      status: 0,
      stderr: "",
    });
    expect(life("dump a.png --caption legend -o a.png", { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("a caption would be read as cells"),
    });
  });

  test.each(["glider", "epidemic --seed 1 --size 20 --grid"])("of %s has the caption that a GIF has", (start) => {
    const dump = (format) =>
      life(
        `dump ${start} --advance 3 --gens 0 --scale 4 --margin 2 --theme dark --caption generation,legend -f ${format}`,
        { encoding: "buffer" },
      ).stdout;
    const [png, gif] = [PNG.sync.read(dump("png")), new GifReader(dump("gif"))];
    const rgba = Buffer.alloc(4 * gif.width * gif.height);
    gif.decodeAndBlitFrameRGBA(0, rgba);
    expect(png.data.equals(rgba)).toBe(true);
  });

  test.each([
    ["glider", { margin: 2, scale: 3 }, "21x21"],
    ["glider", { margin: 1, view: box(0, 0, 4, 2) }, "6x4"],
    ["siege", { margin: 5 }, "110x110"],
    ["glider", { margin: 0, grid: true }, "24x24"],
    ["glider-gun", { margin: 0, fit: { width: 400, height: 400 } }, "396x99"],
    ["o1000000bo!", { margin: 0, fit: { width: 100, height: 100 } }, "62x1"],
    ["b!", { margin: 0 }, "1x1"],
  ])("of %s with %o is %s", async (name, options, size) => {
    const { width, height } = await pngOf(name, options);
    expect(`${width}x${height}`).toBe(size);
  });

  test("has grid lines between its cells", async () => {
    const { data } = await pngOf("obo!", { margin: 0, scale: 3, grid: true });
    const greys = Array.from({ length: 27 }, (_, pixel) => data[4 * pixel]);
    const row = [0, 0, 214, 255, 255, 214, 0, 0, 214];
    expect(greys).toEqual([...row, ...row, ...Array(9).fill(214)]);
  });

  test("under a table reads back as the same states", async () => {
    const wires = await named("BA4C$C4.C!", { rule: "wireworld" });
    const again = await open(bytesOf(await writePng(wires.pattern, { margin: 0 })), {
      rule: "wireworld",
      edge: "infinite",
    });
    expect(cellsIn(again)).toBe(cellsIn(wires));
  });
});

describe("a GIF", () => {
  test("--loop runs one period, and a spaceship's end meets its start", () => {
    expect(framesOf("pentadecathlon --loop")).toHaveLength(15);
    expect(framesOf("pentadecathlon --loop --every 5")).toHaveLength(3);
    expect(framesOf("glider --loop")).toEqual(framesOf("glider --advance 4 --loop"));
    expect(framesOf("glider --loop --size 6 --edge wrap")).toHaveLength(24);
  });

  test("--loop takes a gun once its stream has left the view", () => {
    const view = "--view -3,-2,46x22";
    expect(framesOf(`glider-gun --advance 300 ${view} --loop`)).toHaveLength(30);
    expect(life(`dump glider-gun ${view} --loop -f gif`).stderr).toMatch(/--advance/);
    expect(life("dump diehard --loop -f gif")).toMatchObject({ status: 1, stdout: "" });
  });

  test("--follow keeps a whole ship in a small frame", () => {
    const frames = framesOf("glider --follow --gens 80");
    expect(frames[0].split("\n").length).toBeLessThan(10);
    expect(frames.map((frame) => frame.split("#").length - 1)).toEqual(Array(81).fill(5));
  });
});

test("a suggested view is never empty", () => {
  const cells = cellsFrom([0n, 10n ** 6n].map((far) => ({ x: far, y: -far, state: 1 })));
  const [x, y] = viewOf(cells, 100n).split(",", 2).map(BigInt);
  expect(cropped(cells, box(x, y, 100, 100)).population).toBe(1n);
});
