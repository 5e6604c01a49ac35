// Makes the cells that a model's `grid` and `start` lines describe.
import { type Box, box, EMPTY_BOX } from "../cells/box.js";
import { type Grid, gridBox } from "../pattern/grid.js";
import type { Pattern } from "../pattern/pattern.js";
import { scattered, soup } from "../pattern/soup.js";
import type { Model, ModelRule } from "../rules/model/model.js";
import { tuned } from "../rules/model/rule.js";
import { DEFAULT_DENSITY, type LoadOptions } from "./options.js";
import type { RuleSpec } from "./rule-spec.js";
import { type RandomStart, randomSoup, soupSpace } from "./soups.js";

/**
 * The start that a model gives itself, under its rule with this seed. As with a soup, what a seed gives must never
 * change. `grid` is that of a suffix on the rule's name.
 */
export function ownStart(given: ModelRule, options: LoadOptions, seed: number, grid?: Grid): RandomStart {
  const { model, shares } = given;
  const rule = tuned(given, { seed });
  const { size, edge } = (!grid && model.grid) || {};
  const spec: RuleSpec = { rule, grid: grid ?? (size && { edge: "wrap", ...size }) };
  const choices = { ...options, edge: options.edge ?? edge };
  const named = (pattern: Pattern) => ({ ...pattern, name: model.id.replace(/\.model$/, "") });
  if (model.shares.length + model.placed.length === 0) {
    const { pattern, recipe } = randomSoup(spec, choices, seed);
    return { pattern: named(pattern), recipe };
  }

  const space = soupSpace(spec, choices, seed);
  const area = gridBox({ edge: "dead", ...space.size }, EMPTY_BOX);
  const { density, mix } = options;
  const states = model.shares.map(({ state }) => state);
  const total = shares.reduce((sum, share) => sum + share, 0);
  const patches = model.placed.map(({ place, state }) => ({ box: boxAt(place, area), state }));
  const cells =
    density !== undefined || mix
      ? soup(area, rule, density ?? DEFAULT_DENSITY, seed, mix, patches)
      : scattered(area, states, shares, total, seed, patches);
  const generation = options.startGeneration ?? 0n;
  return { pattern: named({ comments: [], rule, grid: space.grid, generation, cells }), recipe: space.recipe };
}

/** With no `start` line and no species, only the first state is there to begin with, so nothing can spread. */
export function startNotes({ model: { id, shares, placed, species, states } }: ModelRule): string[] {
  if (shares.length + placed.length + species.length > 0 || states.length < 3) return [];
  const [, first, second] = states.map(({ name }) => name);
  return [
    `${id} has no start line, so no cell starts as ${second}; add one such as "start ${first} 0.9, ${second} 0.1"`,
  ];
}

/** Whether another seed would give another run. */
export function dependsOnSeed({ model, shares, seed }: ModelRule, { density, mix }: LoadOptions): boolean {
  const isSoup = density !== undefined || mix !== undefined || model.shares.length + model.placed.length === 0;
  return seed !== undefined || isSoup || shares.some((share) => share > 0 && share < 1);
}

function boxAt(place: Model["placed"][number]["place"], area: Box): Box {
  const { x, y, width, height } = area;
  return {
    centre: box(0, 0, 1, 1),
    left: { ...area, width: 1n },
    right: { ...area, x: x + width - 1n, width: 1n },
    top: { ...area, height: 1n },
    bottom: { ...area, y: y + height - 1n, height: 1n },
  }[place];
}
