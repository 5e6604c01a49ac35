// Where patterns and rules come from, once the player is running.

import { randomInt } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Box } from "../../../cells/box.js";
import type { Cells } from "../../../cells/cells.js";
import type { EngineOptions } from "../../../engine/universe.js";
import type { Size } from "../../../formats/format.js";
import { readPatternFile } from "../../../formats/readers.js";
import { bundledPath } from "../../../load/catalogue.js";
import { type Loaded, load } from "../../../load/load.js";
import { ownStart } from "../../../load/models.js";
import { DEFAULT_DENSITY, type LoadOptions } from "../../../load/options.js";
import { labelled } from "../../../load/read-input.js";
import type { Pattern } from "../../../pattern/pattern.js";
import { soup } from "../../../pattern/soup.js";
import { isModelRule } from "../../../rules/model/model.js";
import type { Rule } from "../../../rules/rule.js";
import type { Until } from "../../../run/until.js";
import type { StampSource } from "../stamp.js";

/** What the command line chose for the whole session. */
export interface Settings extends EngineOptions, Pick<LoadOptions, "rulePath" | "density" | "mix" | "seed" | "size"> {
  readonly until?: Until;
}

/** Seeds are shown, and are to be short enough to type. */
const SEEDS = 1e9;
const WATCH_EVERY_MS = 200;

export const PASTED_TEXT = "the pasted text";

/** A path as it was typed, with no shell to expand it. */
export function withHomeExpanded(typed: string): string {
  return typed.replace(/^~(?=[/\\])/, () => os.homedir());
}

/** A path, a bundled name, an apgcode or whatever else the command line takes. */
export function loadNamed(name: string, settings: Settings, defaultSize?: Size): Promise<Loaded> {
  return load({ kind: "name", name: withHomeExpanded(name) }, { ...optionsOf(settings), defaultSize });
}

/** Read from the package, since a local file of the same name would win over a name. */
export async function loadBundled(name: string, settings: Settings): Promise<Pattern> {
  const bytes = readFileSync(bundledPath(`${name}.rle`));
  return (await load({ kind: "bytes", bytes, label: name }, optionsOf(settings))).pattern;
}

/** Text that names no rule is taken to be for the board's, if that has its states. */
export async function loadPasted(text: string, rule: Rule, settings: Settings): Promise<StampSource> {
  const bytes = Buffer.from(text);
  const { file } = await readPatternFile(bytes, { rule }).catch((error) =>
    Promise.reject(labelled(error, PASTED_TEXT)),
  );
  if (file.rule === undefined && file.cells.highestState < rule.states.length)
    return { cells: file.cells, rule, isPlain: true };
  return (await load({ kind: "bytes", bytes, label: PASTED_TEXT }, { ...optionsOf(settings), edge: "infinite" }))
    .pattern;
}

/** As `--rules` reads it. A table may also lie beside the file. The grid is that of the suffix, or else the plane. */
export async function loadRule(
  text: string,
  settings: Settings,
  file?: string,
): Promise<Pick<Pattern, "rule" | "grid">> {
  const rulePath = [...(settings.rulePath ?? []), ...(file ? [path.dirname(withHomeExpanded(file))] : [])];
  return (await load({ kind: "empty" }, { ...optionsOf(settings), rulePath, rule: withHomeExpanded(text) })).pattern;
}

function optionsOf({ rulePath, maxMemory }: Settings): LoadOptions {
  return { rulePath, maxMemory, marks: true };
}

export function randomSoup(area: Box, rule: Rule, { density = DEFAULT_DENSITY, mix }: Settings): Cells {
  return soup(area, rule, density, randomSeed(), mix?.length === rule.species.length ? mix : undefined);
}

export function randomSeed(): number {
  return randomInt(SEEDS);
}

/** A model's own start, on the grid that is in use unless the model's `grid` line has changed since it was made. */
export function ownStartOf(
  rule: Rule,
  seed: number,
  before: Pick<Pattern, "rule" | "grid">,
  { density, mix: shares, size }: Settings,
): Pick<Pattern, "rule" | "grid" | "cells"> {
  if (!isModelRule(rule)) throw new Error(`${rule.id} is not a model`);
  const mix = shares?.length === rule.species.length ? shares : undefined;
  const { grid } = before;
  if (rule.model.grid && isModelRule(before.rule) && !isDeepStrictEqual(before.rule.model.grid, rule.model.grid)) {
    return ownStart(rule, { density, mix }, seed).pattern;
  }
  if (grid.edge === "infinite") return ownStart(rule, { density, mix, size, edge: "infinite" }, seed).pattern;
  return { ...ownStart(rule, { density, mix }, seed, grid).pattern, grid };
}

/**
 * Watches one file at a time. It polls the path, and so also sees a save by rename, through a link or over a network.
 * Node's `watchFile` takes its first look some time later, and would miss a save before that.
 */
export class FileWatcher {
  private path: string | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly onChange: () => void) {}

  watch(path: string | undefined): void {
    if (path === this.path) return;
    clearInterval(this.timer);
    this.path = path;
    if (path === undefined) return;
    let seen = versionOf(path);
    this.timer = setInterval(() => {
      const before = seen;
      seen = versionOf(path);
      if (seen !== before) this.onChange();
    }, WATCH_EVERY_MS).unref();
  }
}

function versionOf(path: string): string | undefined {
  try {
    const { ino, size, ctimeMs } = statSync(path);
    return `${ino} ${size} ${ctimeMs}`;
  } catch {
    return undefined;
  }
}
