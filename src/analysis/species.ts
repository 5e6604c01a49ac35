import { maxOf } from "../base/arithmetic.js";
import { speciesCountsOf, type Universe } from "../engine/universe.js";
import type { Rule } from "../rules/rule.js";
import type { SpeciesRecord } from "./verdict.js";

/** Each species' peak and end, over the generations that it is shown. */
export class SpeciesLog {
  readonly records: { -readonly [Field in keyof SpeciesRecord]: SpeciesRecord[Field] }[];

  constructor(rule: Rule) {
    this.records = rule.species.map((state) => ({ name: rule.states[state].name, peak: 0n, extinctAt: null }));
  }

  observe(universe: Universe): void {
    if (this.records.length === 0) return;
    speciesCountsOf(universe).forEach((count, index) => {
      const record = this.records[index];
      record.peak = maxOf(record.peak, count);
      if (count === 0n && record.peak > 0n) record.extinctAt ??= universe.generation;
    });
  }
}
