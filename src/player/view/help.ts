// What ? shows: every key, the whole of the rule, and the notes from loading.
import type { Rect } from "../../render/screen.js";
import { bindingsIn, type Group } from "../keys.js";
import { centredIn, layoutOf } from "../layout.js";
import type { State } from "../state.js";
import { insideOf } from "./box.js";
import { BLANK, type Line, padded, paragraph } from "./lines.js";
import { explanationOf } from "./panel.js";
import { ruleTitle } from "./words.js";

const LABEL_COLUMNS = 7;
const SIDE_COLUMNS = 38;
const BOX_COLUMNS = 2 * SIDE_COLUMNS + 4;

type Section = readonly [heading: string, groups: readonly Group[]];

const LEFT: readonly Section[] = [
  ["Time", ["Time"]],
  ["Draw", ["Draw"]],
  ["Anywhere", ["Anywhere"]],
];
const RIGHT: readonly Section[] = [
  ["View", ["View"]],
  ["With a stamp in hand", ["Stamp"]],
  ["File", ["File"]],
];

export function helpBox(state: State): { rect: Rect; lines: Line[] } {
  const { stage } = layoutOf(state);
  const { columns } = insideOf(centredIn(stage, { columns: BOX_COLUMNS, rows: 0 }));
  const lines = helpLines(state, columns);
  return { rect: centredIn(stage, { columns: BOX_COLUMNS, rows: lines.length + 2 }), lines };
}

/** How many lines do not fit, and so how far the help can scroll. */
export function helpOverflow(state: State): number {
  const { rect, lines } = helpBox(state);
  return Math.max(0, lines.length - insideOf(rect).rows);
}

function helpLines({ rule, notes }: State, columns: number): Line[] {
  const [left, right] = [LEFT, RIGHT].map((sections) =>
    sections.flatMap(([heading, groups], index): Line[] => [
      ...(index > 0 ? [BLANK] : []),
      [[heading, "title"]],
      ...bindingsIn(groups, rule).map(
        ({ label, help }): Line => [
          [label.padEnd(LABEL_COLUMNS), "accent"],
          [help, "text"],
        ],
      ),
    ]),
  );
  const sideBySide = () =>
    Array.from({ length: Math.max(left.length, right.length) }, (_, index) => [
      ...padded(left[index] ?? BLANK, SIDE_COLUMNS),
      ...(right[index] ?? BLANK),
    ]);
  const prose = (heading: string, paragraphs: readonly string[]): Line[] =>
    paragraphs.length === 0
      ? []
      : [BLANK, ...paragraph(heading, columns, "title"), ...paragraphs.flatMap((text) => paragraph(text, columns))];
  return [
    ...(columns >= 2 * SIDE_COLUMNS ? sideBySide() : [...left, BLANK, ...right]),
    ...prose(`Rule: ${ruleTitle(rule)}`, [explanationOf(rule)]),
    ...prose("Notes", notes),
  ];
}
