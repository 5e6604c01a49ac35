// Wraps the inner objects in the public types, so that nothing else of them can come to be relied on.
import { LifeError } from "../base/error.js";
import { eachCell } from "../cells/cells.js";
import { populationOf } from "../cells/population.js";
import type { Universe } from "../engine/universe.js";
import { writtenArea } from "../formats/written-area.js";
import type { Pattern } from "../pattern/pattern.js";
import type { Rule } from "../rules/rule.js";
import { wholeNumber } from "./checks.js";
import type * as Public from "./types.js";

const innerPatterns = new WeakMap<Public.Pattern, Pattern>();

export function publicRule({ id, states }: Rule): Public.Rule {
  return { id, states: states.map(({ name }) => name) };
}

export function publicPattern(inner: Pattern): Public.Pattern {
  const { name, author, comments, rule, grid, generation, cells } = inner;
  const pattern: Public.Pattern = Object.freeze({
    name,
    author,
    comments: [...comments],
    rule: publicRule(rule),
    grid: { edge: grid.edge, width: grid.width, height: grid.height },
    generation,
    population: populationOf(rule, cells),
    bounds: { ...cells.bounds },
    *cells() {
      const corner = writtenArea(cells, undefined, "a list of cells");
      for (const [x, y, state] of eachCell(cells)) yield { x: corner.x + BigInt(x), y: corner.y + BigInt(y), state };
    },
  });
  innerPatterns.set(pattern, inner);
  return pattern;
}

export function innerPattern(pattern: Public.Pattern): Pattern {
  const inner = innerPatterns.get(pattern);
  if (!inner) throw new LifeError("usage", "a pattern must come from loadPattern, parsePattern or toPattern, awaited");
  return inner;
}

export function publicUniverse(inner: Universe | undefined, start: Pattern): Public.Universe {
  const { states, species } = start.rule;
  const universe = () => {
    if (!inner) throw new LifeError("usage", "this universe has been disposed of");
    return inner;
  };
  return {
    get generation() {
      return universe().generation;
    },
    get population() {
      return universe().population;
    },
    get species() {
      return Object.fromEntries(universe().speciesCounts.map((count, index) => [states[species[index]].name, count]));
    },
    step: (count = 1) => universe().advance(universe().generation + wholeNumber("the generations", count, 0)),
    toPattern: () => publicPattern({ ...start, ...universe().snapshot() }),
    dispose() {
      inner?.dispose();
      inner = undefined;
    },
  };
}
