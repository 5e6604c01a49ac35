// From what a file says, and the options, to a pattern that is ready to run.
import { LifeError } from "../base/error.js";
import type { Box } from "../cells/box.js";
import { splitEdgeComment } from "../formats/description.js";
import type { PatternFile } from "../formats/format.js";
import type { FormatName } from "../formats/readers.js";
import { type Grid, gridBox, isBounded, PLANE, type PlainEdge } from "../pattern/grid.js";
import { parseGridSuffix } from "../pattern/grid-suffix.js";
import type { Pattern } from "../pattern/pattern.js";
import { parseRule } from "../rules/parse.js";
import type { LoadOptions } from "./options.js";
import { chooseGrid, DEFAULT_SIZE, place, sizeToHold } from "./placement.js";
import { type RuleSpec, splitRuleSpec } from "./rule-spec.js";
import { withoutOverlay, withRuleStates } from "./states.js";

export const DEFAULT_RULE = "B3/S23";

export function patternFromFile(
  original: PatternFile,
  format: FormatName,
  override: RuleSpec | undefined,
  options: LoadOptions,
): { pattern: Pattern; notes: string[] } {
  const notes = [...(original.notes ?? [])];
  const { edge, comments } = splitEdgeComment(original.comments);
  const { rule, grid: suffixGrid, overlay } = ruleSpecOf(original, override, edge);
  let file = original;
  if (overlay) file = { ...file, cells: withoutOverlay(file, overlay, rule, notes) };
  file = { ...file, cells: withRuleStates(file, format, rule, notes) };

  const imageGrid: Grid | undefined = format === "png" && file.size ? { edge: "dead", ...file.size } : undefined;
  const given = suffixGrid ?? imageGrid ?? PLANE;
  const grid = chooseGrid(given, options, () => sizeToHold(file, options.defaultSize ?? DEFAULT_SIZE));
  const { name, author } = file;
  const generation = options.startGeneration ?? file.generation ?? 0n;
  const pattern = { name, author, comments, rule, grid, generation, cells: place(file, grid, notes) };

  if (given === imageGrid && !options.edge && touchesEdge(pattern)) {
    notes.push("live cells touch the image's edge, beyond which all is dead; --edge infinite gives them room");
  }
  if (options.size && options.edge === "infinite") notes.push("--size has no effect with --edge infinite");
  return { pattern, notes };
}

/** The option's rule wins, and its grid if it has one. What is overridden need not be understood. */
function ruleSpecOf(file: PatternFile, override: RuleSpec | undefined, edge: PlainEdge | undefined): RuleSpec {
  const { base, overlay, suffix } = splitRuleSpec(file.rule ?? DEFAULT_RULE);
  const fileGrid = () => {
    const grid = suffix === undefined ? undefined : parseGridSuffix(suffix);
    return edge && grid?.edge === "dead" && isBounded(grid) ? { ...grid, edge } : grid;
  };
  try {
    const rule = override?.rule ?? parseRule(base);
    return { rule, grid: override?.grid ?? fileGrid(), overlay: overlay ?? override?.overlay };
  } catch (error) {
    // The fault is in the file, not in how it was asked for.
    throw error instanceof LifeError && error.code === "bad-rule" ? new LifeError("bad-pattern", error.message) : error;
  }
}

function touchesEdge({ grid, cells, rule }: Pattern): boolean {
  const whole = gridBox(grid, cells.bounds);
  const { x, y, width, height } = whole;
  const sides: Box[] = [
    { ...whole, height: 1n },
    { ...whole, width: 1n },
    { ...whole, y: y + height - 1n, height: 1n },
    { ...whole, x: x + width - 1n, width: 1n },
  ];
  const isLive = (value: number, index: number) => index % 3 === 2 && rule.states[value].isPopulation;
  return sides.some((side) => [...cells.rows(side)].some(({ runs }) => runs.some(isLive)));
}
