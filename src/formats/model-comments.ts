// RLE and macrocell files carry a model in their comments, which other programs keep and pass over:
//
//   #C life: --seed 8
//   #C life: --set infection=0.07
//   #C life: | let infection = 0.2
//   #C life: | state healthy green
import { LifeError } from "../base/error.js";
import { quote } from "../base/text.js";
import type { RuleDefinition } from "../rules/definition.js";
import { isModelRule } from "../rules/model/model.js";
import type { Rule } from "../rules/rule.js";

const MODEL_COMMENT = /^\s*life: (\||--seed|--set)(?: (.*))?$/;

/** All that a file says of its model, but for the id, which is in its header. */
export type CarriedModel = Omit<RuleDefinition, "id">;

/** A parameter is written only where it differs from the model's text, so that editing that text works too. */
export function modelComments(rule: Rule): string[] {
  if (!isModelRule(rule)) return [];
  const { model, parameters, seed } = rule;
  const changed = model.parameters.filter(({ name, value }) => parameters[name] !== value);
  const lines = model.source.trimEnd().split("\n");
  return [
    ...(seed === undefined ? [] : [`--seed ${seed}`]),
    ...changed.map(({ name }) => `--set ${name}=${parameters[name]}`),
    ...lines.map((line) => `| ${line}`),
  ].map((text) => `life: ${text}`);
}

/** Parts the comments that carry a model from the comments that people wrote. */
export function splitModelComments(all: readonly string[]): { carried?: CarriedModel; comments: readonly string[] } {
  const matches = all.map((comment) => MODEL_COMMENT.exec(comment));
  const textsAfter = (mark: string) => matches.flatMap((match) => (match?.[1] === mark ? (match[2] ?? "") : []));
  const lines = textsAfter("|");
  if (lines.length === 0) return { comments: all };

  const damaged = (comment: string) => new LifeError("bad-pattern", `cannot read the comment ${quote(comment)}`);
  const seeds = textsAfter("--seed").map((text) => {
    if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
    throw damaged(`life: --seed ${text}`);
  });
  const settings = textsAfter("--set").map((text) => {
    const [, name, value] = /^(.+)=(\S+)$/.exec(text) ?? [];
    if (Number.isFinite(Number(value))) return [name, Number(value)];
    throw damaged(`life: --set ${text}`);
  });
  const carried = { source: `${lines.join("\n")}\n`, parameters: Object.fromEntries(settings), seed: seeds.at(-1) };
  return { carried, comments: all.filter((_, index) => !matches[index]) };
}
