// The odds as `--format json` writes them: an array of rows, each with a `record` of what adding it up needs.
import * as v from "valibot";
import { sumOf } from "../../base/arithmetic.js";
import { objectOf } from "../../export/rows.js";
import {
  COLOURS,
  COUNT,
  check,
  matching,
  NAME,
  PAIRS,
  parsed,
  RULE_FIELDS,
  STORED_VERSION,
  STRETCHES,
  TEXT,
} from "../stored.js";
import { lengthOf } from "../stretches.js";
import { type OddsResult, outcomeNames } from "./result.js";
import { inOrder, oddsColumns, oddsRows } from "./rows.js";

/** A record names its lists only if they are not these. */
const SOUP_LISTS = ["density", "mix"];
const VALUE = v.union([v.number(), matching(/^\d[\d.e+:-]*$/)]);

const ROW = v.looseObject({
  runs: COUNT,
  record: v.object({
    ...RULE_FIELDS,
    species: v.pipe(v.array(NAME), v.minLength(2)),
    grid: TEXT,
    size: TEXT,
    gens: COUNT,
    colours: COLOURS,
    start: v.optional(TEXT),
    lists: v.optional(v.array(NAME), SOUP_LISTS),
    stretches: STRETCHES,
    winsAt: PAIRS,
  }),
});

export function oddsToJson(result: OddsResult): object[] {
  const { rows, lists, ...others } = result.settings;
  const settings = `${lists}` === `${SOUP_LISTS}` ? others : { ...others, lists };
  const shared = { kind: "life odds", version: STORED_VERSION, ...settings, stretches: result.stretches };
  return oddsRows(result).map((row, index) => ({
    ...objectOf(oddsColumns(result.settings), row),
    record: { ...shared, winsAt: inOrder(result.tallies[index].winsAt) },
  }));
}

export function oddsFromJson(json: unknown): OddsResult {
  const rows = parsed(v.array(ROW), json);
  const { stretches, winsAt: _, ...settings } = rows[0].record;
  const tallies = rows.map(({ record, ...row }) => {
    const isAlike = JSON.stringify(record) === JSON.stringify({ ...rows[0].record, winsAt: record.winsAt });
    check(isAlike, "rows, which differ in their settings");
    const outcomes = outcomeNames(settings.species).map((name) => parsed(v.object({ [name]: COUNT }), row)[name]);
    const winsAt = new Map(record.winsAt);
    check(sumOf(outcomes) === row.runs && row.runs === lengthOf(stretches), "number of runs");
    check(sumOf(winsAt.values()) === sumOf(outcomes.slice(0, settings.species.length)), "number of wins");
    return { outcomes, winsAt };
  });
  const values = v.object(v.entriesFromList(settings.lists, VALUE));
  return { kind: "odds", settings: { ...settings, rows: rows.map((row) => parsed(values, row)) }, stretches, tallies };
}
