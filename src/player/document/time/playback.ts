// Taking a universe to the generation that the user wants, a slice of time at a time, and noting what happens on the way.
import { minOf } from "../../../base/arithmetic.js";
import { LifeError } from "../../../base/error.js";
import type { Universe } from "../../../engine/universe.js";
import { isBounded } from "../../../pattern/grid.js";
import { isModelRule } from "../../../rules/model/model.js";
import type { Rule } from "../../../rules/rule.js";
import { checkUntil, type Until } from "../../../run/until.js";
import { type Fate, FateWatcher } from "./fate.js";
import { type Sample, withPresent } from "./samples.js";
import type { Timeline } from "./timeline.js";

/** A stride up to this long is taken a generation at a time, so that a repeat is noticed as it begins. */
const LONGEST_WATCHED_STRIDE = 16n;
/** Between longer strides, single steps are taken now and then to look for a repeat, for a small share of the time. */
const PROBE_MS = 12;
const REST_PER_PROBE_MS = 30;
const SAMPLES_PER_LEAP = 256n;

interface Goal {
  readonly generation: bigint;
  /**
   * - `watch`: a generation at a time, looking for a repeat.
   * - `leap`: as fast as the engine can.
   * - `travel`: the same, to a generation that the user named.
   * - `replay`: through generations that were seen before, on the way to an earlier one than was shown.
   */
  readonly manner: "watch" | "leap" | "travel" | "replay";
}

export class Playback {
  private readonly universe: Universe;
  private readonly until: Until | undefined;
  private watcher: FateWatcher;
  private goal: Goal | undefined;
  private nextProbeAt = 0;

  constructor(
    readonly timeline: Timeline,
    until?: Until,
    /** The counts at generations that were shown, oldest first. */
    public samples: readonly Sample[] = [],
  ) {
    this.universe = timeline.universe;
    this.until = until !== undefined && appliesTo(until, this.universe.rule) ? until : undefined;
    this.watcher = new FateWatcher(this.universe, this.universe.generation === timeline.startGeneration, this.until);
    this.sample();
  }

  get fate(): Fate {
    return this.watcher.fate;
  }

  /** Set while a step back is being replayed, so that the cells are those of some earlier generation. */
  get rewindingTo(): bigint | undefined {
    return this.goal?.manner === "replay" ? this.goal.generation : undefined;
  }

  get travellingTo(): bigint | undefined {
    return this.goal?.manner === "travel" ? this.goal.generation : undefined;
  }

  /** The generation that it is heading for, or else is at. */
  get destination(): bigint {
    return (this.goal ?? this.universe).generation;
  }

  /** Whether there is a generation still to be reached by `work`. */
  get isBusy(): boolean {
    return this.goal !== undefined;
  }

  /** Heads for a later generation, but not past `limit` from before it. */
  stride(generations: bigint, limit?: bigint): void {
    const now = this.universe.generation;
    const capped = (generation: bigint) => (limit !== undefined && now < limit ? minOf(generation, limit) : generation);
    const isWatched = () => generations <= LONGEST_WATCHED_STRIDE || this.watcher.needsSingleSteps;
    if (!isWatched()) this.probe(capped(now + generations));
    this.goal = { generation: capped(this.universe.generation + generations), manner: isWatched() ? "watch" : "leap" };
  }

  headFor(generation: bigint, manner: "step" | "travel"): void {
    if (generation >= this.universe.generation) {
      this.goal = { generation, manner: manner === "step" ? (this.goal?.manner ?? "watch") : "travel" };
      return;
    }
    this.timeline.rewind(generation);
    this.watcher = new FateWatcher(this.universe, generation === this.timeline.startGeneration, this.until);
    this.goal = { generation, manner: "replay" };
  }

  /** Stops going forward. A step back goes on, since its replay has not yet reached the wanted generation. */
  halt(): void {
    if (this.goal?.manner !== "replay") this.goal = undefined;
  }

  /** Gives up any goal, as after a failure on the way to it. */
  abandon(): void {
    this.goal = undefined;
  }

  /** Begins a new run from here, since the cells have been edited. */
  restart(): void {
    this.goal = undefined;
    this.watcher = new FateWatcher(this.universe, true, this.until);
    this.sample();
  }

  /** Works towards the goal until the deadline. Returns true if it stopped because `until` has just come true. */
  work(deadline: number): boolean {
    const { goal, universe } = this;
    if (!goal) return false;
    const wasWaiting = this.isWaiting;
    this.timeline.advance(() => {
      if (goal.manner === "watch") this.stepWatching(goal.generation, deadline);
      else if (goal.manner === "replay") universe.advance(goal.generation, deadline);
      else this.leap(goal.generation, deadline);
    });
    const isMet = wasWaiting && !this.isWaiting && goal.manner !== "travel";
    // A long stride is watched only while it must be.
    const mayLeap = goal.manner === "watch" && goal.generation - universe.generation > LONGEST_WATCHED_STRIDE;
    if (mayLeap && !this.watcher.needsSingleSteps) this.goal = { ...goal, manner: "leap" };
    if (isMet || universe.generation >= goal.generation) this.goal = undefined;
    if (this.goal?.manner !== "replay") this.sample();
    return isMet;
  }

  private get isWaiting(): boolean {
    return this.until !== undefined && !this.watcher.hasEnded;
  }

  private leap(target: bigint, deadline: number): void {
    this.watcher.observe(false);
    // On a large board a checkpoint may have taken the whole slice, and an engine takes a step however late it is.
    if (performance.now() >= deadline) return;
    const { universe } = this;
    // A model's chart needs the counts on the way. Other runs may leap the whole distance far faster than its parts.
    const isCharted = isModelRule(universe.rule) && isBounded(universe.grid);
    const part = (target - this.timeline.startGeneration) / SAMPLES_PER_LEAP + 1n;
    do {
      universe.advance(isCharted ? minOf(target, universe.generation + part) : target, deadline);
      if (isCharted) this.sample();
    } while (universe.generation < target && performance.now() < deadline);
    this.watcher.observe(false);
  }

  private stepWatching(target: bigint, deadline: number): void {
    const { universe, watcher } = this;
    const wasWaiting = this.isWaiting;
    watcher.observe(true);
    while (universe.generation < target && wasWaiting === this.isWaiting) {
      universe.advance(universe.generation + 1n, deadline);
      watcher.observe(true);
      if (performance.now() >= deadline) break;
    }
  }

  private probe(limit: bigint): void {
    const start = performance.now();
    if (start < this.nextProbeAt || this.fate.repeats) return;
    this.timeline.advance(() => {
      // On a large board a checkpoint or the first digest may take all the time, and then no step is added to it.
      this.watcher.observe(true);
      if (performance.now() < start + PROBE_MS) this.stepWatching(limit, start + PROBE_MS);
    });
    const end = performance.now();
    this.nextProbeAt = end + REST_PER_PROBE_MS * (end - start);
  }

  private sample(): void {
    this.samples = withPresent(this.samples, this.universe);
  }
}

/** After a change of rule, a condition may name a state that is no longer there. */
function appliesTo(until: Until, rule: Rule): boolean {
  try {
    checkUntil(until, rule);
    return true;
  } catch (error) {
    if (error instanceof LifeError) return false;
    throw error;
  }
}
