// Compares names, and finds the one that a misspelt word was meant to be.
import { createRequire } from "node:module";

/** Longer text is no slip of any name, and would only be slow to compare. */
const LONGEST_SLIP = 255;

/** What a name is compared by. */
export function keyOfName(name: string): string {
  return name.normalize("NFC").toLowerCase();
}

/**
 * The name that is fewest edits from the typed word, if that is at most one edit for every `lettersPerEdit`
 * letters. Letter case is ignored, as is how an accent is encoded.
 */
export function nearest(typed: string, names: readonly string[], lettersPerEdit = 3): string | undefined {
  if (names.length === 0 || typed.length > LONGEST_SLIP) return undefined;
  // Only a mistake needs the package, and callers cannot await an import.
  const { closest, distance }: typeof import("fastest-levenshtein") = createRequire(import.meta.url)(
    "fastest-levenshtein",
  );
  const [word, ...keys] = [typed, ...names].map(keyOfName);
  const best = closest(word, keys);
  const edits = distance(word, best);
  // Two letters in each other's place count as two edits, which is too many for a short word such as "rnu".
  const sorted = (text: string) => [...text].sort().join("");
  const isSlip = edits <= Math.round(word.length / lettersPerEdit) || (edits === 2 && sorted(word) === sorted(best));
  return isSlip ? names[keys.indexOf(best)] : undefined;
}
