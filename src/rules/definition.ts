/**
 * All that it takes to make a rule again, as plain data. Threads are sent it, and caches and saved results go by it.
 * `ruleFrom` in find.ts turns it back into a Rule.
 */
export interface RuleDefinition {
  /** The canonical string, as files spell it, with no grid suffix: "B3/S23", "345/2/4", "Invasion". */
  readonly id: string;
  /** The text of the file that defines it, if one does. Two such rules may share an id and differ. */
  readonly source?: string;
  /** The value of each of a model's parameters, in the order of its file. */
  readonly parameters?: Readonly<Record<string, number>>;
  /** Decides every draw of a rule that has chance. */
  readonly seed?: number;
}

/** A rule without its functions and tables. */
export function definitionOf({ id, source, parameters, seed }: RuleDefinition): RuleDefinition {
  return { id, source, parameters, seed };
}

/** Whether patterns of the two can be joined. A model is the same rule whatever its parameters and its seed. */
export function isSameRule(a: RuleDefinition, b: RuleDefinition): boolean {
  return a.id === b.id && a.source === b.source;
}

/** A short name that differs whenever the transitions may. Saved results hold it, so it must never change. */
export async function ruleKey({ id, source, parameters }: RuleDefinition): Promise<string> {
  if (source === undefined) return id;
  const hash = (await import("node:crypto")).createHash("sha256").update(source);
  return hash.update(parameters ? JSON.stringify(parameters) : "").digest("hex");
}
