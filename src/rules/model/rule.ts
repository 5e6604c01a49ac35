// A model, with values for its parameters and a seed, is a rule.
import { LifeError } from "../../base/error.js";
import { keyOfName, listOf, nearest, quote } from "../../base/text.js";
import { steppingOf } from "../counting/step.js";
import type { Rule } from "../rule.js";
import { sharesOf, tableOf } from "./compile.js";
import { isModelRule, type Model, type ModelRule, type Settings } from "./model.js";
import { impossibleConditions } from "./oversights.js";

/** What a run may choose, beyond the model's text. */
export interface Tuning {
  /** By name, in any letter case. */
  readonly parameters?: Settings;
  readonly seed?: number;
}

/** A parameter that is not given has the value in the model's file. */
export function modelRule(model: Model, { parameters: given = {}, seed = 0 }: Tuning = {}): ModelRule {
  const parameters = Object.fromEntries(model.parameters.map(({ name, value }) => [name, value]));
  for (const [name, value] of Object.entries(given)) parameters[parameterNamed(model, name)] = value;
  const table = tableOf(model, parameters);
  const warnings = [...model.warnings, ...impossibleConditions(model, parameters, table)];
  const { id, source, path: sourcePath, states, species, lines } = model;
  return {
    ...{ id, source, sourcePath, states, species, model, parameters, table, warnings },
    shares: sharesOf(model, parameters),
    // The seed is kept even while the parameters leave no chance, since they may change again.
    seed: lines.some(({ chance }) => chance) ? seed : undefined,
    reportedStates: [...states.keys()].slice(1),
    ...steppingOf(table, seed),
  };
}

/** The same rule with some parameters or its seed changed. A new seed alone compiles nothing. */
export function tuned(rule: Rule, { parameters = {}, seed = rule.seed }: Tuning): Rule {
  const [name] = Object.keys(parameters);
  if (!isModelRule(rule)) {
    if (name === undefined) return rule;
    throw new LifeError("conflict", `${rule.id} has no parameter ${quote(name)}; only a model has parameters`);
  }
  if (name !== undefined) return modelRule(rule.model, { parameters: { ...rule.parameters, ...parameters }, seed });
  if (seed === undefined || rule.seed === undefined) return rule;
  return {
    ...rule,
    seed,
    transitions: rule.transitions.map((each) => (each.kind === "chance" ? { ...each, seed } : each)),
  };
}

/** A parameter's name as its model spells it. */
export function parameterNamed({ id, parameters, slots }: Model, typed: string): string {
  const names = parameters.map(({ name }) => name);
  const name = names.find((each) => keyOfName(each) === keyOfName(typed));
  if (name !== undefined) return name;
  const isLet = slots.some((slot) => slot.kind === "let" && keyOfName(slot.name) === keyOfName(typed));
  const meant = nearest(typed, names);
  const hint = isLet ? ", since that let is not a plain number" : meant ? ` (did you mean ${meant}?)` : "";
  const known = names.length > 0 ? `it has ${listOf(names, "and")}` : 'a line such as "let rate = 0.1" makes one';
  throw new LifeError("conflict", `${id} has no parameter ${quote(typed)}${hint}; ${known}`);
}
