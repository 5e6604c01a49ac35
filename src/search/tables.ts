// What the results that are rows of figures share.
import { demand } from "../base/error.js";
import { quote } from "../base/text.js";
import { ROW_WRITERS, type Value } from "../export/rows.js";
import type { Style } from "./job.js";

/** Where each of the columns that a style asks for is among the known ones. */
export function placesOfColumns(known: readonly string[], { columns = known }: Style): number[] {
  const places = columns.map((name) => {
    const place = known.findIndex((column) => column.toLowerCase() === name.toLowerCase());
    demand(place >= 0, `--columns must be from ${known.join(", ")} (got ${quote(name)})`);
    return place;
  });
  return [...new Set(places)];
}

/** In a terminal the user has just typed what the chart is of, so there it has a title only if one is given. */
export function titleOf({ format }: Style, parts: readonly string[]): string | undefined {
  return format === "chart" ? undefined : parts.join(", ").replace(/\.model\b/, "");
}

/** Writes the columns that a style asks for, of rows that have all the `known` ones. */
export function rowsWriter(known: readonly string[], style: Style): (rows: readonly Value[][]) => string {
  const places = placesOfColumns(known, style);
  const write = ROW_WRITERS[style.format as keyof typeof ROW_WRITERS];
  const columns = places.map((place) => known[place]);
  return (whole) => {
    const rows = whole.map((row) => places.map((place) => row[place]));
    const widths = places.map((place) => whole.reduce((most, row) => Math.max(most, `${row[place] ?? ""}`.length), 0));
    return [...write({ columns, rows, widths, hasHeader: style.hasHeader })].join("");
  };
}
