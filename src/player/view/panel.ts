// The side panel: the rule, the counts and the controls, cut to the rows there are.
import { describeGrid } from "../../pattern/grid.js";
import { cellAmid, spellZoom } from "../../render/board/camera.js";
import type { Shades } from "../../render/board/shades.js";
import { type Size, widthOf } from "../../render/screen.js";
import { sparkline } from "../../render/sparkline.js";
import { shorten, spellCount, spellGrouped, wrap } from "../../render/text.js";
import { cursorInSight } from "../actions/cursor.js";
import type { Sample } from "../document/time/playback.js";
import { type Binding, BOARD_GROUPS, bindingsIn } from "../keys.js";
import type { Model } from "../model.js";
import { openCommandPrompt } from "../prompt/commands.js";
import { BLANK, foremost, hintOf, type Line, padded, spread, swatch } from "./lines.js";
import { explanationOf, ruleTitle, speedWords } from "./words.js";

/** Controls up to this rank are enough to draw, play, build and save, so the rule's words give way to them. */
const NEEDED_RANK = 2;
const LEAST_RULE_ROWS = 2;
/** A panel with this many rows to spare has margins and dividing lines. */
const ROWS_FOR_DIVIDERS = 6;
const SPECIES_NAME_COLUMNS = 6;
const SPECIES_COUNT_COLUMNS = 10;

export function panelLines(model: Model, { columns, rows }: Size, shades: Shades): Line[] {
  const { rule } = model.document;
  const title: Line = [[shorten(ruleTitle(rule), columns), "title", openCommandPrompt("rule ")]];
  const words = wrap(explanationOf(rule), columns);
  const facts = [...countLines(model, columns, shades), ...settingLines(model, columns, shades)];
  const controls = bindingsIn(BOARD_GROUPS, rule).filter(({ hint }) => hint);
  const rowsFor = (rank: number) => Math.ceil(controls.filter((control) => rankOf(control) <= rank).length / 2);

  const room = rows - facts.length - 1;
  const spare = room - words.length - rowsFor(NEEDED_RANK);
  const gaps = Math.max(0, Math.min(spare, 2));
  const wordRows = Math.min(words.length, Math.max(LEAST_RULE_ROWS, room - rowsFor(NEEDED_RANK)));
  const explanation = cutShort(words, wordRows, columns).map((text): Line => [[text, "text"]]);
  const keys = twoColumns(foremost(controls, 2 * (room - wordRows - gaps), rankOf), columns);

  if (room - words.length - rowsFor(Infinity) >= ROWS_FOR_DIVIDERS) {
    const divider: Line = [["─".repeat(columns), "quiet"]];
    return [BLANK, title, BLANK, ...explanation, divider, ...facts, divider, ...keys];
  }
  return [title, ...explanation, ...(gaps > 0 ? [BLANK] : []), ...facts, ...(gaps > 1 ? [BLANK] : []), ...keys];
}

function rankOf({ hint }: Binding): number {
  return hint?.[1] ?? Infinity;
}

function cutShort(lines: readonly string[], count: number, columns: number): readonly string[] {
  if (lines.length <= count) return lines;
  return [...lines.slice(0, count - 1), shorten(`${lines[count - 1]}…`, columns)];
}

/** A click on it opens the prompt at the command that changes it, if there is one. */
function fact(name: string, value: string, columns: number, command?: string): Line {
  const action = command === undefined ? undefined : openCommandPrompt(`${command} `);
  return spread([[name, "quiet", action]], [[shorten(value, columns - name.length - 1), "text", action]], columns);
}

function countLines({ document: { rule, universe, playback } }: Model, columns: number, shades: Shades): Line[] {
  const count = (name: string, value: bigint, command?: string) =>
    fact(name, spellGrouped(value, columns - name.length - 1), columns, command);
  const trend = (countOf: (sample: Sample) => bigint, width: number) =>
    sparkline(
      playback.samples.map((sample) => Number(countOf(sample))),
      width,
    ).padStart(width, "▁");
  const species = rule.species.map((state, index): Line => {
    const name = shorten(rule.states[state].name, SPECIES_NAME_COLUMNS).padEnd(SPECIES_NAME_COLUMNS);
    const total = spellGrouped(universe.count(state), SPECIES_COUNT_COLUMNS).padStart(SPECIES_COUNT_COLUMNS);
    const bars = trend(({ speciesCounts }) => speciesCounts[index], columns - name.length - total.length - 1);
    return [
      [name, "quiet"],
      [`${total} `, "text"],
      [bars, shades.style(state, 0)],
    ];
  });
  return [
    count("generation", universe.generation, "goto"),
    count("population", universe.population),
    ...(species.length > 0 ? species : [[[trend(({ population }) => population, columns), "accent"]] as const]),
  ];
}

function settingLines(model: Model, columns: number, shades: Shades): Line[] {
  const {
    brush,
    camera,
    pointer,
    document: { rule, grid, universe },
  } = model;
  const { x, y } = pointer ? cellAmid(camera, pointer) : cursorInSight(model);
  const coordinates = [x, y].map((value) => spellCount(value, (columns - "pointer , ".length) >> 1)).join(", ");
  const sample = swatch(brush, shades);
  const drawing: Line = [
    ...fact("drawing", `${rule.states[brush].name} `, columns - widthOf(sample[0]), "draw"),
    sample,
  ];
  return [
    ...(rule.states.length > 2 ? [drawing] : []),
    fact(pointer ? "pointer" : "cursor", coordinates, columns),
    fact("speed", `${speedWords(model)}, zoom ${spellZoom(camera.zoom)}`, columns),
    fact("grid", describeGrid(grid), columns, "edge"),
    fact("engine", universe.engine, columns),
  ];
}

/** Read down the left and then the right, with the words of each column in line. */
function twoColumns(controls: readonly Binding[], columns: number): Line[] {
  const rows = Math.ceil(controls.length / 2);
  const [left, right] = [controls.slice(0, rows), controls.slice(rows)].map((side) => {
    const labelWidth = Math.max(...side.map(({ label }) => widthOf(label)));
    return side.map((control) => hintOf({ ...control, label: control.label.padEnd(labelWidth) }));
  });
  return left.map((line, index) => [...padded(line, columns >> 1), ...(right[index] ?? [])]);
}
