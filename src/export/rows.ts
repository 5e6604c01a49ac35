// Rows of values as a table, CSV, TSV or JSON. Each row is written as it comes.
import { jsonOf } from "../base/text.js";
import type { Chunks } from "../formats/format.js";

/** Text is one printable line. Null is a value that is missing. */
export type Value = bigint | number | string | null;

export interface Rows {
  readonly columns: readonly string[];
  /** Undefined stands for no row: it lets the caller pause in a long wait for the next. */
  readonly rows: Iterable<readonly Value[] | undefined>;
  readonly hasHeader: boolean;
  /** For a table, the characters to allow for each column's values. */
  readonly widths?: readonly (number | undefined)[];
}

const USUAL_WIDTH = 6;

export const ROW_WRITERS = {
  table,
  csv: (rows: Rows) => lines(rows, (values) => values.map(fieldOf).join(",")),
  tsv: (rows: Rows) => lines(rows, (values) => values.map(inert).join("\t")),
  json: jsonArray,
  jsonl: (rows: Rows) => lines({ ...rows, hasHeader: false }, (values) => jsonOf(objectOf(rows.columns, values))),
};

/** A spreadsheet would take text that starts with one of these signs for a formula. */
function inert(value: Value): Value {
  return typeof value === "string" && /^[=+@-]/.test(value) ? `'${value}` : value;
}

function fieldOf(value: Value): Value {
  const text = inert(value);
  return typeof text === "string" && /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The header waits for the first row, so that a job that fails at once prints nothing. */
function* lines({ columns, rows, hasHeader }: Rows, line: (values: readonly Value[]) => string): Chunks {
  let header = hasHeader ? `${line(columns)}\n` : "";
  for (const row of rows) {
    yield row ? `${header}${line(row)}\n` : "";
    if (row) header = "";
  }
  yield header;
}

function table(rows: Rows): Chunks {
  const widths = rows.columns.map((name, column) => Math.max(name.length, rows.widths?.[column] ?? USUAL_WIDTH));
  const pad = (value: Value, column: number) => {
    const text = String(value ?? "-");
    widths[column] = Math.max(widths[column], text.length);
    return text.padStart(widths[column]);
  };
  return lines(rows, (values) => values.map(pad).join("  "));
}

function* jsonArray({ columns, rows }: Rows): Chunks {
  let opening = "[";
  for (const row of rows) {
    yield row ? `${opening}\n  ${jsonOf(objectOf(columns, row))}` : "";
    if (row) opening = ",";
  }
  yield opening === "[" ? "[]\n" : "\n]\n";
}

export function objectOf(columns: readonly string[], row: readonly Value[]): Record<string, Value> {
  return Object.fromEntries(columns.map((name, column) => [name, row[column]]));
}
