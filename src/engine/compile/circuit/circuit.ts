// A rule's step as boolean gates over bit planes. Applied to vectors, it steps 128 cells at once.

import { bitCount } from "../../../base/arithmetic.js";
import { bitAt, blocksWith, CENTRE, neighboursOf } from "../../../rules/lookup/table.js";
import type { Table, Transition } from "../../../rules/rule.js";
import { byCount, type CellTest, countNeighbours } from "./count.js";
import { decide, valuesOf } from "./decide.js";
import { FALSE, type Gate, Gates, type Signal, TRUE } from "./gates.js";
import { nextInLife } from "./life.js";
import { afterLines, type StateAt, signalsOfLines } from "./lines.js";

export interface Circuit {
  /** Indexed by signal. Only those that the outputs depend on are ever run. */
  readonly gates: readonly Gate[];
  /** The cell's next state, a signal for each bit plane. */
  readonly outputs: readonly Signal[];
  /** The same by other gates, for every second row, so that it shares more of them with the row above. */
  readonly oddRowOutputs?: readonly Signal[];
}

export function circuitOf(transition: Transition, bitPlanes: number): Circuit {
  const gates = new Gates();
  const stateAt: StateAt = (dx, dy) =>
    Array.from({ length: bitPlanes }, (_, bitPlane) => gates.input(dx, dy, bitPlane));
  if (transition.kind === "two-state" && isLife(transition.table)) {
    const next = (partner: 1 | -1) => [nextInLife(gates, (dx, dy) => stateAt(dx, dy)[0], partner)];
    return { gates: gates.list, outputs: next(1), oddRowOutputs: next(-1) };
  }
  return { gates: gates.list, outputs: nextState(gates, stateAt, transition) };
}

function isLife(table: Table): boolean {
  return table.every((next, block) => next === Number(bitCount(block) === 3 || bitCount(block & ~CENTRE) === 3));
}

function nextState(gates: Gates, stateAt: StateAt, transition: Transition): Signal[] {
  const isAlive: CellTest = (dx, dy) => gates.equals(stateAt(dx, dy), 1);
  switch (transition.kind) {
    case "two-state":
      return [lookUp(gates, isAlive, transition.table)];
    case "generations":
      return age(gates, stateAt(0, 0), lookUp(gates, isAlive, transition.table), transition.states);
    case "counts": {
      const lines = signalsOfLines(gates, stateAt, transition.decisions, transition.table.states);
      return afterLines(gates, stateAt(0, 0), lines);
    }
    default:
      throw new Error(`a ${transition.kind} transition has no circuit`);
  }
}

/** Neighbours go round the ring, so that cells which a shape relates are decided close together. */
// biome-ignore format: one line of offsets
const BLOCK_ORDER = [[0, 0], [-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]] as const;

/** A table's answer, by the cheaper plan: count the neighbours and then tell shapes apart, or only the latter. */
function lookUp(gates: Gates, isAlive: CellTest, table: Table): Signal {
  const cells = BLOCK_ORDER.map(([dx, dy]) => isAlive(dx, dy));
  const bits = BLOCK_ORDER.map(([dx, dy]) => bitAt(dx, dy));
  const byShape = (blocks: number[]) => {
    const cases = blocks.map((block) => ({
      values: valuesOf(bits.map((bit) => block & bit)),
      result: table[block] ? TRUE : FALSE,
    }));
    return decide(gates, cells, cases);
  };

  const neighbours = neighboursOf(table);
  const count = countNeighbours(gates, (dx, dy) => (neighbours & bitAt(dx, dy) ? isAlive(dx, dy) : FALSE));
  let hasShapes = false;
  const counted = byCount(gates, count, isAlive(0, 0), (alive, centre) => {
    const blocks = blocksWith(centre, alive, neighbours);
    const result = blocks.length > 0 ? byShape(blocks) : undefined;
    hasShapes ||= result !== undefined && result !== TRUE && result !== FALSE;
    return result;
  });
  if (!hasShapes) return counted;
  const uncounted = byShape([...table.keys()]);
  return gates.costOf(counted) <= gates.costOf(uncounted) ? counted : uncounted;
}

/** Generations: an empty or live cell is 1 next if the table says so. Any other non-empty cell counts up, to 0. */
function age(gates: Gates, state: Signal[], tableSays: Signal, states: number): Signal[] {
  const isDying = gates.any(state.slice(1));
  const isAliveNext = gates.andNot(tableSays, isDying);
  const isLast = states === 2 ** state.length ? FALSE : gates.equals(state, states - 1);
  const countsUp = gates.andNot(gates.andNot(gates.or(isDying, state[0]), isAliveNext), isLast);
  let carry = TRUE;
  return state.map((bit, bitPlane) => {
    const older = gates.and(countsUp, gates.xor(bit, carry));
    carry = gates.and(carry, bit);
    return bitPlane === 0 ? gates.or(older, isAliveNext) : older;
  });
}
