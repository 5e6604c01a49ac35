// The side panel: the rule, the counts and the controls, each with a share of the rows there are.
import { describeGrid } from "../../pattern/grid.js";
import { cellAmid, spellZoom } from "../../render/board/camera.js";
import type { Shades } from "../../render/board/shades.js";
import { type Size, widthOf } from "../../render/screen.js";
import { shorten, spellCount, spellGrouped } from "../../render/text.js";
import { isModelRule } from "../../rules/model/model.js";
import { reportedStatesOf } from "../../rules/rule.js";
import { cursorInSight } from "../actions/cursor.js";
import { parametersOf } from "../actions/tuning.js";
import { type Binding, BOARD_GROUPS, bindingsIn } from "../keys.js";
import type { Model } from "../model.js";
import { openCommandPrompt } from "../prompt/commands.js";
import { explanationWithin, wholeExplanation } from "./explanation.js";
import { parameterLines, stateLines, trendOf } from "./legend.js";
import { BLANK, foremost, hintOf, type Line, padded, spread } from "./lines.js";
import { ruleTitle, speedWords } from "./words.js";

type Part = "words" | "counts" | "states" | "parameters" | "settings" | "keys" | "gaps";

/** Margins above and below the title, and a line between each two of the three groups below it. */
const MOST_GAPS = 4;

export function panelLines(model: Model, { columns, rows }: Size, shades: Shades): Line[] {
  const { rule } = model.document;
  const counts = countLines(model, columns);
  const settings = settingLines(model, columns);
  const controls = bindingsIn(BOARD_GROUPS, rule).filter(({ hint }) => hint);
  const keyRows = (rank: number) => Math.ceil(controls.filter((control) => rankOf(control) <= rank).length / 2);
  const wordRows = wholeExplanation(rule, columns).length;
  const stateRows = rule.states.length > 2 || isModelRule(rule) ? rule.states.length - 1 : 0;
  const parameterRows = parametersOf(rule).length;

  const share = shareOut(rows - 1, [
    ["counts", 1],
    ["keys", keyRows(1)],
    ["parameters", Math.min(parameterRows, 3)],
    ["states", Math.min(stateRows, Math.max(reportedStatesOf(rule).length, 4), 12)],
    ["parameters", Math.min(parameterRows, 8)],
    ["counts", counts.length],
    ["words", Math.min(wordRows, 2)],
    ["settings", 2],
    ["keys", keyRows(2)],
    ["words", Math.min(wordRows, 4)],
    ["settings", settings.length],
    ["states", Math.min(stateRows, 9)],
    ["keys", keyRows(3)],
    ["words", Math.min(wordRows, 8)],
    ["gaps", 2],
    ["states", Math.min(stateRows, 24)],
    ["parameters", parameterRows],
    ["keys", keyRows(Infinity)],
    ["words", wordRows],
    ["gaps", MOST_GAPS],
  ]);
  const divider: Line = share.gaps === MOST_GAPS ? [["─".repeat(columns), "quiet"]] : BLANK;
  const gap = (needed: number, line = BLANK) => (share.gaps >= needed ? [line] : []);
  return [
    ...gap(MOST_GAPS),
    [[shorten(ruleTitle(rule), columns), "title", openCommandPrompt("rule ")]],
    ...gap(MOST_GAPS),
    ...explanationWithin(rule, columns, share.words).map((text): Line => [[text, "text"]]),
    ...gap(1, divider),
    ...counts.slice(0, share.counts),
    ...stateLines(model, { columns, rows: share.states }, shades),
    ...parameterLines(model, { columns, rows: share.parameters }),
    ...settings.slice(0, share.settings),
    ...gap(2, divider),
    ...twoColumns(foremost(controls, 2 * share.keys, rankOf), columns),
  ];
}

/** Each claim in turn raises a part to so many rows, as far as there are any left. */
function shareOut(rows: number, claims: readonly (readonly [Part, upTo: number])[]): Record<Part, number> {
  const share = { words: 0, counts: 0, states: 0, parameters: 0, settings: 0, keys: 0, gaps: 0 };
  let left = rows;
  for (const [part, upTo] of claims) {
    const more = Math.max(0, Math.min(upTo - share[part], left));
    share[part] += more;
    left -= more;
  }
  return share;
}

function rankOf({ hint }: Binding): number {
  return hint?.[1] ?? Infinity;
}

/** A click on it opens the prompt at the command that changes it, if there is one. */
function fact(name: string, value: string, columns: number, command?: string): Line {
  const action = command === undefined ? undefined : openCommandPrompt(command);
  return spread([[name, "quiet", action]], [[shorten(value, columns - name.length - 1), "text", action]], columns);
}

function countLines({ document: { rule, universe, playback } }: Model, columns: number): Line[] {
  const count = (name: string, value: bigint, command?: string) =>
    fact(name, spellGrouped(value, columns - name.length - 1), columns, command);
  const trend: Line = [[trendOf(playback.samples, ({ population }) => population, columns), "accent"]];
  return [
    count("generation", universe.generation, "goto "),
    count("population", universe.population),
    ...(reportedStatesOf(rule).length > 0 ? [] : [trend]),
  ];
}

/** The most useful come first, since the last may be left out. */
function settingLines(model: Model, columns: number): Line[] {
  const { camera, pointer, document } = model;
  const { x, y } = pointer ? cellAmid(camera, pointer) : cursorInSight(model);
  const coordinates = [x, y].map((value) => spellCount(value, (columns - "pointer , ".length) >> 1)).join(", ");
  const { seed } = document.rule;
  return [
    ...(seed === undefined ? [] : [fact("seed", `${seed}`, columns, "set seed=")]),
    fact("speed", `${speedWords(model)}, zoom ${spellZoom(camera.zoom)}`, columns),
    fact("grid", describeGrid(document.grid), columns, "edge "),
    fact(pointer ? "pointer" : "cursor", coordinates, columns),
    fact("engine", document.universe.engine, columns),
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
