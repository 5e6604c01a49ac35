// The gates for a model's lines, with chance or without.
import { type Feature, isCounted } from "../../../rules/counting/combinations.js";
import { ALWAYS, type Decisions, FIRST_THRESHOLD, type Line, type Link } from "../../../rules/counting/decisions.js";
import { byCount, type Count, countNeighbours } from "./count.js";
import { decide } from "./decide.js";
import { FALSE, type Gates, type Signal, TRUE } from "./gates.js";

/** The bits of the state of the cell at an offset, lowest first. */
export type StateAt = (dx: number, dy: number) => Signal[];

/** The cells that a line applies to, if they take no earlier one. */
export interface LineSignals {
  readonly line: Line;
  readonly always: Signal;
  /** The cells that compare their draw with any of the line's thresholds, and with each of them. */
  readonly byChance: Signal;
  readonly byThreshold: readonly Signal[];
}

export function signalsOfLines(gates: Gates, stateAt: StateAt, all: readonly Decisions[], states: number) {
  // State numbers past the last cannot occur, which often leaves fewer bits to test.
  const isAmong = (bits: Signal[], wanted: readonly number[]) =>
    decide(
      gates,
      bits,
      Array.from({ length: states }, (_, state) => ({ values: state, result: wanted.includes(state) ? TRUE : FALSE })),
    );
  const countOf = (feature: Feature) =>
    countNeighbours(gates, (dx, dy) =>
      isCounted(feature, { dx, dy }) ? isAmong(stateAt(dx, dy), feature.states) : FALSE,
    );

  return all.flatMap(({ states: from, features, lines }) => {
    const counts = features.map(countOf);
    const isFrom = isAmong(stateAt(0, 0), from);
    return lines.map((line): LineSignals => {
      const reached = follow(gates, line, counts, (link) => link);
      const cellsWith = (verdict: number, among = reached) => gates.and(isFrom, among.get(verdict) ?? FALSE);
      const byThreshold = line.thresholds.map((_, index) => cellsWith(FIRST_THRESHOLD + index));
      // Found apart, this takes fewer gates, and cells that need no draw then need none of the others.
      const byChance = cellsWith(
        FIRST_THRESHOLD,
        follow(gates, line, counts, (link) => Math.min(link, FIRST_THRESHOLD)),
      );
      return { line, always: cellsWith(ALWAYS), byChance, byThreshold };
    });
  });
}

/** The state after the first line that is taken. `isBelow` says whose draws are below their threshold in a comparison. */
export function afterLines(
  gates: Gates,
  state: Signal[],
  lines: readonly LineSignals[],
  isBelow: (comparison: number) => Signal = () => FALSE,
): Signal[] {
  return lines.reduceRight((otherwise, { line, always, byChance }) => {
    const isTaken = gates.or(always, gates.and(byChance, isBelow(line.comparison)));
    return otherwise.map((bit, place) =>
      (line.target >> place) & 1 ? gates.or(bit, isTaken) : gates.andNot(bit, isTaken),
    );
  }, state);
}

/** The cells that some draw would change. */
export function canChange(gates: Gates, state: Signal[], lines: readonly LineSignals[]): Signal {
  return lines.reduceRight((byLaterLine, { line, always, byChance }) => {
    const byThisLine = gates.andNot(gates.or(always, byChance), gates.equals(state, line.target));
    return gates.or(byThisLine, gates.andNot(byLaterLine, always));
  }, FALSE);
}

/** The cells that reach each node and each verdict of a line's graph, once `merged` has renamed its links. */
function follow(gates: Gates, { root, nodes }: Line, counts: Count[], merged: (link: Link) => Link): Map<Link, Signal> {
  const reached = new Map([[merged(root), TRUE]]);
  nodes.forEach(({ feature, links: given }, node) => {
    const links = given.map((link) => (link === null ? null : merged(link)));
    for (const link of new Set(links)) {
      if (link === null) continue;
      const goesThere = byCount(gates, counts[feature], FALSE, (value) =>
        links[value] === null ? undefined : links[value] === link ? TRUE : FALSE,
      );
      reached.set(link, gates.or(reached.get(link) ?? FALSE, gates.and(reached.get(~node) ?? FALSE, goesThere)));
    }
  });
  return reached;
}
