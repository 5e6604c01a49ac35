// A `.rule` file is a series of sections, each of which opens with a line such as `@TABLE`.
import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";

export interface Section {
  /** Without the `@`. */
  readonly name: string;
  /** All its lines, the one with its name first. */
  readonly lines: readonly string[];
  /** The file that it is in; none for a table inside a pattern, whose loader names the file. */
  readonly path?: string;
  /** The number of its first line in that file. */
  readonly firstLine: number;
}

/** A line that says something, without its comment and the blanks around it. */
export interface Statement {
  readonly text: string;
  /** An error that names the file and the line. */
  fault(cause: string): LifeError;
  /** The same for a warning. */
  doubt(cause: string): string;
}

/** Golly's headings stand alone at the start of a line. These are also read when indented or followed by words. */
const HEADING = /^\s*@([A-Z]+)\b/;

export function sectionsOf(text: string, path: string | undefined, firstLine = 1): Section[] {
  const lines = text.split(/\r\n?|\n/);
  const headings = new Map(lines.flatMap((line, index) => (/^@[A-Z]+$/.test(line) ? [[kindOf(line), index]] : [])));
  const sections: (Section & { lines: string[] })[] = [];

  function nameOf(line: string, index: number): string | undefined {
    const name = HEADING.exec(line)?.[1];
    // Any line that starts with @ ends a table, but a description may well have such lines.
    if (sections.at(-1)?.name !== "RULE") return name ?? (sections.length > 0 ? /^@(\S*)/.exec(line)?.[1] : undefined);
    if (name === "RULE") return line.trim().split(/\s+/).length > 2 ? undefined : name;
    const isMention = line !== `@${name}` && (headings.get(kindOf(`@${name}`)) ?? -1) > index;
    return isMention ? undefined : name;
  }

  for (const [index, line] of lines.entries()) {
    const name = line.includes("@") ? nameOf(line, index) : undefined;
    if (name !== undefined) sections.push({ name, lines: [], path, firstLine: firstLine + index });
    sections.at(-1)?.lines.push(line);
  }
  return sections;
}

/** A tree takes the place of a table. */
const kindOf = (heading: string) => (heading === "@TREE" ? "@TABLE" : heading);

export function statementsOf(section: Section): Statement[] {
  return section.lines.flatMap((line, index) => {
    const text = index === 0 ? "" : line.split("#", 1)[0].trim();
    const fault = (cause: string) => faultIn(section, cause, index);
    return text ? { text, fault, doubt: (cause: string) => `${placeOf(section, index)}: ${cause}` } : [];
  });
}

export function faultIn(section: Section, cause: string, lineIndex = 0): LifeError {
  return new LifeError("bad-pattern", `${placeOf(section, lineIndex)}: ${cause}`);
}

export function placeOf({ path, firstLine }: Section, lineIndex = 0): string {
  return `${path === undefined ? "" : `${printable(path)}: `}line ${firstLine + lineIndex}`;
}

/** The number that a word is, if it is a whole one in the range. */
export function wholeNumber(word: string, least: number, most: number): number | undefined {
  const number = /^\d+$/.test(word) ? Number(word) : -1;
  return number >= least && number <= most ? number : undefined;
}
