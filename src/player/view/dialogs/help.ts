// What ? shows: the first keys to learn, the whole of the rule, the notes from loading, then every key, command and word.

import type { Rect } from "../../../render/screen.js";
import { wrap } from "../../../render/text.js";
import { inPlayerWords } from "../../advice.js";
import { bindingsIn, type Group } from "../../keys.js";
import { centredIn, layoutOf } from "../../layout.js";
import type { Model } from "../../model.js";
import { COMMANDS } from "../../prompt/commands.js";
import { wholeExplanation } from "../explanation.js";
import { insideOf } from "../frame.js";
import { BLANK, type Line, padded, paragraph } from "../lines.js";
import { reportLines } from "../report.js";
import { ruleTitle } from "../words.js";

const LABEL_COLUMNS = 7;
const COMMAND_COLUMNS = 15;
const WORD_COLUMNS = 12;
const SIDE_COLUMNS = 38;
const BOX_COLUMNS = 2 * SIDE_COLUMNS + 4;

const WELCOME =
  "The board is a grid of cells. In each step, or generation, a rule decides what becomes of every cell from the " +
  "cells around it.";

/** All that a beginner needs. The labels are those of the table of keys. */
export const FIRST_KEYS: readonly (readonly [label: string, help: string])[] = [
  ["space", "play or pause"],
  ["click", "draw a cell, or erase it (with no mouse: hjkl, then enter)"],
  ["n", "fill the board with random cells"],
  ["p", "pick a famous pattern, and place it with enter"],
  ["→", "go forward one generation (← goes back)"],
  ["↑ ↓", "play faster or slower"],
  ["r", "go back to the start"],
  ["u U", "undo, redo"],
  ["ctrl-s", "save"],
  ["q", "quit"],
];

const HOW_TO_AIM =
  "To aim one pattern at another, pick it with p and press i before you place it. Shading shows where the cells " +
  "will go, and a box says how it would end.";

/** The words that the player and its reports use. */
const GLOSSARY: readonly (readonly [word: string, meaning: string])[] = [
  ["population", "how many cells are alive"],
  ["state", "what a cell holds, such as empty, alive or sick"],
  ["model", "a rule in plain words, whose numbers are its parameters"],
  ["B3/S23", "a rule in short: born with 3 neighbours, survives with 2 or 3"],
  ["soup", "a start of random cells; its seed is the number that makes it again"],
  ["stamp", "a pattern that follows the cursor until you place it"],
  ["still life", "a pattern that never changes"],
  ["oscillator", "a pattern that comes back, again and again"],
  ["period", "how many generations it takes to come back"],
  ["spaceship", "a pattern that comes back in another place, as a glider does"],
  ["gun", "a pattern that keeps sending out spaceships"],
  ["torus", "a grid whose opposite edges are joined"],
  ["RLE", "the usual kind of file for a pattern"],
  ["engine", "the way the steps are worked out, which changes only the speed"],
];

type Section = readonly [heading: string, groups: readonly Group[]];

const LEFT: readonly Section[] = [
  ["Time", ["Time"]],
  ["Model", ["Model"]],
  ["Draw", ["Draw"]],
  ["View", ["View"]],
  ["Anywhere", ["Anywhere"]],
];
const RIGHT: readonly Section[] = [
  ["Build", ["Build"]],
  ["File", ["File"]],
  ["With a stamp in hand", ["stamp"]],
  ["With a selection", ["selection"]],
  ["While finding", ["search"]],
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
    sections
      .filter(([, groups]) => bindingsIn(groups, rule).length > 0)
      .flatMap(([heading, groups]): Line[] => [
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
    ...paragraph(WELCOME, columns),
    ...section(
      "Ten keys to begin with",
      FIRST_KEYS.flatMap(([label, help]) => entry(label, LABEL_COLUMNS + 1, help, columns)),
    ),
    ...paragraph("Every other key, the commands and a list of words are below.", columns, "quiet"),
    ...(report ? section(report.subject, reportLines(report, columns)) : []),
    ...section(
      `Rule: ${ruleTitle(rule)}`,
      wholeExplanation(rule, columns).map((text): Line => [[text, "text"]]),
    ),
    ...section(
      "Notes",
      origin.notes.flatMap((note) => paragraph(inPlayerWords(note), columns)),
    ),
    ...(columns >= 2 * SIDE_COLUMNS ? sideBySide() : [...left, ...right]),
    BLANK,
    ...paragraph(HOW_TO_AIM, columns),
    ...section(
      "Commands (tab completes, ↑ recalls)",
      COMMANDS.flatMap(({ name, argument, help }) => entry(`:${name} ${argument}`, COMMAND_COLUMNS, help, columns)),
    ),
    ...section(
      "Words",
      GLOSSARY.flatMap(([word, meaning]) => entry(word, WORD_COLUMNS, meaning, columns)),
    ),
  ];
}

function entry(label: string, labelColumns: number, help: string, columns: number): Line[] {
  return wrap(help, columns - labelColumns).map((text, index) => [
    [(index === 0 ? label : "").padEnd(labelColumns), "accent"],
    [text, "text"],
  ]);
}
