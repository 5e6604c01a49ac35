// Patterns that are made and not read: random soups, and Catagolue's named ones.
import { LifeError } from "../base/error.js";
import { quote } from "../base/text.js";
import { box, EMPTY_BOX } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import type { Size } from "../formats/format.js";
import { type Grid, gridBox, PLANE } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { soup } from "../pattern/soup.js";
import { DEFAULT_DENSITY, type LoadOptions } from "./options.js";
import { chooseGrid, DEFAULT_SIZE, finiteSize, gridWithRoom } from "./placement.js";
import { plainRuleOf, type RuleSpec } from "./rule-spec.js";

export interface RandomStart {
  readonly pattern: Pattern;
  /** The options to add for the same start anywhere, whatever the terminal's size. */
  readonly recipe: string;
}

export function randomSoup(spec: RuleSpec, options: LoadOptions, seed: number): RandomStart {
  const rule = options.marks && spec.rule.marks?.canBeKept ? spec.rule : plainRuleOf(spec.rule);
  const { grid, size, recipe } = soupSpace(spec, options, seed);
  const area = grid === PLANE ? box(0, 0, size.width, size.height) : gridBox({ ...grid, ...size }, EMPTY_BOX);
  const cells = soup(area, rule, options.density ?? DEFAULT_DENSITY, seed, options.mix);
  return { pattern: { comments: [], rule, grid, generation: options.startGeneration ?? 0n, cells }, recipe };
}

/** The grid of a random start, and the size of the area that it fills. */
export function soupSpace(
  spec: RuleSpec,
  options: LoadOptions,
  seed: number,
): { grid: Grid; size: Size; recipe: string } {
  const defaultSize = (options.seed === undefined && !spec.grid && options.defaultSize) || DEFAULT_SIZE;
  const given = gridWithRoom(spec) ?? { edge: "wrap", ...defaultSize };
  const grid = chooseGrid(given, options, () => defaultSize);
  const size = options.size ?? finiteSize(given, defaultSize);
  return { grid, size, recipe: spec.grid ? `--seed ${seed}` : `--seed ${seed} --size ${size.width}x${size.height}` };
}

/** The soup that an argument such as soup:C1/test12 names. */
export async function soupNamed(argument: string): Promise<Cells> {
  const [, symmetry, text] = /^soup:([^/]*)\/(.*)$/is.exec(argument) ?? [];
  if (!symmetry) {
    throw new LifeError("usage", `${quote(argument)} needs a symmetry and a text, as in soup:C1/test12`);
  }
  const { namedSoup } = await import("../pattern/named-soup.js");
  return namedSoup(symmetry, text);
}
