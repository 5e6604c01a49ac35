// How a rule's decision diagram lies in a kernel's memory.
import type { Diagram } from "../../rules/diagram/diagram.js";
import type { State } from "../../rules/rule.js";
import type { Heap } from "../compile/wasm/heap.js";

export const MAX_INPUTS = 9;

/** Offsets from the diagram's address. */
export const DiagramField = {
  inputCount: 0,
  root: 4,
  /** A word for each input: how many bytes it lies past the cell's north-west neighbour. */
  distances: 8,
  /** A byte for each state, 1 or 0. */
  isPopulation: 64,
  nodes: 320,
} as const;

/** Copies a diagram into memory, for cells whose rows are `rowBytes` apart. Gives the next free multiple of 64. */
export function storeDiagram(
  heap: Heap,
  address: number,
  { inputs, nodes, root }: Diagram,
  states: readonly State[],
  rowBytes: number,
): number {
  const end = Math.ceil((address + DiagramField.nodes + nodes.byteLength) / 64) * 64;
  heap.reserve(end);
  const store = (field: number, words: ArrayLike<number>) => heap.words.set(words, (address + field) / 4);
  const distances = inputs.map(({ dx, dy }) => (dy + 1) * rowBytes + dx + 1);
  const isPopulation = states.map((state) => Number(state.isPopulation));
  store(DiagramField.inputCount, [inputs.length]);
  store(DiagramField.root, [root]);
  store(DiagramField.distances, distances);
  store(DiagramField.nodes, nodes);
  heap.bytes.set(isPopulation, address + DiagramField.isPopulation);
  return end;
}
