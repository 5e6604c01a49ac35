import { sumOf } from "../../base/arithmetic.js";
import { type Branch, canBuild, DiagramBuilder } from "../diagram/builder.js";
import type { Diagram } from "../diagram/diagram.js";
import { nodesIn, RING } from "./combinations.js";
import { type CountTable, type TabulatedBehaviour, targetOf } from "./table.js";

/** A behaviour under which a cell may stay as it is needs its nodes again for each of its states. */
export function fitsDiagram({ states, behaviours }: CountTable): boolean {
  const nodes = behaviours.map((behaviour) => {
    const copies = targetsOf(behaviour).includes(undefined) ? behaviour.states.length : 1;
    return copies * sumOf(behaviour.combinations.readings.map(nodesIn));
  });
  return canBuild(sumOf(nodes) + 1, states);
}

function targetsOf(behaviour: TabulatedBehaviour): (number | undefined)[] {
  return Array.from({ length: behaviour.combinations.count }, (_, at) => targetOf(behaviour, at));
}

/** The decision diagram of a table without chance. */
export function diagramOfTable({ states, behaviours }: CountTable): Diagram {
  const builder = new DiagramBuilder(states);
  const row = new Int32Array(states);

  /** Works back from the combinations, a neighbour at a time. */
  function branchOf(behaviour: TabulatedBehaviour, targets: (number | undefined)[], centre: number): Branch {
    let branches = Int32Array.from(targets, (target) => target ?? centre);
    for (const { columnOf, columns, next } of behaviour.combinations.readings.toReversed()) {
      const later = branches;
      branches = new Int32Array(next.length / columns).map((_, at) => {
        for (let state = 0; state < states; state++) row[state] = later[next[at * columns + columnOf[state]]];
        return builder.node(row);
      });
    }
    return branches[0];
  }

  const byCentre = Int32Array.from(row.keys());
  for (const behaviour of behaviours) {
    const targets = targetsOf(behaviour);
    const shared = targets.includes(undefined) ? undefined : branchOf(behaviour, targets, 0);
    for (const state of behaviour.states) byCentre[state] = shared ?? branchOf(behaviour, targets, state);
  }
  return builder.finish(builder.node(byCentre), [{ dx: 0, dy: 0 }, ...RING]);
}
