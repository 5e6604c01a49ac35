import { describe, expect, test } from "vitest";
import { chartWriter } from "../../src/export/charts.js";
import { scaleOf } from "../../src/render/chart/scales.js";
import { drawChart } from "../../src/render/chart/terminal.js";
import { Palette } from "../../src/render/palette.js";
import { Screen } from "../../src/render/screen.js";
import { THEMES } from "../../src/render/theme.js";

const writeChart = async (chart, format, options) => (await chartWriter(format, options))(chart);
const PLAIN = { columns: 41, rows: 24, colourLevel: 0 };
const lines = (...series) => ({
  kind: "lines",
  x: { label: "x" },
  y: { label: "y" },
  series: series.map((ys, index) => ({ name: `line ${index}`, points: ys.map((y, x) => ({ x, y })) })),
});
const BARS = {
  kind: "bars",
  label: "share",
  series: [{ name: "one", colour: [10, 20, 200] }, { name: "two" }, { name: "a<b" }],
  bars: [
    { label: "1:1", values: [5, 5, 0], note: "50%" },
    { label: "10:1", values: [8, 1, 1], note: "80%" },
  ],
};
const HEAT = {
  kind: "heat",
  x: { label: "across", categories: ["a", "b"] },
  y: { label: "up", categories: ["low", "high"] },
  z: { label: "heat" },
  values: [
    [0, 5],
    [Number.NaN, 10],
  ],
};
const pathsOf = (svg) => [...svg.matchAll(/stroke-width="1.75".* d="([^"]+)"/g)].map(([, path]) => path);

test.each([
  [{}, [3, 319], "measure", "0 100 200 300 400"],
  [{}, [0, 2], "measure", "0 1 2"],
  [{}, [0.5, 0.7], "tight", "0.50 0.55 0.60 0.65 0.70"],
  [{}, [2e29], "measure", "0 5e28 1e29 1.5e29 2e29"],
  [{ isLog: true }, [0, 3, 4000], "measure", "1 10 100 1000 10000"],
  [{ isLog: true }, [12, 80], "measure", "10 20 50 100"],
  [{ categories: [..."abcdefgh"] }, [], "tight", "a c e g"],
])("the ticks of %j over %j are round", (axis, values, span, expected) => {
  const { ticks } = scaleOf({ label: "", ...axis }, values, 4, span);
  expect(ticks.map(({ text }) => text).join(" ")).toBe(expected);
});

describe("in a terminal with no colour", () => {
  test("the pieces of a bar differ by texture", async () => {
    const text = await writeChart(BARS, "chart", { ...PLAIN, columns: 40 });
    expect(text).toContain("██ one  ░░ two  ▒▒ a<b\n");
    expect(text).toContain("1:1  ███████████████░░░░░░░░░░░░░░░ 50%\n10:1 ████████████████████████░░░▒▒▒ 80%\n");
  });

  test("many lines differ by letter", async () => {
    const text = await writeChart(lines(...[0, 1, 2, 3, 4].map((y) => [y, y])), "chart", PLAIN);
    expect(text).toContain("─e line 4");
    expect(text).toMatch(/^4 ┤[⠁-⣿]*e/m);
    expect(text).toMatch(/^0 ┤[⠁-⣿]*a/m);
  });

  test("a heat map has its first row at the bottom, and a gap where a value is missing", async () => {
    expect(await writeChart(HEAT, "chart", PLAIN)).toMatch(/high ┤ {17}█{17}\n.* low ┤·{17}▒{17}\n/s);
  });
});

describe("in SVG", () => {
  test("a bar's pieces are in proportion and in their series' colours", async () => {
    const svg = await writeChart(BARS, "svg", PLAIN);
    const widths = [...svg.matchAll(/width="(\d+)" height="20"/g)].map(([, width]) => Number(width));
    expect(widths).toEqual([240, 240, 384, 48, 48]);
    expect(svg).toContain('height="20" fill="#0a14c8"');
  });

  test("a logarithmic axis straightens steady growth, and leaves out 0", async () => {
    const [path] = pathsOf(await writeChart(lines([1, 10, 100, 0, 100]), "svg", { ...PLAIN, log: true }));
    expect(path).toBe("M0,380L160,190L320,0M640,0Z");
  });

  test("a band runs from low to high, and stops at 0", async () => {
    const points = [0, 1].map((x) => ({ x, y: 2, low: x - 1 + x * 5, high: 10 }));
    const svg = await writeChart({ ...lines(), series: [{ name: "y", points }] }, "svg", PLAIN);
    expect(svg).toContain('d="M0,0L640,0L640,190L0,380Z"');
  });

  test("twelve lines have twelve colours, each with a place of its own in the legend", async () => {
    const svg = await writeChart(lines(...Array(12).fill([1, 2])), "svg", PLAIN);
    const entries = [...svg.matchAll(/translate\(([\d ]+)\)"><path.* stroke="(#\w+)"/g)];
    expect([1, 2].map((part) => new Set(entries.map((entry) => entry[part])).size)).toEqual([12, 12]);
  });
});

test("a title stays text", async () => {
  const options = { ...PLAIN, title: "<b>&\x1b[2J" };
  expect(await writeChart(HEAT, "svg", options)).toContain(">&#60;b&#62;&#38;\ufffd[2J<");
  expect(await writeChart(HEAT, "chart", options)).toMatch(/^<b>&\ufffd\[2J\n/);
});

test.each([
  ["no series", lines()],
  ["no points", lines([])],
  ["one point", lines([0])],
  ["only gaps", lines([Number.NaN, Infinity])],
  ["negative values", lines([-5, -1])],
  ["no bars", { ...BARS, bars: [] }],
  ["one tile", { ...HEAT, x: { label: "", categories: ["a"] }, y: { label: "", categories: ["b"] }, values: [[0]] }],
])("a chart of %s can be drawn", async (_, chart) => {
  for (const format of ["chart", "svg"]) {
    for (const log of [false, true]) {
      expect(await writeChart(chart, format, { ...PLAIN, log, logX: log })).not.toMatch(/NaN|undefined|Infinity/);
    }
  }
});

test("on a screen, a chart of any size stays in its rectangle", () => {
  for (const chart of [lines([1, 500, 3], [2, 2, 2]), BARS, HEAT]) {
    for (const [columns, rows] of [1, 3, 8, 30].flatMap((columns) => [1, 4, 7, 12].map((rows) => [columns, rows]))) {
      const screen = new Screen({ columns: 40, rows: 20 });
      const rect = { column: 2, row: 2, columns, rows };
      drawChart(screen, rect, chart, new Palette(THEMES.dark, 3));
      screen.fill(rect, { ink: "", paper: "", effect: "" });
      expect(screen.lines().join("").trim()).toBe("");
    }
  }
});
