// Steps 128 cells with chance at once. A circuit finds each cell's thresholds. Then the draws are compared with them
// from the top bit down, until every cell's has differed. Each bit settles half of the cells that are left, so
// about 10 bits of the 32 are ever drawn, and none where no cell has a threshold.
//
// A stack is gone down in passes: for the sums along rows, which three slots share; for the thresholds; for each block
// of draws, over a list of the slots that still need one; and for the results. So no branch waits on a draw.
import type { Decisions } from "../../../rules/counting/decisions.js";
import { Emitter, type Neighbours } from "../../compile/circuit/emit.js";
import { Gates, type Signal } from "../../compile/circuit/gates.js";
import { afterLines, canChange, type StateAt, signalsOfLines } from "../../compile/circuit/lines.js";
import { inputsOf, lastSignals } from "../../compile/circuit/split.js";
import { type Expression, isNonZero, typed } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { VECTOR_BYTES } from "../layout.js";
import { BITS_PER_BLOCK, type Group, groupsOf, RECORD } from "./layout.js";
import { header, neighboursAt, type SteppedStack, type Stepper } from "./stepper.js";

/** A list holds the addresses of records. */
const ITEM_BYTES = 4;
const NONE = typed("v128", 0);
const any = (vectors: Expression[]) => (vectors.length > 0 ? vectors.reduce((a, b) => a.or(b)) : NONE);

/** Where a comparison keeps, in each record, the cells whose draw equals the threshold so far, and is below it. */
interface Comparison {
  readonly number: number;
  readonly equal: number;
  readonly below: number;
}

interface PlacedGroup extends Group {
  /** Where its subsets lie in each record. */
  readonly subsets: number;
}

export function circuitStepper(decisions: readonly Decisions[], states: number, bitPlanes: number): Stepper {
  let recordBytes: number = RECORD.free;
  const take = (vectors = 1) => {
    recordBytes += vectors * VECTOR_BYTES;
    return recordBytes - vectors * VECTOR_BYTES;
  };
  const addressAt = take();
  const groups = groupsOf(decisions).map((group) => ({ ...group, subsets: take(2 ** group.members.length) }));
  const numbers = [...new Set(groups.map(({ comparison }) => comparison))];
  const comparisons = numbers.map((number) => ({ number, equal: take(), below: take() }));

  const gates = new Gates();
  const stateAt: StateAt = (dx, dy) =>
    Array.from({ length: bitPlanes }, (_, bitPlane) => gates.input(dx, dy, bitPlane));
  const lines = signalsOfLines(gates, stateAt, decisions, states);
  const byThreshold = new Map(lines.map(({ line, byThreshold }) => [line, byThreshold]));
  const members = groups.map(({ members }) =>
    members.flatMap(({ line, index }) => byThreshold.get(line)?.[index] ?? []),
  );
  const waiting = numbers.map((number) =>
    gates.any(lines.filter(({ line }) => line.comparison === number).map(({ byChance }) => byChance)),
  );
  // A comparison's result comes back into the circuit as one more bit plane of the cell.
  const isBelow = (comparison: number) => gates.input(0, 0, bitPlanes + numbers.indexOf(comparison));
  const next = afterLines(gates, stateAt(0, 0), lines, isBelow);
  const changing = canChange(gates, stateAt(0, 0), lines);

  const inputs = inputsOf(gates.list);
  // All that the next state needs, besides those results.
  const kept = lastSignals(gates.list, next, (signal) => inputs[signal].every(({ bitPlane }) => bitPlane < bitPlanes));
  const keptAt = kept.map(() => take());
  const rowOf = (signal: Signal) => inputs[signal][0].dy;
  // The signals that take in only one row, but more than one column of it.
  const shifted = lastSignals(gates.list, [...kept, ...waiting, ...members.flat()], (signal) =>
    inputs[signal].every(({ dy }) => dy === rowOf(signal)),
  ).filter((signal) => inputs[signal].some(({ dx }) => dx !== 0));
  // If only the cell's own row is read sideways, there is nothing to share.
  const rowSums = shifted.some((signal) => rowOf(signal) !== 0) ? shifted : [];
  const rowSumsAt = take(rowSums.length);

  function runner(emitter: Emitter, cells: Neighbours, known?: ReadonlyMap<Signal, Expression>) {
    return (outputs: Signal[]) => emitter.apply({ gates: gates.list, outputs, known }, cells);
  }

  /** Gives the place in a record of each of `rowSums`. The sums above and below a cell turn out to be the same ones. */
  function sumRows(body: Body, stack: SteppedStack): number[] {
    let places: number[] = [];
    stack.forEachSlot((slot) => {
      const emitter = new Emitter(body);
      const cells = neighboursAt(emitter, slot, bitPlanes);
      const sums = runner(emitter, (dx, _, bitPlane) => cells(dx, 0, bitPlane))(rowSums);
      const distinct = [...new Set(sums)];
      for (const [index, sum] of distinct.entries()) body.store(slot.record(), sum, rowSumsAt + index * VECTOR_BYTES);
      places = sums.map((sum) => rowSumsAt + distinct.indexOf(sum) * VECTOR_BYTES);
    }, 1);
    return places;
  }

  /** Stores the next state of the slot at an address, from its `kept` signals and its comparisons' results. */
  function finish(body: Body, stack: SteppedStack, slot: Expression, vectors: Expression[], below: Expression[]) {
    const known = new Map(kept.map((signal, index) => [signal, vectors[index]]));
    stack.finish(slot, runner(new Emitter(body), (_dx, _dy, bitPlane) => below[bitPlane - bitPlanes], known)(next));
  }

  /** Finishes the slots that need no draws. It lists the records of the rest, and gives the list's end. */
  function findThresholds(body: Body, stack: SteppedStack, places: number[]): Expression {
    const end = body.let(stack.lists);
    stack.forEachSlot((slot) => {
      const [emitter, record] = [new Emitter(body), slot.record()];
      const known = new Map(rowSums.map((sum, at) => [sum, slot.record(rowOf(sum)).load("v128", places[at])]));
      const run = runner(emitter, neighboursAt(emitter, slot, bitPlanes), known);
      const [keptVectors, needsDraws] = [run(kept), body.let(0)];
      // With a branch for each comparison, V8 finishes one before it starts the next, and so spills far fewer registers.
      // The subsets that a skipped one leaves from an earlier slot do no harm, since none of its cells is open.
      for (const [index, { number, equal, below }] of comparisons.entries()) {
        const open = body.let(run([waiting[index]])[0].and(stack.mask));
        const own = groups.flatMap(({ comparison, subsets }, group) =>
          comparison === number ? { subsets, cells: run(members[group]) } : [],
        );
        body.store(record, open, equal);
        body.store(record, NONE, below);
        body.if(isNonZero(open), () => {
          for (const { subsets, cells } of own) storeSubsets(body, record, subsets, cells);
          body.set(needsDraws, 1);
        });
      }
      const list = () => {
        body.store(record, slot.address(), addressAt);
        for (const [index, vector] of keptVectors.entries()) body.store(record, vector, keptAt[index]);
        body.store(end, record);
        body.set(end, end.add(ITEM_BYTES));
      };
      const noneBelow = comparisons.map(() => NONE);
      body.if(needsDraws, list, () => finish(body, stack, slot.address(), keptVectors, noneBelow));
    });
    return end;
  }

  return {
    recordBytes,
    listBytes: 2 * ITEM_BYTES,
    step(body, stack) {
      const end = findThresholds(body, stack, rowSums.length > 0 ? sumRows(body, stack) : []);
      compare(body, stack, end, groups, comparisons);
      forEachRecord(body, stack.lists, end, (record) => {
        const stored = (offset: number) => record.load("v128", offset);
        const results = comparisons.map(({ below }) => stored(below));
        finish(body, stack, record.load("i32", addressAt), keptAt.map(stored), results);
      });
    },
    seekChange: (body, stack) =>
      stack.forEachSlot((slot) => {
        const emitter = new Emitter(body);
        const [cells] = runner(emitter, neighboursAt(emitter, slot, bitPlanes))([changing]);
        body.if(isNonZero(cells.and(stack.mask)), () => body.do("return", 1));
      }),
  };
}

function forEachRecord(body: Body, start: Expression, end: Expression, visit: (record: Expression) => void): void {
  body.for(start, end, ITEM_BYTES, (item) => visit(body.let(item.load("i32"))));
}

/** The slots that are still open after a block go in a second list, which begins where the first ends. */
function compare(body: Body, stack: SteppedStack, listed: Expression, groups: PlacedGroup[], all: Comparison[]): void {
  const [start, end, block, blocks] = [body.let(stack.lists), body.let(listed), body.let(0), header(body, "blocks")];
  body.while(start.lt(end).and(block.lt(blocks)), () => {
    const draw = stack.draws(block);
    const bytes = body.let(stack.table.add(block.mul(BITS_PER_BLOCK * groups.length)));
    const offsets = Array.from({ length: BITS_PER_BLOCK * groups.length }, (_, at) => body.let(bytes.loadByte(at)));
    const stillOpen = body.let(listed);
    forEachRecord(body, start, end, (record) => {
      const bits = draw(record);
      const open = all.map((comparison) => {
        const [equal, below] = [comparison.equal, comparison.below].map((at) => body.let(record.load("v128", at)));
        for (const [bit, drawn] of bits.entries()) {
          const subsets = groups.flatMap(({ comparison: number, subsets }, group) =>
            number === comparison.number ? record.add(offsets[bit * groups.length + group]).load("v128", subsets) : [],
          );
          const threshold = body.let(any(subsets));
          const settled = body.let(threshold.xor(drawn).and(equal));
          body.set(below, below.or(settled.and(threshold)));
          body.set(equal, equal.xor(settled));
        }
        body.store(record, equal, comparison.equal);
        body.store(record, below, comparison.below);
        return equal;
      });
      body.store(stillOpen, record);
      body.set(stillOpen, stillOpen.add(isNonZero(any(open)).mul(ITEM_BYTES)));
    });
    body.set(start, listed);
    body.set(end, stillOpen);
    body.set(block, block.add(1));
  });
}

/** Subset 0 is empty, and so never written. */
function storeSubsets(body: Body, record: Expression, offset: number, members: Expression[]): void {
  const subsets: Expression[] = [];
  for (const member of members) subsets.push(member, ...subsets.map((subset) => body.let(subset.or(member))));
  for (const [index, subset] of subsets.entries()) body.store(record, subset, offset + (index + 1) * VECTOR_BYTES);
}
