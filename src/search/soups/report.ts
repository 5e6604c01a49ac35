// A search's result as text for people, and as apgsearch's log.
import { createHash } from "node:crypto";
import { demand } from "../../base/error.js";
import { packageVersion } from "../../base/files.js";
import { aligned, asLines, counted, shellWord } from "../../base/text.js";
import { DEFAULT_RULE } from "../../formats/format.js";
import { shorten } from "../../render/text.js";
import type { Style } from "../job.js";
import { lengthOf } from "../stretches.js";
import { type Find, objectCount, type SearchResult, type SearchSettings } from "./result.js";

/** How many rows a list for people has at most. */
const LISTED = 10;
const LONGEST_CODE = 48;

export function searchWriter({ format, columns }: Style): (result: SearchResult) => string {
  demand(!columns, "a search has no --columns");
  return format === "apg" ? apgLogOf : textOf;
}

function textOf(result: SearchResult): string {
  const { settings, census, longest, growing, undecided } = result;
  const replay = (soup: number) => replayOf(settings, soup);
  const section = (title: string, rows: string[][], total = rows.length) => {
    const more = total > rows.length ? [`and ${total - rows.length} more, which --format json lists`] : [];
    return rows.length === 0 ? [] : ["", title, ...[...aligned(rows), ...more].map((line) => `  ${line.trimEnd()}`)];
  };
  const countWidth = String(census[0]?.count).length;
  return asLines([
    `${summaryOf(result)} of ${counted(census.length, "kind")}` +
      ` (${settings.rule}, ${settings.symmetry}, root ${shellWord(settings.root)})`,
    ...section(
      "Census",
      census.map(({ count, apgcode, name = "" }) => [
        String(count).padStart(countWidth),
        shorten(apgcode, LONGEST_CODE),
        name,
      ]),
    ),
    ...section("Rarest", rarestRows(result, LISTED)),
    ...section(
      "Longest-lived",
      longest.map(({ soup, generation }) => [`${generation} generations`, replay(soup)]),
    ),
    ...section(
      "Growing for ever",
      growing
        .slice(0, LISTED)
        .map(({ soup, kind, period }) => [period ? `${kind} of period ${period}` : kind, replay(soup)]),
      growing.length,
    ),
    ...section(
      "Undecided, and left out of the census",
      undecided.slice(0, LISTED).map(({ soup, generation }) => [`stopped at ${generation}`, replay(soup)]),
      undecided.length,
    ),
  ]);
}

export function summaryOf(result: SearchResult): string {
  return `${counted(lengthOf(result.stretches), "soup")} left ${counted(objectCount(result), "object")}`;
}

/** Of objects that are equally rare, those found last come first, so a live list shows each new find. */
export function rarestRows({ census, settings }: SearchResult, length: number): string[][] {
  const byRarity = (a: Find, b: Find) => a.count - b.count || b.samples[0] - a.samples[0];
  return [...census]
    .sort(byRarity)
    .slice(0, length)
    .map(({ count, apgcode, name, samples }) => [
      String(count),
      name ?? shorten(apgcode, LONGEST_CODE),
      replayOf(settings, samples[0]),
    ]);
}

/** The arguments that give a soup to any other command. */
export function replayOf({ rule, parameters = {}, symmetry, root }: SearchSettings, soup: number): string {
  const argument = shellWord(`soup:${symmetry}/${root}${soup}`);
  const settings = Object.entries(parameters).map(([name, value]) => ` --set ${name}=${value}`);
  return rule === DEFAULT_RULE ? argument : `${argument} -r ${shellWord(rule)}${settings.join("")}`;
}

function apgLogOf(result: SearchResult): string {
  const { rule, symmetry, root } = result.settings;
  return asLines([
    `@VERSION life-${packageVersion()}`,
    `@MD5 ${createHash("md5").update(root).digest("hex")}`,
    `@ROOT ${root}`,
    `@RULE ${/^B[^/]*\/S[^/]*$/.test(rule) ? rule.replace("/", "").toLowerCase() : rule}`,
    `@SYMMETRY ${symmetry}`,
    `@NUM_SOUPS ${lengthOf(result.stretches)}`,
    `@NUM_OBJECTS ${objectCount(result)}`,
    "",
    "@CENSUS TABLE",
    ...result.census.map(({ apgcode, count }) => `${apgcode} ${count}`),
    "",
    "@SAMPLE_SOUPIDS",
    ...result.census.map(({ apgcode, samples }) => `${apgcode} ${samples.join(" ")}`),
  ]);
}
