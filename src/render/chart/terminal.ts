// Draws a chart in characters: on part of a screen, or as lines of text.
import { scaleQuantize } from "d3-scale";
import { printable } from "../../base/text.js";
import { nearestIndexes } from "../colour.js";
import { Palette } from "../palette.js";
import { type Rect, Screen, type Style, widthOf } from "../screen.js";
import { shorten, wrap } from "../text.js";
import { THEMES } from "../theme.js";
import type { BarChart, Chart, ChartOptions, HeatMap, LineChart } from "./chart.js";
import { rampColour, seriesColours } from "./colours.js";
import { fittedScale, measureScale, PERCENT_TICKS, piecesOf, scaleOf, spellNumber, type Tick, xsOf } from "./scales.js";
import { bandGlyphOf, drawLines, letterOf } from "./terminal-lines.js";

interface LegendEntry {
  readonly key: string;
  readonly style: Style;
  readonly name: string;
  readonly note?: string;
}

const [LOWEST_PLOT, TALLEST_PLOT] = [9, 17];
const NARROWEST_CHART = 30;
/** The axis, its ticks' labels and its own. */
const ROWS_UNDER_PLOT = 3;
/** Without colour, up to this many lines get a chart each. */
const MOST_PANELS = 4;
const SHORTEST_BAR = 10;
/** Without colour, the pieces of a bar differ by these, and a heat map's tiles by their shade. */
const TEXTURES = "█░▒·▓#+o=x/~";
const SHADES = "·░▒▓█";
const MOST_TITLE_LINES = 3;
const KEY_WIDTH = 20;

/** A chart as text, which is taller than the terminal only if it must be. */
export function chartText(chart: Chart, { columns, rows, colourLevel }: ChartOptions): string {
  const panels = colourLevel === 0 ? panelsOf(chart) : [chart];
  const palette = new Palette(THEMES.plain, colourLevel);
  return panels.map((panel) => panelText(panel, columns, Math.floor(rows / panels.length), palette)).join("\n");
}

function panelsOf(chart: Chart): Chart[] {
  if (chart.kind !== "lines" || chart.series.length < 2 || chart.series.length > MOST_PANELS) return [chart];
  return chart.series.map((line, index) => ({
    ...chart,
    series: [line],
    title: index === 0 ? chart.title : undefined,
  }));
}

function panelText(chart: Chart, columns: number, rows: number, palette: Palette): string {
  const listed =
    chart.kind === "heat" ? chart.values.length : chart.series.length + (chart.kind === "bars" ? chart.bars.length : 0);
  // The screen has room for everything, and its empty rows are cut off afterwards.
  const size = { columns: Math.max(columns - 1, NARROWEST_CHART), rows: 2 * listed + 2 * TALLEST_PLOT };
  const screen = new Screen(size);
  const aroundPlot = ROWS_UNDER_PLOT + 3 + (chart.kind === "lines" ? Math.min(listed, MOST_PANELS) - 1 : 0);
  const plotRows = Math.min(TALLEST_PLOT, Math.max(LOWEST_PLOT, rows - aroundPlot));
  new Drawer(screen, { column: 0, row: 0, ...size }, palette, plotRows).draw(chart);
  const lines = (palette.level === 0 ? screen.lines() : screen.styledLines()).map((line) => line.trimEnd());
  return `${lines.join("\n").trimEnd()}\n`;
}

/** Fills the rectangle with the chart, on the theme's background. What has no room is left out. */
export function drawChart(screen: Screen, rect: Rect, chart: Chart, palette: Palette): void {
  new Drawer(screen, rect, palette, rect.rows).draw(chart);
}

/** Draws the parts of a chart from the top down. */
class Drawer {
  private row: number;
  private readonly text: Style;
  private readonly quiet: Style;

  constructor(
    private readonly screen: Screen,
    private readonly rect: Rect,
    private readonly palette: Palette,
    private readonly mostPlotRows: number,
  ) {
    const { alive, empty } = palette.theme;
    this.row = rect.row;
    this.text = palette.style(alive, empty);
    this.quiet = palette.style(alive, empty, "dim");
  }

  draw(chart: Chart): void {
    const { alive, empty } = this.palette.theme;
    this.screen.fill(this.rect, this.text);
    const titleLines = chart.title ? wrap(printable(chart.title), this.rect.columns).slice(0, MOST_TITLE_LINES) : [];
    for (const line of titleLines) this.write(0, this.row++, line, this.palette.style(alive, empty, "bold"));
    if (chart.kind === "lines") this.lines(chart);
    else if (chart.kind === "bars") this.bars(chart);
    else this.heat(chart);
  }

  private lines(chart: LineChart): void {
    const { series } = chart;
    const styles = this.stylesOf(chart);
    const hasLetters = shareInks(styles);
    const entries = series.map((line, at) => ({
      ...line,
      style: styles[at],
      key: hasLetters ? `─${letterOf(at)}` : chart.x.categories ? "●" : "──",
    }));
    const key = bandGlyphOf(chart);
    const name = chart.bandLabel;
    this.legend(key && name ? [...entries, { key, name, style: this.quiet }] : entries);
    if (series.length > 1 || series[0]?.name !== chart.y.label) this.write(0, this.row++, chart.y.label, this.quiet);

    const room = this.plotRoom();
    if (room < 2) return;
    const y = measureScale(chart, Math.max(1, Math.floor(room / 3)));
    // Ticks are evenly spaced only if the rows divide among them.
    const gaps = y.ticks.length - 1;
    const rows = gaps > 0 && gaps < room && !chart.y.isLog ? Math.floor((room - 1) / gaps) * gaps + 1 : room;
    const labels = y.ticks.map(({ at, text }) => ({ row: Math.round((1 - at) * (rows - 1)), text }));
    const left = this.verticalAxis(labels, rows);
    const columns = this.rect.columns - left;
    const x = fittedScale(chart.x, xsOf(chart), columns, (text) => widthOf(text) + (chart.x.categories ? 2 : 4));
    const area = { column: this.rect.column + left, row: this.row, columns, rows };
    drawLines(this.screen, area, chart, { x, y, styles, hasLetters });
    this.row += rows;
    this.horizontalAxis(left, columns, x.ticks, chart.x.label);
  }

  private bars(chart: BarChart): void {
    const styles = this.stylesOf(chart);
    const hasTextures = shareInks(styles);
    const glyphOf = (index: number) => (hasTextures ? TEXTURES[index % TEXTURES.length] : "█");
    this.legend(chart.series.map((each, at) => ({ ...each, style: styles[at], key: glyphOf(at).repeat(2) })));
    const [labels, notes] = [chart.bars.map(({ label }) => label), chart.bars.map(({ note = "" }) => note)];
    const left = widest(labels, this.rect.columns / 2) + 1;
    const columns = Math.max(SHORTEST_BAR, this.rect.columns - left - 1 - widest(notes, this.rect.columns / 4));
    for (const bar of chart.bars) {
      this.write(0, this.row, shorten(printable(bar.label), left - 1), this.text);
      for (const [index, piece] of piecesOf(bar).entries()) {
        // It is the ends that are rounded, so the lengths add up.
        const [from, to] = piece.map((share) => Math.round(share * columns));
        this.write(left + from, this.row, glyphOf(index).repeat(to - from), styles[index]);
      }
      this.write(left + columns + 1, this.row++, bar.note ?? "", this.text);
    }
    this.horizontalAxis(left, columns, PERCENT_TICKS, chart.label, " ");
  }

  private heat(chart: HeatMap): void {
    const values = chart.values.flat();
    const z = scaleOf(chart.z, values, 1, "tight");
    const shown = values.filter((value) => !Number.isNaN(z.at(value))).sort((a, b) => a - b);
    const tile = this.tiles();
    let column = this.write(0, this.row, `${chart.z.label}: ${spellNumber(shown[0] ?? 0)} `, this.text);
    for (let step = 0; step < KEY_WIDTH; step++) column = this.write(column, this.row, ...tile(step / (KEY_WIDTH - 1)));
    this.write(column, this.row++, ` ${spellNumber(shown.at(-1) ?? 0)}`, this.text);
    this.write(0, this.row++, chart.y.label, this.quiet);

    // Every row of the map is shown if it can be. Columns that are too many are sampled.
    const [across, up] = [chart.x.categories.length, chart.y.categories.length];
    const tall = Math.max(1, Math.min(3, Math.floor(this.plotRoom() / up)));
    const labels = chart.y.categories.map((text, at) => ({ row: (up - 1 - at) * tall + (tall >> 1), text }));
    const left = this.verticalAxis(labels, up * tall);
    const room = this.rect.columns - left;
    const columns = across > room ? room : Math.floor(room / across) * across;
    for (let row = 0; row < up * tall; row++, this.row++) {
      for (let at = 0; at < columns; at++) {
        const share = z.at(chart.values[up - 1 - Math.floor(row / tall)][Math.floor((at * across) / columns)]);
        if (!Number.isNaN(share)) this.write(left + at, this.row, ...tile(share));
      }
    }
    const x = fittedScale(chart.x, [], columns, (text) => widthOf(text) + 2);
    this.horizontalAxis(left, columns, x.ticks, chart.x.label);
  }

  /** How a tile looks at a share of the way up the scale. Sixteen colours make no ramp, so those get shades. */
  private tiles(): (share: number) => [glyph: string, style: Style] {
    const { level, theme } = this.palette;
    const shadeOf = scaleQuantize([...SHADES]);
    if (level < 2) return (share) => [shadeOf(share), this.text];
    const rgbs = Array.from({ length: 64 }, (_, step) => rampColour(step / 63));
    const indexes = nearestIndexes(rgbs, 256, []);
    const styles = rgbs.map((rgb, at) => this.palette.style(theme.alive, { rgb, of256: indexes[at], of16: 0 }));
    return (share) => [" ", styles[Math.round(share * (styles.length - 1))]];
  }

  private stylesOf({ series }: LineChart | BarChart): Style[] {
    const { theme } = this.palette;
    return seriesColours(series, theme).map((colour) => this.palette.style(colour, theme.empty));
  }

  /** A line for each entry with its note, if a third of the rows holds them, and else just the names, side by side. */
  private legend(entries: readonly LegendEntry[]): void {
    const end = this.row + Math.max(1, Math.floor(this.rect.rows / 3));
    const hasNotes = entries.some(({ note }) => note) && this.row + entries.length <= end;
    let column = 0;
    for (const { key, style, name, note } of entries) {
      const text = hasNotes && note ? `${name}: ${note}` : name;
      if (column > 0 && (hasNotes || column + key.length + 1 + widthOf(text) > this.rect.columns)) {
        if (this.row + 1 === end) break;
        [column, this.row] = [0, this.row + 1];
      }
      column = this.write(this.write(column, this.row, key, style) + 1, this.row, text, this.text) + 2;
    }
    this.row++;
  }

  private plotRoom(): number {
    return Math.min(this.mostPlotRows, this.rect.row + this.rect.rows - this.row - ROWS_UNDER_PLOT);
  }

  /** Returns the column at which the plot starts. */
  private verticalAxis(ticks: readonly { row: number; text: string }[], rows: number): number {
    const texts = ticks.map(({ text }) => text);
    const width = widest(texts, this.rect.columns / 3);
    const labels = new Map(ticks.map(({ row, text }) => [row, text]));
    for (let row = 0; row < rows; row++) {
      const text = shorten(printable(labels.get(row) ?? ""), width);
      this.write(width - widthOf(text), this.row + row, text, this.text);
      this.write(width + 1, this.row + row, labels.has(row) ? "┤" : "│", this.quiet);
    }
    return width + 2;
  }

  private horizontalAxis(left: number, columns: number, ticks: readonly Tick[], label: string, corner = "└"): void {
    this.write(left - 1, this.row, corner + "─".repeat(Math.max(0, columns)), this.quiet);
    let free = 0;
    for (const { at, text } of ticks) {
      const column = left + Math.min(columns - 1, Math.floor(at * columns));
      const start = Math.max(0, Math.min(column - (widthOf(text) >> 1), this.rect.columns - widthOf(text)));
      if (start < free) continue;
      this.write(column, this.row, "┬", this.quiet);
      free = this.write(start, this.row + 1, text, this.text) + 1;
    }
    this.write(Math.max(0, left + ((columns - widthOf(label)) >> 1)), this.row + 2, label, this.quiet);
  }

  /** Columns count from the rectangle's left. Returns the one after the text. */
  private write(column: number, row: number, text: string, style: Style): number {
    const { rect } = this;
    if (column < 0 || row >= rect.row + rect.rows) return column;
    const end = rect.column + rect.columns;
    return this.screen.write(rect.column + column, row, printable(text), style, end) - rect.column;
  }
}

/** Whether colour alone cannot tell the series apart. */
const shareInks = (styles: readonly Style[]) => new Set(styles.map(({ ink }) => ink)).size < styles.length;

function widest(texts: readonly string[], most: number): number {
  const width = texts.reduce((longest, text) => Math.max(longest, widthOf(printable(text))), 0);
  return Math.min(Math.floor(most), width);
}
