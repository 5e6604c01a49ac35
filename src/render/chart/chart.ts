// What a chart shows. terminal.ts and svg.ts draw it.
import type { StateColour } from "../../rules/rule.js";

export type Chart = LineChart | BarChart | HeatMap;

export interface Axis {
  readonly label: string;
  /** Values that are not above 0 are then left out. */
  readonly isLog?: boolean;
  /** Makes each value an index into these names. The points along such an axis are not joined. */
  readonly categories?: readonly string[];
}

export interface Series {
  readonly name: string;
  /** That of a rule's state. Without one, the series gets the colour that it is named after, or a spare one. */
  readonly colour?: StateColour;
  /** Follows the name in a terminal, where values are hard to read off the axis. */
  readonly note?: string;
}

export interface Point {
  readonly x: number;
  /** NaN leaves a gap. */
  readonly y: number;
  /** The spread, which is drawn as a band. */
  readonly low?: number;
  readonly high?: number;
}

export interface Line extends Series {
  /** In order of x. */
  readonly points: readonly Point[];
}

export interface LineChart {
  readonly kind: "lines";
  readonly title?: string;
  readonly x: Axis;
  readonly y: Axis;
  readonly series: readonly Line[];
  /** What the bands stand for, such as "±1 standard deviation". */
  readonly bandLabel?: string;
}

/** Bars of equal length, each divided among the series in proportion to its values. */
export interface BarChart {
  readonly kind: "bars";
  readonly title?: string;
  /** What the whole of a bar is, such as "share of runs". */
  readonly label: string;
  readonly series: readonly Series[];
  readonly bars: readonly Bar[];
}

export interface Bar {
  readonly label: string;
  /** One for each series. */
  readonly values: readonly number[];
  /** Shown after the bar. */
  readonly note?: string;
}

/** A grid of equal tiles, each coloured by its value. */
export interface HeatMap {
  readonly kind: "heat";
  readonly title?: string;
  /** The names of the columns from left to right, and of the rows from the bottom up. */
  readonly x: Required<Pick<Axis, "label" | "categories">>;
  readonly y: Required<Pick<Axis, "label" | "categories">>;
  readonly z: Axis;
  /** By row, then by column. NaN leaves a tile blank. */
  readonly values: readonly (readonly number[])[];
}

/** What the user asks of any chart. */
export interface ChartOptions {
  /** The room in a terminal, in characters. */
  readonly columns: number;
  readonly rows: number;
  /** As chalk counts it. */
  readonly colourLevel: 0 | 1 | 2 | 3;
  readonly title?: string;
  /** A logarithmic scale for what is measured, and for the horizontal axis. */
  readonly log?: boolean;
  readonly logX?: boolean;
}
