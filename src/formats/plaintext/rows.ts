// The rows of a grid or a list: the lines of a text, or its innermost brackets.
import { LifeError } from "../../base/error.js";
import { quote } from "../../base/text.js";
import type { Rule } from "../../rules/rule.js";
import { DEFAULT_RULE, type ReadOptions } from "../format.js";
import { legendStates } from "../reading/legend.js";
import type { SourceText } from "../reading/source-text.js";

export interface Row {
  readonly text: string;
  /** Where it starts in the source. */
  readonly index: number;
}

/** Rows are made as they are asked for, since there may be millions, and can be walked more than once. */
export type Rows = Iterable<Row>;

export const rowsFrom = (walk: () => Iterator<Row>): Rows => ({ [Symbol.iterator]: walk });

export function firstOf(rows: Rows, count: number): Row[] {
  const first: Row[] = [];
  for (const row of rows) if (first.push(row) === count) break;
  return first;
}

/** The part of a file that holds its cells, what is known about them, and what there is to tell the user. */
export class Reading {
  readonly notes: string[] = [];
  readonly warnings: string[] = [];
  readonly legend: ReadonlyMap<string, number>;
  readonly maxMemory?: number;

  constructor(
    readonly source: string,
    readonly rule: Rule,
    options: ReadOptions,
    private readonly file: { readonly text: SourceText; readonly sourceStart: number },
  ) {
    this.legend = legendStates(options.legend ?? {}, rule);
    this.maxMemory = options.maxMemory;
  }

  /** The characters and words that the legend or the rule gives a state. */
  get ownSymbols(): string[] {
    return [...this.legend.keys(), ...this.rule.states.flatMap(({ symbol }) => symbol ?? [])];
  }

  /** The offset in the file of an index in the source. */
  offsetOf(index: number): number {
    return this.file.sourceStart + Buffer.byteLength(this.source.slice(0, index));
  }

  locate(index: number): string {
    return this.file.text.locate(this.offsetOf(index));
  }

  error(index: number, cause: string): LifeError {
    return this.file.text.error(this.offsetOf(index), cause);
  }

  located(index: number, error: unknown): unknown {
    return this.file.text.located(this.offsetOf(index), error);
  }

  warnOfSecondPattern(index: number): void {
    const warning = this.file.text.secondPattern(this.offsetOf(index));
    if (!this.warnings.includes(warning)) this.warnings.push(warning);
  }
}

/** The rule that a file names, or the default if it names none. It may be a table. */
export async function ruleNamed(name: string | undefined, { rulePlaces }: ReadOptions): Promise<Rule> {
  const { findRule } = await import("../../rules/find.js");
  try {
    return await findRule((name ?? DEFAULT_RULE).split(":")[0], rulePlaces);
  } catch (error) {
    // The fault is in the file, not in how it was asked for.
    throw error instanceof LifeError && error.code === "bad-rule" ? new LifeError("bad-pattern", error.message) : error;
  }
}

/** The lines between two indices, blank ones included, without the comments that start with `!`. */
export function linesOf(source: string, start = 0, end = source.length): Rows {
  return rowsFrom(function* () {
    const line = /[^\r\n]*/y;
    for (let index = start; index < end; ) {
      line.lastIndex = index;
      line.test(source);
      const text = source.slice(index, line.lastIndex);
      if (!text.trimStart().startsWith("!")) yield { text, index };
      index = line.lastIndex + (source.startsWith("\r\n", line.lastIndex) ? 2 : 1);
    }
  });
}

/** The pieces of a row between a separator. */
export function piecesOf({ text, index }: Row, separator: string): Row[] {
  let at = index;
  return text.split(separator).map((piece) => {
    const row = { text: piece, index: at };
    at += piece.length + separator.length;
    return row;
  });
}

const QUOTED = /"([^"]*)"|'([^']*)'/g;

/** Rows that are written as strings, such as `".O.", "..O"`, without their quotes. */
export function stringsIn({ text, index }: Row): Rows | undefined {
  if (!/^\s*("[^"]{2,}"|'[^']{2,}')/.test(text) || /[^\s,;+]/.test(text.replace(QUOTED, ""))) return undefined;
  return [...text.matchAll(QUOTED)].map((match) => ({
    text: (match[1] ?? match[2]).replace(/\\n$/, ""),
    index: index + match.index + 1,
  }));
}

/** Between rows there may be punctuation, YAML's dashes, comments, and a name before a bracket, as in `Point(1, 2)`. */
const GAP = /(?:[\s,;]+|- |(?:#|\/\/).*|(?:new )?[a-z][\w.]*(?=\s*[[({]))*/iy;
const ROW = /[[({][^[\](){}]*[\])}]/y;

/**
 * The innermost brackets from `start` on, of any shape, up to the end of the list that holds the first of them.
 * `onEnd` is told where that is.
 */
export function bracketedRows(reading: Reading, start: number, onEnd?: (index: number) => void): Rows {
  const { source } = reading;
  return rowsFrom(function* () {
    let [at, isInList, hasRows] = [start, false, false];
    for (;;) {
      GAP.lastIndex = at;
      if (source[at] === "," && source[at + 1] === "[") at++;
      else if (GAP.test(source)) at = GAP.lastIndex;
      ROW.lastIndex = at;
      if (ROW.test(source)) {
        const index = at + 1;
        at = ROW.lastIndex;
        hasRows = true;
        yield { text: source.slice(index, at - 1), index };
      } else if (!hasRows && /[[({]/.test(source[at] ?? "")) {
        [at, isInList] = [at + 1, true];
      } else if (isInList ? /[\])}]/.test(source[at] ?? "") : hasRows) {
        return onEnd?.(at);
      } else {
        throw reading.error(at, unexpected(source.slice(at, at + 80)));
      }
    }
  });
}

export const ELIDED = 'NumPy has left cells out at "..."; save the array with numpy.savetxt';

function unexpected(rest: string): string {
  if (rest.startsWith("...")) return ELIDED;
  if (/^"[^"]*"\s*:/.test(rest)) return "this seems to be JSON, which must start the file; remove what is above it";
  if (rest === "") return "a bracket is never closed; the file may be cut off";
  return `expected a row in brackets, not ${quote(rest.split(/[\r\n]/)[0])}; the file may be cut off or damaged`;
}
