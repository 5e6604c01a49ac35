// A model in plain words.
import { listOf } from "../../base/text.js";
import type { Model, ModelRule, TransitionLine } from "./model.js";

const NEIGHBOURS = {
  moore: "of a cell's eight neighbours",
  "von-neumann": "of the four neighbours above, below, left and right",
  hexagonal: "of a cell's six neighbours, which are all but the upper right and lower left,",
};

/** A sentence for each line, and a few on how to read them. */
export function explainModel({ model, parameters }: ModelRule): string[] {
  const { lines, slots, neighbourhood } = model;
  if (lines.length === 0) return ["No cell ever changes."];
  const lets = slots.flatMap((slot) => (slot.kind === "let" && !Object.hasOwn(parameters, slot.name) ? slot : []));
  const share = (a: TransitionLine, b: TransitionLine) => a !== b && a.from.some((state) => b.from.includes(state));
  const hasChance = lines.some(({ chance }) => chance);
  const order = hasChance
    ? "Those that apply are read in order, and their chances add up."
    : "The first that applies is taken.";
  return [
    ...lines.map((line) => explainLine(model, line)),
    lines.some((a) => lines.some((b) => share(a, b))) ? order : "",
    "Otherwise a cell stays as it is.",
    ...lets.map(({ name, term }) => `Here ${name} is ${term.text}.`),
    slots.some(({ kind }) => kind === "count")
      ? `In a formula, a state's name is how many ${NEIGHBOURS[neighbourhood]} are in that state.`
      : "",
  ].filter(Boolean);
}

function explainLine({ states, slots }: Model, { from, to, condition, chance }: TransitionLine): string {
  const names = from.map((state) => states[state].name);
  const cell = from.length === states.length ? "Any cell" : `A cell that is ${listOf(names, "or")}`;
  const isCount = slots.some((slot) => slot.kind === "count" && slot.name === condition?.text);
  const when = condition ? ` if ${isCount ? "a neighbour is " : ""}${condition.text}` : "";
  return `${cell} becomes ${states[to].name}${when}${chance ? `, with chance ${chance.text}` : ""}.`;
}
