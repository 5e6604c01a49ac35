// From what a file says, and the options, to a pattern that is ready to run.
import { LifeError } from "../base/error.js";
import type { Box } from "../cells/box.js";
import { splitEdgeComment } from "../formats/description.js";
import { DEFAULT_RULE, type PatternFile } from "../formats/format.js";
import { type CarriedModel, splitModelComments } from "../formats/model-comments.js";
import { type Grid, gridBox, isBounded, PLANE, type PlainEdge } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { findRule, type RulePlaces, ruleFrom } from "../rules/find.js";
import { isModelName } from "../rules/model/bundled.js";
import type { LoadOptions } from "./options.js";
import { chooseGrid, DEFAULT_SIZE, gridWithRoom, place, sizeToHold } from "./placement.js";
import { gridOfSuffix, type RuleSpec, splitRuleSpec, withSettings } from "./rule-spec.js";
import { unmarked, withMarksOf, withRuleStates } from "./states.js";

export async function patternFromFile(
  original: PatternFile,
  override: RuleSpec | undefined,
  options: LoadOptions,
  places: RulePlaces,
): Promise<{ pattern: Pattern; notes: string[] }> {
  const notes = [...(original.notes ?? [])];
  const { edge, comments: others } = splitEdgeComment(original.comments);
  const { carried, comments } = splitModelComments(others);
  const spec = await ruleSpecOf(original, override, { edge, carried }, places);
  // A file's parameters and seed belong to its own model, which --rules may also name.
  const own = carried?.source === spec.rule.source ? carried : undefined;
  const named = await withSettings(spec.rule, options, notes, own);
  const suffixGrid = gridWithRoom(spec, options.size ? [] : notes);
  const given = override ? { ...original, cells: withMarksOf(named, original, notes) } : original;
  const marked = { rule: named, cells: withRuleStates(given, named, notes) };
  const { rule, cells } = (!(options.marks && named.marks?.canBeKept) && unmarked(named, marked.cells)) || marked;
  const advice = named.marks?.canBeKept ? "; --marks keeps its marks" : "";
  if (rule !== named) notes.push(`${named.id} runs as its base rule, ${rule.id}${advice}`);
  const file = { ...original, cells };

  const imageGrid: Grid | undefined = file.isImage && file.size ? { edge: "dead", ...file.size } : undefined;
  const ownGrid = suffixGrid ?? imageGrid ?? PLANE;
  const grid = chooseGrid(ownGrid, options, () => sizeToHold(file, options.defaultSize ?? DEFAULT_SIZE));
  const { name, author } = file;
  const generation = options.startGeneration ?? file.generation ?? 0n;
  const pattern = { name, author, comments, rule, grid, generation, cells: place(file, grid, notes) };

  if (ownGrid === imageGrid && !options.edge && touchesEdge(pattern)) {
    notes.push("live cells touch the image's edge, beyond which all is dead; --edge infinite gives them room");
  }
  if (options.size && options.edge === "infinite") notes.push("--size has no effect with --edge infinite");
  return { pattern, notes };
}

/** The rule of `--rules` replaces the file's, and so does its grid if it has one. What is replaced is not checked. */
async function ruleSpecOf(
  file: PatternFile,
  override: RuleSpec | undefined,
  { edge, carried }: { edge?: PlainEdge; carried?: CarriedModel },
  places: RulePlaces,
): Promise<RuleSpec> {
  const { name, suffix } = splitRuleSpec(file.rule ?? DEFAULT_RULE);
  const fileGrid = () => {
    const grid = gridOfSuffix(suffix);
    return edge && grid?.edge === "dead" && isBounded(grid) ? { ...grid, edge } : grid;
  };
  const fileRule = () => (carried && isModelName(name) ? ruleFrom({ id: name, ...carried }) : findRule(name, places));
  try {
    return { rule: override?.rule ?? (await fileRule()), grid: override?.grid ?? fileGrid() };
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
