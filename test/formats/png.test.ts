import { deflateSync } from "node:zlib";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { eachCell } from "../../src/cells/cells.js";
import { writePng } from "../../src/export/pictures/png.js";
import { decoderOf } from "../../src/formats/png/decoder.js";
import { ownColours } from "../../src/formats/png/own-colours.js";
import { findRule } from "../../src/rules/find.js";
import { bytesOf, cellsIn, drawn, GLIDER, open, painted, pngChunk, pngFile, pngHeader } from "../support/files.js";

const ON_PLANE = { edge: "infinite" };
const SIZE = { width: 3, height: 3 };
const samples = (dead, alive) => GLIDER.map((row) => [...row].flatMap((cell) => (cell === "O" ? alive : dead)));
const bits = [[0b01000000], [0b00100000], [0b11100000]];
const palette = (...entries) => pngChunk("PLTE", entries.flat());
const enlarged = (rows, by) => rows.flatMap((row) => Array(by).fill(row.replace(/./g, (cell) => cell.repeat(by))));
const framed = (rows) => [".", ...rows, "."].map((row) => `.${row}`.padEnd(rows[0].length + 2, "."));

describe("dark pixels are alive", () => {
  test.each([
    ["nearly black on cream", painted(GLIDER, { O: [30, 30, 40], ".": [255, 250, 225] })],
    ["either side of the threshold", painted(GLIDER, { O: [127, 127, 127], ".": [128, 128, 128] })],
    ["either side of half opacity", painted(GLIDER, { O: [0, 0, 0, 128], ".": [0, 0, 0, 127] })],
    ["yellow on grey", painted(GLIDER, { O: [255, 255, 0], ".": [126, 126, 126] })],
    ["yellow on white", painted(GLIDER, { O: [255, 242, 0] })],
    ["orange on clear paper", painted(GLIDER, { O: [255, 127, 39], ".": [0, 0, 0, 0] })],
    ["red alone", painted(GLIDER, { O: [255, 0, 0] })],
    ["16-bit grey", pngFile({ ...SIZE, depth: 16, colourType: 0 }, samples([255, 0], [0, 255]))],
    ["a 1-bit palette", pngFile({ ...SIZE, depth: 1, colourType: 3 }, bits, [palette([255, 255, 255], [0, 0, 0])])],
    [
      "a transparent palette entry",
      pngFile({ ...SIZE, depth: 1, colourType: 3 }, bits, [palette([0, 0, 0], [0, 0, 0]), pngChunk("tRNS", [0])]),
    ],
    [
      "interlacing",
      pngFile({ ...SIZE, colourType: 0, isInterlaced: true }, [[255], [255], [0, 0], [0], [0], [255, 255, 0]]),
    ],
    [
      "opacities for more colours than the palette has",
      pngFile({ ...SIZE, depth: 1, colourType: 3 }, bits, [
        palette([0, 0, 0], [0, 0, 0]),
        pngChunk("tRNS", [0, ...Array(299).fill(255)]),
      ]),
    ],
    [
      "a transparent colour",
      pngFile({ ...SIZE, colourType: 2 }, samples([0, 0, 9], [0, 0, 0]), [pngChunk("tRNS", [0, 0, 0, 0, 0, 9])]),
    ],
    [
      "spare data after the last row",
      pngFile({ ...SIZE, colourType: 0 }, [...samples(255, 0), Array(100_000).fill(0)]),
    ],
    ["no closing chunk", painted(GLIDER).subarray(0, -12)],
    ["bytes after the end", Buffer.concat([painted(GLIDER), Buffer.from("\n")])],
  ])("%s", async (_, png) => {
    expect(cellsIn(await open(png, ON_PLANE))).toBe(drawn(GLIDER));
  });

  test("unless inverted, when transparent is still empty", async () => {
    const png = painted(["O.t"], { t: [255, 255, 255, 0] });
    expect(cellsIn(await open(png, { ...ON_PLANE, invert: true }))).toBe(drawn([".O."]));
  });

  test("a large cell is read by its centre", async () => {
    const png = painted(["OOO...", "O.O.O.", "OOO..."]);
    expect(cellsIn(await open(png, { ...ON_PLANE, cellSize: 3 }))).toBe(drawn([".O"]));
  });

  test("the grid is the image's, with dead edges", async () => {
    const loaded = await open(painted(framed(["OO"])));
    expect([loaded.pattern.grid, loaded.notes]).toEqual([{ edge: "dead", width: 4, height: 3 }, []]);
    expect(cellsIn(loaded)).toBe(drawn(["OO"], { x: -1 }));
  });
});

describe("species", () => {
  test.each([
    [undefined, "RBO.", "Invasion", "RB#"],
    ["invasion", "O.O.", "Invasion", "R.R"],
    ["invasion", "BO..", "Invasion", "B#"],
    ["immigration", "RB..", "Immigration", "RB"],
    ["immigration", "RBOOO", "Immigration", "RB"],
    ["invasion", "RB---", "Invasion", "RB"],
    ["invasion", "RB-..", "Invasion", "RB#"],
    ["conway", "RBO.", "B3/S23", "OOO"],
    [undefined, "Rc..", "Invasion", "RB"],
  ])("under %s, %s runs as %s with %s", async (rule, row, id, expected) => {
    const loaded = await open(painted([row], { c: [0, 162, 232], "-": [127, 127, 127] }), { ...ON_PLANE, rule });
    expect([loaded.pattern.rule.id, cellsIn(loaded)]).toEqual([id, drawn([expected])]);
  });
});

describe("a rule's own colours", () => {
  const wireWorld = () => findRule("WireWorld");
  const paintsOf = (colours) => Object.fromEntries(colours.entries());

  test("each pixel is the state nearest in colour", async () => {
    const dulled = ownColours(await wireWorld()).map((colour) => colour.map((channel) => channel * 0.9));
    const loaded = await open(painted(["0123"], paintsOf(dulled)), { ...ON_PLANE, rule: "WireWorld" });
    expect(cellsIn(loaded)).toBe("1,0:1 2,0:2 3,0:3");
  });

  test("a drawing in black on white is still one", async () => {
    for (const rule of ["WireWorld", "LifeHistory"]) {
      expect(cellsIn(await open(painted(GLIDER), { ...ON_PLANE, rule }))).toBe(drawn(GLIDER));
    }
  });

  const PAINTS = {
    b: [0, 0, 255],
    r: [255, 0, 0],
    y: [255, 255, 0],
    o: [255, 127, 39],
    g: [34, 177, 76],
    s: [48, 48, 48],
    "-": [160, 160, 160],
  };
  const read = (row, options) => open(painted([row], PAINTS), { ...ON_PLANE, rule: "WireWorld", ...options });

  test.each([
    ["white paper is empty, though a state is white", "Bo..", "0,0:1 1,0:3"],
    ["white is that state on the rule's own background", "Bo.sss", "0,0:1 1,0:3 2,0:2"],
    ["Wikipedia's colours need no legend", "rbyOOO", "0,0:2 1,0:1 2,0:3"],
  ])("%s", async (_, row, cells) => {
    expect(cellsIn(await read(row))).toBe(cells);
  });

  test.each([
    ["WireWorld", "og...", /#22b14c.*--legend.*3 \(/],
    ["WireWorld", "o-...", /#a0a0a0.*--legend/],
    ["WireWorld", "oO...", /#000000.*--legend/],
    ["invasion", "Rg...", /#22b14c.*--legend/],
    ["immigration", "RBO..", /#000000.*--legend/],
    ["/2/3", "OOR..", /#ed1c24.*--legend/],
  ])("under %s, a colour of %s is not guessed at", async (rule, row, message) => {
    await expect(read(row, { rule })).rejects.toThrow(message);
  });

  test.each([
    ["WireWorld", "ogO...", { green: 2, black: 1 }, "0,0:3 1,0:2 2,0:1"],
    ["WireWorld", "Bo....", { blue: 3, orange: 1 }, "0,0:3 1,0:1"],
    ["invasion", "Rg..", { green: "blue" }, "0,0:1 1,0:2"],
    ["/2/3", "OR..", { red: "dying" }, "0,0:1 1,0:2"],
    ["conway", "Oy..", { yellow: 1 }, "0,0:1 1,0:1"],
    ["conway", "Oggg", { green: 1 }, "1,0:1 2,0:1 3,0:1"],
    ["conway", "O.O", { white: 1, black: 0 }, "1,0:1"],
  ])("under %s, %s is read by the legend %j", async (rule, row, legend, cells) => {
    expect(cellsIn(await read(row, { rule, legend }))).toBe(cells);
  });

  test("under a model, each pixel is the nearest state, and white is empty", async () => {
    expect(cellsIn(await read("go..", { rule: "wildfire" }))).toBe("0,0:1 1,0:3");
  });

  test.each([
    ["WireWorld", "3B!"],
    ["WireWorld", "ABC.B!"],
    ["wildfire", "ABC.B!"],
    ["LifeHistory", "ABCDEF$6C!"],
  ])("our own picture under %s reads back: %s", async (rule, rle) => {
    const loaded = await open(`x = 0, y = 0\n${rle}`, { rule, marks: true });
    const png = bytesOf(await writePng(loaded.pattern, { margin: 0 }));
    expect(cellsIn(await open(png, { ...ON_PLANE, rule, marks: true }))).toBe(cellsIn(loaded));
  });

  test.each(["paper", "plain", "dark"])("our own picture in the theme %s reads back", async (theme) => {
    const loaded = await open("x = 0, y = 0\nABC.C$.B!", { rule: "WireWorld" });
    const png = bytesOf(await writePng(loaded.pattern, { margin: 0, theme }));
    expect(cellsIn(await open(png, { ...ON_PLANE, rule: "WireWorld" }))).toBe(cellsIn(loaded));
  });

  test("states that share a colour get ones that differ, slightly", () => {
    const colours = ownColours({ states: Array(256).fill({ colour: [255, 0, 100] }) });
    expect(new Set(colours.map(String)).size).toBe(256);
    expect(colours.every(([red, green, blue]) => red > 247 && green < 8 && Math.abs(blue - 100) < 8)).toBe(true);
  });
});

describe("a large image, which is decoded in bands", () => {
  const LARGE = { width: 1021, height: 1100 };
  const noise = (length) => Buffer.from(new Uint8Array(length).map((_, at) => Math.imul(at * at, 0x9e3779b1) >>> 24));
  const diagonal = (paper, ink) =>
    Array.from({ length: LARGE.height }, (_, y) =>
      Array(LARGE.width)
        .fill(paper)
        .with(y % LARGE.width, ink),
    );

  test.each([
    ["1-bit grey", 1, { colourType: 0, depth: 1 }, []],
    ["4-bit grey, one of them transparent", 4, { colourType: 0, depth: 4 }, [pngChunk("tRNS", [0, 5])]],
    ["8-bit grey", 8, { colourType: 0 }, []],
    ["a 2-bit palette", 2, { colourType: 3, depth: 2 }, [pngChunk("PLTE", noise(12)), pngChunk("tRNS", [9, 200])]],
    ["an 8-bit palette", 8, { colourType: 3 }, [pngChunk("PLTE", noise(768))]],
    ["grey with opacity", 16, { colourType: 4 }, []],
    ["colour", 24, { colourType: 2 }, []],
    ["colour with opacity", 32, { colourType: 6 }, []],
  ])("has the pixels that pngjs finds, under every filter: %s", async (_, bitsPerPixel, header, chunks) => {
    const rowLength = 1 + Math.ceil((LARGE.width * bitsPerPixel) / 8);
    const rows = noise(rowLength * LARGE.height);
    for (let y = 0; y < LARGE.height; y++) rows[y * rowLength] %= 5;
    const start = pngFile({ ...LARGE, ...header }, []).subarray(0, 33);
    const png = Buffer.concat([start, ...chunks, pngChunk("IDAT", deflateSync(rows)), pngChunk("IEND", [])]);
    const { palette, forEachRow } = decoderOf(png);
    const pixels = Buffer.alloc(4 * LARGE.width * LARGE.height);
    await forEachRow((row, y) => {
      for (let x = 0; x < row.length; x++) pixels.writeInt32BE(palette?.[row[x]] ?? row[x], 4 * (y * row.length + x));
    });
    expect(pixels.equals(PNG.sync.read(png).data)).toBe(true);
  });

  test("has its cells in their places", async () => {
    const lines = diagonal(255, 0);
    const png = pngFile({ ...LARGE, colourType: 0 }, lines);
    const cellsAt = async (cellSize) => [...eachCell((await open(png, { ...ON_PLANE, cellSize })).pattern.cells)];
    expect(await cellsAt(1)).toEqual(lines.map((_, y) => [y % LARGE.width, y, 1]));
    expect(await cellsAt(3)).toEqual(Array.from({ length: 340 }, (_, y) => [y, y, 1]));
  });

  test("is refused if it is short of rows, or goes past its palette", async () => {
    await expect(open(pngFile({ ...LARGE, colourType: 0 }, diagonal(255, 0).slice(1)))).rejects.toThrow(/fewer pixels/);
    const png = pngFile({ ...LARGE, colourType: 3 }, diagonal(0, 1), [palette([0, 0, 0])]);
    await expect(open(png)).rejects.toThrow(/damaged/);
  });
});

test("a change to any byte of the pixels is refused, even if it only makes them longer", async () => {
  const rows = Array.from({ length: 40 }, (_, y) => Array.from({ length: 40 }, (_, x) => ((x * y) % 7 ? 255 : 0)));
  const png = pngFile({ width: 40, height: 40, colourType: 0 }, [...rows, ...rows]);
  for (let at = png.indexOf("IDAT") + 4; at < png.indexOf("IEND") - 8; at++) {
    await expect(open(Buffer.from(png).fill(png[at] ^ 1, at, at + 1))).rejects.toThrow(/damaged/);
  }
});

test("an image may have more colours than a byte can number", async () => {
  const lines = [0, 200].map((blue) => Array.from({ length: 200 }, (_, x) => [x % 100, x >> 1, blue >> 1]).flat());
  const png = pngFile({ width: 200, height: 3, colourType: 2 }, [...lines, Array(600).fill(255)]);
  expect((await open(png)).pattern.cells.population).toBe(400n);
});

test.each([
  [["..."], {}, /no cell is alive.*dark.*--invert/],
  [["OOOOOOOOOOO."], ON_PLANE, /most cells are alive.*--invert/],
  [["OOOOO", "O...O", "OOOOO"], {}, /most cells are alive.*--invert/],
  [["OOOOOR"], { ...ON_PLANE, rule: "invasion" }, /most cells are walls/],
  [framed(["RB"]), {}, /runs as invasion/],
  [framed(["Oy"]), {}, /1 coloured cell.*--legend/],
  [enlarged(GLIDER, 4), ON_PLANE, /4 pixels; --cell-size auto/],
  [[".O.", "..."], {}, /--edge infinite/],
  [["...", ".O."], { ...ON_PLANE, cellSize: 2, invert: false }, /does not divide/],
])("%j with %j gets a note", async (rows, options, note) => {
  const { notes } = await open(painted(rows, { g: [34, 177, 76], y: [255, 242, 0] }), options);
  expect(notes).toContainEqual(expect.stringMatching(note));
});

test.each([
  ["cut off", painted(GLIDER).subarray(0, 50), /cut off/],
  ["short of rows", pngFile({ ...SIZE, colourType: 0 }, [[0, 0, 0]]), /fewer pixels/],
  [
    "interlaced, with far more data than pixels",
    pngFile({ ...SIZE, colourType: 0, isInterlaced: true }, [Array(100_000).fill(0)]),
    /cannot be decoded/,
  ],
  ["changed in its header", painted(GLIDER).fill(2, 23, 24), /damaged/],
  ["doubly headed", pngFile({ ...SIZE, colourType: 0 }, samples(255, 0), [pngHeader(SIZE)]), /header/],
  ["of no known depth", pngFile({ ...SIZE, depth: 3 }, []), /header/],
  ["past its palette", pngFile({ ...SIZE, colourType: 3 }, samples(0, 9), [palette([0, 0, 0])]), /damaged/],
  ["absurdly large", pngFile({ width: 10 ** 6, height: 10 ** 6 }, []), /limit/],
])("an image that is %s is refused", async (_, png, message) => {
  await expect(open(png)).rejects.toThrow(message);
});
