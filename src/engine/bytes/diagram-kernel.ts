// Walking a decision diagram (see rules/diagram/diagram.ts) in WebAssembly, for cells that are kept a byte each.
// The diagram is data in memory, so one kernel serves every rule.
import type { Expression } from "../compile/wasm/expression.js";
import { typed } from "../compile/wasm/expression.js";
import type { Body } from "../compile/wasm/program.js";
import { DiagramField, MAX_INPUTS } from "./stored-diagram.js";

/** Gives the next state of a cell, from the address of its north-west neighbour. */
export type NextState = (northWest: Expression) => Expression;

/**
 * Writes code that steps cells by the diagram stored at an address. `write` is called for each number of
 * inputs that a diagram may have, so that the walk is never a loop; only the matching version runs.
 */
export function withDiagram(body: Body, diagram: number, write: (nextState: NextState) => void): void {
  const read = (field: number) => body.let(typed("i32", diagram).load("i32", field));
  const [inputCount, root] = [read(DiagramField.inputCount), read(DiagramField.root)];
  for (let count = 1; count <= MAX_INPUTS; count++) {
    body.if(inputCount.eq(count), () => {
      const distances = Array.from({ length: count }, (_, input) => read(DiagramField.distances + 4 * input));
      const follow = (node: Expression, state: Expression) =>
        node
          .add(state)
          .shl(2)
          .load("i32", diagram + DiagramField.nodes);
      write((northWest) =>
        distances.reduce((node, distance) => body.let(follow(node, northWest.add(distance).loadByte())), root),
      );
    });
  }
}

/** 1 for a state that is population, else 0. */
export function populationOfState(diagram: number, state: Expression): Expression {
  return state.loadByte(diagram + DiagramField.isPopulation);
}
