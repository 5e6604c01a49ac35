// Making a file's states those of the rule that will run it.
import { LifeError } from "../base/error.js";
import type { Cells } from "../cells/cells.js";
import { TileBuilder } from "../cells/tiles/builder.js";
import { TileCells } from "../cells/tiles/tile-cells.js";
import type { PatternFile } from "../formats/format.js";
import type { FormatName } from "../formats/readers.js";
import type { Overlay } from "../rules/families/overlay.js";
import { type Rule, WALL } from "../rules/rule.js";

const OVERLAY_STATES: Record<Overlay, number> = { History: 7, Super: 26, Investigator: 21 };
/** In History and Super it kills the cells beside it, which no base rule can do. */
const BOUNDARY = 6;

/** Under History and Super, odd states are alive and even ones only mark the ground. */
export function withoutOverlay(file: PatternFile, overlay: Overlay, rule: Rule, notes: string[]): Cells {
  const { cells } = file;
  const highest = cells.highestState;
  if (highest >= OVERLAY_STATES[overlay])
    throw lackedState(file, `${overlay} rules end at ${OVERLAY_STATES[overlay] - 1}`);
  const inexact = overlay === "Investigator" ? highest > 1 && highest : cells.count(BOUNDARY) > 0n && BOUNDARY;
  if (inexact) {
    const cause = `state ${inexact} of ${overlay} rules acts on its neighbours, so ${rule.id} would not run it exactly`;
    throw new LifeError("bad-pattern", `${cause}; remove those cells, or run it in Golly`);
  }
  notes.push(`the ${overlay} rule runs as its base rule, ${rule.id}${highest > 1 ? ", without its markings" : ""}`);
  if (highest <= 1) return cells;
  const { store, originX, originY } = cells.toTiles();
  const { offsets, tileCount, bitPlanes } = store;
  return new TileCells({ offsets, tileCount, bitPlanes: [bitPlanes[0]] }, originX, originY);
}

export function withRuleStates(file: PatternFile, format: FormatName, rule: Rule, notes: string[]): Cells {
  const { cells } = file;
  const highest = cells.highestState;
  if (format === "cells" && highest > 1 && !rule.states[highest]?.symbol) {
    const meaning = highest === WALL ? '"#" is a wall' : '"B" is the blue species';
    const advice = 'use "O" for a live cell, or --rules invasion';
    throw new LifeError("bad-pattern", `${whereIn(file)}${meaning}, a state that ${rule.id} lacks; ${advice}`);
  }
  if (highest < rule.states.length) return cells;
  if (format !== "mcell") {
    const slip = format === "rle" && rule.states.length === 2 ? ' (in RLE, "b" and "o" are lower case)' : "";
    throw lackedState(file, `${rule.id} ends at ${rule.states.length - 1}${slip}`);
  }
  notes.push(`states that ${rule.id} lacks were read as alive, since MCell uses them to colour live cells`);
  return withHighStatesAlive(cells, rule.states.length);
}

function whereIn(file: PatternFile): string {
  return file.locateHighestState ? `${file.locateHighestState()}: ` : "";
}

function lackedState(file: PatternFile, range: string): LifeError {
  const cause = `the pattern uses state ${file.cells.highestState}, but ${range}`;
  return new LifeError(
    "bad-pattern",
    `${whereIn(file)}${cause}; the rule, in the file or in --rules, must have that state`,
  );
}

function withHighStatesAlive(cells: Cells, stateCount: number): Cells {
  const builder = new TileBuilder();
  for (const { y, runs } of cells.rows(cells.bounds)) {
    for (let run = 0; run < runs.length; run += 3) {
      builder.fill(runs[run], y, runs[run + 1], runs[run + 2] < stateCount ? runs[run + 2] : 1);
    }
  }
  return builder.build(cells.bounds.x, cells.bounds.y);
}
