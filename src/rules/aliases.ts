import { ALIAS_LIST } from "./alias-list.js";
import { splitOverlay } from "./families/overlay.js";
import { keyOf } from "./named.js";

export const ALIASES: readonly { readonly name: string; readonly spelling: string }[] = ALIAS_LIST.trim()
  .split("\n")
  .map((line) => line.split(" = "))
  .map(([name, spelling]) => ({ name, spelling }));

/** The rule string that an alias stands for, as in "LeapLife" or "LeapLifeHistory". A few differ only in letter case. */
export function spellingOfAlias(text: string): string | undefined {
  const key = keyOf(text);
  const alias = ALIASES.find(({ name }) => name === text) ?? ALIASES.find(({ name }) => keyOf(name) === key);
  if (alias) return alias.spelling;
  const { base, overlay } = splitOverlay(text);
  const spelling = overlay && !splitOverlay(base).overlay && spellingOfAlias(base);
  return spelling ? spelling + overlay : undefined;
}
