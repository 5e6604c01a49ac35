// Where stamps come from: the bundled patterns, and pasted text.
import { readFileSync } from "node:fs";
import { bundledPath } from "../load/catalogue.js";
import { load } from "../load/load.js";
import type { Rule } from "../rules/rule.js";
import { stampOf } from "./stamp.js";
import type { Event } from "./state.js";

/** Read from the package, since a local file of the same name would win over a name. */
export async function bundledStamp(name: string, rule: Rule): Promise<Event> {
  const { pattern } = await load({ kind: "bytes", bytes: readFileSync(bundledPath(`${name}.rle`)), label: name });
  return { kind: "previewed", stamp: stampOf(name, pattern, rule) };
}

/** Text is read under the rule in play, whichever rule it names. */
export async function pastedStamp(text: string, rule: Rule): Promise<Event> {
  const label = "the pasted text";
  const { pattern } = await load(
    { kind: "bytes", bytes: Buffer.from(text), label },
    { rule: rule.id, edge: "infinite" },
  );
  return { kind: "paste-read", stamp: stampOf(label, pattern, rule) };
}
