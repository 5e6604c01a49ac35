// Experimenting on a model: changing its parameters and its seed, and reloading its file, while the run goes on.
import { isDeepStrictEqual } from "node:util";
import { LifeError } from "../../base/error.js";
import { parseWhole } from "../../base/numbers.js";
import { keyOfName, quote } from "../../base/text.js";
import { mapStates } from "../../cells/operations/map-states.js";
import { modelAt } from "../../rules/model/files.js";
import { isModelRule, type ModelRule, type Parameter } from "../../rules/model/model.js";
import { modelRule, parameterNamed, tuned } from "../../rules/model/rule.js";
import type { Rule } from "../../rules/rule.js";
import type { Document } from "../document/document.js";
import { layoutOf } from "../layout.js";
import { type Action, type Change, type Model, notice, showingMistakes, task } from "../model.js";
import { showAll } from "./viewing.js";

const ASSIGNMENT = /^([^\s=]+)\s*[=\s]\s*([^\s=,]+)[\s,]*/;
/** A dialog, the pen or a drag may hold a state that a reloaded model no longer has. */
const NOTHING_IN_HAND: Change = { dialog: undefined, tool: undefined, drag: undefined };

export function parametersOf(rule: Rule): readonly Parameter[] {
  return isModelRule(rule) ? rule.model.parameters : [];
}

export function chooseParameter(parameter: number): Action {
  return ({ document: { rule } }) => {
    const { name, about } = parametersOf(rule)[parameter];
    return { parameter, ...notice(`${name} = ${rule.parameters?.[name]}${about ? `: ${about}` : ""}`) };
  };
}

export function nextParameter(by: 1 | -1): Action {
  return (model) => {
    const { length } = parametersOf(model.document.rule);
    return chooseParameter((model.parameter + by + length) % length)(model);
  };
}

/** Moves a parameter, by default the chosen one, by so many steps. It stops at 0 on its way past. */
export function nudge(steps: number, which?: number): Action {
  return showingMistakes(({ document: { rule }, parameter }) => {
    const index = which ?? parameter;
    const { name, value: inFile } = parametersOf(rule)[index];
    const from = rule.parameters?.[name] ?? inFile;
    const to = Number((from + steps * stepFor(inFile)).toPrecision(12));
    const stopsAtZero = from * to < 0 || Math.abs(to) < stepFor(inFile) / 1e6 || (to < 0 && from === 0 && inFile >= 0);
    const value = stopsAtZero ? 0 : to;
    return { parameter: index, ...(value !== from && changeTo(tuned(rule, { parameters: { [name]: value } }))) };
  });
}

/** One in the second digit of the value in the file, so 0.01 for 0.2. A count, such as 3, stays whole. */
function stepFor(value: number): number {
  const size = Math.abs(value);
  if (size === 0 || size === 1) return 0.01;
  const step = 10 ** (Math.floor(Math.log10(size)) - 1);
  return Number.isInteger(size) ? Math.max(step, 1) : step;
}

/** `:set NAME=VALUE …`, where the name may also be `seed`. */
export function setParameters(text: string): Action {
  return ({ document: { rule }, parameter }) => {
    if (!isModelRule(rule)) {
      throw new LifeError("conflict", `${rule.id} has no parameters; a model has, so try :open epidemic`);
    }
    const parameters: Record<string, number> = {};
    let seed: number | undefined;
    for (let rest = text; rest !== ""; ) {
      const [whole, name, value] = ASSIGNMENT.exec(rest) ?? [];
      if (!whole) throw new LifeError("usage", `type a name and a value, as in :set ${exampleOf(rule)}`);
      if (isSeed(name, rule)) seed = seedIn(value);
      else parameters[parameterNamed(rule.model, name)] = numberIn(value);
      rest = rest.slice(whole.length);
    }
    const chosen = parametersOf(rule).findIndex(({ name }) => Object.hasOwn(parameters, name));
    return { parameter: chosen < 0 ? parameter : chosen, ...changeTo(tuned(rule, { parameters, seed }), seed) };
  };
}

function exampleOf({ model: { parameters } }: ModelRule): string {
  return parameters.length > 0 ? `${parameters[0].name}=${parameters[0].value}` : "seed=1";
}

function isSeed(name: string, { model }: ModelRule): boolean {
  return keyOfName(name) === "seed" && !model.parameters.some((each) => keyOfName(each.name) === "seed");
}

function seedIn(text: string): number {
  const seed = Number(parseWhole(text));
  if (!Number.isSafeInteger(seed)) throw new LifeError("usage", `a seed is a whole number (got ${quote(text)})`);
  return seed;
}

function numberIn(text: string): number {
  if (!Number.isFinite(Number(text))) throw new LifeError("usage", `give a number, like 0.25 (got ${quote(text)})`);
  return Number(text);
}

function changeTo(rule: Rule, seed?: number): Change {
  return task(async (document) => {
    const before = document.rule;
    await document.retune(rule, seed);
    const changed = parametersOf(rule)
      .filter(({ name }) => rule.parameters?.[name] !== before.parameters?.[name])
      .map(({ name }) => `${name} = ${rule.parameters?.[name]}`);
    const words = [...changed, ...(seed === undefined ? [] : [`seed = ${seed}`])].join(", ");
    const waits = hasOtherStart(before, rule) && document.universe.generation > document.timeline.startGeneration;
    // The panel shows a parameter's value, and a notice would cover part of the board.
    return (model) => {
      if (waits) return notice(`${words}. That changes the start: r starts again.`);
      return words === "" || (layoutOf(model).panel && seed === undefined) ? {} : notice(words);
    };
  });
}

function hasOtherStart(a: Rule, b: Rule): boolean {
  const startOf = (rule: Rule) =>
    isModelRule(rule) && [rule.shares, rule.model.shares.map(({ state }) => state), rule.model.placed, rule.model.grid];
  return !isDeepStrictEqual(startOf(a), startOf(b));
}

/** Reads the model's file again. If it has a fault, that is shown and the run goes on under the last good model. */
export const reloadModel: Action = () =>
  task(async (document) => {
    const before = document.rule;
    if (!isModelRule(before) || before.sourcePath === undefined) return () => ({});
    try {
      const rule = reread(before, before.sourcePath);
      if (rule.source === before.source) return () => ({ modelFault: undefined });
      const grid = document.grid;
      await switchModel(document, before, rule);
      const waits = hasOtherStart(before, rule) && document.isAwayFromOwnStart;
      const words = `Reloaded ${rule.id}. ${waits ? "r starts again from its new start." : "u takes that back."}`;
      const hasFewerStates = rule.states.length < before.states.length;
      return (model) => ({
        ...(hasFewerStates && NOTHING_IN_HAND),
        ...(document.grid !== grid && showAll(model)),
        modelFault: undefined,
        notices: [words, ...(rule.warnings ?? [])],
      });
    } catch (error) {
      if (!(error instanceof LifeError)) throw error;
      return () => ({ modelFault: error.message });
    }
  });

/** A parameter keeps the value that it has now, unless the file gives it a new one. */
function reread(before: ModelRule, path: string): ModelRule {
  const model = modelAt(path);
  const kept = model.parameters
    .filter(({ name, value }) => before.model.parameters.some((old) => old.name === name && old.value === value))
    .map(({ name }) => [name, before.parameters[name]]);
  return modelRule(model, { parameters: Object.fromEntries(kept), seed: before.seed });
}

/** With other states the earlier generations cannot be replayed, so the present one becomes the start. */
function switchModel(document: Document, before: ModelRule, rule: ModelRule): Promise<void> {
  const [oldNames, names] = [before, rule].map(({ states }) => states.map(({ name }) => keyOfName(name)));
  if (isDeepStrictEqual(oldNames, names)) return document.retune(rule);
  // A name that has gone from a place where a new one has come is taken to have been renamed.
  const stateFor = (state: number) => {
    if (names.includes(oldNames[state])) return names.indexOf(oldNames[state]);
    return state < names.length && !oldNames.includes(names[state]) ? state : 0;
  };
  const present = document.present();
  return document.restate({ ...present, rule, cells: mapStates(present.cells, stateFor) });
}

export const dismissFault: Action = () => ({ modelFault: undefined });

/** Keeps the chosen parameter among those of the rule, and drops what only a model can show. */
export function keepTrueToRule({ document: { rule }, parameter, isAsking, modelFault }: Model): Change {
  return {
    parameter: parameter < parametersOf(rule).length ? parameter : 0,
    isAsking: isAsking && isModelRule(rule),
    modelFault: isModelRule(rule) ? modelFault : undefined,
  };
}
