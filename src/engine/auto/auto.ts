// Runs a job on whichever of several engines is faster at the time, or on another when one runs out of memory.
// estimates.ts chooses among the steppers, and chooser.ts between them and HashLife. Two engines hold the cells
// only during a hand-over, so each may use all of `maxMemory`.
import { isLimit, type LifeError } from "../../base/error.js";
import { finished, type Stages } from "../../base/stages.js";
import type { Box } from "../../cells/box.js";
import type { Viewport } from "../../cells/cells.js";
import { TreeCells } from "../../cells/quadtree/tree-cells.js";
import type { Grid } from "../../pattern/grid.js";
import type { Rule } from "../../rules/rule.js";
import { CycleWatch } from "../cycles/cycle-watch.js";
import type { Digest } from "../cycles/digest.js";
import type { LoadedEngine } from "../engine.js";
import type { Cell, Cost, EngineOptions, Snapshot, Universe } from "../universe.js";
import { EngineChooser, type EngineStatus } from "./chooser.js";
import { firstChoice, firstStepper, guessedPace, isHashLife, StepperReview } from "./estimates.js";
import { WorkClock } from "./work-clock.js";

/** Single steps that take fewer milliseconds than this are timed only now and then. */
const LEAST_TIMED_STEP = 0.02;
const SINGLE_STEPS_PER_TIMING = 15;
/** In milliseconds. */
const LEAST_START_TIME = 5;
/** In milliseconds. A shorter run could not save what watching for a cycle costs. */
const TIME_BEFORE_WATCHING = 25;
/** With more generations than this to go, only HashLife could arrive. */
const MOST_SINGLE_STEPS = 2n ** 40n;

export class AutoUniverse implements Universe, EngineStatus {
  /** The row of the engine that holds the cells, and its universe. */
  private row!: LoadedEngine;
  private running!: Universe;
  private chooser!: EngineChooser;
  private review!: StepperReview<LoadedEngine>;
  private readonly clock = new WorkClock();
  private readonly hashlife?: LoadedEngine;
  /** How long an engine takes to start, in milliseconds. It is far longer if its kernel has to be assembled. */
  private startTime = LEAST_START_TIME;
  /** How many more single steps may go untimed, and the time that digests have taken since the last timed one. */
  private untimedSteps = 0;
  private digestTime = 0;
  /** The generation at which each engine last ran out of memory. */
  private readonly failedAt = new Map<LoadedEngine, bigint>();
  /** HashLife crosses any number of cycles by itself. Without it, whole cycles are skipped here. */
  private cycles?: CycleWatch;
  private timeSinceEdit = 0;
  /** How far the generation is ahead of the running engine's own, from cycles that were skipped. */
  private skipped = 0n;
  /** A hand-over that a deadline cut short. The old engine holds the cells, and takes no step, until it is done. */
  private paused?: { readonly stages: Stages<boolean>; readonly at: number };
  private handOverStart = 0;

  constructor(
    readonly rule: Rule,
    readonly grid: Grid,
    start: Snapshot,
    private readonly engines: readonly LoadedEngine[],
    private readonly options: EngineOptions = {},
    private readonly newChooser = (startTime: number) => new EngineChooser(startTime),
  ) {
    this.hashlife = engines.find(isHashLife);
    this.restore(start);
  }

  get engine(): string {
    return this.running.engine;
  }

  get generation(): bigint {
    return this.running.generation + this.skipped;
  }

  get population(): bigint {
    return this.running.population;
  }

  count(state: number): bigint {
    return this.running.count(state);
  }

  get bounds(): Box {
    return this.running.bounds;
  }

  get isOnHashLife(): boolean {
    return this.row === this.hashlife;
  }

  get cost(): Cost | undefined {
    return this.running.cost;
  }

  advance(target: bigint, deadline = Infinity): void {
    for (let from = this.generation; from < target; from = this.generation) {
      if (!this.hashlife && this.timeSinceEdit > TIME_BEFORE_WATCHING) this.cycles ??= new CycleWatch(this);
      const { cycles } = this;
      if (cycles?.period && !this.paused && target - from >= cycles.period) {
        this.skipped += target - from - ((target - from) % cycles.period);
        continue;
      }
      const wasPaused = this.paused !== undefined;
      try {
        this.takeTurn(from, target, deadline);
      } catch (error) {
        this.fallBack(error, target);
      } finally {
        cycles?.stepped(Number(this.generation - from));
      }
      // After a hand-over that took several calls, the new engine's first step is slow too, and gets a call of its own.
      if (deadline !== Infinity && (wasPaused || performance.now() >= deadline)) return;
    }
  }

  raster(viewport: Viewport, dots: Uint8Array): void {
    this.running.raster(viewport, dots);
  }

  paint(cells: Iterable<Cell>): void {
    const all = [...cells];
    this.dropHandOver();
    this.forgetThePast();
    for (;;) {
      try {
        this.running.paint(all);
        return;
      } catch (error) {
        this.fallBack(error, this.generation);
      }
    }
  }

  /** It is timed, since a digest can cost more than a step, and so can decide which engine is faster. */
  digest(): Digest {
    if (this.untimedSteps > 0) return this.running.digest();
    const start = this.clock.now();
    const digest = this.running.digest();
    this.digestTime += this.clock.now() - start;
    return digest;
  }

  snapshot(): Snapshot {
    return { generation: this.generation, cells: this.running.snapshot().cells };
  }

  restore(snapshot: Snapshot): void {
    const { rule, grid, engines } = this;
    // A snapshot that HashLife made is restored to HashLife, which still remembers its future and so replays it at once.
    const staysPut = this.running && this.isOnHashLife && snapshot.cells instanceof TreeCells;
    const { lastGeneration = snapshot.generation } = this.options;
    const span = Number(lastGeneration - snapshot.generation);
    const first = staysPut ? this.row : firstChoice(engines, { rule, grid, cells: snapshot.cells }, span);
    this.dropHandOver();
    const refusal = finished(this.refusalOf(first, snapshot));
    if (refusal && engines.toReversed().every((row) => row === first || finished(this.refusalOf(row, snapshot))))
      throw refusal;
    this.forgetThePast();
    this.chooser = this.newChooser(this.startTime);
    if (this.isOnHashLife) this.chooser.startedOnHashLife(guessedPace(snapshot.cells));
    this.review = new StepperReview(engines, this.startTime);
  }

  dispose(): void {
    this.dropHandOver();
    this.running.dispose();
  }

  private forgetThePast(): void {
    this.failedAt.clear();
    this.cycles = undefined;
    this.timeSinceEdit = 0;
  }

  /** Runs until the chooser or the watch for cycles must look again. */
  private takeTurn(from: bigint, target: bigint, deadline: number): void {
    const remaining = Number(target - from);
    if (remaining === 1 && this.untimedSteps > 0 && !this.paused) {
      this.untimedSteps--;
      this.running.advance(target - this.skipped, deadline);
      return;
    }
    const change = this.paused?.stages ?? this.changeIfBetter(target);
    if (change && !this.goOnChanging(change, deadline)) return;
    const start = this.clock.now();
    const stepsToSample = this.cycles?.stepsToNextSample ?? Infinity;
    const end = stepsToSample < remaining ? from + BigInt(stepsToSample) : target;
    this.running.advance(end - this.skipped, Math.min(deadline, performance.now() + this.chooser.turn));
    const time = this.clock.now() - start;

    // Reading the clock costs as much as a quick step. So only one in several is timed, and it is counted several times.
    const weight = remaining === 1 && time < LEAST_TIMED_STEP ? SINGLE_STEPS_PER_TIMING : 1;
    this.untimedSteps = weight - 1;
    this.chooser.ran(this, weight * Number(this.generation - from), weight * time, weight * this.digestTime);
    this.review.ran(weight * time);
    this.timeSinceEdit += weight * time;
    this.digestTime = 0;
  }

  /** The hand-over to a better engine, if one is due. */
  private changeIfBetter(target: bigint): Stages<boolean> | undefined {
    const { rule, grid, engines, hashlife } = this;
    if (hashlife && this.chooser.wantsChange(this, Number(target - this.generation))) {
      return this.handOver(({ cells }) =>
        this.isOnHashLife ? firstStepper(engines, { rule, grid, cells }) : hashlife,
      );
    }
    const stepper = this.review.betterThan(this.row, this.running);
    return stepper && this.handOver(() => stepper);
  }

  /** Puts cells in an engine, or gives the error if they are past its limits. It takes over only once it holds them. */
  private *refusalOf(row: LoadedEngine, snapshot: Snapshot): Stages<LifeError | undefined> {
    let next: Universe | undefined;
    try {
      if (row === this.row) {
        this.running.restore(snapshot);
      } else {
        const start = this.clock.now();
        next = row.make(this.grid, this.options);
        if (!this.running) this.startTime = Math.max(LEAST_START_TIME, this.clock.now() - start);
        if (next.restoreInStages) yield* next.restoreInStages(snapshot);
        else next.restore(snapshot);
        this.running?.dispose();
        [this.row, this.running] = [row, next];
      }
      this.skipped = 0n;
      return undefined;
    } catch (error) {
      if (isLimit(error)) return error;
      throw error;
    } finally {
      if (next !== this.running) next?.dispose();
    }
  }

  /** Hands the cells to the engine that `choose` picks for them, and says whether it could take them. */
  private *handOver(choose: (snapshot: Snapshot) => LoadedEngine): Stages<boolean> {
    const wasOnHashLife = this.isOnHashLife;
    this.handOverStart = this.clock.now();
    const snapshot = this.snapshot();
    yield;
    const row = choose(snapshot);
    const isRefused = this.failedAt.get(row) === snapshot.generation || (yield* this.refusalOf(row, snapshot));
    const time = this.clock.now() - this.handOverStart;
    if (isRefused) this.chooser.refused(this, time);
    else if (this.isOnHashLife !== wasOnHashLife) this.chooser.changed(this, time);
    return !isRefused;
  }

  /** Goes on with the hand-over that is under way, and says whether there is time left for a turn after it. */
  private goOnChanging(stages: Stages<boolean>, deadline: number): boolean {
    // What the caller did during a pause is no part of the hand-over's cost.
    const { paused } = this;
    if (paused) this.handOverStart += this.clock.now() - paused.at;
    this.paused = undefined;
    while (!stages.next().done) {
      if (performance.now() < deadline) continue;
      this.paused = { stages, at: this.clock.now() };
      return false;
    }
    return !paused && performance.now() < deadline;
  }

  private dropHandOver(): void {
    this.paused?.stages.return(false);
    this.paused = undefined;
  }

  /** Throws the error again unless it was for want of memory, and another engine may get further. */
  private fallBack(error: unknown, target: bigint): void {
    if (!isLimit(error) || (this.isOnHashLife && target - this.generation > MOST_SINGLE_STEPS)) throw error;
    this.failedAt.set(this.row, this.generation);
    // The later an engine is in the registry, the less memory it tends to need.
    if (!this.engines.toReversed().some((row) => row !== this.row && finished(this.handOver(() => row)))) throw error;
  }
}
