// `life edit`, and `life run` on a terminal.
import { existsSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import { createUniverse } from "../../engine/create.js";
import { checkWritable } from "../../export/safe-file.js";
import type { Size } from "../../formats/format.js";
import { catalogue } from "../../load/catalogue.js";
import { DEFAULT_DENSITY, type Loaded, load } from "../../load/load.js";
import { recoveryNote } from "../../player/document/recovery.js";
import { Saver } from "../../player/document/saver.js";
import { gridSizeFor, openingState } from "../../player/opening.js";
import { Player } from "../../player/player.js";
import { terminalSize } from "../../player/terminal/terminal.js";
import { checkPatternOptions, lastGenerationOf, loadArgument, loadOptionsOf, wantsSoup } from "../job.js";
import type { Options } from "../options/options.js";
import { colourLevel } from "../output/colour.js";
import { EXIT, warn } from "../output/messages.js";

export async function play(argument: string | undefined, options: Options, mode: "run" | "edit"): Promise<void> {
  checkPatternOptions(argument, options);
  if (!process.stdout.isTTY) {
    throw new LifeError("usage", "edit needs a terminal; to write a pattern to a pipe or a file, use life dump");
  }
  const { zoom, view, theme, speed, until, density = DEFAULT_DENSITY } = options;
  const gridSize = gridSizeFor({ mode, size: terminalSize(), zoom });
  const loaded = await (mode === "edit" ? loadToEdit : loadArgument)(argument, options, gridSize);
  const { pattern } = loaded;
  const stopAt = lastGenerationOf(pattern, options);
  const recoveryFolder = path.join(process.env.XDG_STATE_HOME || path.join(os.homedir(), ".local", "state"), "life");
  const universe = await createUniverse(pattern, options);
  try {
    const state = openingState(pattern, {
      ...{ mode, size: terminalSize(), zoom, view, theme, speed, stopAt, until },
      title: argument === undefined || argument === "-" ? (pattern.name ?? "untitled") : path.basename(argument),
      // A recovered drawing is to be saved somewhere better.
      path: loaded.path && path.dirname(path.resolve(loaded.path)) === recoveryFolder ? undefined : loaded.path,
      notes: notesOf(loaded, options, recoveryNote(recoveryFolder, loaded.path)),
      library: catalogue(),
    });
    const saver = new Saver(loaded.path);
    const level = colourLevel(options, true);
    const player = new Player({ state, pattern, universe, saver, colourLevel: level, density, recoveryFolder });
    const ending = await player.ending;
    if (ending.rescue) warn(ending.rescue);
    if (ending.cause === "bug") throw ending.error;
    // A save that was given up would otherwise run on, and keep the shell waiting.
    if (ending.cause === "interrupt") process.exit(EXIT.interrupted);
    if (ending.hasFallenShort) process.exitCode = EXIT.endNotReached;
  } finally {
    universe.dispose();
  }
}

/** With no pattern, or the name of a file that is not there yet, the grid starts empty. */
async function loadToEdit(name: string | undefined, options: Options, gridSize: Size): Promise<Loaded> {
  const empty = () => load({ kind: "empty" }, loadOptionsOf(options, gridSize));
  if (name === undefined && !wantsSoup(options)) return empty();
  try {
    const loaded = await loadArgument(name, options, gridSize);
    // With an extension, the user may have meant a file of their own.
    if (name === undefined || !path.extname(name) || existsSync(name)) return loaded;
    return { ...loaded, notes: [`there is no file ${name} here, so this is the bundled pattern`, ...loaded.notes] };
  } catch (error) {
    if (name === undefined || !(error instanceof LifeError) || error.code !== "not-found") throw error;
    // A folder that is missing is better found now than after an hour's drawing.
    checkWritable(name);
    const loaded = await empty();
    return { ...loaded, path: name, notes: [`${name} is new; ctrl-s creates it`, ...loaded.notes] };
  }
}

function notesOf({ notes, warnings }: Loaded, { quiet, every, last }: Options, recovery?: string): string[] {
  const unused = every || last ? [`${last ? "--last" : "--every"} is for a pipe; here, --speed sets the pace`] : [];
  const all = [...(recovery ? [recovery] : []), ...warnings, ...(quiet ? [] : [...notes, ...unused])];
  return all.map(printable);
}
