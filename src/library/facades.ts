// Wraps the inner objects in the public types, so that nothing else of them can come to be relied on.
import { LifeError } from "../base/error.js";
import type { Universe } from "../engine/universe.js";
import { writtenArea } from "../formats/written-area.js";
import type { Pattern } from "../pattern/pattern.js";
import { populationOf } from "../pattern/population.js";
import type { Rule } from "../rules/rule.js";
import type * as Public from "./types.js";

const innerPatterns = new WeakMap<Public.Pattern, Pattern>();

export function publicRule({ id, states }: Rule): Public.Rule {
  return { id, states: states.map(({ name }) => name) };
}

export function publicPattern(inner: Pattern): Public.Pattern {
  const { name, author, comments, rule, generation, cells } = inner;
  const pattern: Public.Pattern = Object.freeze({
    name,
    author,
    comments: [...comments],
    rule: publicRule(rule),
    generation,
    population: populationOf(rule, cells),
    bounds: { ...cells.bounds },
    *cells() {
      const area = writtenArea(cells, undefined, "a list of cells");
      for (const { y, runs } of cells.rows(area)) {
        for (let run = 0; run < runs.length; run += 3) {
          for (let x = runs[run]; x < runs[run] + runs[run + 1]; x++) {
            yield { x: area.x + BigInt(x), y: area.y + BigInt(y), state: runs[run + 2] };
          }
        }
      }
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

export function publicUniverse(universe: Universe, start: Pattern): Public.Universe {
  const { states, species } = start.rule;
  return {
    get generation() {
      return universe.generation;
    },
    get population() {
      return universe.population;
    },
    get species() {
      return Object.fromEntries(universe.speciesCounts.map((count, index) => [states[species[index]].name, count]));
    },
    step: (generations = 1) => universe.advance(universe.generation + wholeNumber("the generations", generations, 0)),
    toPattern: () => publicPattern({ ...start, ...universe.snapshot() }),
    dispose: () => universe.dispose(),
  };
}

export function wholeNumber(what: string, value: bigint | number, least: number): bigint {
  if ((typeof value === "bigint" || Number.isSafeInteger(value)) && value >= least) return BigInt(value);
  throw new LifeError("usage", `${what} must be a whole number of at least ${least}, and a bigint if past 2^53`);
}
