// The one module that owns the terminal: its modes, its input, its signals, and putting it all back.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import tty from "node:tty";
import { promisify } from "node:util";
import ansi from "ansi-escapes";
import { onExit } from "signal-exit";
import { LifeError } from "../../base/error.js";
import type { Screen, Size } from "../../render/screen.js";
import { type Input, InputDecoder } from "./input.js";

const setModes = (...modes: number[]) => modes.map((mode) => `\x1b[?${mode}h`).join("");
const resetModes = (...modes: number[]) => modes.map((mode) => `\x1b[?${mode}l`).join("");

const AUTOWRAP = 7;
const MOUSE_DRAGS = 1002;
const MOUSE_HOVER = 1003;
const MOUSE_SGR = 1006;
const BRACKETED_PASTE = 2004;

const ENTER = [
  ansi.enterAlternativeScreen,
  ansi.cursorHide,
  resetModes(AUTOWRAP),
  setModes(MOUSE_DRAGS, MOUSE_SGR, BRACKETED_PASTE),
].join("");
const LEAVE = [
  resetModes(MOUSE_HOVER, MOUSE_DRAGS, MOUSE_SGR, BRACKETED_PASTE),
  setModes(AUTOWRAP),
  ansi.cursorShow,
  ansi.exitAlternativeScreen,
].join("");

// A finished write may only have reached a buffer, and an SSH connection buffers hundreds of frames. So every
// few kilobytes we ask for the terminal's status, which it gives once it has shown all that came before.
const ASK_STATUS = "\x1b[5n";
const BYTES_PER_QUESTION = 4096;
const MOST_UNANSWERED = 2;
const ANSWER_TIMEOUT_MS = 3000;
/** How long to wait, on leaving, for a terminal that has never answered and may never do so. */
const FIRST_ANSWER_TIMEOUT_MS = 150;

// A closing terminal sends several hang-ups. signal-exit stops listening at the first, which would let the
// next end the process while it writes the recovery file, so these are listened for here.
const REPEATED_SIGNALS = ["SIGHUP", "SIGTERM", "SIGINT"] as const;

const ESCAPE_TIMEOUT_MS = 100;
const SIGNAL_GRACE_MS = 1000;
const PENDING_SIGNAL_MS = 20;
const POLL_MS = 4;

const writeAsync = promisify(fs.write);

export interface Listener {
  input(input: Exclude<Input, { kind: "status" }>): void;
  resize(size: Size): void;
  /** The terminal can take a frame, and may need one. */
  ready(): void;
  /** The process is being ended from outside, or has crashed. Returns what to tell the user, if anything. */
  dying(): string | undefined;
}

export function terminalSize(): Size {
  return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
}

export class Terminal {
  private readonly keyboard = openKeyboard();
  private readonly decoder = new InputDecoder();
  private readonly stopWatchingExit: () => void;
  private escapeTimer: NodeJS.Timeout | undefined;
  private answerTimer: NodeJS.Timeout | undefined;
  private phase: "open" | "suspended" | "closed" = "open";
  private shown: Screen | undefined;
  private isDying = false;
  private tracksHover = false;
  private writing = Promise.resolve();
  private left = Promise.resolve();
  private pendingWrites = 0;
  private bytesSinceQuestion = 0;
  private unanswered = 0;
  private hasAnswered = false;

  constructor(private readonly listener: Listener) {
    this.stopWatchingExit = onExit((_, signal) => this.die(signal));
    for (const signal of REPEATED_SIGNALS) process.on(signal, this.onSignal);
    this.keyboard.setEncoding("utf8");
    this.keyboard.on("data", this.onData).on("end", this.onHangUp).on("error", this.onHangUp);
    process.stdout.on("error", this.onHangUp);
    // The stream's own resize event is silent when a window shrinks and grows back, which still spoils the screen.
    process.on("SIGWINCH", this.onResize).on("SIGTSTP", this.suspend).on("SIGCONT", this.onContinue);
    this.enter();
  }

  /** While this is false, frames must be dropped. */
  get isReady(): boolean {
    const isBehind = this.hasAnswered && this.unanswered >= MOST_UNANSWERED;
    return this.phase === "open" && this.pendingWrites === 0 && !isBehind;
  }

  /** Writes what has changed, in one write. With `tracksHover`, the mouse is reported with no button down too. */
  show(screen: Screen, tracksHover: boolean): void {
    let output = screen.changesFrom(this.shown);
    this.shown = screen;
    if (tracksHover !== this.tracksHover) {
      output += tracksHover ? setModes(MOUSE_HOVER) : resetModes(MOUSE_HOVER) + setModes(MOUSE_DRAGS);
      this.tracksHover = tracksHover;
    }
    if (output === "") return;
    this.bytesSinceQuestion += output.length;
    if (this.bytesSinceQuestion >= BYTES_PER_QUESTION && this.unanswered < MOST_UNANSWERED) output += this.ask();
    this.write(output);
  }

  /** Makes the next frame a whole one. */
  forgetScreen(): void {
    this.shown = undefined;
  }

  /** Stops the whole job, as Ctrl-Z does outside raw mode, and takes the terminal again when it goes on. */
  readonly suspend = async (): Promise<void> => {
    if (this.phase !== "open" || process.platform === "win32") return;
    this.phase = "suspended";
    this.left = this.leave();
    await this.left;
    if (this.phase !== "suspended") return;
    process.off("SIGTSTP", this.suspend).off("SIGCONT", this.onContinue);
    process.kill(0, "SIGTSTP");
    process.on("SIGTSTP", this.suspend).on("SIGCONT", this.onContinue);
    // `kill` wakes a stopped job in the background, where taking the terminal would stop it before it could end.
    await sleep(PENDING_SIGNAL_MS);
    if (this.phase !== "suspended") return;
    this.phase = "open";
    this.onContinue();
  };

  /** Leaves the terminal as it was found. */
  async close(): Promise<void> {
    if (this.phase === "closed") return;
    const left = this.phase === "suspended" ? this.left : this.leave();
    this.phase = "closed";
    await left;
    if (!this.isDying) this.stopWatching();
    clearTimeout(this.escapeTimer);
    clearTimeout(this.answerTimer);
    process.off("SIGWINCH", this.onResize).off("SIGTSTP", this.suspend).off("SIGCONT", this.onContinue);
    // Newer versions of Node set the terminal's mode on closing it, which would stop a job killed in the background.
    if (!this.isDying) this.keyboard.destroy();
  }

  private stopWatching(): void {
    this.stopWatchingExit();
    for (const signal of REPEATED_SIGNALS) process.off(signal, this.onSignal);
  }

  private enter(): void {
    this.keyboard.setRawMode(true);
    this.shown = undefined;
    this.tracksHover = false;
    this.write(ENTER);
  }

  /** Answers that came after we had gone would be typed into the shell, so they are waited for. */
  private async leave(): Promise<void> {
    await this.write(LEAVE);
    const start = performance.now();
    const patience = () => (this.hasAnswered ? ANSWER_TIMEOUT_MS : FIRST_ANSWER_TIMEOUT_MS);
    while (this.unanswered > 0 && performance.now() - start < patience()) await sleep(POLL_MS);
    this.keyboard.setRawMode(false);
  }

  /** Returns true to put off a fatal signal until the terminal is back in order. */
  private die(signal: NodeJS.Signals | null): true | undefined {
    this.isDying = true;
    const message = this.listener.dying();
    const lastWords = message ? `life: ${message}\n` : "";
    if (signal === null) {
      this.keyboard.setRawMode(false);
      process.stdout.write(LEAVE);
      process.stderr.write(lastWords);
      return undefined;
    }
    const closed = this.close().then(() => writeAll(process.stderr, lastWords));
    void Promise.race([closed, sleep(SIGNAL_GRACE_MS)]).finally(() => {
      this.keyboard.setRawMode(false);
      this.stopWatching();
      process.kill(process.pid, signal);
    });
    return true;
  }

  private write(output: string): Promise<void> {
    this.pendingWrites++;
    this.writing = this.writing
      .then(() => writeAll(process.stdout, output))
      .catch(this.onHangUp)
      .then(() => {
        this.pendingWrites--;
        if (this.isReady) this.listener.ready();
      });
    return this.writing;
  }

  private ask(): string {
    this.bytesSinceQuestion = 0;
    this.unanswered++;
    clearTimeout(this.answerTimer);
    // An answer that was lost must not stop the picture for good.
    if (this.hasAnswered) this.answerTimer = setTimeout(() => this.onAnswer(), ANSWER_TIMEOUT_MS);
    return ASK_STATUS;
  }

  private onAnswer(): void {
    this.hasAnswered = true;
    this.unanswered = Math.max(0, this.unanswered - 1);
    if (this.unanswered === 0) clearTimeout(this.answerTimer);
    if (this.isReady) this.listener.ready();
  }

  private deliver(inputs: Input[]): void {
    for (const input of inputs) {
      if (input.kind === "status") this.onAnswer();
      else if (this.phase === "open") this.listener.input(input);
    }
  }

  private readonly onData = (text: string): void => {
    clearTimeout(this.escapeTimer);
    this.deliver(this.decoder.decode(text));
    if (!this.decoder.isAmbiguous) return;
    this.escapeTimer = setTimeout(() => this.deliver(this.decoder.timeOut()), ESCAPE_TIMEOUT_MS);
  };

  private readonly onSignal = (signal: NodeJS.Signals): void => {
    if (!this.isDying) this.die(signal);
  };

  private readonly onResize = (): void => {
    this.shown = undefined;
    this.listener.resize(terminalSize());
  };

  /** While we were stopped, a shell may have changed the modes, and the window its size with no signal to us. */
  private readonly onContinue = (): void => {
    if (this.phase !== "open") return;
    this.keyboard.setRawMode(false);
    this.enter();
    process.kill(process.pid, "SIGWINCH");
  };

  /** A terminal that has gone may not signal us, as when we are not in the foreground of its session. */
  private readonly onHangUp = (): void => {
    if (this.phase !== "closed") process.kill(process.pid, "SIGHUP");
  };
}

/** Standard input may have been the pattern, so then keys come straight from the terminal. */
function openKeyboard(): tty.ReadStream {
  if (tty.isatty(0) && process.stdin.readable) return process.stdin;
  try {
    return new tty.ReadStream(fs.openSync(process.platform === "win32" ? "\\\\.\\CONIN$" : "/dev/tty", "r+"));
  } catch (cause) {
    throw new LifeError("system", "the player has no terminal to read keys from; try `life run … | cat`", { cause });
  }
}

/** Outside Windows, Node's streams block on a terminal, and a slow one would keep keys waiting. */
async function writeAll(stream: NodeJS.WriteStream & { fd: number }, text: string): Promise<void> {
  if (process.platform === "win32") return new Promise((resolve) => stream.write(text, () => resolve()));
  for (let bytes = Buffer.from(text); bytes.length > 0; ) {
    try {
      bytes = bytes.subarray((await writeAsync(stream.fd, bytes)).bytesWritten);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      await sleep(POLL_MS);
    }
  }
}
