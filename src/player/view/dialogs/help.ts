// What ? shows: every key and command, the whole of the rule, and the notes from loading.

import type { Rect } from "../../../render/screen.js";
import { wrap } from "../../../render/text.js";
import { bindingsIn, type Group } from "../../keys.js";
import { centredIn, layoutOf } from "../../layout.js";
import type { Model } from "../../model.js";
import { COMMANDS } from "../../prompt/commands.js";
import { insideOf } from "../frame.js";
import { BLANK, type Line, padded, paragraph } from "../lines.js";
import { reportLines } from "../report.js";
import { explanationOf, ruleTitle } from "../words.js";

const LABEL_COLUMNS = 7;
const COMMAND_COLUMNS = 15;
const SIDE_COLUMNS = 38;
const BOX_COLUMNS = 2 * SIDE_COLUMNS + 4;

const HOW_TO_BUILD =
  "To build, pick a pattern with p, move it, and place it with enter. To aim one at another, press i before you " +
  "place it: shading shows where the cells will go, and the verdict follows each move. A gun whose gliders are all eaten settles as one oscillator.";

type Section = readonly [heading: string, groups: readonly Group[]];

const LEFT: readonly Section[] = [
  ["Time", ["Time"]],
  ["Draw", ["Draw"]],
  ["View", ["View"]],
  ["Anywhere", ["Anywhere"]],
];
const RIGHT: readonly Section[] = [
  ["Build", ["Build"]],
  ["File", ["File"]],
  ["With a stamp in hand", ["stamp"]],
  ["With a selection", ["selection"]],
];

export function helpBox(model: Model): { rect: Rect; lines: Line[] } {
  const { stage } = layoutOf(model);
  const { columns } = insideOf(centredIn(stage, { columns: BOX_COLUMNS, rows: 0 }));
  const lines = helpLines(model, columns);
  return { rect: centredIn(stage, { columns: BOX_COLUMNS, rows: lines.length + 2 }), lines };
}

/** How many lines do not fit, and so how far the help can scroll. */
export function helpOverflow(model: Model): number {
  const { rect, lines } = helpBox(model);
  return Math.max(0, lines.length - insideOf(rect).rows);
}

function helpLines({ document: { rule, origin }, report }: Model, columns: number): Line[] {
  const [left, right] = [LEFT, RIGHT].map((sections) =>
    sections.flatMap(([heading, groups]): Line[] => [
      BLANK,
      [[heading, "title"]],
      ...bindingsIn(groups, rule).flatMap(({ label, help }) =>
        entry(label, LABEL_COLUMNS, help, Math.min(columns, SIDE_COLUMNS)),
      ),
    ]),
  );
  const sideBySide = () =>
    Array.from({ length: Math.max(left.length, right.length) }, (_, index) => [
      ...padded(left[index] ?? BLANK, SIDE_COLUMNS),
      ...(right[index] ?? BLANK),
    ]);
  const section = (heading: string, lines: readonly Line[]): Line[] =>
    lines.length === 0 ? [] : [BLANK, ...paragraph(heading, columns, "title"), ...lines];
  return [
    ...paragraph(HOW_TO_BUILD, columns),
    ...(columns >= 2 * SIDE_COLUMNS ? sideBySide() : [...left, ...right]),
    ...section(
      "Commands (tab completes, ↑ recalls)",
      COMMANDS.flatMap(({ name, argument, help }) => entry(`:${name} ${argument}`, COMMAND_COLUMNS, help, columns)),
    ),
    ...section(`Rule: ${ruleTitle(rule)}`, paragraph(explanationOf(rule), columns)),
    ...section(
      "Notes",
      origin.notes.flatMap((note) => paragraph(note, columns)),
    ),
    ...(report ? section(report.subject, reportLines(report, columns)) : []),
  ];
}

function entry(label: string, labelColumns: number, help: string, columns: number): Line[] {
  return wrap(help, columns - labelColumns).map((text, index) => [
    [(index === 0 ? label : "").padEnd(labelColumns), "accent"],
    [text, "text"],
  ]);
}
