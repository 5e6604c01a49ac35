// What History, Super and Investigator share: each says what becomes of a cell in each state, given its base rule.
import type { Branch } from "../diagram/builder.js";
import { type Cases, diagramOfCases } from "../diagram/cases.js";
import type { Diagram } from "../diagram/diagram.js";
import { BLOCK_OFFSETS, bitAt, CENTRE, HEXAGONAL, MOORE, VON_NEUMANN } from "../lookup/table.js";
import type { Rgb, Table } from "../rule.js";

export interface Marking {
  readonly description: string;
  readonly states: readonly (readonly [name: string, colour: Rgb])[];
  /** The states that are population. */
  readonly living: readonly number[];
  readonly activeStates: readonly number[];
  /** The states that the base rule takes for live neighbours. */
  readonly counted: { readonly forBirth: readonly number[]; readonly forSurvival: readonly number[] };
  next(state: number, cases: Cases, base: BaseConditions): Branch;
}

/** Where the base rule gives birth, and where it keeps a live cell. */
export interface BaseConditions {
  readonly born: Branch;
  readonly survives: Branch;
}

export function diagramOf({ states, counted, next }: Marking, table: Table, baseId: string): Diagram {
  const ring = BLOCK_OFFSETS.filter(({ dx, dy }) => neighboursIn(baseId) & bitAt(dx, dy));
  const bits = ring.map(({ dx, dy }) => bitAt(dx, dy));
  const livesFrom = (centre: number) => (picked: number) =>
    table[bits.reduce((block, bit, place) => ((picked >> place) & 1 ? block | bit : block), centre)] === 1;
  let base: BaseConditions;
  return diagramOfCases(states.length, ring, (state, cases) => {
    base ??= {
      born: cases.arranged(counted.forBirth, livesFrom(0)),
      survives: cases.arranged(counted.forSurvival, livesFrom(CENTRE)),
    };
    return next(state, cases, base);
  });
}

/** Marks act over the neighbourhood that the rule is written for, even on cells that its table ignores. */
function neighboursIn(id: string): number {
  if (/^(MAP.{6}|[^M]*V)$/.test(id)) return VON_NEUMANN;
  return /^(MAP.{22}|[^M]*H)$/.test(id) ? HEXAGONAL : MOORE;
}
