import path from "node:path";
import pty from "@lydell/node-pty";
import xterm from "@xterm/headless";
import { expect, onTestFinished, vi } from "vitest";
import { BIN, ENV, folder } from "./cli.js";

export const KEYS = {
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  // Alone, this byte could begin a sequence: wait for its effect before typing on.
  escape: "\x1b",
  save: "\x13",
  interrupt: "\x03",
  suspend: "\x1a",
};

const report = (code, column, row, end = "M") => `\x1b[<${code};${column + 1};${row + 1}${end}`;

/** What a terminal sends for the mouse. Places count from 0. */
export const mouse = {
  click: (column, row) => report(0, column, row) + report(0, column, row, "m"),
  drag: ([first, ...rest], button = 0) =>
    report(button, ...first) +
    rest.map((to) => report(32 + button, ...to)).join("") +
    report(button, ...rest.at(-1), "m"),
  hover: (column, row) => report(35, column, row),
  wheelUp: (column, row) => report(64, column, row),
  wheelDown: (column, row) => report(65, column, row),
};

export const paste = (text) => `\x1b[200~${text.replaceAll("\n", "\r")}\x1b[201~`;

const PATIENCE = { timeout: 30_000, interval: 10 };

/** A program in a pseudo-terminal, with an emulator to read its screen from. */
class Session {
  /** All that the program has written. */
  output = "";

  constructor(program, args, { columns = 80, rows = 24, cwd = folder(), env = {} } = {}) {
    const { CI: _ci, TMUX: _tmux, ...inherited } = ENV;
    this.cwd = cwd;
    this.stateFolder = path.join(cwd, ".state", "life");
    this.emulator = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true });
    this.child = pty.spawn(program, args, {
      name: "xterm-256color",
      cols: columns,
      rows,
      cwd,
      env: { ...inherited, COLORTERM: "truecolor", XDG_STATE_HOME: path.dirname(this.stateFolder), ...env },
    });
    this.child.onData((data) => {
      this.output += data;
      this.emulator.write(data);
    });
    this.emulator.onData((answer) => (this.heldAnswers ? this.heldAnswers.push(answer) : this.child.write(answer)));
    this.exited = new Promise((resolve) =>
      this.child.onExit((exit) => {
        this.hasExited = true;
        this.emulator.write("", () => resolve(exit));
      }),
    );
    onTestFinished(async () => {
      if (!this.hasExited) this.child.kill("SIGKILL");
      await this.exited;
    });
  }

  type(...inputs) {
    this.child.write(inputs.join(""));
  }

  /** Acts as a connection that takes output but does not deliver it, until the returned function is called. */
  holdAnswers() {
    const held = [];
    this.heldAnswers = held;
    return () => {
      this.heldAnswers = undefined;
      this.type(...held);
    };
  }

  /** Takes no output at all, until the returned function is called. */
  stopReading() {
    this.child.pause();
    return () => this.child.resume();
  }

  resize(columns, rows) {
    this.emulator.resize(columns, rows);
    this.child.resize(columns, rows);
  }

  get lines() {
    const { active } = this.emulator.buffer;
    return Array.from({ length: this.emulator.rows }, (_, row) =>
      active.getLine(active.baseY + row).translateToString(false, 0, this.emulator.cols),
    );
  }

  get text() {
    return this.lines.join("\n");
  }

  get status() {
    return this.lines.at(-1);
  }

  get generation() {
    return BigInt(/generation (\d+)/.exec(this.status)?.[1] ?? -1);
  }

  cell(column, row) {
    const { active } = this.emulator.buffer;
    return active.getLine(active.baseY + row).getCell(column);
  }

  /** The places of the cells that are drawn two columns wide, as "column,row", left of the column `end`. */
  bigCells(end = 48) {
    return this.lines
      .slice(0, -1)
      .flatMap((line, row) => [...line.slice(0, end).matchAll(/██|▐▌/g)].map(({ index }) => `${index},${row}`));
  }

  /** Whether the screen, the cursor and the modes are as a shell expects them. */
  get isRestored() {
    const { mouseTrackingMode, bracketedPasteMode, wraparoundMode } = this.emulator.modes;
    const showsCursor = this.output.lastIndexOf("\x1b[?25h") >= this.output.lastIndexOf("\x1b[?25l");
    const isNormal = this.emulator.buffer.active.type === "normal";
    return isNormal && showsCursor && mouseTrackingMode === "none" && !bracketedPasteMode && wraparoundMode;
  }

  /** Waits until `check` passes its assertions. A failure shows the screen. */
  async until(check) {
    try {
      await vi.waitFor(check, PATIENCE);
    } catch (error) {
      error.message += `\n${this.text}`;
      throw error;
    }
  }

  sees(wanted) {
    return this.until(() => expect(this.text).toMatch(wanted));
  }

  loses(unwanted) {
    return this.until(() => expect(this.text).not.toMatch(unwanted));
  }
}

/** Starts the built program, and waits for its first frame. */
export async function openPlayer(args, options) {
  const session = new Session(process.execPath, [BIN, ...args.split(" ")], options);
  await session.until(() => expect(session.status).toMatch(/generation/));
  return session;
}

/** Starts an interactive bash in which `life` is the built program. */
export async function openShell(options = {}) {
  const env = { PS1: "ready$ ", HISTFILE: "", INPUTRC: "/dev/null", ...options.env };
  const session = new Session("bash", ["--norc", "--noprofile", "--noediting", "-i"], { ...options, env });
  session.type(`alias life="'${process.execPath}' '${BIN}'"; printf '\\033c'; echo "se""t"\r`);
  await session.sees(/^set *\nready\$/);
  return session;
}
