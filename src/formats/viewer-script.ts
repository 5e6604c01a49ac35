// LifeViewer's scripts: commands between `[[` and `]]` in a pattern's comments. Most only move its camera.
import { listOf } from "../base/text.js";

/** The commands under which LifeViewer shows other cells than the file's would become. */
const EFFECTS = new Map([
  ["PASTE", "adds cells"],
  ["RANDOMIZE", "replaces the cells by a soup"],
  ["RANDOMIZE2", "replaces the cells by a soup"],
  ["KILLGLIDERS", "removes gliders"],
  ["REVERSESTART", "runs backwards"],
]);

/** A script is kept as a comment and never run. This warns of one that would have changed the run. */
export function scriptWarnings(comments: readonly string[]): string[] {
  const found = new Set<string>();
  let isInScript = false;
  for (const comment of comments) {
    if (!isInScript && !comment.includes("[[")) continue;
    // The words of a title or a label are in quotes.
    for (const [word] of comment.matchAll(/"(?:[^"\\]|\\.)*"|\S+/g)) {
      if (word === "[[" || word === "]]") isInScript = word === "[[";
      else if (isInScript && EFFECTS.has(word.toUpperCase())) found.add(word.toUpperCase());
    }
  }
  if (found.size === 0) return [];
  const effects = [...found].map((command) => `${command} ${EFFECTS.get(command)}`);
  return [
    `its LifeViewer script is not run, so results will differ from LifeViewer's, where ${listOf(effects, "and")}`,
  ];
}
