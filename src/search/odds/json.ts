// The odds as `--format json` writes them: an array of rows, each with a `record` of what adding it up needs.
import { check, Fields, STORED_VERSION } from "../stored.js";
import { lengthOf } from "../stretches.js";
import { inOrder, oddsRows } from "./columns.js";
import { type OddsResult, outcomeNames } from "./result.js";

export const ODDS_KIND = "life odds";

export function oddsToJson(result: OddsResult): object[] {
  const { rule, ruleDigest, species, grid, size, gens } = result.settings;
  const shared = {
    kind: ODDS_KIND,
    version: STORED_VERSION,
    rule,
    ...(ruleDigest && { ruleDigest }),
    species,
    grid,
    size,
    gens,
  };
  return oddsRows(result).map((row, index) => ({
    ...row,
    record: { ...shared, stretches: result.stretches, winsAt: inOrder(result.tallies[index].winsAt) },
  }));
}

export function oddsFromJson(json: readonly unknown[]): OddsResult {
  const rows = json.map((row) => new Fields(row, "rows"));
  const [shared, ...others] = rows.map((row) => sharedPartOf(row.object("record")));
  check(
    others.every((other) => JSON.stringify(other) === JSON.stringify(shared)),
    "rows, which differ in their settings",
  );
  const { stretches, ...settings } = shared;
  const sumOf = (counts: Iterable<number>) => [...counts].reduce((sum, count) => sum + count, 0);
  const tallies = rows.map((row) => {
    const outcomes = outcomeNames(settings.species).map((name) => row.count(name));
    const winsAt = new Map(row.object("record").pairs("winsAt"));
    check(sumOf(outcomes) === row.count("runs") && sumOf(outcomes) === lengthOf(stretches), "number of runs");
    check(sumOf(winsAt.values()) === outcomes[0] + outcomes[1], "number of wins");
    return { outcomes, winsAt };
  });
  const soups = rows.map((row) => ({ density: row.number("density"), mix: row.text("mix", /^\d[\d.e+:-]*$/) }));
  return { kind: "odds", settings: { ...settings, rows: soups }, stretches, tallies };
}

function sharedPartOf(record: Fields) {
  record.checkVersion();
  const species = record.list("species") as string[];
  check(species.length === 2 && species.every((name) => typeof name === "string" && /^\w+$/.test(name)), "species");
  return {
    rule: record.text("rule"),
    ruleDigest: record.optionalText("ruleDigest"),
    species,
    grid: record.text("grid"),
    size: record.text("size"),
    gens: record.count("gens"),
    stretches: record.stretches("stretches"),
  };
}
