// Makes a rule from the sections of one or more `.rule` files.
import { LifeError } from "../../base/error.js";
import { counted, printable, quote, UNPRINTABLE } from "../../base/text.js";
import { DiagramTooLarge, MAX_ENTRIES } from "../diagram/builder.js";
import { type Diagram, nextState } from "../diagram/diagram.js";
import { diagramRule } from "../diagram/diagram-rule.js";
import { twoStateRule } from "../lookup/from-table.js";
import { bitAt, tabulate } from "../lookup/table.js";
import type { Rule } from "../rule.js";
import { compileTable } from "./compile-table.js";
import { readTable } from "./read-table.js";
import { faultIn, placeOf, type Section } from "./sections.js";
import { statesOf } from "./states.js";
import { readTree } from "./tree.js";

const LONGEST_DESCRIPTION = 500;
const MOST_WARNINGS = 3;
const USED_SECTIONS = /^(TABLE|TREE|NAMES|COLORS)$/i;

export function definesTransitions({ name }: Section): boolean {
  return name === "TABLE" || name === "TREE";
}

/** Of two sections with one name, the first counts. `definition` is the first that defines transitions. */
export function ruleFromSections(id: string, definition: Section, sections: readonly Section[]): Rule {
  const doubts: string[] = [];
  const diagram = diagramOf(definition, doubts);
  const fromNothing = nextState(diagram, () => 0);
  if (fromNothing !== 0) {
    const cause = `${id} turns an empty cell among empty neighbours to state ${fromNothing}, which would fill all space`;
    throw faultIn(definition, `${cause}; make such a cell stay 0`);
  }

  const [about, names, colours] = ["RULE", "NAMES", "COLORS"].map((wanted) =>
    sections.find(({ name }) => name === wanted),
  );
  const icons = sections.find(({ name }) => name === "ICONS");
  const states = statesOf(diagram.states, names, colours);
  const lines = [[`@RULE ${id}`], about?.lines.slice(1), definition.lines, names?.lines, colours?.lines, icons?.lines];
  const source = `${lines
    .flatMap((some) => some ?? [])
    .map(withoutControlCodes)
    .join("\n")
    .trimEnd()}\n`;
  const warnings = shortened([...doubts, ...sections.flatMap(misspellingOf)]);
  const origin = { source, sourcePath: definition.path, description: about && firstParagraphOf(about), warnings };
  if (diagram.states > 2) return { ...diagramRule(id, states, () => diagram), ...origin };

  // As a lookup table, a rule of two states runs on the fastest engines.
  const table = tabulate((block) => nextState(diagram, ({ dx, dy }) => (block & bitAt(dx, dy) ? 1 : 0)));
  return { ...twoStateRule(id, table), states, ...origin };
}

/** The source is written out with patterns, perhaps to a terminal. Blanks stay blanks, so that it reads the same. */
function withoutControlCodes(line: string): string {
  return line.replace(UNPRINTABLE, (code) => (code === "\t" ? code : /\s/.test(code) ? " " : printable(code)));
}

function misspellingOf(section: Section): string[] {
  const { name } = section;
  if (!USED_SECTIONS.test(name) || name === name.toUpperCase()) return [];
  return [`${placeOf(section)}: ${quote(`@${name}`)} is skipped, as in Golly; write it as @${name.toUpperCase()}`];
}

function shortened(warnings: string[]): string[] {
  const more = warnings.length - MOST_WARNINGS;
  if (more <= 0) return warnings;
  const shown = warnings.slice(0, MOST_WARNINGS);
  return shown.with(-1, `${shown.at(-1)} (the table has ${counted(more, "more warning")})`);
}

function firstParagraphOf({ lines }: Section): string | undefined {
  const [paragraph] = lines
    .slice(1)
    .join("\n")
    .trim()
    .split(/\n\s*\n/, 1);
  const words = printable(paragraph.replace(/\s+/g, " "));
  return words.length > LONGEST_DESCRIPTION ? `${words.slice(0, LONGEST_DESCRIPTION)}…` : words || undefined;
}

function diagramOf(definition: Section, warnings: string[]): Diagram {
  try {
    return definition.name === "TREE" ? readTree(definition) : compileTable(readTable(definition, warnings));
  } catch (error) {
    if (!(error instanceof DiagramTooLarge)) throw error;
    const cause = `the table is too large to compile, within a limit of ${MAX_ENTRIES} decision diagram entries`;
    throw new LifeError(
      "limit",
      `${placeOf(definition)}: ${cause}; use fewer states, or repeat fewer variables in a line`,
    );
  }
}
