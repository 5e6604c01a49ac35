// `life edit`, and `life run` on a terminal.
import { existsSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { LifeError } from "../../base/error.js";
import { printable } from "../../base/text.js";
import { checkWritable, discardUnfinishedFiles } from "../../export/safe-file.js";
import type { Size } from "../../formats/format.js";
import { catalogue } from "../../load/catalogue.js";
import { type Loaded, load } from "../../load/load.js";
import { Document } from "../../player/document/document.js";
import { recoveryNote } from "../../player/document/files/recovery.js";
import { gridSizeFor, type Opening, openingModel } from "../../player/opening.js";
import { Player, type Setup } from "../../player/player.js";
import { hasMouse, Terminal, terminalSize } from "../../player/terminal/terminal.js";
import type { Rule } from "../../rules/rule.js";
import { checkUntil } from "../../run/until.js";
import { checkPatternOptions, hasChanges, loadArgument, loadOptionsOf, rulePathOf, wantsSoup } from "../input.js";
import type { Options } from "../options/options.js";
import { colourLevel } from "../output/colour.js";
import { EXIT, note, warn } from "../output/messages.js";
import { lastGenerationOf } from "../running.js";

type Mode = "run" | "edit";

export async function play(argument: string | undefined, options: Options, mode: Mode): Promise<void> {
  checkPatternOptions(argument, options);
  if (!process.stdout.isTTY) {
    throw new LifeError("usage", "edit needs a terminal; to write a pattern to a pipe or a file, use life dump");
  }
  const recoveryFolder = path.join(process.env.XDG_STATE_HOME || path.join(os.homedir(), ".local", "state"), "life");
  const player = new Player({
    ...(await openForPlayer(argument, options, { mode, size: terminalSize, recoveryFolder })),
    colourLevel: colourLevel(options, true),
    recoveryFolder,
    openDisplay: (listener) => new Terminal(listener),
  });
  const exit = await player.exit;
  for (const message of exit.advice) note(message, options);
  if (exit.rescue) warn(exit.rescue);
  if (exit.cause === "bug") throw exit.error;
  if (exit.cause === "interrupt") {
    // A save that was given up would otherwise run on, and keep the shell waiting.
    discardUnfinishedFiles();
    process.exit(EXIT.interrupted);
  }
  if (exit.hasMissedEnd) process.exitCode = EXIT.endNotReached;
}

/** What the player starts with. The size is asked for twice, as the window may change while a large file loads. */
export async function openForPlayer(
  argument: string | undefined,
  options: Options,
  { mode, size, recoveryFolder }: { mode: Mode; size: () => Opening["size"]; recoveryFolder: string },
): Promise<Pick<Setup, "document" | "model">> {
  const { zoom, view, theme, speed } = options;
  const loadFor = (rule?: Rule) =>
    (mode === "edit" ? loadToEdit : loadArgument)(
      argument,
      { ...options, marks: true },
      gridSizeFor({ mode, size: size(), zoom }, rule),
    );
  const first = await loadFor();
  // A model opens with the panel, which leaves its start less room to fill. A pipe cannot be read again.
  const isTooWide =
    mode === "run" && first.isOwnStart && first.pattern.rule.sourcePath && !options.size && options.seed === undefined;
  const loaded = isTooWide ? await loadFor(first.pattern.rule) : first;
  const { pattern } = loaded;
  if (options.until !== undefined) checkUntil(options.until, pattern.rule);
  const stopAt = lastGenerationOf(pattern, options);
  const origin = {
    title:
      argument === undefined || argument === "-"
        ? (pattern.name ?? "untitled")
        : loaded.path
          ? path.basename(argument)
          : argument,
    // A recovered drawing is to be saved somewhere better.
    path: loaded.path && path.dirname(path.resolve(loaded.path)) === recoveryFolder ? undefined : loaded.path,
    notes: notesOf(loaded, options, recoveryNote(recoveryFolder, loaded.path)),
    embedsRule: loaded.embedsRule,
    isAltered: hasChanges(options),
    isOwnStart: loaded.isOwnStart && !hasChanges(options),
  };
  const document = await Document.open(pattern, origin, { ...options, rulePath: rulePathOf(options) });
  const model = openingModel(document, { mode, size: size(), zoom, view, theme, speed, stopAt, library: catalogue() });
  return { document, model };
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
    const advice = !path.extname(name) && (await (await import("../../load/unknown-name.js")).adviceOn(name));
    const opening = `${name} is new; ctrl-s creates it${advice ? ` (or ${advice})` : ""}`;
    return { ...loaded, path: name, notes: [opening, ...loaded.notes] };
  }
}

function notesOf({ notes, warnings }: Loaded, { quiet, every, last }: Options, recovery?: string): string[] {
  const unused = every || last ? [`${last ? "--last" : "--every"} is for a pipe; here, ↑ and ↓ set the pace`] : [];
  const mouse = hasMouse() ? [] : ["on Windows the mouse needs a newer version of Node; the keys do everything"];
  const all = [...(recovery ? [recovery] : []), ...warnings, ...(quiet ? [] : [...notes, ...unused, ...mouse])];
  return all.map(printable);
}
