// The player in this process, on an emulated terminal. It is much quicker than a pseudo-terminal.
import path from "node:path";
import { Command } from "commander";
import { expect, onTestFinished } from "vitest";
import { COMMANDS } from "../../src/cli/commands/commands.js";
import { openForPlayer } from "../../src/cli/commands/play.js";
import { load } from "../../src/load/load.js";
import { Player } from "../../src/player/player.js";
import { InputDecoder } from "../../src/player/terminal/input.js";
import { folder } from "./cli.js";
import { Emulator, KEYS } from "./emulator.js";

/** A `Display` that never keeps the player waiting. */
class Session extends Emulator {
  isReady = true;
  decoder = new InputDecoder();

  /** Each input is followed by a pause, so a lone escape character is the key. */
  type(...inputs) {
    for (const text of inputs) {
      for (const input of [...this.decoder.decode(text), ...this.decoder.timeOut()]) this.listener.input(input);
    }
  }

  resize(columns, rows) {
    this.emulator.resize(columns, rows);
    this.listener.resize({ columns, rows });
  }

  show(screen) {
    this.write(screen.changesFrom(this.shown));
    this.shown = screen;
  }

  forgetScreen() {
    this.shown = undefined;
  }

  copy(text) {
    this.clipboard = text;
  }

  async suspend() {}

  async close() {}
}

function parse([mode, ...words]) {
  const command = new Command().argument("[pattern]");
  const groups = COMMANDS.find(({ name }) => name === mode).options();
  for (const option of Object.values(groups).flat()) command.addOption(option);
  command.parse(words, { from: "user" });
  return { mode, argument: command.args[0], options: { threads: 1, ...command.opts() } };
}

/** Starts the player in a folder of its own, and waits for its first frame. */
export async function openPlayer(args, { columns = 80, rows = 24, cwd = folder(), colourLevel = 3 } = {}) {
  const before = process.cwd();
  process.chdir(cwd);
  onTestFinished(() => process.chdir(before));
  const session = Object.assign(new Session(columns, rows), { cwd, stateFolder: path.join(cwd, ".state") });
  const { mode, argument, options } = parse(args.split(" "));
  const recoveryFolder = session.stateFolder;
  const opened = await openForPlayer(argument, options, { mode, size: () => ({ columns, rows }), recoveryFolder });
  const openDisplay = (listener) => Object.assign(session, { listener });
  session.exit = new Player({ ...opened, colourLevel, recoveryFolder, openDisplay }).exit;
  onTestFinished(async () => {
    session.type(KEYS.interrupt, KEYS.interrupt, KEYS.interrupt);
    const { error } = await session.exit;
    if (error) throw error;
  });
  await session.until(() => expect(session.status).toMatch(/generation/));
  return session;
}

/** A saved file's generation and number of cells, as "0,5". */
export async function countsIn({ cwd }, file) {
  const { pattern } = await load({ kind: "name", name: path.resolve(cwd, file) });
  return `${pattern.generation},${pattern.cells.population}`;
}
