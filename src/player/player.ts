// The loop: events go through `update`, its effects are carried out here, and `view` draws what results.
import type { ColorSupportLevel } from "chalk";
import { LifeError } from "../base/error.js";
import { isModelRule } from "../rules/model/model.js";
import { TimeSlicer } from "../run/time-slicer.js";
import { addToReport } from "./actions/analysing.js";
import { reloadModel } from "./actions/tuning.js";
import { hasShellAdvice, oneLine } from "./advice.js";
import { BackgroundAnalysis } from "./document/background-analysis.js";
import type { Document } from "./document/document.js";
import { writeRecovery } from "./document/files/recovery.js";
import { FileWatcher } from "./document/files/sources.js";
import { layoutOf } from "./layout.js";
import { type Action, type Effect, type Event, isRunning, type Model, messagesOf, notice } from "./model.js";
import { Pace } from "./speed.js";
import type { Display, Listener } from "./terminal/terminal.js";
import { asTyping, needsPresent, update } from "./update.js";
import type { Frame } from "./view/frame.js";
import { Renderer } from "./view/renderer.js";

/** The engine runs for this long at a time, between looks at the keyboard. */
const SLICE_MS = 12;
/** While the engine has work to do, it gets at least this many milliseconds for each one spent drawing. */
const WORK_PER_DRAWING = 2;
/** How long a notice stays while playing. While paused, it stays until the next key or click. */
const NOTICE_MS = 8000;

export interface Setup {
  /** The model's document. The player disposes of it. */
  readonly document: Document;
  readonly model: Model;
  readonly colourLevel: ColorSupportLevel;
  readonly recoveryFolder: string;
  openDisplay(listener: Listener): Display;
}

/** How the player came to end. */
export interface Exit {
  readonly cause: "quit" | "interrupt" | "bug";
  readonly error?: unknown;
  /** Whether `--gens` came before `--until`. */
  readonly hasMissedEnd: boolean;
  /** Where unsaved drawing went, in a sentence. */
  readonly rescue?: string;
  /** The messages, whole, whose advice was for the shell and so was not shown. */
  readonly advice: readonly string[];
}

export class Player {
  /** Settles once the user has left and the terminal is as it was. */
  readonly exit: Promise<Exit>;
  private resolveExit: (exit: Promise<Exit>) => void = () => {};
  private readonly display: Display;
  private readonly renderer: Renderer;
  private readonly slicer = new TimeSlicer({ sliceMs: SLICE_MS });
  private readonly analysis = new BackgroundAnalysis(
    (findings) => this.conclude(addToReport(findings)),
    (error) => this.fail(error),
  );
  private readonly modelFile = new FileWatcher(() => this.receive({ kind: "outcome", action: reloadModel }));
  private document: Document;
  private model: Model;
  private frame: Frame | undefined;
  private pace: Pace | undefined;
  /** Input waits here while a task or a step back is under way, so that it acts on their result. */
  private readonly typedAhead: Event[] = [];
  private readonly advice = new Set<string>();
  private runningTasks = 0;
  private cancelTick: (() => void) | undefined;
  private hasEnded = false;
  private needsFrame = true;
  private hasUnansweredInput = false;
  private nextFrameAt = 0;
  private noticedAt = performance.now();

  constructor(private readonly setup: Setup) {
    this.document = setup.document;
    this.model = setup.model;
    this.renderer = new Renderer(setup.colourLevel);
    this.display = setup.openDisplay({
      input: (input) => this.receive(input),
      resize: (size) => this.receive({ kind: "resize", size }),
      ready: () => this.needsFrame && this.schedule(0),
      dying: () => (this.hasEnded ? undefined : this.rescue()),
      crash: (error) => this.hasEnded || this.end("bug", error),
    });
    this.exit = new Promise((resolve) => {
      this.resolveExit = resolve;
    });
    this.guard(() => this.dispatch({ kind: "moved", isMet: false }));
    this.schedule(0);
  }

  private receive(event: Event): void {
    const isUrgent =
      event.kind === "resize" ||
      (event.kind === "key" && event.key === "ctrl-c" && this.model.dialog?.kind !== "command");
    if (isUrgent) this.guard(() => this.dispatch(event));
    else this.typedAhead.push(event);
    this.hasUnansweredInput = true;
    this.takeInput();
    this.schedule(0);
  }

  private takeInput(): void {
    while (this.typedAhead.length > 0 && this.runningTasks === 0 && !this.hasEnded) {
      const keys = asTyping(this.model, this.typedAhead[0]);
      if (keys) this.typedAhead.splice(0, 1, ...keys);
      const event = this.asButton(this.typedAhead[0]);
      if (this.document.playback.rewindingTo !== undefined && this.mustWaitForPresent(event)) return;
      this.typedAhead.shift();
      this.hasUnansweredInput = true;
      this.guard(() => this.dispatch(event));
    }
  }

  /** Whether an event must wait for a step back to finish. One that throws waits too, and its error is shown afterwards. */
  private mustWaitForPresent(event: Event): boolean {
    try {
      return needsPresent(this.model, update(this.model, event));
    } catch {
      return true;
    }
  }

  /** Turns a click into the action of the button that the last frame drew at that place, if there is one. */
  private asButton(event: Event): Event {
    const isClick = event.kind === "mouse" && event.action === "press" && event.button === "left";
    const action = isClick && this.frame?.actionAt(event, this.model);
    return action ? { kind: "button", action } : event;
  }

  private dispatch(event: Event): void {
    const { model, effects } = update(this.model, event);
    if (model.notices !== this.model.notices) this.noticedAt = performance.now();
    this.model = model;
    for (const message of messagesOf(model)) if (hasShellAdvice(message)) this.advice.add(message);
    this.needsFrame = true;
    if (!model.report) this.analysis.stop();
    this.modelFile.watch(isModelRule(model.document.rule) ? model.document.rule.sourcePath : undefined);
    const speed = isRunning(model) ? model.speed : undefined;
    if (this.pace?.speed !== speed) {
      this.document.playback.halt();
      this.pace = speed === undefined ? undefined : new Pace(speed, performance.now());
    }
    for (const effect of effects) this.perform(effect);
  }

  private conclude(action: Action): void {
    this.guard(() => this.dispatch({ kind: "outcome", action }));
    this.schedule(0);
  }

  private perform(effect: Effect): void {
    switch (effect.kind) {
      case "steer":
        effect.run(this.document);
        this.slicer.startSlice();
        this.work();
        break;
      case "task":
        this.finishTask(effect.run(this.document));
        break;
      case "open":
        this.document.dispose();
        this.document = effect.document;
        break;
      case "analyse":
        this.analysis.start(effect, this.document.settings);
        break;
      case "copy":
        this.display.copy(effect.text);
        break;
      case "redraw":
        this.display.forgetScreen();
        break;
      case "suspend":
        void this.display.suspend();
        break;
      case "quit":
        this.end(effect.isInterrupt ? "interrupt" : "quit");
        break;
    }
  }

  private finishTask(outcome: Action | Promise<Action>): void {
    if (!(outcome instanceof Promise)) {
      this.conclude(outcome);
      return;
    }
    this.runningTasks++;
    void outcome
      .then(
        (action) => this.conclude(action),
        (error) => this.fail(error),
      )
      .then(() => {
        this.runningTasks--;
        this.takeInput();
        this.schedule(0);
      });
  }

  private end(cause: Exit["cause"], error?: unknown): void {
    const rescue = cause === "quit" ? undefined : this.rescue();
    const { hasMissedEnd } = this.model;
    const advice = [...this.advice];
    this.hasEnded = true;
    this.cancelTick?.();
    this.analysis.stop();
    this.modelFile.watch(undefined);
    this.document.dispose();
    this.resolveExit(this.display.close().then(() => ({ cause, error, hasMissedEnd, rescue, advice })));
  }

  /** Writes unsaved drawing to a recovery file. Drawing that is still being saved counts as unsaved. */
  private rescue(): string | undefined {
    return writeRecovery(this.setup.recoveryFolder, this.document.recoverable);
  }

  /** Draws a frame or runs a slice, never both, so that a key waits for only one of them. */
  private tick(): void {
    this.takeInput();
    if (this.hasEnded) return;
    // The engine must not step while a task uses the document. The task schedules a tick when it ends.
    const mayWork = this.runningTasks === 0;
    if (!this.draw() && mayWork) this.keepTime();
    const hasWork = mayWork && (this.document.playback.isBusy || this.typedAhead.length > 0);
    if (hasWork || (this.needsFrame && this.display.isReady)) this.schedule(0);
    else if (this.pace && mayWork) this.schedule(this.pace.dueAt - performance.now());
  }

  private keepTime(): void {
    const now = performance.now();
    const { pace } = this;
    const { playback, universe } = this.document;
    const from = universe.generation;
    this.slicer.startSlice();
    if (pace && !playback.isBusy && pace.take(now)) playback.stride(pace.stride, this.model.stopAt);
    // Beginning a stride may take the whole slice, to look for a repeat.
    if (playback.isBusy && !this.slicer.isPauseDue) this.work();
    if (!pace) return;
    pace.record(universe.generation - from, performance.now());
    if (pace.shortfall !== this.model.shortfall) this.conclude(() => ({ shortfall: pace.shortfall }));
    if (this.model.notices.length > 0 && now - this.noticedAt > NOTICE_MS) this.conclude(() => ({ notices: [] }));
  }

  private work(): void {
    const { playback, universe } = this.document;
    const from = universe.generation;
    const isMet = playback.work(this.slicer.deadline);
    if (!playback.isBusy || universe.generation !== from) this.dispatch({ kind: "moved", isMet });
  }

  /** Returns whether there was a frame to draw. */
  private draw(): boolean {
    const start = performance.now();
    const { model, hasUnansweredInput } = this;
    const isEarly = this.document.playback.isBusy && start < this.nextFrameAt;
    if (!this.needsFrame || !this.display.isReady || (isEarly && !hasUnansweredInput)) return false;
    const isHurried = isEarly || (hasUnansweredInput && model.isPlaying);
    this.frame = this.renderer.render(model, isHurried);
    this.display.show(this.frame, model.stamp !== undefined || layoutOf(model).panel !== undefined);
    this.hasUnansweredInput = false;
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

  /** A failure such as running out of memory is shown, and play pauses. Any other is a bug, and ends the player. */
  private fail(error: unknown): void {
    if (this.hasEnded) return;
    if (!(error instanceof LifeError)) {
      this.end("bug", error);
      return;
    }
    this.document.playback.abandon();
    const message = oneLine(error.message);
    this.conclude(() => ({ isPlaying: false, drag: undefined, dialog: undefined, ...notice(message) }));
  }
}
