import { type Expression, op, typed } from "../wasm/expression.js";
import type { Body } from "../wasm/program.js";
import type { Circuit } from "./circuit.js";
import type { Gate, Signal } from "./gates.js";

/** A vector of one bit plane of the cells at an offset from those being stepped. */
export type Neighbours = (dx: number, dy: number, bitPlane: number) => Expression;

/** Part of a circuit, whose `known` signals have been worked out before. */
interface Stage extends Circuit {
  readonly known?: ReadonlyMap<Signal, Expression>;
}

/**
 * Writes circuits into straight-line code. An expression that it has met before is not computed again, so
 * cells stepped through one Emitter share their loads and row sums. It must not outlive what it has read.
 */
export class Emitter {
  private readonly computed = new Map<string, Expression>();

  constructor(private readonly body: Body) {}

  /** The next state, a vector for each bit plane. Rows that are stepped in order share more if they are numbered. */
  apply({ gates, outputs, oddRowOutputs = outputs, known }: Stage, neighbours: Neighbours, row = 0): Expression[] {
    const values = new Map<Signal, Expression>();
    const vectorOf = (signal: Signal): Expression => {
      const gate = gates[signal];
      if (gate.kind === "constant") return typed("v128", gate.value ? -1 : 0);
      const value =
        values.get(signal) ??
        this.once(
          known?.get(signal) ??
            (gate.kind === "input" ? neighbours(gate.dx, gate.dy, gate.bitPlane) : operation(gate, vectorOf)),
        );
      values.set(signal, value);
      return value;
    };
    return (row & 1 ? oddRowOutputs : outputs).map(vectorOf);
  }

  /** A variable that holds the expression's value. */
  once(expression: Expression): Expression {
    const variable = this.computed.get(expression.text) ?? this.body.let(expression);
    this.computed.set(expression.text, variable);
    return variable;
  }
}

/** Operands are put in one order where theirs does not matter, so that the same sum is recognised in any row. */
function operation({ kind, a, b }: Extract<Gate, { a: Signal }>, vectorOf: (signal: Signal) => Expression): Expression {
  const operands = [vectorOf(a), vectorOf(b)];
  if (kind !== "andnot" && operands[0].text > operands[1].text) operands.reverse();
  return op("v128", `v128.${kind}`, ...operands);
}
