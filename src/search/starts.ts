// The starts of many runs, each just as `life stats --seed` makes it, and one universe to run them all in.

import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { demand, LifeError } from "../base/error.js";
import { createUniverse } from "../engine/create.js";
import type { EngineOptions, Universe } from "../engine/universe.js";
import { type Loaded, load } from "../load/load.js";
import { ownStart } from "../load/models.js";
import type { LoadOptions, Source } from "../load/options.js";
import { readPath, statOf } from "../load/read-input.js";
import { gridOfSuffix, splitRuleSpec } from "../load/rule-spec.js";
import { randomSoup } from "../load/soups.js";
import type { Grid } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { checkMix } from "../pattern/soup.js";
import { isSameRule } from "../rules/definition.js";
import { isModelRule } from "../rules/model/model.js";
import { tuned } from "../rules/model/rule.js";
import { mayRepeat } from "../rules/rule.js";
import { type Combination, combinationOf, countCombinations, type List } from "./lists.js";

/** What the runs start from, as plain data. */
export interface Origin {
  readonly source: Source;
  readonly options: LoadOptions;
  /** The text of each rule that a file defines, by how it was named, as it was when the job began. */
  readonly texts?: ReadonlyMap<string | undefined, string>;
}

/** What odds and sweeps are both asked. */
export interface Request {
  readonly origin: Origin;
  /** In the order in which they were typed. */
  readonly lists: readonly List[];
  /** Hears what loading the first start had to say, and gives the last generation, if one was asked for. */
  onLoaded(first: Loaded): bigint | undefined;
}

/** A soup, if there is no name. A file is read here and now, since a pipe can be read only once. */
export async function sourceNamed(name: string | undefined): Promise<Source> {
  if (name === undefined) return { kind: "soup" };
  const stats = statOf(name);
  if (!stats || stats.isDirectory()) return { kind: "name", name };
  return { kind: "bytes", bytes: await readPath(name, stats), label: name, folder: path.dirname(name) };
}

const MOST_REMEMBERED_RULES = 256;

export class Starts {
  private readonly loaded = new Map<string | undefined, Loaded & { suffixGrid?: Grid }>();
  private readonly texts: Map<string | undefined, string>;

  constructor(private readonly given: Origin) {
    this.texts = new Map(given.texts);
  }

  /** For other threads, which then refuse a rule whose file is no longer what this one read. */
  get origin(): Origin {
    return { ...this.given, texts: this.texts };
  }

  /** What the source gives under a rule, with seed 0. */
  async under(name = this.given.options.rule): Promise<Loaded & { suffixGrid?: Grid }> {
    const known = this.loaded.get(name);
    if (known) return known;
    const { source, options } = this.given;
    const loaded = await load(source, { ...options, rule: name, seed: 0 });
    const { id, source: text } = loaded.pattern.rule;
    if ((this.texts.get(name) ?? text) !== text) {
      throw new LifeError("conflict", `the file of ${id} has changed since this command began`);
    }
    if (text !== undefined) this.texts.set(name, text);
    const suffixGrid = name === undefined ? undefined : gridOfSuffix(splitRuleSpec(name).suffix);
    if (this.loaded.size === MOST_REMEMBERED_RULES) this.loaded.clear();
    this.loaded.set(name, { ...loaded, suffixGrid });
    return { ...loaded, suffixGrid };
  }

  /** Throws now, and not hours into the job, if some combination cannot run. */
  async check(lists: readonly List[]): Promise<void> {
    for (let number = 0; number < countCombinations(lists); number++) await this.of(combinationOf(lists, number));
  }

  /** Gives the start for any seed, with nothing more to read or compile. */
  async of({ rule: name, parameters, ...shares }: Combination): Promise<(seed: number) => Pattern> {
    const { pattern, isOwnStart, suffixGrid } = await this.under(name);
    const rule = tuned(pattern.rule, { parameters });
    const options = { ...this.given.options, ...shares };
    if (shares.mix) checkMix(shares.mix, rule);
    if (isOwnStart && isModelRule(rule)) return (seed) => ownStart(rule, options, seed, suffixGrid).pattern;
    if (this.given.source.kind === "soup")
      return (seed) => randomSoup({ rule, grid: suffixGrid }, options, seed).pattern;
    demand(shares.density === undefined && !shares.mix, "give either a pattern or --density or --mix, not both");
    return (seed) => ({ ...pattern, rule: tuned(rule, { seed }) });
  }
}

/** A new universe costs more than a small run does, so one is kept for as long as it can take each start. */
export class SharedUniverse {
  private universe?: Universe;

  constructor(private readonly options: EngineOptions) {}

  async holding(start: Pattern): Promise<Universe> {
    const { universe } = this;
    const isSameSpace =
      universe && isSameRule(universe.rule, start.rule) && isDeepStrictEqual(universe.grid, start.grid);
    // Without chance, a rule's seed makes no difference.
    const stepsAlike = mayRepeat(start.rule) && isDeepStrictEqual(universe?.rule.parameters, start.rule.parameters);
    if (isSameSpace && (stepsAlike || universe.adopt?.(start.rule))) {
      universe.restore(start);
      return universe;
    }
    universe?.dispose();
    this.universe = await createUniverse(start, { ...this.options, threads: 1 });
    return this.universe;
  }
}
