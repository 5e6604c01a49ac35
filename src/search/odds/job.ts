// Turns what was asked for into a job of battles, and refuses before any run what could not be run.
import { demand } from "../../base/error.js";
import { DEFAULT_DENSITY } from "../../load/options.js";
import { soupSpace } from "../../load/soups.js";
import { isBounded } from "../../pattern/grid.js";
import { DEFAULT_SPECIES_RULE } from "../../rules/families/species.js";
import { isModelRule } from "../../rules/model/model.js";
import type { Rule } from "../../rules/rule.js";
import type { Job } from "../job.js";
import {
  checkDistinct,
  checkLists,
  countCombinations,
  type List,
  labelsOf,
  nameOfList,
  placesOf,
  spelt,
} from "../lists.js";
import { gridSettingOf, ruleSettingsOf, startSettingOf } from "../settings.js";
import { type Request, Starts } from "../starts.js";
import type { BattleSetup } from "./battle-runner.js";
import { emptyOdds, type OddsResult } from "./result.js";
import { oddsColumns } from "./rows.js";

const USUAL_SPAN = 10_000n;
/** A repeat can be looked for among this many generations. */
const MOST_GENS = 2 ** 26 - 1;

export async function oddsJob({ origin, lists: given, onLoaded }: Request): Promise<Job<OddsResult, BattleSetup>> {
  const { source } = origin;
  const options =
    source.kind === "soup" ? { ...origin.options, rule: origin.options.rule ?? DEFAULT_SPECIES_RULE } : origin.options;
  const starts = new Starts({ source, options });
  const loaded = await starts.under();
  const { rule, grid, generation } = loaded.pattern;
  const lack = rule.species.length === 0 ? "no species to do battle" : "only one species";
  demand(rule.species.length >= 2, `${rule.id} has ${lack}; try invasion or immigration, or life sweep`);
  const gens = onLoaded(loaded) ?? generation + USUAL_SPAN;
  demand(gens <= MOST_GENS, `a battle may last ${MOST_GENS} generations at most`);

  const isDrawn = source.kind === "soup" || loaded.isOwnStart;
  const lists = (isDrawn ? withShares(given, rule) : given).map((list) => spelt(list, rule));
  checkLists(lists);
  await starts.check(lists);
  const { width, height } = isBounded(grid) ? grid : soupSpace({ rule, grid: loaded.suffixGrid }, options, 0).size;
  // Whatever the order of the rows, the density and the mix are the first columns.
  const columns = [
    ...lists.filter(({ option }) => option !== "set"),
    ...lists.filter(({ option }) => option === "set"),
  ];
  const rows = Array.from({ length: countCombinations(lists) }, (_, row) => {
    const places = placesOf(lists, row);
    return Object.fromEntries(columns.map((list) => [nameOfList(list), labelsOf(list)[places[lists.indexOf(list)]]]));
  });
  const settings = {
    ...(await ruleSettingsOf(rule)),
    species: rule.species.map((state) => rule.states[state].name),
    grid: gridSettingOf(grid),
    size: `${width}x${height}`,
    gens: Number(gens),
    colours: Object.fromEntries(rule.species.map((state) => [rule.states[state].name, rule.states[state].colour])),
    ...(!isDrawn && { start: startSettingOf(loaded, source, options) }),
    lists: columns.map(nameOfList),
    rows,
  };
  checkDistinct(oddsColumns(settings));
  return { empty: emptyOdds(settings), setup: { origin: starts.origin, lists } };
}

/** A soup's rows always give its density and its mix, and the mix changes faster. A model's own start has neither. */
function withShares(lists: readonly List[], rule: Rule): readonly List[] {
  const [density, mix] = ["density", "mix"].map((name) => lists.find(({ option }) => option === name));
  if (!density && !mix && isModelRule(rule) && rule.model.shares.length + rule.model.placed.length > 0) return lists;
  const shares: List[] = [
    density ?? { option: "density", values: [DEFAULT_DENSITY] },
    mix ?? { option: "mix", values: [rule.species.map(() => 1)] },
  ];
  return [...lists.map((list) => (list.option === "set" ? list : (shares.shift() as List))), ...shares];
}
