import { diagramOfTable } from "../../rules/counting/diagram.js";
import { type Branch, DiagramBuilder } from "../../rules/diagram/builder.js";
import type { Diagram } from "../../rules/diagram/diagram.js";
import { BLOCK_OFFSETS } from "../../rules/lookup/geometry.js";
import { bitAt, CENTRE } from "../../rules/lookup/table.js";
import { BLUE, RED, type Rule, type Transition, WALL } from "../../rules/rule.js";

/** A transition that sees the neighbours only through a sum, to which each adds its `weight`. */
interface Summed {
  weight(state: number, dx: number, dy: number): number;
  next(centre: number, sum: number): number;
}

/** The diagram of a rule that has one transition, of range 1. It is built if the rule comes without. */
export function diagramOf({ transitions: [transition], states }: Rule): Diagram {
  if (transition.kind === "diagram") return transition.diagram;
  if (transition.kind === "counts") return diagramOfTable(transition.table);
  const { weight, next } = summedOf(transition);
  const builder = new DiagramBuilder(states.length);
  const ring = BLOCK_OFFSETS.filter(({ dx, dy }) => dx !== 0 || dy !== 0);
  const known = Array.from(BLOCK_OFFSETS, (): Branch[] => []);
  const branchFor = (depth: number, sum: number): Branch => {
    const child = (state: number) =>
      depth === ring.length
        ? next(state, sum)
        : branchFor(depth + 1, sum + weight(state, ring[depth].dx, ring[depth].dy));
    known[depth][sum] ??= builder.node(Int32Array.from(states.keys(), child));
    return known[depth][sum];
  };
  return builder.finish(branchFor(0, 0), [...ring, { dx: 0, dy: 0 }]);
}

function summedOf(transition: Transition): Summed {
  switch (transition.kind) {
    case "generations": {
      const { table, states } = transition;
      return {
        weight: (state, dx, dy) => (state === 1 ? bitAt(dx, dy) : 0),
        next: (centre, sum) => (centre <= 1 && table[sum + centre * CENTRE] ? 1 : centre && (centre + 1) % states),
      };
    }
    case "invasion":
      return bySpecies((centre, red, blue) => {
        if (centre === WALL) return WALL;
        const most = Math.max(red, blue);
        if (red === blue || most < transition.least || most > transition.most) return 0;
        return red > blue ? RED : BLUE;
      });
    case "immigration":
      return bySpecies((centre, red, blue) => {
        if (red + blue === 3) return centre || (red > blue ? RED : BLUE);
        return red + blue === 2 ? centre : 0;
      });
    default:
      throw new Error(`a ${transition.kind} transition has no diagram`);
  }
}

/** The sum has red's count in its low four bits, and blue's above them. */
function bySpecies(next: (centre: number, red: number, blue: number) => number): Summed {
  return {
    weight: (state) => (state === RED ? 1 : state === BLUE ? 16 : 0),
    next: (centre, sum) => next(centre, sum & 15, sum >> 4),
  };
}
