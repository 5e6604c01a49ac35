// Finds the name that a misspelt word was meant to be.
import { closest, distance } from "fastest-levenshtein";

/** Longer text is no slip of any name, and would only be slow to compare. */
const LONGEST_SLIP = 255;

/**
 * The name that is fewest edits from the typed word, if that is at most one edit for every `lettersPerEdit`
 * letters. Letter case is ignored.
 */
export function nearest(typed: string, names: readonly string[], lettersPerEdit = 3): string | undefined {
  if (names.length === 0 || typed.length > LONGEST_SLIP) return undefined;
  const [word, keys] = [typed.toLowerCase(), names.map((name) => name.toLowerCase())];
  const best = closest(word, keys);
  const isSlip = distance(word, best) <= Math.round(word.length / lettersPerEdit) || isSwap(word, best);
  return isSlip ? names[keys.indexOf(best)] : undefined;
}

/** Two letters in each other's place count as two edits, which is too many for a short word such as "rnu". */
function isSwap(word: string, name: string): boolean {
  const sorted = (text: string) => [...text].sort().join("");
  return distance(word, name) === 2 && sorted(word) === sorted(name);
}
