// Draws a chart as a picture. The plot has a fixed size, and the picture grows around it to hold the labels.
import { area, line } from "d3-shape";
import { printable } from "../../base/text.js";
import { hexOf } from "../../rules/colours.js";
import type { Rgb } from "../../rules/rule.js";
import { BLACK, blend, contrast, WHITE } from "../colour.js";
import { shorten, wrap } from "../text.js";
import { THEMES } from "../theme.js";
import type { Axis, BarChart, Chart, HeatMap, Line, LineChart, Point, Series } from "./chart.js";
import { rampColour, seriesColours } from "./colours.js";
import {
  bandOf,
  fittedScale,
  measureScale,
  PERCENT_TICKS,
  piecesOf,
  type Scale,
  scaleOf,
  spellNumber,
  type Tick,
  xsOf,
} from "./scales.js";
import { element, FONT_SIZE, INK, moved, rounded, svgDocument, text, textWidth, widestOf } from "./svg-elements.js";

type Margins = Readonly<Record<"left" | "right" | "bottom", number>>;

/** The plot's top-left corner is (0, 0). */
interface Figure {
  readonly width: number;
  readonly height: number;
  readonly parts: readonly Part[];
}

/** Some elements beside the plot, and how far they reach past its sides. */
interface Part extends Partial<Margins> {
  readonly elements: readonly string[];
}

const [WIDTH, HEIGHT] = [640, 380];
const [PADDING, GAP, TICK, LINE_HEIGHT] = [18, 8, 5, 20];
const [TITLE_SIZE, BOLD_WIDENING] = [16, 1.15];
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

/** Where a share of the way up the plot lies. */
const yAt = (share: number) => rounded((1 - share) * HEIGHT);
const rule = (d: string, stroke = INK) => element("path", { d, stroke });
const short = (words: string) => shorten(words, LONGEST_LABEL);

export function chartSvg(chart: Chart): string {
  const { width, height, parts } =
    chart.kind === "lines" ? lineFigure(chart) : chart.kind === "bars" ? barFigure(chart) : heatFigure(chart);
  const margin = (side: keyof Margins) => Math.max(...parts.map((part) => part[side] ?? 0));
  const left = PADDING + margin("left");
  const title = titleLines(chart.title ?? "", width + margin("right"));
  const top = PADDING + GAP + title.length * (TITLE_SIZE + GAP);
  const style = { "font-size": TITLE_SIZE, "font-weight": "bold" };
  return svgDocument(left + width + margin("right") + PADDING, top + height + margin("bottom") + PADDING, [
    ...title.map((words, at) => text(words, left, PADDING + GAP / 2 + at * (TITLE_SIZE + GAP), style)),
    // Half a pixel keeps lines of one pixel sharp.
    moved(Math.round(left) + 0.5, top + 0.5, `\n${parts.flatMap(({ elements }) => elements).join("\n")}\n`),
  ]);
}

function titleLines(title: string, width: number): readonly string[] {
  const characterWidth = (BOLD_WIDENING * textWidth(title, TITLE_SIZE)) / title.length;
  return title ? wrap(printable(title), Math.floor(width / characterWidth)) : [];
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
  const drawn = chart.series.map((each, at) => lineElements(each, x, y, strokes[at], isJoined, shiftOf(at)));

  const keys = chart.series.map(({ name }, index) => ({
    name,
    key: isJoined
      ? element("path", { d: `M0 0h${KEY_WIDTH}`, "stroke-width": 2.5, ...strokes[index] })
      : element("circle", { cx: KEY_WIDTH / 2, r: 4, fill: colours[index] }),
  }));
  const bandKey = isJoined ? swatch(GRID_COLOUR) : rule(`M${KEY_WIDTH / 2} -7v14`);
  const hasBands = chart.bandLabel && drawn.some(({ bands }) => bands.length > 0);
  const isNamedByAxis = keys.length === 1 && keys[0].name === chart.y.label;
  const entries = [...(isNamedByAxis ? [] : keys), ...(hasBands ? [{ name: chart.bandLabel, key: bandKey }] : [])];
  const grid = y.ticks.map(({ at }) => rule(`M0 ${yAt(at)}H${WIDTH}`, GRID_COLOUR));
  const elements = [...grid, ...drawn.flatMap(({ bands }) => bands), ...drawn.flatMap(({ lines }) => lines)];
  const axes = [horizontalAxis(x.ticks, chart.x.label), verticalAxis(y.ticks, chart.y.label)];
  return { width: WIDTH, height: HEIGHT, parts: [{ elements }, ...axes, legendOf(entries)] };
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
  const yOf = (point: Point) => yAt(y.at(point.y));
  const edgeOf = (side: 0 | 1) => (point: Point) => yAt(bandOf(point, y)?.[side] ?? Number.NaN);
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
    .map((point) => rule(`M${xOf(point)} ${edgeOf(0)(point)}V${edgeOf(1)(point)}`, stroke.stroke));
  if (!isJoined) return { bands: errorBars, lines: dots };
  const band = area(xOf, edgeOf(0), edgeOf(1)).defined(hasBand)(points);
  const path = line(xOf, yOf).defined(isShown)(points);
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
  const axis = horizontalAxis(PERCENT_TICKS, label, width, height);
  const notesWidth = GAP + widestOf(bars.map(({ note = "" }) => short(note)));
  const entries = series.map(({ name }, at) => ({ name, key: swatch(colours[at]) }));
  const legendHeight = Math.max(height + axis.bottom, Math.min(series.length, 8) * LINE_HEIGHT);
  const legend = legendOf(entries, width + notesWidth, legendHeight);
  const left = GAP + widestOf(bars.map((bar) => short(bar.label)));
  const margins = { left, right: notesWidth + legend.right, bottom: legendHeight - height };
  return { width, height, parts: [{ ...margins, elements: [...rows, ...axis.elements, ...legend.elements] }] };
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
  const x = horizontalAxis(horizontalScale(chart.x, []).ticks, chart.x.label);
  const y = verticalAxis(scaleOf(chart.y, [], HEIGHT / LINE_HEIGHT, "tight").ticks, chart.y.label);
  return { width: WIDTH, height: HEIGHT, parts: [{ elements: tiles }, x, y, rampKey(z.ticks, chart.z.label)] };
}

/** A heat map's colours, as a bar beside it. */
function rampKey(ticks: readonly Tick[], label: string): Part {
  const [left, width, steps] = [WIDTH + PADDING, 16, 76];
  const bar = Array.from({ length: steps }, (_, step) => {
    const box = { x: left, y: yAt((step + 1) / steps), width, height: HEIGHT / steps };
    return element("rect", { ...box, fill: hexOf(rampColour((step + 0.5) / steps)), "shape-rendering": "crispEdges" });
  });
  const labels = ticks.flatMap(({ at, text: words }) => [
    rule(`M${left + width} ${yAt(at)}h${TICK}`),
    text(words, left + width + GAP, yAt(at)),
  ]);
  const end = left + width + GAP + widestOf(ticks.map((tick) => tick.text)) + LINE_HEIGHT;
  return { right: end + GAP - WIDTH, elements: [...bar, ...labels, upright(label, end - GAP / 2)] };
}

/** Long names are slanted, so each takes only a line's height along the axis. */
function horizontalScale(axis: Axis, xs: number[]): Scale {
  const isSlanted = widestOf(axis.categories ?? []) > 4 * FONT_SIZE;
  return fittedScale(axis, xs, WIDTH, (words) =>
    isSlanted ? LINE_HEIGHT : textWidth(words) + (axis.categories ? GAP : 3 * GAP),
  );
}

function horizontalAxis(ticks: readonly Tick[], label: string, width = WIDTH, y = HEIGHT): Required<Part> {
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
  const [left, right] = [before, after].map((overhangs) => Math.max(0, ...overhangs));
  return { left, right, bottom: depth + LINE_HEIGHT, elements: [axisLine(d), ...labels, name] };
}

function verticalAxis(ticks: readonly Tick[], label: string): Part {
  const left = TICK + GAP + widestOf(ticks.map((tick) => short(tick.text))) + LINE_HEIGHT;
  const d = `M0 0V${HEIGHT}${ticks.map(({ at }) => `M0 ${yAt(at)}h${-TICK}`).join("")}`;
  const labels = ticks.map((tick) => text(short(tick.text), -GAP, yAt(tick.at), { "text-anchor": "end" }));
  return { left, elements: [axisLine(d), ...labels, upright(label, GAP / 2 - left)] };
}

const axisLine = (d: string) => element("path", { d, stroke: INK, fill: "none" });

function upright(words: string, x: number): string {
  const transform = `rotate(-90 ${rounded(x)} ${HEIGHT / 2})`;
  return text(short(words), x, HEIGHT / 2, { "text-anchor": "middle", transform });
}

/** To the right of `left`, in as many columns as it needs. Each key is drawn about its own left middle. */
function legendOf(entries: readonly { name: string; key: string }[], left = WIDTH, height = HEIGHT) {
  const perColumn = Math.max(1, Math.floor(height / LINE_HEIGHT));
  const columnWidth = PADDING + KEY_WIDTH + GAP + widestOf(entries.map(({ name }) => short(name)));
  const elements = entries.map(({ name, key }, index) => {
    const x = left + PADDING + Math.floor(index / perColumn) * columnWidth;
    const y = ((index % perColumn) + 0.5) * LINE_HEIGHT;
    return moved(Math.round(x), y, key + text(short(name), KEY_WIDTH + GAP, 0));
  });
  return { right: Math.ceil(entries.length / perColumn) * columnWidth, elements };
}

const swatch = (fill: string) => element("rect", { y: -6, width: KEY_WIDTH, height: 12, fill });

function coloursOf(series: readonly Series[]): string[] {
  const darkened = (rgb: Rgb): Rgb =>
    contrast(rgb, WHITE) < LEAST_LINE_CONTRAST ? darkened(blend(rgb, BLACK, 0.05)) : rgb;
  return seriesColours(series, THEMES.paper).map(({ rgb }) => hexOf(darkened(rgb)));
}
