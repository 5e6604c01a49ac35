// The ways in which a program gets a pattern.
import * as v from "valibot";
import { cellsFrom } from "../cells/operations/make.js";
import { loadEngines, type UniverseStarter } from "../engine/create.js";
import type { Cell } from "../engine/universe.js";
import { load } from "../load/load.js";
import type { Source } from "../load/options.js";
import { PLAIN_EDGES } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { MAX_STATES } from "../rules/rule.js";
import {
  ANYTHING,
  arrayOf,
  between,
  check,
  checkOptions,
  either,
  ofType,
  oneOf,
  recordOf,
  SIZE,
  whole,
  wholeBetween,
  wholeNumber,
} from "./checks.js";
import { publicPattern } from "./pattern.js";
import type * as Public from "./types.js";

export const RULE_PATH = arrayOf(ofType("string"));
const PARAMETERS = recordOf("{ infection: 0.1 }", between(-Number.MAX_VALUE, Number.MAX_VALUE));

// Switches take any value, as conditions in JavaScript do.
const PATTERN_CHECKS = {
  rule: [v.string(), "a string, such as a parsed rule's id"] as const,
  parameters: PARAMETERS,
  seed: wholeBetween(0),
  rulePath: RULE_PATH,
  marks: ANYTHING,
  size: SIZE,
  edge: oneOf(PLAIN_EDGES),
  startGeneration: whole(0),
  onNote: either(ofType("function"), [v.null(), "left out"]),
};
const LEGEND = recordOf('{ "@": 1, blue: "tree" }', either(ofType("string"), wholeBetween(0)));
const READ_CHECKS = {
  ...PATTERN_CHECKS,
  legend: LEGEND,
  invert: ANYTHING,
  cellSize: either(wholeBetween(1), oneOf(["auto"])),
};
const SOUP_CHECKS = {
  ...PATTERN_CHECKS,
  density: between(0, 1),
  mix: arrayOf(between(0, Number.MAX_SAFE_INTEGER)),
};

export function readPattern(source: Source, options: Public.ReadOptions = {}): Promise<Public.Pattern> {
  checkOptions(options, READ_CHECKS);
  return patternOf(source, options);
}

export function soupPattern(options: Public.SoupOptions = {}): Promise<Public.Pattern> {
  checkOptions(options, SOUP_CHECKS);
  return patternOf({ kind: "soup" }, options);
}

export function cellsPattern(cells: Iterable<Public.CellInput>, options: Public.PatternOptions = {}) {
  checkOptions(options, PATTERN_CHECKS);
  check("the cells", cells, [v.custom((value) => Symbol.iterator in Object(value)), "iterable"]);
  return patternOf({ kind: "cells", cells: cellsFrom(checkedCells(cells)) }, options);
}

function* checkedCells(cells: Iterable<Public.CellInput>): Iterable<Cell> {
  const stateCheck = wholeBetween(0, MAX_STATES - 1);
  for (const cell of cells) {
    const { x, y, state = 1 } = Array.isArray(cell) ? { x: cell[0], y: cell[1], state: cell[2] } : Object(cell);
    check("a cell's state", state, stateCheck);
    yield { x: wholeNumber("a cell's x", x), y: wholeNumber("a cell's y", y), state };
  }
}

async function patternOf(source: Source, options: Public.ReadOptions & Public.SoupOptions): Promise<Public.Pattern> {
  const { onNote, startGeneration: start } = options;
  const startGeneration = start === undefined ? undefined : BigInt(start);
  const { pattern, notes, warnings } = await load(source, { ...options, startGeneration });
  for (const message of [...notes, ...warnings]) onNote?.(message);
  return publicPattern(pattern, { startUniverse: await starterFor(pattern), onNote });
}

/** A pattern that no engine can run may still be read and written, so that error waits until it is run. */
function starterFor({ rule, grid }: Pattern): Promise<UniverseStarter> {
  return loadEngines(rule, grid).catch((error) => () => {
    throw error;
  });
}
