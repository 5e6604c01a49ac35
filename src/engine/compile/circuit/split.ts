// Cuts a circuit in parts, so that one loop can work out some signals and a later loop can go on from them.
import type { Gate, Signal } from "./gates.js";

type Input = Extract<Gate, { kind: "input" }>;

/** For each signal, the inputs that it depends on. */
export function inputsOf(gates: readonly Gate[]): Input[][] {
  const inputs: Input[][] = [];
  for (const gate of gates) {
    if ("a" in gate) inputs.push([...new Set([...inputs[gate.a], ...inputs[gate.b]])]);
    else inputs.push(gate.kind === "input" ? [gate] : []);
  }
  return inputs;
}

/** The signals that an early stage must hand over for the outputs to be worked out. Constants are not among them. */
export function lastSignals(
  gates: readonly Gate[],
  outputs: readonly Signal[],
  isEarly: (signal: Signal) => boolean,
): Signal[] {
  const needed = new Set(outputs);
  const last: Signal[] = [];
  for (const signal of needed) {
    const gate = gates[signal];
    if (gate.kind === "constant") continue;
    if (isEarly(signal)) last.push(signal);
    else if ("a" in gate) needed.add(gate.a).add(gate.b);
  }
  return last;
}
