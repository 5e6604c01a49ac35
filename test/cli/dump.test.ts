import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { GifReader } from "omggif";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { folder, life, shell } from "../support/cli.js";

const bytesOf = (args) => life(`dump ${args}`, { encoding: "buffer" }).stdout;
const cellsOf = (args, options) => JSON.parse(life(`dump ${args} -f json`, options).stdout).cells;

describe("text", () => {
  test("a piped run prints half blocks", () => {
    expect(life("run glider --gens 4 --every 4 --view 0,0,4x4").stdout).toBe(
      "generation 0 population 5\n ▀▄ \n▀▀▀ \ngeneration 4 population 5\n  ▄ \n ▄▄█\n",
    );
  });

  test("species are letters without colour, and half blocks with it", () => {
    const input = "RB#\nBB.\n";
    expect(life("run - -r invasion -g 0", { input }).stdout).toBe("generation 0 population 4 red 1 blue 3\nRB#\nBB.\n");
    expect(life("run - -r invasion -g 0 --color always", { input }).stdout).toContain("\x1b[104m\x1b[31m▀");
  });

  test("a format that drops the rule says so", () => {
    expect(life("dump siege -f life106").stderr).toMatch(/not the rule Invasion or its other states/);
    expect(life("dump siege -g 30 -f png").stderr).toContain("--rules Invasion");
    expect(life("dump glider -r B03/S23 -g 1 -f cells").stderr).toContain("--start-gen 1");
    expect(life("dump glider -f life106").stderr).toBe("");
  });

  test("jsonl has a line for each generation", () => {
    const lines = life("dump blinker --gens 2 --every 1 -f jsonl")
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(lines.map(({ generation }) => generation)).toEqual([0, 1, 2]);
    expect(lines[2].cells).toEqual(lines[0].cells);
  });

  test.each(["--size 21x12 --edge mirror", "--rules B03/S23:K20*,12", "--rules /2/3 --edge infinite --size 9"])(
    "a run resumes from its dump: %s",
    (grid) => {
      const input = life(`dump --seed 4 ${grid} --gens 7`).stdout;
      expect(cellsOf("- --gens +13", { input })).toEqual(cellsOf(`--seed 4 ${grid} --gens 20`));
    },
  );
});

describe("files", () => {
  test("%d names a file for each generation, and .gz compresses", () => {
    const cwd = folder();
    life("dump glider --gens 10 --every 5 -o g%03d.rle.gz", { cwd });
    expect(fs.readdirSync(cwd).sort()).toEqual(["g000.rle.gz", "g005.rle.gz", "g010.rle.gz"]);
    expect(String(gunzipSync(fs.readFileSync(path.join(cwd, "g005.rle.gz"))))).toBe(life("dump glider -g 5").stdout);
  });

  test("several generations for one file are refused, with the fix", () => {
    const cwd = folder();
    const { status, stderr } = life("dump glider --gens 2 --every 1 -o g.rle", { cwd });
    expect([status, fs.readdirSync(cwd)]).toEqual([2, []]);
    expect(stderr).toContain("-o g-%d.rle");
  });

  test("a file can be replaced by its own next generation, through a link, and keeps its mode", () => {
    const cwd = folder({ "real.rle": "3o!" });
    const { stdout } = shell(
      "chmod 600 real.rle; ln -s real.rle link.rle; life dump link.rle -g 1 -o link.rle; ls -A",
      { cwd },
    );
    expect(stdout).toBe("link.rle\nreal.rle\n");
    expect(fs.readFileSync(path.join(cwd, "real.rle"), "utf8")).toContain("o$o$o!");
    expect(fs.statSync(path.join(cwd, "real.rle")).mode & 0o777).toBe(0o600);
  });

  test("/dev/stdout is written to, not replaced", () => {
    const cwd = folder({ log: "before\n" });
    expect(shell("life dump block -o /dev/stdout >> log; cat log", { cwd }).stdout).toMatch(/^before\n.*2o\$2o!/s);
  });
});

describe("PNG", () => {
  test.each(["--seed 2 --size 37x11", "siege --gens 9"])("reads back as the same cells: %s", (args) => {
    expect(cellsOf("-", { input: bytesOf(`${args} -f png`) })).toEqual(cellsOf(args));
  });

  test("a pattern on the plane gets a margin, and --scale and --theme apply", () => {
    const { width, height, data } = PNG.sync.read(bytesOf("blinker -f png --scale 3 --theme dark"));
    expect([width, height]).toEqual([35 * 3, 33 * 3]);
    const green = (x, y) => data[(y * width + x) * 4 + 1];
    expect([green(47, 48), green(48, 48), green(56, 50), green(56, 51)].map((level) => level > 128)).toEqual([
      false,
      true,
      true,
      false,
    ]);
  });
});

describe("GIF", () => {
  test("holds the whole run in one steady frame, and loops", () => {
    const gif = new GifReader(bytesOf("glider --gens 40 --every 4 --scale 2 --speed 10 --theme plain -f gif"));
    expect([gif.numFrames(), gif.width, gif.height, gif.loopCount()]).toEqual([11, 34, 34, 0]);
    const pixels = new Uint8Array(34 * 34 * 4);
    for (let frame = 0; frame < 11; frame++) {
      gif.decodeAndBlitFrameRGBA(frame, pixels);
      const dark = [...Array(34 * 34).keys()].filter((pixel) => pixels[pixel * 4] < 128);
      expect(dark).toHaveLength(5 * 4);
      expect(dark[0]).toBe(2 * (frame + 2) * 34 + 2 * (frame + 3));
      expect(gif.frameInfo(frame).delay).toBe(40);
    }
  });

  test("scales a large run down, and loses no cell", () => {
    const gif = new GifReader(bytesOf("glider --gens 12000 --every 4000 -f gif"));
    expect([gif.width, gif.height]).toEqual([753, 753]);
    const pixels = new Uint8Array(753 * 753 * 4);
    gif.decodeAndBlitFrameRGBA(3, pixels);
    expect(pixels.filter((level) => level < 128)).toHaveLength(3);
    expect(pixels[(751 * 753 + 751) * 4]).toBeLessThan(128);
  });

  test("stops with --until, and has a colour for each of many states", () => {
    expect(new GifReader(bytesOf("siege --until extinct -f gif")).numFrames()).toBe(22);
    const gif = new GifReader(bytesOf("--seed 1 --size 50 --rules fireworks --gens 30 --last --scale 1 -f gif"));
    const pixels = new Uint8Array(50 * 50 * 4);
    gif.decodeAndBlitFrameRGBA(0, pixels);
    expect(new Set(new Uint32Array(pixels.buffer)).size).toBeGreaterThan(10);
  });
});

test.each([
  ["glider --size 1000 --scale 100 -o out.png", /--scale 16 or less/],
  ["glider-gun --gens 1e9 -o out.png", /--view -?\d+,-?\d+,1000x1000/],
  ["glider --gens 1e6 -o out.gif", /--every \d+/],
  ["glider --gens 1e6 --every 1e5 -o out.gif", /--view/],
])("a picture that would be too large is refused first: %s", (args, advice) => {
  const cwd = folder();
  const { status, stderr } = life(`dump ${args}`, { cwd });
  expect([status, fs.readdirSync(cwd)]).toEqual([1, []]);
  expect(stderr).toMatch(advice);
});

test("the options that a refused GIF names do make it fit", () => {
  const cwd = folder();
  const args = "dump glider --gens 1e6 --scale 8 -o out.gif";
  const [, advice] = /use (.*), or/.exec(life(args, { cwd }).stderr);
  expect(life(`${args} ${advice}`, { cwd }).status).toBe(0);
});

describe("a rule table", () => {
  const table = "@RULE Fuse\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";

  test("that came embedded stays so, and is not lost to a format that cannot hold it", () => {
    const cwd = folder({ "a.rle": `x = 1, y = 1, rule = Fuse\nA!\n${table}` });
    expect(life("dump a.rle -f mc -o a.rle", { cwd }).status).toBe(1);
    expect(life("dump a.rle -f mc", { cwd }).stderr).toMatch(/no place for the rule's table/);
    life("dump a.rle -g 1 -o a.rle", { cwd });
    expect(cellsOf("a.rle", { cwd })).toEqual([[0, 0, 2]]);
  });

  test("is never replaced by an output", () => {
    const cwd = folder({ "Fuse.rule": table });
    expect(life("stats o! -r Fuse.rule -f csv -o Fuse.rule", { cwd }).status).toBe(1);
    expect(fs.readFileSync(path.join(cwd, "Fuse.rule"), "utf8")).toBe(table);
  });
});
