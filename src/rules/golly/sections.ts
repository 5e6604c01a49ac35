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
}

export function sectionsOf(text: string, path: string | undefined, firstLine = 1): Section[] {
  const sections: (Section & { lines: string[] })[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const name = line.includes("@") && /^\s*@([A-Z]+)\b/.exec(line)?.[1];
    if (name) sections.push({ name, lines: [], path, firstLine: firstLine + index });
    sections.at(-1)?.lines.push(line);
  }
  return sections;
}

export function statementsOf(section: Section): Statement[] {
  return section.lines.flatMap((line, index) => {
    const text = index === 0 ? "" : line.split("#", 1)[0].trim();
    return text ? { text, fault: (cause: string) => faultIn(section, cause, index) } : [];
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
