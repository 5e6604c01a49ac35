// Text for people: making it safe, wording it, and finding the name that a misspelt word was meant to be.
import { closest, distance } from "fastest-levenshtein";

/** Control characters, line separators, and the marks that change the direction of text. */
export const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const LONGEST_QUOTE = 60;

/** Text from a user or a file, made safe for one line of a terminal or of a pattern file. */
export function printable(text: string): string {
  return text.replaceAll("\t", " ").replace(UNPRINTABLE, "\ufffd");
}

/** Text from a user or a file, as an error message shows it. */
export function quote(text: string): string {
  return `"${printable(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text)}"`;
}

/** "a", "a or b", "a, b or c". */
export function listOf(items: readonly (string | number)[], conjunction: "and" | "or"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** "1 cell", "2 cells". */
export function counted(count: number | bigint, noun: string): string {
  return `${count} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/** Text as one word of a command that a message suggests, in quotes if a shell would need them. */
export function shellWord(text: string): string {
  const word = printable(text);
  return /^[\w+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Rows of text as lines, with each column but the last padded to one width. */
export function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join("  ")
      .trimEnd(),
  );
}

export function asLines(lines: readonly string[]): string {
  return `${lines.join("\n")}\n`;
}

/** Rising whole numbers as "2 or 3", or a long run of them as "2 to 6". */
export function spellCounts(counts: number[]): string {
  const [first, last] = [counts[0], counts[counts.length - 1]];
  return counts.length > 3 && last - first === counts.length - 1 ? `${first} to ${last}` : listOf(counts, "or");
}

/** As JSON.stringify, but a bigint is a number, and no character that could act on a terminal is left raw. */
export function jsonOf(value: unknown): string {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "string") return JSON.stringify(value).replace(UNPRINTABLE, escaped);
  if (Array.isArray(value)) return `[${value.map(jsonOf).join()}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{${fields.map(([name, field]) => `${JSON.stringify(name)}:${jsonOf(field)}`).join()}}`;
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Indented, for people to read too. */
export function asJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

/** Longer text is no slip of any name, and would only be slow to compare. */
const LONGEST_SLIP = 255;

/** What a name is compared by. */
export function keyOfName(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/**
 * The name that is fewest edits from the typed word, if that is at most one edit for every `lettersPerEdit`
 * letters. Letter case is ignored, as is how an accent is encoded.
 */
export function nearest(typed: string, names: readonly string[], lettersPerEdit = 3): string | undefined {
  if (names.length === 0 || typed.length > LONGEST_SLIP) return undefined;
  const [word, ...keys] = [typed, ...names].map(keyOfName);
  const best = closest(word, keys);
  const edits = distance(word, best);
  // Two letters in each other's place count as two edits, which is too many for a short word such as "rnu".
  const sorted = (text: string) => [...text].sort().join("");
  const isSlip = edits <= Math.round(word.length / lettersPerEdit) || (edits === 2 && sorted(word) === sorted(best));
  return isSlip ? names[keys.indexOf(best)] : undefined;
}
