// The panel's lists: a rule's states, each with its key, colour, name, count and trend, and a model's parameters.
import type { Shades } from "../../render/board/shades.js";
import { type Size, widthOf } from "../../render/screen.js";
import { shorten, spellGrouped } from "../../render/text.js";
import { chooseBrush } from "../actions/drawing.js";
import { chooseParameter, nextParameter, nudge, parametersOf } from "../actions/tuning.js";
import type { Sample } from "../document/time/samples.js";
import type { Model } from "../model.js";
import { openCommandPrompt } from "../prompt/commands.js";
import { type Line, lineWidth, padded, spread, swatch } from "./lines.js";

/** Enough for "9,999", so that the columns hold still while small counts change. */
const LEAST_COUNT_COLUMNS = 5;
const MOST_COUNT_COLUMNS = 10;
const LEAST_TREND_COLUMNS = 4;

/** A bar for each of the last samples. */
export function trendOf(samples: readonly Sample[], countOf: (sample: Sample) => bigint, columns: number): string {
  const values = samples.slice(-columns).map((sample) => Number(countOf(sample)));
  return sparkline(values, columns).padStart(columns, "▁");
}

/** The items that fit some rows, with the chosen one among them. If any are left out, a row is kept to say so. */
function inSight<Item>(items: readonly Item[], chosen: number, rows: number): Item[] {
  const count = items.length > rows && rows > 1 ? rows - 1 : rows;
  const first = Math.max(0, chosen + 1 - count);
  return items.slice(first, first + count);
}

/** The state that is being drawn is marked, and a click on another chooses it. */
export function stateLines({ document, brush }: Model, { columns, rows }: Size, shades: Shades): Line[] {
  const { states } = document.rule;
  const { samples } = document.playback;
  const shown = inSight([...states.keys()].slice(1), brush - 1, rows);
  const totals = shown.map((state) => {
    const count = samples.at(-1)?.counts.get(state);
    return count === undefined ? "" : spellGrouped(count, MOST_COUNT_COLUMNS);
  });
  const digits = `${shown.at(-1)}`.length;
  const countColumns = Math.max(LEAST_COUNT_COLUMNS, ...totals.map(({ length }) => length));
  const longestName = Math.max(...shown.map((state) => widthOf(states[state].name)));

  const lines = shown.map((state, index): Line => {
    const choose = chooseBrush(state);
    const [glyphs, colour] = swatch(state, shades);
    const start: Line = [
      [`${state === brush ? ">" : " "}${`${state}`.padStart(digits)}`, "accent", choose],
      [" ", "text"],
      [glyphs, colour, choose],
      [" ", "text"],
    ];
    const room = columns - lineWidth(start) - countColumns - 1;
    const trendColumns = room - longestName - 1;
    const hasTrend = trendColumns >= LEAST_TREND_COLUMNS && totals[index] !== "";
    const nameColumns = hasTrend ? longestName : room;
    const trend = hasTrend ? trendOf(samples, ({ counts }) => counts.get(state) ?? 0n, trendColumns) : "";
    return [
      ...start,
      ...padded([[shorten(states[state].name, nameColumns), state === brush ? "title" : "text", choose]], nameColumns),
      [` ${totals[index].padStart(countColumns)} `, "text"],
      [trend, shades.style(state, 0)],
    ];
  });
  const more: Line = [
    [`  ${states.length - 1 - shown.length} more: b lists them`, "quiet", openCommandPrompt("draw ")],
  ];
  return shown.length < rows ? [...lines, more] : lines;
}

/** The chosen parameter is marked. A click on a name chooses it, on a value types one, and on a sign changes it. */
export function parameterLines({ document: { rule }, parameter }: Model, { columns, rows }: Size): Line[] {
  const parameters = parametersOf(rule);
  const shown = inSight([...parameters.keys()], parameter, rows);
  const values = shown.map((index) => `${Number(rule.parameters?.[parameters[index].name].toPrecision(6))}`);
  const valueColumns = Math.max(LEAST_COUNT_COLUMNS, ...values.map(({ length }) => length));
  const lines = shown.map((index, row): Line => {
    const { name, value: inFile } = parameters[index];
    const controls: Line = [
      [" - ", "accent", nudge(-1, index)],
      [
        values[row].padStart(valueColumns),
        rule.parameters?.[name] === inFile ? "text" : "title",
        openCommandPrompt(`set ${name}=`),
      ],
      [" + ", "accent", nudge(1, index)],
    ];
    const label: Line = [
      [index === parameter ? "> " : "  ", "accent"],
      [
        shorten(name, columns - lineWidth(controls) - 2),
        index === parameter ? "title" : "text",
        chooseParameter(index),
      ],
    ];
    return spread(label, controls, columns);
  });
  const more: Line = [[`  ${parameters.length - shown.length} more: z goes through them`, "quiet", nextParameter(1)]];
  return shown.length < rows ? [...lines, more] : lines;
}

const BARS = "▁▂▃▄▅▆▇█";

/** A bar for each of the last `width` values, from the least of them to the greatest. */
export function sparkline(values: readonly number[], width: number): string {
  const shown = values.slice(-width);
  const least = Math.min(...shown);
  const range = Math.max(...shown) - least || 1;
  return shown.map((value) => BARS[Math.round(((value - least) / range) * (BARS.length - 1))]).join("");
}
