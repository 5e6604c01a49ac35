// The one module that owns the terminal: its modes, its input, its signals, and putting it all back.
import fs from "node:fs";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import tty from "node:tty";
import { promisify } from "node:util";
import ansi from "ansi-escapes";
import { LifeError } from "../../base/error.js";
import { endBySignal, onEndingSignal } from "../../base/signals.js";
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

const SIGNAL_GRACE_MS = 1000;
const PENDING_SIGNAL_MS = 20;
const POLL_MS = 4;

const writeAsync = promisify(fs.write);

/** libuv asks a Windows console for virtual-terminal input, which mouse reports and marked pastes need, from this version. */
const LEAST_WINDOWS_LIBUV = "1.51.0";

export function hasMouse(platform = process.platform, libuv = process.versions.uv): boolean {
  return platform !== "win32" || libuv.localeCompare(LEAST_WINDOWS_LIBUV, "en", { numeric: true }) >= 0;
}

export function terminalSize(): Size {
  return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
}

/** What the player needs of a terminal. */
export interface Display {
  /** While this is false, frames must be dropped. */
  readonly isReady: boolean;
  /** With `tracksHover`, the mouse is reported with no button down too. */
  show(screen: Screen, tracksHover: boolean): void;
  /** Makes the next frame a whole one. */
  forgetScreen(): void;
  /** Offers text to the system's clipboard. */
  copy(text: string): void;
  suspend(): Promise<void>;
  /** Leaves the terminal as it was found. */
  close(): Promise<void>;
}

export interface Listener {
  input(input: Exclude<Input, { kind: "status" }>): void;
  resize(size: Size): void;
  /** The terminal can take a frame, and may need one. */
  ready(): void;
  /** A signal is ending the process. Returns what to tell the user, if anything. */
  dying(): string | undefined;
  /** An exception was not caught. The display is to be closed as usual. */
  crash(error: unknown): void;
}

export class Terminal implements Display {
  private readonly keyboard = openKeyboard();
  private readonly decoder = new InputDecoder();
  private readonly stopWatchingSignals: () => void;
  private inputTimer: NodeJS.Timeout | undefined;
  private answerTimer: NodeJS.Timeout | undefined;
  private status: "open" | "suspended" | "closed" = "open";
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
    this.stopWatchingSignals = onEndingSignal(this.onEndingSignal);
    process.on("uncaughtException", this.onCrash);
    this.keyboard.setEncoding("utf8");
    this.keyboard.on("data", this.onData).on("end", this.onHangUp).on("error", this.onHangUp);
    process.stdout.on("error", this.onHangUp);
    // The stream's own resize event is silent when a window shrinks and grows back, which still spoils the screen.
    process.on("SIGWINCH", this.onResize).on("SIGTSTP", this.suspend).on("SIGCONT", this.onContinue);
    this.enter();
  }

  get isReady(): boolean {
    const isBehind = this.hasAnswered && this.unanswered >= MOST_UNANSWERED;
    return this.status === "open" && this.pendingWrites === 0 && !isBehind;
  }

  /** Writes what has changed, in one write. */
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

  forgetScreen(): void {
    this.shown = undefined;
  }

  /** By OSC 52, which a terminal may ignore without a word. */
  copy(text: string): void {
    this.write(`\x1b]52;c;${Buffer.from(text).toString("base64")}\x07`);
  }

  /** Stops the whole job, as Ctrl-Z does outside raw mode, and takes the terminal again when it goes on. */
  readonly suspend = async (): Promise<void> => {
    if (this.status !== "open" || process.platform === "win32") return;
    this.status = "suspended";
    this.left = this.leave();
    await this.left;
    if (this.status !== "suspended") return;
    process.off("SIGTSTP", this.suspend).off("SIGCONT", this.onContinue);
    process.kill(0, "SIGTSTP");
    process.on("SIGTSTP", this.suspend).on("SIGCONT", this.onContinue);
    // `kill` wakes a stopped job in the background, where taking the terminal would stop it before it could end.
    await sleep(PENDING_SIGNAL_MS);
    // Timers run before signals are read, so on a busy machine that one may be there, unread.
    await nextTurn();
    if (this.status !== "suspended") return;
    this.status = "open";
    this.onContinue();
  };

  async close(): Promise<void> {
    if (this.status === "closed") return;
    const left = this.status === "suspended" ? this.left : this.leave();
    this.status = "closed";
    await left;
    this.stopWatchingSignals();
    process.off("uncaughtException", this.onCrash);
    clearTimeout(this.inputTimer);
    clearTimeout(this.answerTimer);
    process.off("SIGWINCH", this.onResize).off("SIGTSTP", this.suspend).off("SIGCONT", this.onContinue);
    // Newer versions of Node set the terminal's mode on closing it, which would stop a job killed in the background.
    if (!this.isDying) this.keyboard.destroy();
  }

  /** Raw mode comes first: a Windows console drops requests for the mouse that come before it. */
  private enter(): void {
    this.keyboard.setRawMode(true);
    this.shown = undefined;
    this.tracksHover = false;
    this.write(ENTER);
  }

  /** Waits for the terminal's outstanding status replies, which would otherwise be typed into the shell. */
  private async leave(): Promise<void> {
    await this.write(LEAVE);
    const start = performance.now();
    const patience = () => (this.hasAnswered ? ANSWER_TIMEOUT_MS : FIRST_ANSWER_TIMEOUT_MS);
    while (this.unanswered > 0 && performance.now() - start < patience()) await sleep(POLL_MS);
    this.keyboard.setRawMode(false);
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
    // A lost reply must not stop frames for ever.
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
      else if (this.status === "open") this.listener.input(input);
    }
  }

  private readonly onData = (text: string): void => {
    clearTimeout(this.inputTimer);
    this.deliver(this.decoder.decode(text));
    const { patienceMs } = this.decoder;
    if (patienceMs === undefined) return;
    // Timers run before input is read, so after a long slice of work the rest may be there, unread.
    const timer = setTimeout(
      () => setImmediate(() => timer === this.inputTimer && this.deliver(this.decoder.timeOut())),
      patienceMs,
    );
    this.inputTimer = timer;
  };

  /** A terminal that has gone may never take what is written, so there is a limit to the wait. */
  private readonly onEndingSignal = async (): Promise<void> => {
    this.isDying = true;
    const message = this.listener.dying();
    const lastWords = message ? `life: ${message}\n` : "";
    await Promise.race([this.close().then(() => writeAll(process.stderr, lastWords)), sleep(SIGNAL_GRACE_MS)]);
    this.keyboard.setRawMode(false);
  };

  private readonly onCrash = (error: unknown): void => this.listener.crash(error);

  private readonly onResize = (): void => {
    this.shown = undefined;
    this.listener.resize(terminalSize());
  };

  /** While we were stopped, a shell may have changed the modes, and the window its size with no signal to us. */
  private readonly onContinue = (): void => {
    if (this.status !== "open") return;
    this.keyboard.setRawMode(false);
    this.enter();
    process.kill(process.pid, "SIGWINCH");
  };

  /** A terminal that has gone may not signal us, as when we are not in the foreground of its session. */
  private readonly onHangUp = (): void => {
    if (this.status !== "closed") void endBySignal("SIGHUP");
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
