// A search's result as `--format json` writes it, and as `life merge` and `--resume` read it back.
import * as v from "valibot";
import { SOUP_SYMMETRIES } from "../../pattern/soup-symmetries.js";
import { COUNT, check, matching, NAME, parsed, RULE_FIELDS, STORED_VERSION, STRETCHES, TEXT } from "../stored.js";
import { lengthOf } from "../stretches.js";
import { addSearches, emptySearch, objectCount, type SearchResult } from "./result.js";

const SETTINGS = v.object({
  ...RULE_FIELDS,
  parameters: v.optional(v.record(NAME, v.number())),
  symmetry: v.picklist(SOUP_SYMMETRIES),
  root: TEXT,
});
const LIFESPANS = v.array(v.object({ soup: TEXT, generation: COUNT }));
const FINDINGS = v.object({
  stretches: STRETCHES,
  soups: COUNT,
  objects: COUNT,
  census: v.array(
    v.object({
      apgcode: matching(/^\w+$/),
      name: v.optional(TEXT),
      count: COUNT,
      samples: v.pipe(v.array(TEXT), v.nonEmpty()),
    }),
  ),
  longest: LIFESPANS,
  growing: v.array(v.object({ soup: TEXT, kind: TEXT, period: v.optional(COUNT) })),
  undecided: LIFESPANS,
});

export function searchToJson(result: SearchResult) {
  const { root } = result.settings;
  const named = <Entry extends { soup: number }>(entry: Entry) => ({ ...entry, soup: `${root}${entry.soup}` });
  return {
    kind: "life search",
    version: STORED_VERSION,
    ...result.settings,
    stretches: result.stretches,
    soups: lengthOf(result.stretches),
    objects: objectCount(result),
    census: result.census.map(({ apgcode, name, count, samples }) => ({
      apgcode,
      ...(name && { name }),
      count,
      samples: samples.map((soup) => `${root}${soup}`),
    })),
    longest: result.longest.map(named),
    growing: result.growing.map(named),
    undecided: result.undecided.map(named),
  };
}

export function searchFromJson(json: unknown): SearchResult {
  const settings = parsed(SETTINGS, json);
  const { stretches, soups, objects, census, longest, growing, undecided } = parsed(FINDINGS, json);
  check(lengthOf(stretches) === soups, "number of soups");
  const numberOf = (name: string) => {
    const soup = Number(name.slice(settings.root.length));
    const wasRun = stretches.some(([start, end]) => soup >= start && soup < end);
    check(name === `${settings.root}${soup}` && wasRun, "names of soups");
    return soup;
  };
  const numbered = <Entry extends { soup: string }>(entry: Entry) => ({ ...entry, soup: numberOf(entry.soup) });
  // Adding puts the lists in order, in case another program has changed that.
  const result = addSearches(emptySearch(settings), {
    ...emptySearch(settings),
    stretches,
    census: census.map((find) => ({ ...find, samples: find.samples.map(numberOf) })),
    longest: longest.map(numbered),
    growing: growing.map(numbered),
    undecided: undecided.map(numbered),
  });
  check(objectCount(result) === objects, "number of objects");
  return result;
}
