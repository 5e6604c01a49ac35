// Bars of equal length, each divided among some series in proportion to its values.
import asciichart from "asciichart";
import { type ChartOptions, escapeXml, seriesColour, svgDocument } from "./series.js";

export interface BarChart {
  readonly series: readonly string[];
  readonly bars: readonly Bar[];
}

export interface Bar {
  readonly label: string;
  /** One for each series. */
  readonly values: readonly number[];
  /** Shown after the bar. */
  readonly note?: string;
}

/** Without colour, the series differ by these. */
const TEXTURES = "█░▒·▓#+o";
const SHORTEST_BAR = 10;

const [SVG_BAR_WIDTH, SVG_ROW_HEIGHT, SVG_CHARACTER_WIDTH, SVG_MARGIN] = [480, 26, 8, 16];

export function drawBarChart({ series, bars }: BarChart, { columns, hasColour }: Omit<ChartOptions, "rows">): string {
  const [labelWidth, noteWidth] = textWidths(bars);
  const width = Math.max(SHORTEST_BAR, columns - labelWidth - noteWidth - 3);
  const piece = (index: number, length: number) =>
    hasColour && length > 0
      ? asciichart.colored("█".repeat(length), seriesColour(series[index], index).terminal)
      : TEXTURES[index % TEXTURES.length].repeat(length);
  const legend = series.map((name, index) => `${piece(index, 2)} ${name}`).join("  ");
  const rows = bars.map(({ label, values, note = "" }) => {
    const pieces = divide(values, width).map(({ length }, index) => piece(index, length));
    return `${label.padEnd(labelWidth)} ${pieces.join("")} ${note}`;
  });
  return [legend, ...rows].map((line) => `${line.trimEnd()}\n`).join("");
}

export function drawSvgBarChart({ series, bars }: BarChart): string {
  const [labelWidth, noteWidth] = textWidths(bars).map((length) => length * SVG_CHARACTER_WIDTH + SVG_MARGIN);
  const fill = (index: number) => seriesColour(series[index], index).svg;
  const legend = series.map((name, index) => `<tspan fill="${fill(index)}">■ ${escapeXml(name)}</tspan>`).join(" ");
  const rows = bars.flatMap(({ label, values, note = "" }, row) => {
    const baseline = SVG_ROW_HEIGHT * (row + 2);
    return [
      `<text x="${labelWidth - 8}" y="${baseline}" text-anchor="end">${escapeXml(label)}</text>`,
      ...divide(values, SVG_BAR_WIDTH).map(
        ({ start, length }, index) =>
          `<rect x="${labelWidth + start}" y="${baseline - 15}" width="${length}" height="20" fill="${fill(index)}"/>`,
      ),
      `<text x="${labelWidth + SVG_BAR_WIDTH + 8}" y="${baseline}">${escapeXml(note)}</text>`,
    ];
  });
  return svgDocument(labelWidth + SVG_BAR_WIDTH + noteWidth, SVG_ROW_HEIGHT * (bars.length + 2), [
    `<text x="${labelWidth}" y="${SVG_ROW_HEIGHT}">${legend}</text>`,
    ...rows,
  ]);
}

function textWidths(bars: readonly Bar[]): [label: number, note: number] {
  return [
    Math.max(0, ...bars.map(({ label }) => label.length)),
    Math.max(0, ...bars.map(({ note = "" }) => note.length)),
  ];
}

/** It is the boundaries that are rounded, so the lengths add up to the width. */
function divide(values: readonly number[], width: number): { start: number; length: number }[] {
  const total = values.reduce((sum, value) => sum + value, 0) || 1;
  let sum = 0;
  return values.map((value) => {
    const start = Math.round((sum / total) * width);
    sum += value;
    return { start, length: Math.round((sum / total) * width) - start };
  });
}
