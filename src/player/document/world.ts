// The mutable half of the player: a universe, its past, and where it is heading.
import { maxOf, minOf } from "../../base/arithmetic.js";
import type { Cells } from "../../cells/cells.js";
import type { Cell, Snapshot, Universe } from "../../engine/universe.js";
import type { Until } from "../../run/until.js";
import { Timeline } from "./timeline.js";
import { type Fate, Watch } from "./watch.js";

/** A stride up to this long is taken a generation at a time, so that a repeat is noticed as it begins. */
const LONGEST_WATCHED_STRIDE = 16n;
/** Between longer strides, single steps are taken now and then, for a small share of the time. */
const PROBE_MS = 12;
const REST_PER_PROBE_MS = 30;
/** Keys wait while a repeat is confirmed by replaying all that was watched, so that is kept to this much work. */
const LONGEST_WATCH_MS = 250;
const TREND_LENGTH = 64;

/** What the pure `update` and `view` may read of the world. */
export interface Sight {
  readonly universe: Pick<Universe, "generation" | "population" | "speciesCounts" | "bounds" | "raster">;
  readonly timeline: Pick<
    Timeline,
    "startGeneration" | "earliest" | "lastEdit" | "isUnsaved" | "hasHiddenDrawing" | "canUndo" | "canRedo"
  >;
  readonly fate: Fate;
  /** The population at the generations last shown, oldest first. */
  readonly trend: readonly number[];
  /** Generations a second, when the engine cannot keep up with the speed. */
  readonly rate: number | undefined;
  /** Set while a step back is being replayed, so that the cells are those of some earlier generation. */
  readonly rewindingTo: bigint | undefined;
}

/** `replay` runs through generations that were seen before, on the way to one a step back. */
interface Goal {
  readonly generation: bigint;
  readonly manner: "watch" | "leap" | "replay";
}

export class World {
  readonly timeline: Timeline;
  /** Goes up whenever the cells change other than by going forward in time. */
  revision = 0;
  private watch: Watch;
  private goal: Goal | undefined;
  private nextProbeAt = 0;
  private watchedMs = 0;
  private samples: { generation: bigint; population: number }[] = [];

  constructor(
    readonly universe: Universe,
    start: Snapshot,
    private readonly until?: Until,
  ) {
    this.timeline = new Timeline(universe, start);
    this.watch = new Watch(universe, true);
    this.sample();
  }

  get fate(): Fate {
    return this.watch.fate;
  }

  get trend(): number[] {
    return this.samples.map(({ population }) => population);
  }

  get rewindingTo(): bigint | undefined {
    return this.goal?.manner === "replay" ? this.goal.generation : undefined;
  }

  /** Whether there is a generation still to be reached by `work`. */
  get isBusy(): boolean {
    return this.goal !== undefined;
  }

  /** Heads for a later generation, but not past `limit` from before it. */
  stride(generations: bigint, limit?: bigint): void {
    const now = this.universe.generation;
    const isWatched = generations <= LONGEST_WATCHED_STRIDE || this.isWaiting;
    const capped = (generation: bigint) => (limit !== undefined && now < limit ? minOf(generation, limit) : generation);
    if (!isWatched) this.probe(capped(now + generations));
    this.goal = { generation: capped(this.universe.generation + generations), manner: isWatched ? "watch" : "leap" };
  }

  /** Heads for the generation after, or before, the one that earlier steps were heading for. */
  step(direction: 1n | -1n): void {
    const generation = maxOf((this.goal ?? this.universe).generation + direction, this.timeline.earliest);
    if (generation < this.universe.generation) this.goBack(generation);
    else this.goal = { generation, manner: this.goal?.manner ?? "watch" };
  }

  /** Gives up a stride. A step back is never given up, as it would end in the wrong place. */
  halt(): void {
    if (this.goal?.manner !== "replay") this.goal = undefined;
  }

  /** Gives up any goal, as after a failure on the way to it. */
  abandon(): void {
    this.goal = undefined;
  }

  /** Works towards the goal until the deadline. Returns true if it stopped because `until` has just come true. */
  work(deadline: number): boolean {
    const { goal, universe } = this;
    if (!goal) return false;
    const wasWaiting = this.isWaiting;
    this.timeline.advance(() => {
      if (goal.manner === "watch") this.stepWatching(goal.generation, deadline);
      else if (goal.manner === "leap") this.leap(goal.generation, deadline);
      else universe.advance(goal.generation, deadline);
    });
    const isMet = wasWaiting && !this.isWaiting;
    if (isMet || universe.generation >= goal.generation) this.goal = undefined;
    if (this.goal?.manner !== "replay") this.sample();
    return isMet;
  }

  reset(): void {
    this.goBack(this.timeline.startGeneration);
  }

  paint(cells: Iterable<Cell>, beginsStroke: boolean): void {
    if (beginsStroke) this.timeline.beginChange();
    this.timeline.paint(cells);
    this.afresh(true);
  }

  startAgain(cells: Cells): void {
    this.timeline.startAgain(cells);
    this.afresh(true);
  }

  undo(): void {
    this.timeline.undo();
    this.afresh(false);
  }

  redo(): void {
    this.timeline.redo();
    this.afresh(false);
  }

  private get isWaiting(): boolean {
    return this.until !== undefined && !this.watch.has(this.until);
  }

  private goBack(generation: bigint): void {
    this.timeline.rewind(generation);
    this.revision++;
    this.watch = new Watch(this.universe, generation === this.timeline.startGeneration);
    this.goal = { generation, manner: "replay" };
  }

  private afresh(isNewRun: boolean): void {
    this.goal = undefined;
    this.revision++;
    this.watchedMs = 0;
    this.watch = new Watch(this.universe, isNewRun || this.universe.generation === this.timeline.startGeneration);
    this.sample();
  }

  private leap(target: bigint, deadline: number): void {
    this.watch.look(false);
    this.universe.advance(target, deadline);
    this.watch.look(false);
  }

  private stepWatching(target: bigint, deadline: number): void {
    const { universe, watch } = this;
    const wasWaiting = this.isWaiting;
    if (this.watchedMs > LONGEST_WATCH_MS && this.until !== "stable") {
      watch.forget();
      this.watchedMs = 0;
    }
    const start = performance.now();
    watch.look(true);
    while (universe.generation < target && wasWaiting === this.isWaiting) {
      universe.advance(universe.generation + 1n, deadline);
      watch.look(true);
      if (performance.now() >= deadline) break;
    }
    this.watchedMs += performance.now() - start;
  }

  private probe(limit: bigint): void {
    const start = performance.now();
    if (start < this.nextProbeAt || this.fate.repeats) return;
    this.timeline.advance(() => this.stepWatching(limit, start + PROBE_MS));
    const end = performance.now();
    this.nextProbeAt = end + REST_PER_PROBE_MS * (end - start);
  }

  private sample(): void {
    const { generation, population } = this.universe;
    const earlier = this.samples.filter((sample) => sample.generation < generation).slice(1 - TREND_LENGTH);
    this.samples = [...earlier, { generation, population: Number(population) }];
  }
}
