// A search's result as `--format json` writes it, and as `life merge` and `--resume` read it back.
import { SOUP_SYMMETRIES, type SoupSymmetry } from "../../pattern/soup-symmetries.js";
import { check, Fields, STORED_VERSION } from "../stored.js";
import { lengthOf } from "../stretches.js";
import { addSearches, emptySearch, objectCount, type SearchResult } from "./result.js";

export const SEARCH_KIND = "life search";

export function searchToJson(result: SearchResult) {
  const { rule, ruleDigest, symmetry, root } = result.settings;
  const named = <Entry extends { soup: number }>(entry: Entry) => ({ ...entry, soup: `${root}${entry.soup}` });
  return {
    kind: SEARCH_KIND,
    version: STORED_VERSION,
    rule,
    ...(ruleDigest && { ruleDigest }),
    symmetry,
    root,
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
  const fields = new Fields(json, "fields");
  fields.checkVersion();
  const [root, symmetry] = [fields.text("root"), fields.text("symmetry") as SoupSymmetry];
  check(SOUP_SYMMETRIES.includes(symmetry), "symmetry");
  const settings = { rule: fields.text("rule"), ruleDigest: fields.optionalText("ruleDigest"), symmetry, root };
  const stretches = fields.stretches("stretches");
  check(lengthOf(stretches) === fields.count("soups"), "number of soups");

  const numberOf = (name: unknown) => {
    const soup = Number(String(name).slice(root.length));
    check(name === `${root}${soup}` && stretches.some(([start, end]) => soup >= start && soup < end), "names of soups");
    return soup;
  };
  const lifespanOf = (entry: Fields) => ({ soup: numberOf(entry.text("soup")), generation: entry.count("generation") });
  // Adding puts the lists in order, in case another program has changed that.
  const result = addSearches(emptySearch(settings), {
    kind: "search",
    settings,
    stretches,
    census: fields.objects("census").map((entry) => {
      const samples = entry.list("samples").map(numberOf);
      check(samples.length > 0, "samples");
      return {
        apgcode: entry.text("apgcode", /^\w+$/),
        name: entry.optionalText("name"),
        count: entry.count("count"),
        samples,
      };
    }),
    longest: fields.objects("longest").map(lifespanOf),
    growing: fields.objects("growing").map((entry) => ({
      soup: numberOf(entry.text("soup")),
      kind: entry.text("kind"),
      ...(entry.has("period") && { period: entry.count("period") }),
    })),
    undecided: fields.objects("undecided").map(lifespanOf),
  });
  check(objectCount(result) === fields.count("objects"), "number of objects");
  return result;
}
