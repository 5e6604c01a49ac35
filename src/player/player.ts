// The loop: events go through `update`, its effects are carried out here, and `view` draws what results.
import type { ColorSupportLevel } from "chalk";
import { LifeError } from "../base/error.js";
import { printable } from "../base/text.js";
import type { Viewport } from "../cells/cells.js";
import { NO_CELLS } from "../cells/tiles/builder.js";
import type { Universe } from "../engine/universe.js";
import { discardUnfinishedFiles } from "../export/safe-file.js";
import type { Pattern } from "../pattern/pattern.js";
import { soup } from "../pattern/soup.js";
import { Palette } from "../render/palette.js";
import { Shades } from "../render/shades.js";
import { THEMES } from "../render/theme.js";
import { writeRecovery } from "./document/recovery.js";
import { fileOf, type Saver } from "./document/saver.js";
import { type Sight, World } from "./document/world.js";
import { bundledStamp, pastedStamp } from "./library.js";
import { RasterCache } from "./raster-cache.js";
import { Pace } from "./speed.js";
import type { Effect, Event, SaveRequest, State } from "./state.js";
import { Terminal } from "./terminal/terminal.js";
import { needsPresent, update } from "./update.js";
import { view } from "./view/view.js";

/** The engine runs for this long at a time, between looks at the keyboard. */
const SLICE_MS = 12;
/** While the engine is behind, it gets at least this much time for each millisecond spent drawing. */
const WORK_PER_DRAWING = 2;
/** How long a notice stays while playing. While paused nothing changes unasked. */
const NOTICE_MS = 8000;

export interface Setup {
  readonly state: State;
  readonly pattern: Pattern;
  /** At the pattern's start. */
  readonly universe: Universe;
  readonly saver: Saver;
  readonly colourLevel: ColorSupportLevel;
  /** Of the soups that the user asks for. */
  readonly density: number;
  readonly recoveryFolder: string;
}

export interface Ending {
  readonly cause: "quit" | "interrupt" | "bug";
  readonly error?: unknown;
  /** Whether `--gens` came before `--until`. */
  readonly hasFallenShort: boolean;
  /** Where unsaved drawing went, in a sentence. */
  readonly rescue?: string;
}

export class Player {
  /** Settles once the user has left and the terminal is as it was. */
  readonly ending: Promise<Ending>;
  private resolveEnding: (ending: Promise<Ending>) => void = () => {};
  private readonly terminal: Terminal;
  private readonly world: World;
  private readonly rasters: RasterCache;
  private state: State;
  private shades: Shades | undefined;
  private pace: Pace | undefined;
  /** While an effect is under way, input waits here, so that typing ahead means what it would have. */
  private waiting: Event[] | undefined;
  /** Input that must wait for a step back to arrive, and all that came after it. */
  private early: Event[] = [];
  private cancelTick: (() => void) | undefined;
  private hasEnded = false;
  private needsFrame = true;
  private owesAnswer = false;
  private nextFrameAt = 0;
  private noticedAt = performance.now();

  constructor(private readonly setup: Setup) {
    this.state = setup.state;
    this.world = new World(setup.universe, setup.pattern, setup.state.until);
    this.rasters = new RasterCache(this.world);
    this.terminal = new Terminal({
      input: (input) => this.guard(() => this.receive(input)),
      resize: (size) => this.guard(() => this.receive({ kind: "resize", size })),
      ready: () => this.needsFrame && this.schedule(0),
      dying: () => (this.hasEnded ? undefined : this.rescue()),
    });
    this.ending = new Promise((resolve) => {
      this.resolveEnding = resolve;
    });
    this.guard(() => this.dispatch({ kind: "moved", isMet: false }));
    this.schedule(0);
  }

  private get sight(): Sight {
    const { universe, timeline, fate, trend, rewindingTo } = this.world;
    return { universe, timeline, fate, trend, rewindingTo, rate: this.pace?.rate };
  }

  private receive(event: Event): void {
    const isUrgent = event.kind === "resize" || (event.kind === "key" && event.key === "ctrl-c");
    if (this.waiting && !isUrgent) this.waiting.push(event);
    else if (!isUrgent && this.mustWait(event)) this.early.push(event);
    else this.dispatch(event);
    this.owesAnswer = true;
    this.schedule(0);
  }

  private mustWait(event: Event): boolean {
    if (event.kind !== "key" && event.kind !== "mouse" && event.kind !== "paste") return false;
    if (this.early.length > 0) return true;
    return this.world.rewindingTo !== undefined && needsPresent(update(this.state, event, this.sight));
  }

  private dispatch(event: Event): void {
    const { state, effects } = update(this.state, event, this.sight);
    if (state.notices !== this.state.notices) this.noticedAt = performance.now();
    this.state = state;
    this.needsFrame = true;
    if (this.pace?.speed !== (state.isPlaying ? state.speed : undefined)) {
      this.world.halt();
      this.pace = state.isPlaying ? new Pace(state.speed, performance.now()) : undefined;
    }
    for (const effect of effects) this.perform(effect);
  }

  private perform(effect: Effect): void {
    const { world, state } = this;
    switch (effect.kind) {
      case "step":
        world.step(effect.direction);
        this.work();
        break;
      case "reset":
        world.reset();
        this.work();
        break;
      case "paint":
        world.paint(effect.cells, effect.beginsStroke);
        break;
      case "clear":
        world.startAgain(NO_CELLS);
        break;
      case "soup":
        world.startAgain(soup(effect.area, state.rule, this.setup.density, Math.floor(Math.random() * 2 ** 32)));
        break;
      case "undo":
      case "redo":
        world[effect.kind]();
        break;
      case "preview":
        this.waitFor(bundledStamp(effect.name, state.rule));
        break;
      case "read-paste":
        this.waitFor(pastedStamp(effect.text, state.rule));
        break;
      case "save":
        this.waitFor(this.save(effect.request));
        break;
      case "redraw":
        this.terminal.forgetScreen();
        break;
      case "suspend":
        void this.terminal.suspend();
        break;
      case "quit":
        this.end(effect.isInterrupt ? "interrupt" : "quit");
        break;
    }
  }

  private end(cause: Ending["cause"], error?: unknown): void {
    const rescue = cause === "quit" ? undefined : this.rescue();
    const { hasFallenShort } = this.state;
    this.hasEnded = true;
    this.cancelTick?.();
    this.resolveEnding(this.terminal.close().then(() => ({ cause, error, hasFallenShort, rescue })));
  }

  private waitFor(outcome: Promise<Event>): void {
    const waiting: Event[] = [];
    this.waiting = waiting;
    const resume = (first: () => void) => {
      this.waiting = undefined;
      this.guard(first);
      for (const event of waiting) this.guard(() => this.receive(event));
    };
    outcome.then(
      (event) => resume(() => this.receive(event)),
      (error) => resume(() => this.fail(error)),
    );
  }

  private async save(request: SaveRequest): Promise<Event> {
    const { timeline } = this.world;
    const moment = request.moment === "start" ? timeline.start : timeline.present();
    const file = fileOf(request);
    const markSaved = timeline.saving(moment);
    const outcome = await this.setup.saver.save(request, { ...this.setup.pattern, ...moment });
    if (outcome.kind === "saved" && outcome.isKept) markSaved(file, file === this.setup.saver.opened);
    return outcome;
  }

  /** A save that is under way is given up: its drawing still counts as unsaved, and so is recovered. */
  private rescue(): string | undefined {
    discardUnfinishedFiles();
    const drawings = this.world.timeline.unsavedDrawings.map((moment) => ({ ...this.setup.pattern, ...moment }));
    return writeRecovery(this.setup.recoveryFolder, drawings);
  }

  /** Draws a frame or runs a slice, never both, so that a key waits for only one of them. */
  private tick(): void {
    if (this.world.rewindingTo === undefined)
      for (const event of this.early.splice(0)) this.guard(() => this.receive(event));
    if (this.hasEnded) return;
    if (!this.draw()) this.keepTime();
    if (this.world.isBusy || this.early.length > 0 || (this.needsFrame && this.terminal.isReady)) this.schedule(0);
    else if (this.pace) this.schedule(this.pace.dueAt - performance.now());
  }

  private keepTime(): void {
    const now = performance.now();
    const { world, pace } = this;
    const from = world.universe.generation;
    if (pace && !world.isBusy && pace.take(now)) world.stride(pace.stride, this.state.stopAt);
    if (world.isBusy) this.work(now);
    if (!pace) return;
    pace.record(world.universe.generation - from, performance.now());
    if (this.state.notices.length > 0 && now - this.noticedAt > NOTICE_MS) this.dispatch({ kind: "notices-read" });
  }

  private work(sliceStart = performance.now()): void {
    const { world } = this;
    const from = world.universe.generation;
    const isMet = world.work(sliceStart + SLICE_MS);
    if (!world.isBusy || world.universe.generation !== from) this.dispatch({ kind: "moved", isMet });
  }

  /** Returns whether there was a frame to draw. */
  private draw(): boolean {
    const start = performance.now();
    const { state, owesAnswer, world } = this;
    const isEarly = world.isBusy && start < this.nextFrameAt;
    if (!this.needsFrame || !this.terminal.isReady || (isEarly && !owesAnswer)) return false;
    if (this.shades?.palette.theme !== THEMES[state.theme]) {
      this.shades = new Shades(new Palette(THEMES[state.theme], this.setup.colourLevel), state.rule);
    }
    const isHurried = isEarly || (owesAnswer && state.isPlaying);
    const cells = { raster: (viewport: Viewport, dots: Uint8Array) => this.rasters.raster(viewport, dots, isHurried) };
    this.terminal.show(view(state, this.sight, cells, this.shades), state.stamp !== undefined);
    this.owesAnswer = false;
    // A hurried frame may show cells that are out of date, so another must follow.
    this.needsFrame = isHurried;
    const end = performance.now();
    if (!isHurried) this.nextFrameAt = end + WORK_PER_DRAWING * (end - start);
    return true;
  }

  /** Nothing is scheduled while paused, so the process sleeps until there is input. */
  private schedule(delayMs: number): void {
    this.cancelTick?.();
    if (this.hasEnded) return;
    const tick = () => this.guard(() => this.tick());
    if (delayMs > 0) {
      const timer = setTimeout(tick, Math.min(Math.ceil(delayMs), NOTICE_MS));
      this.cancelTick = () => clearTimeout(timer);
    } else {
      const immediate = setImmediate(tick);
      this.cancelTick = () => clearImmediate(immediate);
    }
  }

  private guard(task: () => void): void {
    if (this.hasEnded) return;
    try {
      task();
    } catch (error) {
      this.fail(error);
    }
  }

  /** A failure such as running out of memory is told, and play pauses. Any other is a bug, and ends the player. */
  private fail(error: unknown): void {
    if (error instanceof LifeError) {
      this.world.abandon();
      this.receive({ kind: "failed", message: printable(error.message.replaceAll("\n", " ")) });
    } else {
      this.end("bug", error);
    }
  }
}
