import { LifeError } from "../base/error.js";
import { COMBINATIONS } from "../cells/blocks.js";
import { box } from "../cells/box.js";
import { createUniverse as createInnerUniverse } from "../engine/create.js";
import { paste } from "../engine/engine.js";
import { ENGINE_OPTIONS, type EngineOptions, type Universe } from "../engine/universe.js";
import { checkSameBackground, checkSameRule } from "../run/changes.js";
import { check, checkOptions, either, oneOf, whole, wholeBetween, wholeNumber } from "./checks.js";
import { checkOnGrid, publicPattern, unwrap } from "./pattern.js";
import type * as Public from "./types.js";

export const UNIVERSE_CHECKS = { engine: oneOf(ENGINE_OPTIONS), threads: whole(1), maxMemory: whole(1) };

export function engineOptionsOf({ engine, threads, maxMemory }: Public.UniverseOptions): EngineOptions {
  return { engine, threads: threads && Number(threads), maxMemory: maxMemory && Number(maxMemory) };
}

export async function publicUniverse(
  pattern: Public.Pattern,
  options: Public.UniverseOptions,
): Promise<Public.Universe> {
  checkOptions(options, UNIVERSE_CHECKS);
  const { inner: start, context } = unwrap(pattern);
  const { rule, grid } = start;
  const { states, species } = rule;
  let inner: Universe | undefined = await createInnerUniverse(start, engineOptionsOf(options));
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
      return Object.fromEntries(species.map((state) => [states[state].name, universe().count(state)]));
    },
    count(state) {
      const names = states.slice(1).map(({ name }) => name);
      check(`a state of ${rule.id}`, state, either(oneOf([...new Set(names)]), wholeBetween(1, names.length)));
      const counted =
        typeof state === "number" ? [state] : names.flatMap((name, index) => (name === state ? index + 1 : []));
      return counted.reduce((sum, each) => sum + universe().count(each), 0n);
    },
    step: (count = 1) => universe().advance(universe().generation + wholeNumber("the generations", count, 0)),
    set(x, y, state = 1) {
      check(`a state of ${rule.id}`, state, wholeBetween(0, states.length - 1));
      const cell = { x: wholeNumber("x", x), y: wholeNumber("y", y), state };
      checkOnGrid(box(cell.x, cell.y, 1, 1), grid);
      universe().paint([cell]);
    },
    place(part, operation = "or") {
      check("the operation", operation, oneOf(COMBINATIONS));
      const other = unwrap(part).inner;
      checkSameRule(rule, other.rule, "read them with the same rule option");
      checkSameBackground(rule, universe().generation - other.generation, "both generations must be even, or both odd");
      if (operation === "or" || operation === "xor") checkOnGrid(other.cells.bounds, grid);
      paste(universe(), other.cells, operation);
    },
    toPattern: () => publicPattern({ ...start, ...universe().snapshot() }, context),
    dispose() {
      inner?.dispose();
      inner = undefined;
    },
  };
}
