// The lists of settings that odds and sweeps take. Each combination of their values is run with many seeds.
import { demand, LifeError } from "../base/error.js";
import { quote } from "../base/text.js";
import type { LoadOptions } from "../load/options.js";
import { isModelRule } from "../rules/model/model.js";
import { parameterNamed } from "../rules/model/rule.js";
import type { Rule } from "../rules/rule.js";

export type List =
  /** Names, rule strings, paths, or ranges such as B3/S23..B38/S238. */
  | { readonly option: "rule"; readonly values: readonly string[] }
  | { readonly option: "density"; readonly values: readonly number[] }
  | { readonly option: "mix"; readonly values: readonly (readonly number[])[] }
  | { readonly option: "set"; readonly name: string; readonly values: readonly number[] };

/** One value from each list. */
export type Combination = Pick<LoadOptions, "rule" | "density" | "mix" | "parameters">;

export const MOST_COMBINATIONS = 20_000;

/** Its column's name. */
export function nameOfList(list: List): string {
  return list.option === "set" ? list.name : list.option;
}

/** Its values, as its column shows them. */
export function labelsOf(list: List): readonly (number | string)[] {
  return list.option === "mix" ? list.values.map((mix) => mix.join(":")) : list.values;
}

export function countCombinations(lists: readonly { readonly values: readonly unknown[] }[]): number {
  return lists.reduce((product, { values }) => product * values.length, 1);
}

/** With a parameter's name as its model spells it. */
export function spelt(list: List, rule: Rule): List {
  return list.option === "set" && isModelRule(rule) ? { ...list, name: parameterNamed(rule.model, list.name) } : list;
}

export function checkLists(lists: readonly List[]): void {
  for (const list of lists) demand(list.values.length > 0, `give at least one value of ${quote(nameOfList(list))}`);
  const count = countCombinations(lists);
  if (count <= MOST_COMBINATIONS) return;
  const cause = `these lists make ${count} combinations, and the limit is ${MOST_COMBINATIONS}`;
  throw new LifeError("limit", `${cause}; take larger steps, or fewer lists`);
}

/** For each list, the place of its value in the combination with that number. The last list changes fastest. */
export function placesOf(lists: readonly { readonly values: readonly unknown[] }[], number: number): number[] {
  return lists.map(({ values }, list) => Math.floor(number / countCombinations(lists.slice(list + 1))) % values.length);
}

export function combinationOf(lists: readonly List[], number: number): Combination {
  const places = placesOf(lists, number);
  const entries = lists.map((list, index) => [nameOfList(list), list.values[places[index]]] as const);
  const some = (isSet: boolean) =>
    Object.fromEntries(entries.filter((_, index) => isSet === (lists[index].option === "set")));
  return { ...some(false), parameters: some(true) as Combination["parameters"] };
}

/** Two columns of one name could not be told apart, and JSON keeps `record` for itself. */
export function checkDistinct(columns: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of ["record", ...columns]) {
    demand(!seen.has(name.toLowerCase()), `two columns would be named ${quote(name)}; rename one, or leave it out`);
    seen.add(name.toLowerCase());
  }
}
