// The rows of a grid or a list, and what is known while they are read.
import type { LifeError } from "../../base/error.js";
import { quote } from "../../base/text.js";
import type { Rule } from "../../rules/rule.js";
import type { PatternFile, ReadOptions } from "../format.js";
import { legendStates } from "../reading/legend.js";
import type { SourceText } from "../reading/source-text.js";

/** What a grid or a list adds to a file's description. */
export type Content = Pick<PatternFile, "cells" | "isPlaced" | "size" | "isList">;

export interface Row {
  readonly text: string;
  /** Where it starts in the source. */
  readonly index: number;
}

/** Rows are made as they are asked for, since there may be millions, and can be walked more than once. */
export type Rows = Iterable<Row>;

export const rowsFrom = (walk: () => Iterator<Row>): Rows => ({ [Symbol.iterator]: walk });

/** The first rows that are not blank. By default they are enough to tell how the others are written. */
export function firstOf(rows: Rows, count = 64): Row[] {
  const first: Row[] = [];
  for (const row of rows) if (row.text.trim() !== "" && first.push(row) === count) break;
  return first;
}

/** The characters and words that the legend or the rule gives a state. */
export function ownSymbolsOf({ states }: Rule, { legend = {} }: ReadOptions): string[] {
  return [...Object.keys(legend), ...states.flatMap(({ symbol }) => symbol ?? [])];
}

/** The part of a file that holds its cells, what is known about them, and what there is to tell the user. */
export class Reading {
  readonly notes: string[] = [];
  readonly warnings: string[] = [];
  readonly legend: ReadonlyMap<string, number>;
  /** Whether the file is plaintext proper, which starts with `!`. It is then a grid, and what looks like a row is one. */
  readonly isProper: boolean;

  /** `source` is the text of the file from the offset `sourceStart`. */
  constructor(
    readonly source: string,
    readonly rule: Rule,
    readonly options: ReadOptions,
    private readonly file: SourceText,
    private readonly sourceStart = 0,
  ) {
    this.legend = legendStates(options.legend ?? {}, rule);
    this.isProper = file.bytes[file.skipSpace(0)] === "!".charCodeAt(0);
  }

  get ownSymbols(): string[] {
    return ownSymbolsOf(this.rule, this.options);
  }

  /** The offset in the file of an index in the source. */
  private offsetOf(index: number): number {
    return this.sourceStart + Buffer.byteLength(this.source.slice(0, index));
  }

  error(index: number, cause: string): LifeError {
    return this.file.error(this.offsetOf(index), cause);
  }

  /** The error for a row that has two readings: `"5" could be a size or a row; remove it`. */
  doubt({ text, index }: Row, readings: string, advice: string): LifeError {
    return this.error(index, `${quote(text.trim())} could be ${readings}; ${advice}`);
  }

  located(index: number, error: unknown): unknown {
    return this.file.located(this.offsetOf(index), error);
  }

  stray(index: number, format: string, advice: string): LifeError {
    return this.file.stray(this.offsetOf(index), format, advice);
  }

  warnOfSecondPattern(index: number): void {
    const warning = this.file.secondPattern(this.offsetOf(index));
    if (!this.warnings.includes(warning)) this.warnings.push(warning);
  }
}

/** The lines between two indices, blank ones included. Plaintext's comments, which start with `!`, are left out. */
export function linesOf(source: string, start = 0, end = source.length, hasComments = true): Rows {
  return rowsFrom(function* () {
    const line = /[^\r\n]*/y;
    for (let index = start; index < end; ) {
      line.lastIndex = index;
      line.test(source);
      const text = source.slice(index, line.lastIndex);
      if (!(hasComments && text.trimStart().startsWith("!"))) yield { text, index };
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
