// Where values lie along an axis, and where its ticks are.
import { scaleLinear, scaleLog } from "d3-scale";
import type { Axis, Bar, LineChart, Point } from "./chart.js";

export interface Tick {
  /** From 0 at the axis's start to 1 at its end. */
  readonly at: number;
  readonly text: string;
}

export interface Scale {
  /** NaN for a value that the axis cannot show. */
  at(value: number): number;
  readonly ticks: readonly Tick[];
}

/** A measure's axis takes in 0 and ends at ticks, so that heights can be compared. A setting's spans just its values. */
type Span = "measure" | "tight";

/** Whether a number is written without an exponent. */
const isPlain = (value: number) => Math.abs(value) >= 1e-4 && Math.abs(value) < 1e7;

export const PERCENT_TICKS: Tick[] = [0, 25, 50, 75, 100].map((percent) => ({
  at: percent / 100,
  text: `${percent}%`,
}));

/** `count` is about how many ticks there is room for. */
export function scaleOf(axis: Axis, values: readonly number[], count: number, span: Span): Scale {
  if (axis.categories) return categoryScale(axis.categories, count);
  const shown = values.filter((value) => Number.isFinite(value) && (value > 0 || !axis.isLog));
  const least = shown.reduce((a, b) => Math.min(a, b), shown[0] ?? 1);
  const most = shown.reduce((a, b) => Math.max(a, b), least);
  if (axis.isLog) return logScale(least, most, count, span);

  const [from, to] = span === "measure" ? [Math.min(0, least), Math.max(0, most)] : [least, most];
  const scale = scaleLinear([from, to > from ? to : from + Math.max(1, Math.abs(from))], [0, 1]);
  // Counts and generations have no ticks between whole numbers.
  const steps = Math.max(1, shown.every(Number.isInteger) ? Math.min(count, to - from) : count);
  if (span === "measure") scale.nice(steps);
  const ticks = scale.ticks(steps);
  const spell = isPlain(Math.max(...ticks.map(Math.abs))) ? scale.tickFormat(steps, "f") : withExponent;
  return ticked(scale.unknown(Number.NaN), ticks, spell);
}

function logScale(least: number, most: number, count: number, span: Span): Scale {
  const scale = scaleLog([least, most > least ? most : least * 10], [0, 1]);
  if (span === "measure") scale.nice();
  const all = scale.ticks(Math.max(count, 3));
  // Within a few powers of ten d3 gives every leading digit, which is too many to label.
  const leadingWith = (digits: string) => all.filter((tick) => RegExp(`^[${digits}]e`).test(withExponent(tick)));
  const choices = [all, leadingWith("125"), leadingWith("1")].filter((some) => some.length >= 2);
  const ticks = choices.find((some) => some.length <= count + 2) ?? choices.at(-1) ?? scale.domain();
  const at = (value: number) => (value > 0 ? scale(value) : Number.NaN);
  return ticked(at, ticks, ticks.every(isPlain) ? spellNumber : withExponent);
}

function ticked(at: Scale["at"], values: readonly number[], spell: (value: number) => string): Scale {
  return { at, ticks: values.map((value) => ({ at: at(value), text: spell(value) })) };
}

/** Each name has an equal stretch. If they are too many, every 2nd, 5th, 10th or 20th has a tick, and so on. */
function categoryScale(names: readonly string[], count: number): Scale {
  const strides = [1, 10, 100, 1e3, 1e4, 1e5].flatMap((power) => [power, 2 * power, 5 * power]);
  const stride = strides.find((each) => names.length / each <= Math.max(count, 1)) ?? names.length;
  const indexes = [...names.keys()].filter((index) => index % stride === 0);
  return ticked(scaleLinear([-0.5, names.length - 0.5], [0, 1]), indexes, (index) => names[index]);
}

/** The scale whose labels, each `roomFor` its text, fit side by side in `length`. */
export function fittedScale(axis: Axis, xs: number[], length: number, roomFor: (text: string) => number): Scale {
  for (let count = axis.categories?.length ?? 10; ; count--) {
    const scale = scaleOf(axis, xs, count, "tight");
    const { ticks } = scale;
    const isClear = ({ at, text }: Tick, index: number) =>
      index === 0 || (at - ticks[index - 1].at) * length >= (roomFor(text) + roomFor(ticks[index - 1].text)) / 2;
    if (count <= 1 || ticks.every(isClear)) return scale;
  }
}

export const xsOf = ({ series }: LineChart): number[] => series.flatMap(({ points }) => points.map(({ x }) => x));

/** The scale of all the values and their spread. If no value is below 0, a band is cut off there. */
export function measureScale({ series, y: axis }: LineChart, count: number): Scale {
  const points = series.flatMap((line) => line.points);
  const hasNegatives = points.some(({ y }) => y < 0);
  // On a logarithmic axis, a band that nears 0 would add many empty powers of ten.
  const lowOf = ({ y, low = y }: Point) => ((axis.isLog ? low > y / 10 : hasNegatives) ? low : y);
  const values = points.flatMap((point) => [point.y, point.high ?? point.y, lowOf(point)]);
  return scaleOf(axis, values, count, "measure");
}

/** The ends of a point's spread along the scale, kept within it. Undefined if it has none. */
export function bandOf({ low, high }: Point, scale: Scale): [low: number, high: number] | undefined {
  if (low === undefined || high === undefined || Number.isNaN(scale.at(high))) return undefined;
  return [Math.max(0, scale.at(low) || 0), scale.at(high)];
}

/** Where each series' piece of a bar starts and ends, from 0 to 1. */
export function piecesOf({ values }: Bar): [from: number, to: number][] {
  const total = values.reduce((sum, value) => sum + value, 0) || 1;
  let sum = 0;
  return values.map((value) => {
    sum += value;
    return [(sum - value) / total, sum / total];
  });
}

/** In full unless it is long, and then to three digits, as 1.67e29. */
export function spellNumber(value: bigint | number): string {
  const number = Number(value);
  if (Math.abs(number) < 1e12 && (Number.isInteger(number) || Math.abs(number) >= 100)) return number.toFixed(0);
  const rounded = Number(number.toPrecision(3));
  return isPlain(rounded) ? String(rounded) : withExponent(rounded);
}

function withExponent(value: number): string {
  return value === 0 ? "0" : Number(value.toPrecision(14)).toExponential().replace("e+", "e");
}
