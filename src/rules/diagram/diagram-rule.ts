import { highestBit } from "../../base/arithmetic.js";
import { type Offset, ORIENTATIONS, type Orientation, orient } from "../../base/orientation.js";
import { once, type Rule, type State } from "../rule.js";
import type { Diagram } from "./diagram.js";

/** A rule that runs a diagram. `build` is called only when the diagram is first needed. */
export function diagramRule(id: string, states: readonly State[], build: () => Diagram): Rule {
  const bitPlanes = highestBit(states.length - 1) + 1;
  return { id, states, species: [], bitPlanes, range: 1, background: "never", ...steppingByDiagram(build) };
}

/** The parts of a rule that follow from its diagram. */
export function steppingByDiagram(build: () => Diagram): Pick<Rule, "neighbourhood" | "symmetries" | "transitions"> {
  const diagram = once(build);
  const transition = {
    kind: "diagram" as const,
    get diagram() {
      return diagram();
    },
  };
  return {
    neighbourhood: once(() => neighbourhoodOf(diagram())),
    symmetries: once(() => symmetriesOf(diagram())),
    transitions: [transition],
  };
}

/** Below 2^26, so that a product of two residues, plus a third, is exact in a double. */
const PRIME = 67_108_859;
const TRIALS = 3;

/** The centre, and the inputs that ever make a difference. */
function neighbourhoodOf(diagram: Diagram): Offset[] {
  const { states, inputs, nodes } = diagram;
  const levels = levelsOf(diagram);
  const tellsStatesApart = (node: number) => nodes.subarray(node, node + states).some((child) => child !== nodes[node]);
  return inputs.filter(({ dx, dy }, depth) => (dx === 0 && dy === 0) || levels[depth].some(tellsStatesApart));
}

/**
 * Reading the inputs in another order can make a diagram vastly larger, so turned copies are compared by
 * fingerprint instead. Give each state of each input, and each result, a random weight, and sum over all
 * neighbourhoods the product of their weights. That is a polynomial of degree 10 at most which identifies the rule,
 * so two different rules agree in one trial with a chance of at most 10 in PRIME, and in all of them with under 10^-20.
 */
function symmetriesOf(diagram: Diagram): Orientation[] {
  const { states, inputs } = diagram;
  const levels = levelsOf(diagram);
  const used = neighbourhoodOf(diagram);
  const randomWeights = () => Float64Array.from({ length: states }, () => Math.floor(Math.random() * PRIME));
  const trials = Array.from({ length: TRIALS }, () => {
    const [ofResults, ofInputs] = [randomWeights(), inputs.map(randomWeights)];
    return { ofResults, ofInputs, unturned: fingerprint(diagram, levels, ofInputs, ofResults) };
  });

  return ORIENTATIONS.filter((orientation) => {
    const images = inputs.map((input, depth) => {
      if (!used.includes(input)) return depth;
      const [dx, dy] = orient(orientation, input.dx, input.dy);
      return inputs.findIndex((other) => other.dx === dx && other.dy === dy && used.includes(other));
    });
    if (images.includes(-1)) return false;
    return trials.every(({ ofResults, ofInputs, unturned }) => {
      const turned = images.map((image) => ofInputs[image]);
      return fingerprint(diagram, levels, turned, ofResults) === unturned;
    });
  });
}

function fingerprint(diagram: Diagram, levels: number[][], ofInputs: Float64Array[], ofResults: Float64Array): number {
  const { states, nodes, root } = diagram;
  const sums = new Float64Array(nodes.length / states);
  for (let depth = levels.length - 1; depth >= 0; depth--) {
    const isLast = depth === levels.length - 1;
    for (const node of levels[depth]) {
      let sum = 0;
      for (let state = 0; state < states; state++) {
        const child = nodes[node + state];
        sum = (sum + ofInputs[depth][state] * (isLast ? ofResults[child] : sums[child / states])) % PRIME;
      }
      sums[node / states] = sum;
    }
  }
  return sums[root / states];
}

/** The nodes that read each input. */
function levelsOf({ states, inputs, nodes, root }: Diagram): number[][] {
  const levels = [[root]];
  while (levels.length < inputs.length) {
    const next = new Set<number>();
    for (const node of levels[levels.length - 1]) {
      for (let state = 0; state < states; state++) next.add(nodes[node + state]);
    }
    levels.push([...next]);
  }
  return levels;
}
