// Draws a chart as a picture. The plot has a fixed size, and the picture grows around it to hold the labels.
import { area, line } from "d3-shape";
import { printable } from "../../base/text.js";
import type { Rgb } from "../../rules/rule.js";
import { BLACK, blend, contrast, WHITE } from "../colour.js";
import { shorten, wrap } from "../text.js";
import { THEMES } from "../theme.js";
import type { Axis, BarChart, Chart, HeatMap, Line, LineChart, Point, Series } from "./chart.js";
import { rampColour, seriesColours } from "./colours.js";
import { bandOf, fittedScale, measureScale, piecesOf, type Scale, scaleOf, spellNumber, xsOf } from "./scales.js";
import { element, FONT_SIZE, hexOf, INK, rounded, svgDocument, text, textWidth, widestOf } from "./svg-elements.js";

/** The plot's top-left corner is (0, 0). The margins are what the labels around it take. */
interface Figure {
  readonly width: number;
  readonly height: number;
  readonly margins: Readonly<Record<"left" | "right" | "bottom", number>>;
  readonly elements: readonly string[];
}

/** Some elements, and how far they reach from the plot. */
interface Part {
  readonly reach: number;
  readonly elements: readonly string[];
}

const [WIDTH, HEIGHT] = [640, 380];
const [PADDING, GAP, TICK, LINE_HEIGHT] = [18, 8, 5, 20];
const TITLE_SIZE = 16;
const GRID_COLOUR = "#e4e4e4";
const KEY_WIDTH = 24;
const BAR_PITCH = 28;
const LONGEST_LABEL = 48;
/** As WCAG measures it. A fainter line does not print. */
const LEAST_LINE_CONTRAST = 2;
/** A line with no more points than this shows each as a dot. */
const MOST_DOTS = 30;
/** Lines of one colour differ by these. */
const DASHES = [undefined, "7 4", "1 4", "9 4 1 4"];

const short = (words: string) => shorten(words, LONGEST_LABEL);

export function chartSvg(chart: Chart): string {
  const figure =
    chart.kind === "lines" ? lineFigure(chart) : chart.kind === "bars" ? barFigure(chart) : heatFigure(chart);
  const { width, height, margins } = figure;
  const left = PADDING + margins.left;
  const whole = left + width + margins.right + PADDING;
  const characters = Math.floor(
    ((whole - left - PADDING) * (chart.title?.length ?? 1)) / (1.15 * textWidth(chart.title ?? " ", TITLE_SIZE)),
  );
  const titleLines = chart.title ? wrap(printable(chart.title), characters) : [];
  const top = PADDING + GAP + titleLines.length * (TITLE_SIZE + GAP);
  const style = { "font-size": TITLE_SIZE, "font-weight": "bold" };
  return svgDocument(whole, top + height + margins.bottom + PADDING, [
    ...titleLines.map((words, at) => text(words, left, PADDING + GAP / 2 + at * (TITLE_SIZE + GAP), style)),
    element(
      "g",
      { transform: `translate(${Math.round(left) + 0.5} ${top + 0.5})` },
      `\n${figure.elements.join("\n")}\n`,
    ),
  ]);
}

function lineFigure(chart: LineChart): Figure {
  const [x, y] = [horizontalScale(chart.x, xsOf(chart)), measureScale(chart, 7)];
  const colours = coloursOf(chart.series);
  const strokes = colours.map((colour, index) => ({
    stroke: colour,
    "stroke-dasharray": DASHES[colours.slice(0, index).filter((other) => other === colour).length % DASHES.length],
  }));
  const isJoined = !chart.x.categories;
  // Points of several series in one category stand side by side.
  const shiftOf = (index: number) =>
    isJoined ? 0 : (index - (colours.length - 1) / 2) * Math.min(10, (0.7 * WIDTH * 2 * x.at(0)) / colours.length);
  const drawn = chart.series.map((series, index) =>
    lineElements(series, x, y, strokes[index], isJoined, shiftOf(index)),
  );

  const keys = chart.series.map(({ name }, index) => ({
    name,
    key: isJoined
      ? element("path", { d: `M0 0h${KEY_WIDTH}`, "stroke-width": 2.5, ...strokes[index] })
      : element("circle", { cx: KEY_WIDTH / 2, r: 4, fill: colours[index] }),
  }));
  const bandKey = isJoined ? swatch(GRID_COLOUR) : element("path", { d: `M${KEY_WIDTH / 2} -7v14`, stroke: INK });
  const hasBands = chart.bandLabel && drawn.some(({ bands }) => bands.length > 0);
  const isNamedByAxis = keys.length === 1 && keys[0].name === chart.y.label;
  const legend = legendOf(
    [...(isNamedByAxis ? [] : keys), ...(hasBands ? [{ name: chart.bandLabel, key: bandKey }] : [])],
    WIDTH,
    HEIGHT,
  );
  const grid = y.ticks.map(({ at }) =>
    element("path", { d: `M0 ${rounded((1 - at) * HEIGHT)}H${WIDTH}`, stroke: GRID_COLOUR }),
  );
  const marks = [...grid, ...drawn.flatMap(({ bands }) => bands), ...drawn.flatMap(({ lines }) => lines)];
  return framed(marks, horizontalAxis(x, chart.x.label, WIDTH, HEIGHT), verticalAxis(y, chart.y.label), legend);
}

function lineElements(
  { points }: Line,
  x: Scale,
  y: Scale,
  stroke: { stroke: string },
  isJoined: boolean,
  shift: number,
): { bands: string[]; lines: string[] } {
  const xOf = (point: Point) => rounded(x.at(point.x) * WIDTH + shift);
  const yOf = (point: Point) => rounded((1 - y.at(point.y)) * HEIGHT);
  const edgeOf = (side: 0 | 1) => (point: Point) => rounded((1 - (bandOf(point, y)?.[side] ?? Number.NaN)) * HEIGHT);
  const isShown = (point?: Point) => point !== undefined && Number.isFinite(xOf(point) + yOf(point));
  const hasBand = (point: Point) => isShown(point) && Number.isFinite(edgeOf(1)(point));
  const alone = points.filter(
    (point, at) => isShown(point) && (!isJoined || !(isShown(points[at - 1]) || isShown(points[at + 1]))),
  );

  const dots = (points.length <= MOST_DOTS ? points.filter(isShown) : alone).map((point) =>
    element("circle", { cx: xOf(point), cy: yOf(point), r: isJoined ? 2.5 : 3.5, fill: stroke.stroke }),
  );
  const errorBars = alone
    .filter(hasBand)
    .map((point) =>
      element("path", { d: `M${xOf(point)} ${edgeOf(0)(point)}V${edgeOf(1)(point)}`, stroke: stroke.stroke }),
    );
  if (!isJoined) return { bands: errorBars, lines: dots };
  const band = area(xOf, edgeOf(0), edgeOf(1)).defined(hasBand)(points);
  const path = line(xOf, yOf).defined((point) => isShown(point))(points);
  const pen = { fill: "none", "stroke-width": 1.75, "stroke-linejoin": "round", "stroke-linecap": "round" };
  return {
    bands: [...(band ? [element("path", { d: band, fill: stroke.stroke, "fill-opacity": 0.14 })] : []), ...errorBars],
    lines: [...(path ? [element("path", { ...pen, ...stroke, d: path })] : []), ...dots],
  };
}

function barFigure({ series, bars, label }: BarChart): Figure {
  const [width, height] = [WIDTH * 0.75, bars.length * BAR_PITCH];
  const colours = coloursOf(series);
  const rows = bars.flatMap((bar, row) => {
    const middle = (row + 0.5) * BAR_PITCH;
    const pieces = piecesOf(bar).flatMap(([from, to], index) => {
      const box = { x: from * width, y: middle - 10, width: (to - from) * width, height: 20 };
      return to > from ? [element("rect", { ...box, fill: colours[index] })] : [];
    });
    const note = bar.note ? [text(short(bar.note), width + GAP, middle)] : [];
    return [text(short(bar.label), -GAP, middle, { "text-anchor": "end" }), ...pieces, ...note];
  });
  const ticks = [0, 25, 50, 75, 100].map((percent) => ({ at: percent / 100, text: `${percent}%` }));
  const axis = horizontalAxis({ ticks }, label, width, height);
  const notesWidth = GAP + widestOf(bars.map(({ note = "" }) => short(note)));
  const legendHeight = Math.max(height + axis.reach, Math.min(series.length, 8) * LINE_HEIGHT);
  const legend = legendOf(
    series.map(({ name }, at) => ({ name, key: swatch(colours[at]) })),
    width + notesWidth,
    legendHeight,
  );
  const left = GAP + widestOf(bars.map((bar) => short(bar.label)));
  const margins = { left, right: notesWidth + legend.reach, bottom: legendHeight - height };
  return { width, height, margins, elements: [...rows, ...axis.elements, ...legend.elements] };
}

function heatFigure(chart: HeatMap): Figure {
  const z = scaleOf(chart.z, chart.values.flat(), 6, "tight");
  const [width, height] = [WIDTH / chart.x.categories.length, HEIGHT / chart.y.categories.length];
  const hasFigures = height >= LINE_HEIGHT && widestOf(chart.values.flat().map(spellNumber)) * 0.85 + GAP <= width;
  const tiles = chart.values.flatMap((values, row) =>
    values.flatMap((value, column) => {
      if (Number.isNaN(z.at(value))) return [];
      const [x, y, rgb] = [column * width, HEIGHT - (row + 1) * height, rampColour(z.at(value))];
      const tile = element("rect", { x, y, width, height, fill: hexOf(rgb), "shape-rendering": "crispEdges" });
      const style = { "text-anchor": "middle", "font-size": 11, fill: contrast(rgb, WHITE) > 3.5 ? "#ffffff" : INK };
      return hasFigures ? [tile, text(spellNumber(value), x + width / 2, y + height / 2, style)] : [tile];
    }),
  );
  const x = horizontalAxis(horizontalScale(chart.x, []), chart.x.label, WIDTH, HEIGHT);
  const y = verticalAxis(scaleOf(chart.y, [], HEIGHT / LINE_HEIGHT, "tight"), chart.y.label);
  return framed(tiles, x, y, rampKey(z, chart.z.label));
}

/** A heat map's colours, as a bar beside it. */
function rampKey({ ticks }: Scale, label: string): Part {
  const [left, width, steps] = [WIDTH + PADDING, 16, 76];
  const bar = Array.from({ length: steps }, (_, step) => {
    const box = { x: left, y: (1 - (step + 1) / steps) * HEIGHT, width, height: HEIGHT / steps };
    return element("rect", { ...box, fill: hexOf(rampColour((step + 0.5) / steps)), "shape-rendering": "crispEdges" });
  });
  const labels = ticks.flatMap(({ at, text: words }) => [
    element("path", { d: `M${left + width} ${rounded((1 - at) * HEIGHT)}h${TICK}`, stroke: INK }),
    text(words, left + width + GAP, (1 - at) * HEIGHT),
  ]);
  const end = left + width + GAP + widestOf(ticks.map((tick) => tick.text)) + LINE_HEIGHT;
  return { reach: end + GAP - WIDTH, elements: [...bar, ...labels, upright(label, end - GAP / 2)] };
}

function framed(marks: readonly string[], x: Part & { overhang: number[] }, y: Part, legend: Part): Figure {
  const margins = {
    left: Math.max(y.reach, x.overhang[0]),
    right: Math.max(legend.reach, x.overhang[1]),
    bottom: x.reach,
  };
  return {
    width: WIDTH,
    height: HEIGHT,
    margins,
    elements: [...marks, ...x.elements, ...y.elements, ...legend.elements],
  };
}

/** Long names are slanted, so each takes only a line's height along the axis. */
function horizontalScale(axis: Axis, xs: readonly number[]): Scale {
  const isSlanted = widestOf(axis.categories ?? []) > 4 * FONT_SIZE;
  return fittedScale(axis, xs, WIDTH, (words) =>
    isSlanted ? LINE_HEIGHT : textWidth(words) + (axis.categories ? GAP : 3 * GAP),
  );
}

/** `overhang` is how far its labels reach past the plot's left and right. */
function horizontalAxis(
  { ticks }: Pick<Scale, "ticks">,
  label: string,
  width: number,
  y: number,
): Part & { overhang: number[] } {
  const widths = ticks.map((tick) => textWidth(short(tick.text)));
  const isSlanted = ticks.some(
    ({ at }, index) => index > 0 && (at - ticks[index - 1].at) * width < (widths[index] + widths[index - 1] + GAP) / 2,
  );
  const depth = TICK + LINE_HEIGHT + (isSlanted ? Math.max(...widths) * Math.SQRT1_2 : 0);
  const labels = ticks.map(({ at, text: words }) => {
    const [x, middle] = [rounded(at * width), y + TICK + (isSlanted ? GAP : LINE_HEIGHT / 2 + 2)];
    const slant = { "text-anchor": "end", transform: `rotate(-45 ${x} ${middle})` };
    return text(short(words), x, middle, isSlanted ? slant : { "text-anchor": "middle" });
  });
  const d = `M0 ${y}H${width}${ticks.map(({ at }) => `M${rounded(at * width)} ${y}v${TICK}`).join("")}`;
  const name = text(label, width / 2, y + depth + LINE_HEIGHT * 0.7, { "text-anchor": "middle" });
  const before = ticks.map(({ at }, index) => widths[index] * (isSlanted ? Math.SQRT1_2 : 0.5) - at * width);
  const after = ticks.map(({ at }, index) => (isSlanted ? 0 : widths[index] / 2) - (1 - at) * width);
  const overhang = [before, after].map((some) => Math.max(0, ...some));
  return {
    reach: depth + LINE_HEIGHT,
    overhang,
    elements: [element("path", { d, stroke: INK, fill: "none" }), ...labels, name],
  };
}

function verticalAxis({ ticks }: Scale, label: string): Part {
  const reach = TICK + GAP + widestOf(ticks.map((tick) => short(tick.text))) + LINE_HEIGHT;
  const d = `M0 0V${HEIGHT}${ticks.map(({ at }) => `M0 ${rounded((1 - at) * HEIGHT)}h${-TICK}`).join("")}`;
  const labels = ticks.map((tick) => text(short(tick.text), -GAP, (1 - tick.at) * HEIGHT, { "text-anchor": "end" }));
  return {
    reach,
    elements: [element("path", { d, stroke: INK, fill: "none" }), ...labels, upright(label, GAP / 2 - reach)],
  };
}

function upright(words: string, x: number): string {
  return text(short(words), x, HEIGHT / 2, {
    "text-anchor": "middle",
    transform: `rotate(-90 ${rounded(x)} ${HEIGHT / 2})`,
  });
}

/** To the right of `left`, in as many columns as it needs. Each key is drawn about its own left middle. */
function legendOf(entries: readonly { name: string; key: string }[], left: number, height: number): Part {
  const perColumn = Math.max(1, Math.floor(height / LINE_HEIGHT));
  const columnWidth = PADDING + KEY_WIDTH + GAP + widestOf(entries.map(({ name }) => short(name)));
  const elements = entries.map(({ name, key }, index) => {
    const x = left + PADDING + Math.floor(index / perColumn) * columnWidth;
    const y = ((index % perColumn) + 0.5) * LINE_HEIGHT;
    return element("g", { transform: `translate(${Math.round(x)} ${y})` }, key + text(short(name), KEY_WIDTH + GAP, 0));
  });
  return { reach: Math.ceil(entries.length / perColumn) * columnWidth, elements };
}

const swatch = (fill: string) => element("rect", { y: -6, width: KEY_WIDTH, height: 12, fill });

function coloursOf(series: readonly Series[]): string[] {
  const darkened = (rgb: Rgb): Rgb =>
    contrast(rgb, WHITE) < LEAST_LINE_CONTRAST ? darkened(blend(rgb, BLACK, 0.05)) : rgb;
  return seriesColours(series, THEMES.paper).map(({ rgb }) => hexOf(darkened(rgb)));
}
