// Changing a pattern before it runs. Its grid and its generation stay as they are.
import { LifeError } from "../base/error.js";
import { composed, FLIPS, type Orientation, ROTATIONS, UNCHANGED } from "../base/orientation.js";
import type { Box } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import { cropped } from "../cells/operations/crop.js";
import { oriented } from "../cells/operations/orient.js";
import { createUniverse } from "../engine/create.js";
import type { EngineOptions } from "../engine/universe.js";
import type { Pattern } from "../pattern/pattern.js";
import { isSameRule } from "../rules/definition.js";
import type { Rule } from "../rules/rule.js";
import { type SliceOptions, TimeSlicer } from "./time-slicer.js";

/** They apply in this order. */
export interface Changes {
  readonly advance?: bigint;
  readonly crop?: Box;
  readonly flip?: readonly (keyof typeof FLIPS)[];
  readonly rotate?: 0 | keyof typeof ROTATIONS;
  /** Where the top-left corner of the bounding box goes. */
  readonly at?: { readonly x: bigint; readonly y: bigint };
}

/** The cells may come to lie outside a bounded grid. */
export async function changedCells(pattern: Pattern, changes: Changes, options: AdvanceOptions = {}): Promise<Cells> {
  const { advance, crop, at } = changes;
  let { cells } = pattern;
  if (advance) {
    checkSameBackground(pattern.rule, advance, "advance it by an even number");
    cells = await cellsAfter(pattern, advance, options);
  }
  if (crop) cells = cropped(cells, crop);
  if (orientationOf(changes) !== UNCHANGED) cells = oriented(cells, orientationOf(changes));
  return at ? cells.moved(at.x - cells.bounds.x, at.y - cells.bounds.y) : cells;
}

export function orientationOf({ flip = [], rotate }: Changes): Orientation {
  return [...flip.map((axis) => FLIPS[axis]), rotate ? ROTATIONS[rotate] : UNCHANGED].reduce(composed);
}

/** An orientation, and the changes that give it. */
export interface Turn {
  readonly orientation: Orientation;
  readonly flip: "" | "x";
  readonly rotate: 0 | keyof typeof ROTATIONS;
}

/** Those that a rule treats alike: first the ones with no flip, and then by the least rotation. */
export function turnsUnder(rule: Rule): Turn[] {
  const symmetries = rule.symmetries();
  return (["", "x"] as const)
    .flatMap((flip) =>
      ([0, 90, 180, 270] as const).map((rotate) => ({
        flip,
        rotate,
        orientation: orientationOf({ flip: flip ? [flip] : [], rotate }),
      })),
    )
    .filter(({ orientation }) => symmetries.includes(orientation));
}

/** What to tell someone who turns or mirrors a pattern in a way that its rule does not treat alike. */
export function asymmetryNote(rule: Rule, orientation: Orientation): string | undefined {
  if (orientation === UNCHANGED || rule.symmetries().includes(orientation)) return undefined;
  return `${rule.id} does not treat that turn or mirror image alike, so the pattern may run differently`;
}

export function oddMoveNote({ id }: Rule): string {
  return `${id} is on a triangular grid, where a move by an odd x + y changes the pattern`;
}

/** For patterns that are to be combined. */
export function checkSameRule(first: Rule, other: Rule, advice: string): void {
  if (isSameRule(first, other)) return;
  const rules = first.id === other.id ? `two tables named ${first.id}` : `${first.id} and ${other.id}`;
  throw new LifeError("conflict", `the patterns are under different rules, ${rules}; ${advice}`);
}

/** Cells hold their difference from the background, so they cannot be moved to a generation with the other one. */
export function checkSameBackground(rule: Rule, generations: bigint, advice: string): void {
  if (rule.background !== "odd-generations" || generations % 2n === 0n) return;
  throw new LifeError("conflict", `under ${rule.id} the background is alive in every other generation; ${advice}`);
}

export interface AdvanceOptions extends EngineOptions, Omit<SliceOptions, "onPause"> {
  /** Is told, in each pause, how many generations have been run. */
  readonly onProgress?: (generations: bigint) => unknown;
}

/** A pattern's cells some generations on. */
export async function cellsAfter(pattern: Pattern, generations: bigint, options: AdvanceOptions = {}): Promise<Cells> {
  const lastGeneration = pattern.generation + generations;
  const universe = await createUniverse(pattern, { ...options, lastGeneration });
  const onPause = () => options.onProgress?.(universe.generation - pattern.generation);
  try {
    await new TimeSlicer({ ...options, onPause }).advance(universe, lastGeneration);
    return universe.snapshot().cells;
  } finally {
    universe.dispose();
  }
}
