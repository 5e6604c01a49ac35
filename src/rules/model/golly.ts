// Writes a model without chance as a `.rule` file that Golly runs.
import { LifeError } from "../../base/error.js";
import type { Offset } from "../../base/orientation.js";
import { isCounted } from "../counting/combinations.js";
import { type CountTable, nextStateIn } from "../counting/table.js";
import { TREE_INPUTS } from "../golly/tree.js";
import type { ModelRule } from "./model.js";

/** Nodes looked at, times the states and counts of each. This much takes a few seconds. */
const MOST_WORK = 2 ** 26;

export function gollyRuleOf({ id, model, parameters, table }: ModelRule, name: string): string {
  if (table.hasChance) throw new LifeError("conflict", `${id} has chance, and Golly's rules have none`);
  if (table.fillsEmptySpace)
    throw new LifeError("conflict", `under ${id} empty space comes alive, which Golly's rules cannot do`);
  const settings = Object.entries(parameters).map((setting) => setting.join(" = "));
  const inputs = TREE_INPUTS[model.neighbourhood === "von-neumann" ? 4 : 8];
  const nodes = treeOf(table, inputs, id);
  const lines = [
    `@RULE ${name}\n`,
    `Made by life from the model ${id}${settings.length > 0 ? `, with ${settings.join(", ")}` : ""}.\n`,
    model.source,
    "@TREE",
    `num_states=${table.states}\nnum_neighbors=${inputs.length - 1}\nnum_nodes=${nodes.length}`,
    nodes.join("\n"),
    "\n@NAMES",
    ...model.states.map((state, number) => `${number} ${state.name}`),
    "\n@COLORS",
    ...model.states.flatMap(({ colour }, number) =>
      typeof colour === "string" ? [] : `${number} ${colour.join(" ")}`,
    ),
  ];
  return `${lines.join("\n")}\n`;
}

/**
 * The lines of a `@TREE`, children first. It reads the centre last, so a node stands for all that any state's lines have
 * counted so far, and one neighbourhood with those counts is followed on behalf of them all.
 */
function treeOf(table: CountTable, inputs: readonly Offset[], id: string): string[] {
  const all = table.behaviours.flatMap((behaviour) => behaviour.features);
  const features = [...new Map(all.map((feature) => [JSON.stringify(feature), feature])).values()];
  const numbers = new Map<string, number>();
  const known = new Map<string, number>();
  const path: number[] = [];
  const stateAt = ({ dx, dy }: Offset) => path[inputs.findIndex((input) => input.dx === dx && input.dy === dy)] ?? 0;

  function nodeFor(depth: number, counts: readonly number[]): number {
    const key = `${depth} ${counts.join("")}`;
    const found = known.get(key);
    if (found !== undefined) return found;
    if (known.size * table.states * (features.length + inputs.length) > MOST_WORK) {
      throw new LifeError("limit", `${id} counts too many states to be written as a rule for Golly`);
    }
    const children = Array.from({ length: table.states }, (_, state) => {
      path[depth] = state;
      if (depth === inputs.length - 1) return nextStateIn(table, stateAt);
      const adds = features.map((feature) => isCounted(feature, inputs[depth]) && feature.states.includes(state));
      const later = counts.map((count, index) => count + Number(adds[index]));
      return nodeFor(depth + 1, later);
    });
    const line = `${inputs.length - depth} ${children.join(" ")}`;
    const number = numbers.get(line) ?? numbers.size;
    numbers.set(line, number);
    known.set(key, number);
    return number;
  }

  nodeFor(0, Array(features.length).fill(0));
  return [...numbers.keys()];
}
