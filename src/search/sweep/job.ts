// Turns what was asked for into a sweep's job, and refuses before any run what could not be run.
import { demand } from "../../base/error.js";
import { printable, quote, shellWord } from "../../base/text.js";
import type { EngineOptions } from "../../engine/universe.js";
import { splitRuleSpec } from "../../load/rule-spec.js";
import { rulesInRange } from "../../rules/between.js";
import { ruleKey } from "../../rules/definition.js";
import type { Rule, StateColour } from "../../rules/rule.js";
import { columnNamed, reportedColumns, statesOfColumn } from "../../run/column-names.js";
import { checkUntil, SEARCH_SPAN } from "../../run/until.js";
import type { Job } from "../job.js";
import {
  checkDistinct,
  checkLists,
  countCombinations,
  type List,
  labelsOf,
  MOST_COMBINATIONS,
  nameOfList,
  spelt,
} from "../lists.js";
import { digestOf, gridSettingOf, startSettingOf } from "../settings.js";
import { type Origin, type Request, Starts } from "../starts.js";
import { type Shard, type Stretch, shardOf } from "../stretches.js";
import { blockOf, checkRowCount, type Measure, type SweepResult, type SweepSettings, stretchOf } from "./result.js";
import { sweepColumns } from "./rows.js";
import { gaugeOf, type SweepSetup } from "./runner.js";

const USUAL_SPAN = 100n;

export interface SweepRequest extends Request, Pick<EngineOptions, "engine" | "maxMemory"> {
  /** Each is NAME=EXPRESSION, or a column's name. */
  readonly measures?: readonly string[];
  readonly until?: string;
  readonly every?: bigint;
  readonly each?: boolean;
}

export async function sweepJob(request: SweepRequest): Promise<Job<SweepResult, SweepSetup>> {
  const { until, every, each = false, engine, maxMemory } = request;
  const { origin, lists: given } = withRulesListed(request.origin, request.lists);
  checkLists(given);
  const starts = new Starts(origin);
  const names = given.find((list) => list.option === "rule")?.values ?? [origin.options.rule];
  const first = await starts.under(names[0]);
  const rules: Rule[] = [];
  const warnings = new Set<string>();
  for (const name of names) {
    const loaded = await starts.under(name);
    rules.push(loaded.pattern.rule);
    for (const warning of loaded.warnings) warnings.add(warning);
  }
  const lists = given.map((list) => spelt(list, rules[0]));

  const measures = request.measures?.length
    ? request.measures.map((text) => measureOf(text, rules[0]))
    : usualMeasures(rules, request);
  for (const rule of rules) {
    if (until !== undefined) checkUntil(until, rule);
    gaugeOf(measures, rule);
  }
  await starts.check(lists);

  const { generation, grid } = first.pattern;
  const last = request.onLoaded({ ...first, warnings: [...warnings] });
  const keys = await Promise.all(rules.filter(({ source }) => source !== undefined).map(ruleKey));
  const settings: SweepSettings = {
    rule: rules[0].id,
    ...(keys.length > 0 && { ruleDigest: digestOf(...keys) }),
    start: startSettingOf(first, origin.source, origin.options),
    grid: gridSettingOf(grid),
    lists: lists.map((list) => ({
      name: nameOfList(list),
      values: list.option === "rule" ? ruleLabels(list.values, rules) : labelsOf(list),
    })),
    measures,
    firstGeneration: `${generation}`,
    gens: `${last ?? generation + (until === undefined ? USUAL_SPAN : SEARCH_SPAN)}`,
    isOpenEnded: last === undefined && until !== undefined,
    ...(until !== undefined && { until: printable(until) }),
    ...(every !== undefined && { every: `${every}` }),
    each,
    colours: Object.fromEntries(measures.flatMap((measure) => colourEntryOf(measure, rules[0]))),
    ...(!request.measures?.length && { hasUsualMeasures: true }),
  };
  checkDistinct(sweepColumns(settings));
  const empty: SweepResult = { kind: "sweep", settings, stretches: [], tallies: new Map() };
  return { empty, setup: { origin: starts.origin, lists, engine: { engine, maxMemory } } };
}

/** A shard has some seeds of every combination. If there are too few seeds to go round, it has some combinations. */
export function sweepStretches({ empty }: Job<SweepResult>, seeds: Stretch, shard?: Shard): Stretch[] {
  const { settings } = empty;
  const block = blockOf(settings);
  demand(seeds[1] < block, `with so many combinations, the seeds must stay under ${block - 1}; start from a lower one`);
  const [all, runs]: [Stretch, number] = [[0, countCombinations(settings.lists)], seeds[1] - seeds[0]];
  const splitsSeeds = shard && runs >= Math.min(shard.count, all[1]);
  const [first, end] = shard && !splitsSeeds ? shardOf(all, shard) : all;
  const own = splitsSeeds ? shardOf(seeds, shard) : seeds;
  const stretches = Array.from({ length: end - first }, (_, index) => stretchOf(settings, first + index, own));
  checkRowCount({ ...empty, stretches });
  return stretches;
}

/** Ranges become their rules. A rule that stands alone is no list, but the rule of every run. */
function withRulesListed(origin: Origin, lists: readonly List[]): { origin: Origin; lists: readonly List[] } {
  const typed = lists.find((list) => list.option === "rule");
  if (!typed) return { origin, lists };
  const values = typed.values.flatMap((text) => {
    const { name, suffix } = splitRuleSpec(text);
    return rulesInRange(name, MOST_COMBINATIONS)?.map((rule) => (suffix ? `${rule}:${suffix}` : rule)) ?? text;
  });
  if (values.length !== 1 || values[0] !== typed.values[0]) {
    return { origin, lists: lists.map((list) => (list === typed ? { ...typed, values } : list)) };
  }
  return {
    origin: { ...origin, options: { ...origin.options, rule: values[0] } },
    lists: lists.filter((list) => list !== typed),
  };
}

/** Each rule's id and suffix, or else what was typed, where two rules have one id. */
function ruleLabels(typed: readonly string[], rules: readonly Rule[]): string[] {
  const labels = typed.map((text, index) => [rules[index].id, splitRuleSpec(text).suffix ?? []].flat().join(":"));
  return (new Set(labels).size < new Set(typed).size ? typed : labels).map(printable);
}

function measureOf(text: string, rule: Rule): Measure {
  const [, name, formula] = /^\s*([\p{L}_][\p{L}\p{M}\p{N}_]*)\s*(?:=(?!=)(.*))?$/su.exec(text) ?? [];
  demand(
    name !== undefined,
    `--measure must be a column, or a name and an expression (got ${quote(text)}); try --measure ${shellWord(`result=${text}`)}`,
  );
  if (formula !== undefined) return { name, formula: printable(formula.trim()) };
  const column = columnNamed(rule, name);
  return { name: column, formula: column };
}

/** The default columns of `life stats` that all the rules have. */
function usualMeasures(rules: readonly Rule[], { until, every }: SweepRequest): Measure[] {
  const states = rules.map(reportedColumns).reduce((common, own) => common.filter((name) => own.includes(name)));
  const names = [...(until !== undefined && every === undefined ? ["generation"] : []), "population", ...states];
  return [...new Set(names)].map((name) => ({ name, formula: name }));
}

/** A measure of one state alone has that state's colour. */
function colourEntryOf(measure: Measure, rule: Rule): [string, StateColour][] {
  const { columns } = gaugeOf([measure], rule);
  const [state] = columns.length === 1 ? statesOfColumn(rule, columns[0]) : [];
  return rule.states[state] ? [[measure.name, rule.states[state].colour]] : [];
}
