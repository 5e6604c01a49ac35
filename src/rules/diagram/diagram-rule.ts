import { highestBit } from "../../base/bits.js";
import { once } from "../once.js";
import type { Rule, State } from "../rule.js";
import type { Diagram } from "./diagram.js";
import { neighbourhoodOf, symmetriesOf } from "./geometry.js";

/** A rule that runs a diagram. `build` is called only when the diagram is first needed. */
export function diagramRule(id: string, states: readonly State[], build: () => Diagram): Rule {
  const diagram = once(build);
  const transition = {
    kind: "diagram" as const,
    get diagram() {
      return diagram();
    },
  };
  return {
    id,
    states,
    species: [],
    bitPlanes: highestBit(states.length - 1) + 1,
    range: 1,
    neighbourhood: once(() => neighbourhoodOf(diagram())),
    symmetries: once(() => symmetriesOf(diagram())),
    transitions: [transition],
    background: "never",
  };
}
