import path from "node:path";
import pty from "@lydell/node-pty";
import { expect, onTestFinished } from "vitest";
import { BIN, ENV, folder } from "./cli.js";
import { Emulator } from "./emulator.js";

/** A program in a pseudo-terminal, with an emulator to read its screen from. */
class Session extends Emulator {
  constructor(program, args, { columns = 80, rows = 24, cwd = folder(), env = {} } = {}) {
    super(columns, rows);
    const { CI: _ci, TMUX: _tmux, ...inherited } = ENV;
    this.cwd = cwd;
    this.stateFolder = path.join(cwd, ".state", "life");
    this.child = pty.spawn(program, args, {
      name: "xterm-256color",
      cols: columns,
      rows,
      cwd,
      env: { ...inherited, COLORTERM: "truecolor", XDG_STATE_HOME: path.dirname(this.stateFolder), ...env },
    });
    this.child.onData((data) => this.write(data));
    this.emulator.onData((answer) => {
      if (this.heldAnswers) return void this.heldAnswers.push(answer);
      this.child.write(answer);
      this.hasAnswered = true;
    });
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

  /** Whether the screen, the cursor and the modes are as a shell expects them. */
  get isRestored() {
    const { mouseTrackingMode, bracketedPasteMode, wraparoundMode } = this.emulator.modes;
    const showsCursor = this.output.lastIndexOf("\x1b[?25h") >= this.output.lastIndexOf("\x1b[?25l");
    const isNormal = this.emulator.buffer.active.type === "normal";
    return isNormal && showsCursor && mouseTrackingMode === "none" && !bracketedPasteMode && wraparoundMode;
  }
}

/** Starts the built program, and waits for its first frame. */
export async function spawnPlayer(args, options) {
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
