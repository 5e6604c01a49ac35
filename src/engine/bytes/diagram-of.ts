import { RING } from "../../rules/counting/combinations.js";
import { diagramOfTable } from "../../rules/counting/diagram.js";
import { type Branch, DiagramBuilder } from "../../rules/diagram/builder.js";
import type { Diagram } from "../../rules/diagram/diagram.js";
import { bitAt, CENTRE } from "../../rules/lookup/table.js";
import type { Rule, Table } from "../../rules/rule.js";

/** The diagram of a rule that has one transition, of range 1. It is built if the rule comes without. */
export function diagramOf({ transitions: [transition] }: Rule): Diagram {
  switch (transition.kind) {
    case "diagram":
      return transition.diagram;
    case "counts":
      return diagramOfTable(transition.table);
    case "generations":
      return generationsDiagram(transition.table, transition.states);
    default:
      throw new Error(`a ${transition.kind} transition has no diagram`);
  }
}

/** It reads the neighbours into an index of the table, and then the centre. */
function generationsDiagram(table: Table, states: number): Diagram {
  const builder = new DiagramBuilder(states);
  const branchFor = (depth: number, block: number): Branch => {
    const row = new Int32Array(states);
    if (depth === RING.length) {
      const next = (centre: number) =>
        centre <= 1 && table[block + centre * CENTRE] ? 1 : centre && (centre + 1) % states;
      return builder.node(row.map((_, centre) => next(centre)));
    }
    row.fill(branchFor(depth + 1, block));
    row[1] = branchFor(depth + 1, block + bitAt(RING[depth].dx, RING[depth].dy));
    return builder.node(row);
  };
  return builder.finish(branchFor(0, 0), [...RING, { dx: 0, dy: 0 }]);
}
