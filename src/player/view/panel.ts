// The side panel: the rule, the counts and the controls, cut to the rows there are.
import { describeGrid } from "../../pattern/grid.js";
import { spellZoom } from "../../render/camera.js";
import { type Size, widthOf } from "../../render/screen.js";
import type { Shades } from "../../render/shades.js";
import { sparkline } from "../../render/sparkline.js";
import { shorten, spellCount, wrap } from "../../render/text.js";
import { explainRule } from "../../rules/explain.js";
import type { Rule } from "../../rules/rule.js";
import type { Sight } from "../document/world.js";
import { type Binding, BOARD_GROUPS, bindingsIn } from "../keys.js";
import type { State } from "../state.js";
import { BLANK, foremost, hintOf, type Line, padded, type Span, spread } from "./lines.js";
import { ruleTitle, speedWords } from "./words.js";

/** Controls up to this rank are enough to draw, play and save, so the rule's words give way to them. */
const NEEDED_RANK = 2;
const LEAST_RULE_ROWS = 2;
/** A panel with this many rows to spare has margins and headings. */
const ROWS_FOR_HEADINGS = 6;

const explanations = new WeakMap<Rule, string>();

/** Remembered, as it is worked out from the rule's whole table. */
export function explanationOf(rule: Rule): string {
  const explanation = explanations.get(rule) ?? explainRule(rule).join(" ");
  explanations.set(rule, explanation);
  return explanation;
}

export function panelLines(state: State, sight: Sight, { columns, rows }: Size, shades: Shades): Line[] {
  const title: Line = [[shorten(ruleTitle(state.rule), columns), "title"]];
  const words = wrap(explanationOf(state.rule), columns);
  const facts = factLines(state, sight, columns, shades);
  const controls = bindingsIn(BOARD_GROUPS, state.rule).filter(({ hint }) => hint);
  const rowsFor = (rank: number) => Math.ceil(controls.filter((control) => rankOf(control) <= rank).length / 2);

  const room = rows - facts.length - 1;
  const spare = room - words.length - rowsFor(NEEDED_RANK);
  const gaps = Math.max(0, Math.min(spare, 2));
  const wordRows = Math.min(words.length, Math.max(LEAST_RULE_ROWS, room - rowsFor(NEEDED_RANK)));
  const explanation = cutShort(words, wordRows, columns).map((text): Line => [[text, "text"]]);
  const keys = twoColumns(foremost(controls, 2 * (room - wordRows - gaps), rankOf), columns);

  if (room - words.length - rowsFor(Infinity) >= ROWS_FOR_HEADINGS) {
    const rule: Line = [["─".repeat(columns), "quiet"]];
    return [BLANK, title, BLANK, ...explanation, rule, ...facts, rule, ...keys];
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

function factLines(state: State, sight: Sight, columns: number, shades: Shades): Line[] {
  const { generation, population, speciesCounts } = sight.universe;
  const { rule, brush } = state;
  const fact = (name: string, value: string) =>
    spread([[name, "quiet"]], [[shorten(value, columns - name.length - 1), "text"]], columns);
  const count = (name: string, value: bigint) => fact(name, spellCount(value, columns - name.length - 1));
  const swatch = (kind: number): Span => {
    const { glyph, style } = shades.whole(kind, false, false);
    return [` ${glyph.repeat(2)} `, style];
  };
  const half = (columns - 2) >> 1;
  const pair = (left: Line, right: Line): Line => spread(left, right, columns);
  const halfFact = (name: string, value: string) => spread([[name, "quiet"]], [[value, "text"]], half);
  const species = rule.species.map((kind, index) =>
    halfFact(rule.states[kind].name, spellCount(speciesCounts[index], half - 5)),
  );
  const speciesLines = () => [
    pair(species[0], species[1]),
    pair([["drawing", "quiet"]], [[`${rule.states[brush].name} `, "text"], swatch(brush)]),
  ];
  return [
    count("generation", generation),
    count("population", population),
    [[sparkline(sight.trend, columns).padStart(columns, "▁"), "accent"]],
    ...(species.length > 0 ? speciesLines() : []),
    fact("speed", `${speedWords(state, sight)}, zoom ${spellZoom(state.camera.zoom)}`),
    fact("grid", describeGrid(state.grid)),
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
