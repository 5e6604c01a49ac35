// The rows of a grid or a list, and what is known while they are read.
import { LifeError } from "../../base/error.js";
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

/** The first rows that are not blank. */
export function firstOf(rows: Rows, count: number): Row[] {
  const first: Row[] = [];
  for (const row of rows) if (row.text.trim() !== "" && first.push(row) === count) break;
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
  private offsetOf(index: number): number {
    return this.file.sourceStart + Buffer.byteLength(this.source.slice(0, index));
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
