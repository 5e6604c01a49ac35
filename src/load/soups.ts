// Patterns that are made and not read: random soups, and Catagolue's named ones.
import { LifeError } from "../base/error.js";
import { quote } from "../base/text.js";
import { box, EMPTY_BOX } from "../cells/box.js";
import type { Cells } from "../cells/cells.js";
import { gridBox, PLANE } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { soup } from "../pattern/soup.js";
import { DEFAULT_DENSITY, type LoadOptions } from "./options.js";
import { chooseGrid, DEFAULT_SIZE, finiteSize } from "./placement.js";
import { plainRuleOf, type RuleSpec } from "./rule-spec.js";

/** The recipe is the options to add for the same soup anywhere, whatever the terminal's size. */
export function randomSoup(spec: RuleSpec, options: LoadOptions, seed: number): { pattern: Pattern; recipe: string } {
  const rule = options.marks && spec.rule.marks?.canBeKept ? spec.rule : plainRuleOf(spec.rule);
  const defaultSize = (options.seed === undefined && !spec.grid && options.defaultSize) || DEFAULT_SIZE;
  const given = spec.grid ?? { edge: "wrap", ...defaultSize };
  const grid = chooseGrid(given, options, () => defaultSize);
  const { width, height } = options.size ?? finiteSize(given, defaultSize);
  const area = grid === PLANE ? box(0, 0, width, height) : gridBox({ ...grid, width, height }, EMPTY_BOX);
  const cells = soup(area, rule, options.density ?? DEFAULT_DENSITY, seed, options.mix);
  return {
    pattern: { comments: [], rule, grid, generation: options.startGeneration ?? 0n, cells },
    recipe: spec.grid ? `--seed ${seed}` : `--seed ${seed} --size ${width}x${height}`,
  };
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
