import { LifeError } from "../base/error.js";
import { quote } from "../base/text.js";
import { createUniverse } from "../engine/create.js";
import type { Pattern } from "../pattern/pattern.js";
import { mayRepeat } from "../rules/rule.js";
import { reportedColumns, statesOfColumn } from "../run/column-names.js";
import { Run } from "../run/run.js";
import { checkUntil, isNamedEnd, SEARCH_SPAN } from "../run/until.js";
import type { Options } from "./options/options.js";
import { EXIT, warn } from "./output/messages.js";
import { RunOutput } from "./output/run-output.js";

/** The generation that `--gens` names, if it was given. */
export function lastGenerationOf({ generation }: Pattern, { gens }: Options): bigint | undefined {
  if (!gens) return undefined;
  if (gens.isRelative) return generation + gens.count;
  if (gens.count >= generation) return gens.count;
  const advice = `to run ${gens.count} more, use --gens +${gens.count}`;
  throw new LifeError(
    "conflict",
    `generation ${gens.count} is past, as the pattern starts at ${generation}; ${advice}`,
  );
}

/** What a command does when neither `--gens` nor `--every` says otherwise. */
export interface Defaults {
  readonly span: bigint;
  readonly every?: bigint;
}

export const EACH_OF_A_HUNDRED: Defaults = { span: 100n, every: 1n };

/** Hands a pattern's run to `perform`; then frees its memory, and warns if `--until` never came true. */
export async function withRun(
  pattern: Pattern,
  options: Options,
  defaults: Defaults,
  perform: (run: Run, output: RunOutput) => Promise<void>,
): Promise<void> {
  const { until, last, every = defaults.every } = options;
  if (until) checkUntil(until, pattern.rule);
  const lastGeneration =
    lastGenerationOf(pattern, options) ?? pattern.generation + (until ? SEARCH_SPAN : defaults.span);
  const run = new Run(pattern, await createUniverse(pattern, { ...options, lastGeneration }), {
    lastGeneration,
    until,
    every: last ? undefined : every,
  });
  const output = new RunOutput(options, run);
  try {
    await perform(run, output);
  } finally {
    output.finish();
    run.universe.dispose();
  }
  if (!until || !run.missedItsEnd) return;
  const missed = isNamedEnd(until) ? `the pattern is not ${until}` : `${quote(until)} has not come true`;
  warn(`${missed} by generation ${lastGeneration}; ${adviceOnMissing(until, run)}`);
  process.exitCode = EXIT.endNotReached;
}

function adviceOnMissing(until: string, { universe }: Run): string {
  const { rule } = universe;
  const gone =
    until === "extinct" &&
    rule.species.length === 0 &&
    reportedColumns(rule).find((name) => statesOfColumn(rule, name).every((state) => universe.count(state) === 0n));
  if (gone) return `that means that nothing is alive, so to wait for one state, write --until '${gone} == 0'`;
  return mayRepeat(rule) ? "raise --gens, or ask `life analyze` how it ends" : "raise --gens";
}
