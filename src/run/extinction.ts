import { speciesCountsOf, type Universe } from "../engine/universe.js";

/** The place among the species of the first species that was there before and is gone now, if any is. */
export function lostSpecies(before: readonly bigint[], now: readonly bigint[]): number | undefined {
  const index = now.findIndex((count, species) => count === 0n && before[species] > 0n);
  return index < 0 ? undefined : index;
}

/** Whether nothing is left, or a species that was there at the start is gone. */
export function isExtinct(speciesAtStart: readonly bigint[], universe: Universe): boolean {
  return universe.population === 0n || lostSpecies(speciesAtStart, speciesCountsOf(universe)) !== undefined;
}
