// What the formats that hold less than RLE would change about a pattern, beyond its place and its grid.
import type { Universe } from "../engine/universe.js";
import { DEFAULT_RULE } from "../load/from-file.js";

export function life106Caveat({ rule }: Universe): string | undefined {
  if (rule.id === DEFAULT_RULE) return undefined;
  const states = rule.bitPlanes > 1 ? " or its other states" : "";
  return `life106 holds only the places of live cells, not the rule ${rule.id}${states}; rle holds everything`;
}

export function cellsCaveat({ rule, generation }: Universe): string | undefined {
  if (rule.background !== "odd-generations" || generation % 2n === 0n) return undefined;
  return `cells holds no generation, which matters under ${rule.id}; read it back with --start-gen ${generation}`;
}

/** An image is read under Conway's rule, or as invasion if it has both red and blue. */
export function pngCaveat({ rule, speciesCounts }: Universe): string | undefined {
  if (rule.id === DEFAULT_RULE || (rule.id === "Invasion" && !speciesCounts.includes(0n))) return undefined;
  return `a PNG holds no rule; read it back with --rules ${rule.id}`;
}
