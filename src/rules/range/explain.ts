import { listOf } from "../../base/text.js";
import type { Rule } from "../rule.js";
import type { Counts } from "./counts.js";
import { NEIGHBOURHOODS } from "./neighbourhoods.js";
import { type Notation, readNotation } from "./notation.js";
import { weigh } from "./parse.js";

/** A Larger than Life rule in a few short sentences, which leave out its `background`. */
export function explainRange(rule: Rule): string[] {
  const notation = readNotation(rule.id) as Notation;
  const { birth, survival, states } = notation;
  const fading = states === 3 ? "one generation" : `${states - 2} generations`;
  const fate = states === 2 ? "dies" : `fades for ${fading}, in which it cannot be born`;
  return [
    ...explainCounting(notation),
    birth.length > 0 ? `An empty cell is born with a count of ${spell(birth)}.` : "No cell is born.",
    ...(survival.length > 0
      ? [`A live cell survives with ${spell(survival)}.`, `Otherwise it ${fate}.`]
      : [`Every live cell ${fate}.`]),
  ];
}

function explainCounting(notation: Notation): string[] {
  const { range, symbol, middle, stateDigits, gridLetter } = notation;
  const { name, shape, weighsMiddle } = NEIGHBOURHOODS[symbol];
  const { size, stateWeights } = weigh(notation);
  const grid = { H: ", on a hexagonal grid", L: ", on a triangular grid" }[gridLetter] ?? "";
  const sentences = [`Larger than Life, with the ${name} neighbourhood of range ${range}: ${shape}${grid}.`];
  if (!weighsMiddle) {
    const among = middle ? `itself and its ${size} neighbours` : `its ${size} neighbours`;
    return [...sentences, `A cell counts the live ones among ${among}.`];
  }
  if (stateDigits) {
    const factors = listOf(stateWeights.map(String), "and");
    return [
      ...sentences,
      `A cell adds up the weights, its own too, multiplied by ${factors} for the states from 0 up.`,
    ];
  }
  const extra = middle && symbol === "G" ? ", and 1 more if it is alive" : "";
  return [...sentences, `A cell adds up the weights of the live cells, its own too${extra}.`];
}

function spell(counts: Counts): string {
  return listOf(
    counts.map(([least, most]) => (least === most ? `${least}` : `${least} to ${most}`)),
    "or",
  );
}
