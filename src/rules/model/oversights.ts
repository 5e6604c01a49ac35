// What a model may say, but its writer can hardly have meant. Each would otherwise just do nothing, with no sign why.
import { listOf } from "../../base/text.js";
import type { CountTable } from "../counting/table.js";
import { linesFor, neverHolding, termsOf } from "./compile.js";
import { type Model, NEIGHBOURHOODS, type Settings, type Slot } from "./model.js";

/** A warning for each line that no cell reads, and one for the parameters that change nothing. */
export function oversightsIn(model: Model, label: string): string[] {
  return [...unreadLines(model, label), ...unusedParameters(model, label)];
}

/** A warning for each condition that cannot hold. One that reads a parameter may be switched off on purpose. */
export function impossibleConditions(model: Model, settings: Settings, table: CountTable): string[] {
  const { lines, slots, neighbourhood } = model;
  const isParameter = (slot: Slot) => slot.kind === "let" && Object.hasOwn(settings, slot.name);
  const fixed = lines.filter(
    ({ condition }) => condition && ![...condition.slots].some((at) => isParameter(slots[at])),
  );
  const cause = `its condition never holds among a cell's ${NEIGHBOURHOODS[neighbourhood].length} neighbours`;
  return neverHolding(fixed, model, settings, table).map(
    ({ token }) => `${token.line.place}: this line is never used, because ${cause}`,
  );
}

function unreadLines(model: Model, label: string): string[] {
  const linesByState = model.states.map((_, state) => linesFor(model, state));
  const read = new Set(linesByState.flat());
  return model.lines
    .filter((line) => !read.has(line))
    .map(({ number, from }) => {
      const cause = `line ${linesByState[from[0]].at(-1)?.number} comes first, and has no "if" or "with"`;
      return `${label}:${number}: this line is never used, because ${cause}`;
    });
}

function unusedParameters({ lines, shares, slots, parameters }: Model, label: string): string[] {
  const terms = [...termsOf(lines), ...shares.map(({ share }) => share)];
  const used = new Set(terms.flatMap((term) => [...term.slots]));
  const names = new Set(slots.flatMap((slot, number) => (slot.kind === "let" && used.has(number) ? slot.name : [])));
  const unused = parameters.filter(({ name }) => !names.has(name));
  if (unused.length === 0) return [];
  const list = listOf(
    unused.map(({ name }) => name),
    "or",
  );
  return [`${label}:${unused[0].line}: changing ${list} does nothing, because no "->" or "start" line uses it`];
}
