// Chooses the kind of transition, and so the engines, that a table of counts runs on.
import { highestBit, sumOf } from "../../base/arithmetic.js";
import { UNCHANGED } from "../../base/orientation.js";
import { steppingByDiagram } from "../diagram/diagram-rule.js";
import { twoStateRule } from "../lookup/from-table.js";
import { BLOCK_OFFSETS, bitAt, tabulate } from "../lookup/table.js";
import type { Rule } from "../rule.js";
import { isCounted } from "./combinations.js";
import { type Decisions, decisionsOf } from "./decisions.js";
import { diagramOfTable, fitsDiagram } from "./diagram.js";
import { type CountTable, nextStateIn } from "./table.js";

/** The part of a rule that says how it steps. */
export type Stepping = Pick<
  Rule,
  "bitPlanes" | "range" | "neighbourhood" | "symmetries" | "transitions" | "background" | "hasChance"
>;

/** Past these, a circuit would take seconds to compile, and run little faster than a diagram or a look-up does. */
const MOST_GATES = 3000;
const MOST_GATES_WITH_CHANCE = 16_000;

/** Past so many combinations, it would take seconds to look for a circuit or to build a diagram. */
const MOST_COMBINATIONS_STUDIED = 2 ** 18;

function isVast({ behaviours }: CountTable): boolean {
  return sumOf(behaviours.map(({ combinations }) => combinations.count)) > MOST_COMBINATIONS_STUDIED;
}

/** The seed matters only if the table has chance. */
export function steppingOf(table: CountTable, seed: number): Stepping {
  const common = { bitPlanes: Math.max(1, highestBit(table.states - 1) + 1), range: 1, background: "never" } as const;
  const decisionsUpTo = (mostGates: number) => (isVast(table) ? undefined : decisionsOf(table, mostGates));
  const asChance = (decisions?: readonly Decisions[]): Stepping => {
    const features = table.behaviours.flatMap((behaviour) => behaviour.features);
    const neighbourhood = () =>
      BLOCK_OFFSETS.filter((at) => (at.dx === 0 && at.dy === 0) || features.some((each) => isCounted(each, at)));
    return {
      ...common,
      ...(table.hasChance && { hasChance: true }),
      neighbourhood,
      symmetries: () => [UNCHANGED],
      transitions: [{ kind: "chance", table, decisions, seed }],
    };
  };
  if (table.hasChance || table.fillsEmptySpace) return asChance(decisionsUpTo(MOST_GATES_WITH_CHANCE));

  if (table.states === 2) {
    const blocks = tabulate((block) => nextStateIn(table, ({ dx, dy }) => (block & bitAt(dx, dy) ? 1 : 0)));
    const { neighbourhood, symmetries, transitions } = twoStateRule("", blocks);
    return { ...common, neighbourhood, symmetries, transitions };
  }

  const decisions = decisionsUpTo(MOST_GATES);
  if (isVast(table) || !fitsDiagram(table)) return asChance(decisions);
  return {
    ...common,
    ...steppingByDiagram(() => diagramOfTable(table)),
    ...(decisions && { transitions: [{ kind: "counts", table, decisions }] }),
  };
}
