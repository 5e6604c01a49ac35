import { expect, test } from "vitest";
import { drawBarChart, drawSvgBarChart } from "../../src/render/bar-chart.js";

const CHART = {
  series: ["red", "blue", "a<b"],
  bars: [
    { label: "1:1", values: [5, 5, 0], note: "50%" },
    { label: "10:1", values: [8, 1, 1], note: "80%" },
  ],
};

test("without colour, the series differ by texture", () => {
  expect(drawBarChart(CHART, { columns: 20, hasColour: false })).toBe(
    "██ red  ░░ blue  ▒▒ a<b\n1:1  █████░░░░░ 50%\n10:1 ████████░▒ 80%\n",
  );
});

test("in SVG the pieces are in proportion, and names stay text", () => {
  const svg = drawSvgBarChart(CHART);
  const widths = [...svg.matchAll(/width="(\d+)" height="20"/g)].map(([, width]) => Number(width));
  expect(widths).toEqual([240, 240, 0, 384, 48, 48]);
  expect(svg).toContain("a&#60;b");
});
