// What a written file loses, beyond the pattern's place and grid, and what Golly would make of it.
import type { Pattern } from "../pattern/pattern.js";
import { type Caveats, DEFAULT_RULE, type WriteOptions } from "./format.js";

export function rleCaveats(pattern: Pattern, { embedRule }: WriteOptions): Caveats {
  const { rule } = pattern;
  return caveats([embedRule && !rule.source && `--embed-rule has no effect, as ${rule.id} is not a rule table`]);
}

export function macrocellCaveats({ rule }: Pattern): Caveats {
  const isRefused = rule.background === "odd-generations";
  return caveats([], [isRefused && `Golly cannot open a macrocell file under ${rule.id}; it opens rle`]);
}

export function life106Caveats({ rule }: Pattern): Caveats {
  const states = rule.states.length > 2 ? " or its other states" : "";
  return caveats([
    rule.id !== DEFAULT_RULE &&
      `life106 holds only the places of live cells, not the rule ${rule.id}${states}; rle holds everything`,
  ]);
}

export function cellsCaveats({ rule, generation }: Pattern): Caveats {
  return caveats([
    rule.background === "odd-generations" &&
      generation % 2n === 1n &&
      `cells holds no generation, which matters under ${rule.id}; read it back with --start-gen ${generation}`,
  ]);
}

/** An image is read under Conway's rule, or as invasion if it shows every species. */
export function pngCaveats({ rule, cells }: Pattern): Caveats {
  const isImplied =
    rule.id === DEFAULT_RULE || (rule.id === "Invasion" && rule.species.every((state) => cells.count(state) > 0n));
  return caveats([!isImplied && `a PNG holds no rule; read it back with --rules ${rule.id}`]);
}

type Messages = readonly (string | false | undefined)[];

function caveats(notes: Messages, warnings: Messages = []): Caveats {
  const present = (messages: Messages) => messages.filter((message) => typeof message === "string");
  return { notes: present(notes), warnings: present(warnings) };
}
