import { expect, test } from "vitest";
import { LINE_EDITS } from "../../../src/player/prompt/line-editing.js";

test.each([
  ["left", "ae\u0301|", "a|e\u0301"],
  ["right", "|😀a", "😀|a"],
  ["left", "|a", "|a"],
  ["backspace", "a😀|b", "a|b"],
  ["delete", "a|", "a|"],
  ["home", "ab|c", "|abc"],
  ["ctrl-e", "a|bc", "abc|"],
  ["alt-b", "open my/gun.|rle", "open my/|gun.rle"],
  ["alt-f", "open| my/gun", "open my|/gun"],
  ["alt-d", "a| bc d", "a| d"],
  ["ctrl-w", "open my/gun |x", "open |x"],
  ["ctrl-w", "  |", "|"],
  ["ctrl-u", "ab|c", "|c"],
  ["ctrl-k", "a|bc", "a|"],
])("%s makes %j into %j", (key, from, to) => {
  const [before, after] = from.split("|");
  const edited = LINE_EDITS[key]({ before, after });
  expect(`${edited.before}|${edited.after}`).toBe(to);
});
