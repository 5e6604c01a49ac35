// Takes the census of a batch of soups. Nearly all end on the SoupRunner's board; the rest go to `life analyze`'s prover.
import { analyzePattern } from "../../analysis/analyze.js";
import { CensusTaker } from "../../analysis/census/census.js";
import { keyOf } from "../../analysis/objects/shape.js";
import type { CensusEntry } from "../../analysis/verdict.js";
import { LifeError } from "../../base/error.js";
import { shellWord } from "../../base/text.js";
import { soupKernel } from "../../engine/soups/board.js";
import { PLANE } from "../../pattern/grid.js";
import { drawSoup, namedSoup, SOUP_SIDE } from "../../pattern/named-soup.js";
import type { RuleDefinition } from "../../rules/definition.js";
import { ruleFrom } from "../../rules/find.js";
import type { Rule } from "../../rules/rule.js";
import type { Stretch } from "../stretches.js";
import type { Cluster } from "./objects.js";
import {
  addSearches,
  emptySearch,
  type Find,
  type Lifespan,
  leastOfLongest,
  longestOf,
  MOST_SAMPLES,
  type SearchResult,
  type SearchSettings,
} from "./result.js";
import { type Ending, SoupRunner } from "./soup-runner.js";

/** A quarter of the work that `life analyze` allows itself. */
const ANALYSIS = { threads: 1, hasLifelibLimits: true, allowance: 5e8 } as const;

/** A rule is refused if nine in ten of these soups pass the runner's limits, and grow this large. */
/** Past this many cells, the censuses of all shapes are forgotten. It keeps a search's memory flat. */
const MOST_REMEMBERED_CELLS = 2 ** 17;
const TRIAL_SOUPS = 20;
const EXPLODED_POPULATION = 3000;
/** Guns and replicators seldom have this many cells by the time that they have used up the runner's work. */
const CHAOTIC_POPULATION = 10_000;

export class SoupSearcher {
  private readonly rows = new Int32Array(SOUP_SIDE);
  private readonly censusTaker: CensusTaker;
  /** By the cells of a cluster's first phase. */
  private readonly censuses = new Map<string, readonly CensusEntry[]>();
  private rememberedCells = 0;
  /** Whether a trial soup grew chaotically. If none did, a soup that seems to is a rare find, and worth analysing. */
  private expectsChaos = false;

  private constructor(
    private readonly rule: Rule,
    private readonly settings: SearchSettings,
    private readonly runner: SoupRunner,
  ) {
    this.censusTaker = new CensusTaker(rule, ANALYSIS);
  }

  static async create(definition: RuleDefinition, settings: SearchSettings): Promise<SoupSearcher> {
    const rule = await ruleFrom(definition);
    const searcher = new SoupSearcher(rule, settings, new SoupRunner(await soupKernel(rule)));
    searcher.runTrials();
    return searcher;
  }

  /** Other batches hold enough soups that last to `leastLongest`, so shorter ones may be left out of `longest`. */
  async search([start, end]: Stretch, leastLongest = 0): Promise<SearchResult> {
    const counts = new Map<Cluster, { count: number; samples: number[] }>();
    const longLived: { soup: number; ending: Ending }[] = [];
    let analyzed = emptySearch(this.settings);
    for (let soup = start; soup < end; soup++) {
      const ending = this.runner.run(this.rowsOf(`${this.settings.root}${soup}`));
      if (!ending) {
        const generation = this.expectsChaos ? this.chaoticAt : undefined;
        const found = generation
          ? { ...emptySearch(this.settings), undecided: [{ soup, generation }] }
          : await this.analyze(soup);
        analyzed = addSearches(analyzed, found);
        continue;
      }
      if (ending.generation >= leastLongest) longLived.push({ soup, ending });
      for (const { cluster } of ending.objects) {
        let seen = counts.get(cluster);
        if (!seen) {
          seen = { count: 0, samples: [] };
          counts.set(cluster, seen);
        }
        seen.count++;
        if (seen.samples.length < MOST_SAMPLES && seen.samples.at(-1) !== soup) seen.samples.push(soup);
      }
    }

    const census: Find[] = [];
    for (const [cluster, { count, samples }] of counts) {
      for (const { apgcode, name, count: each } of await this.censusOf(cluster))
        census.push({ apgcode, name, count: each * count, samples });
    }
    const longest = await this.longestAmong(longLived, leastLongest);
    return addSearches({ ...emptySearch(this.settings), stretches: [[start, end]], census, longest }, analyzed);
  }

  /** One shape is found as many clusters, from each of its cells and in each window, but is taken apart only once. */
  private async censusOf({ object }: Cluster): Promise<readonly CensusEntry[]> {
    const [first] = object.phases;
    const key = keyOf([first], first[0].x, first[0].y);
    const known = this.censuses.get(key);
    if (known) return known;
    if (this.rememberedCells > MOST_REMEMBERED_CELLS) {
      this.censuses.clear();
      this.rememberedCells = 0;
    }
    const census = await this.censusTaker.of([object]);
    this.censuses.set(key, census);
    this.rememberedCells += first.length;
    return census;
  }

  /** The generation at which the last soup was given up, if it had grown large and was still changing all over. */
  private get chaoticAt(): number | undefined {
    return this.runner.peakPopulation >= CHAOTIC_POPULATION ? this.runner.exhaustedAt : undefined;
  }

  private rowsOf(text: string): Int32Array {
    drawSoup(this.settings.symmetry, text, this.rows);
    return this.rows;
  }

  /** An ending's generation is only an upper bound, and the true one takes a replay. So the likeliest go first. */
  private async longestAmong(soups: { soup: number; ending: Ending }[], leastLongest: number): Promise<Lifespan[]> {
    let longest: Lifespan[] = [];
    for (const { soup, ending } of soups.sort((a, b) => b.ending.generation - a.ending.generation)) {
      if (ending.generation < Math.max(leastLongest, leastOfLongest(longest))) break;
      const generation = this.runner.settlingOf(this.rowsOf(`${this.settings.root}${soup}`), ending);
      const lifespans = generation === undefined ? (await this.analyze(soup)).longest : [{ soup, generation }];
      longest = longestOf([...longest, ...lifespans]);
    }
    return longest;
  }

  private async analyze(soup: number): Promise<SearchResult> {
    const { rule, settings } = this;
    const cells = namedSoup(settings.symmetry, `${settings.root}${soup}`);
    // Asking for the objects gets a census even of a soup that is periodic from the start.
    const verdict = await analyzePattern(
      { rule, grid: PLANE, generation: 0n, cells, comments: [] },
      { ...ANALYSIS, objects: true },
    );
    const empty = emptySearch(settings);
    const ended = (generation: bigint, census: readonly CensusEntry[]): SearchResult => ({
      ...empty,
      census: census.map(({ apgcode, name, count }) => ({ apgcode, name, count, samples: [soup] })),
      longest: [{ soup, generation: Number(generation) }],
    });
    const givenUp = (generation: bigint) => ({ ...empty, undecided: [{ soup, generation: Number(generation) }] });
    switch (verdict.kind) {
      case "dies":
        return ended(verdict.generation, []);
      case "settles":
        return verdict.census ? ended(verdict.generation, verdict.census) : givenUp(verdict.generation);
      case "still-life":
      case "oscillator":
      case "spaceship":
        return verdict.census ? ended(0n, verdict.census) : givenUp(0n);
      case "gun":
      case "rake":
      case "puffer":
        return { ...empty, growing: [{ soup, kind: verdict.kind, period: Number(verdict.period) }] };
      case "grows":
        return { ...empty, growing: [{ soup, kind: verdict.kind }] };
      case "undecided":
        if (verdict.seen.stoppedBy === "wick") return { ...empty, growing: [{ soup, kind: "wick" }] };
        return givenUp(verdict.seen.generation);
    }
  }

  /** Refuses a rule that explodes. The trial soups are always the same, so every shard of a search gives the same answer. */
  private runTrials(): void {
    const exploded: string[] = [];
    for (let trials = 1; trials <= TRIAL_SOUPS; trials++) {
      const text = `trial${trials}`;
      if (!this.runner.run(this.rowsOf(text)) && this.runner.peakPopulation >= EXPLODED_POPULATION) exploded.push(text);
      this.expectsChaos ||= this.chaoticAt !== undefined;
      if (this.expectsChaos && trials - exploded.length > TRIAL_SOUPS / 10) return;
    }
    if (TRIAL_SOUPS - exploded.length > TRIAL_SOUPS / 10) return;
    const { rule, symmetry } = this.settings;
    const cause = `${rule} explodes: ${exploded.length} of ${TRIAL_SOUPS} trial soups grew large and did not settle`;
    throw new LifeError(
      "limit",
      `${cause}\nto see one, try: life run soup:${symmetry}/${exploded[0]} --rules ${shellWord(rule)}`,
    );
  }
}
