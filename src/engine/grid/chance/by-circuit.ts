// Steps 128 cells with chance at once. A circuit finds each cell's thresholds. Then the draws are compared with them
// from the top bit down, until every cell's has differed. Each bit settles half of the cells that are left, so
// about 10 bits of the 32 are ever drawn, and none where no cell has a threshold.
import type { Decisions } from "../../../rules/counting/decisions.js";
import { Emitter, type Neighbours } from "../../compile/circuit/emit.js";
import { Gates, type Signal } from "../../compile/circuit/gates.js";
import { afterLines, canChange, type StateAt, signalsOfLines } from "../../compile/circuit/lines.js";
import { type Expression, isNonZero } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { VECTOR_BYTES } from "../layout.js";
import { BITS_PER_BLOCK, GROUP_BYTES, type Group, groupsOf, SCRATCH } from "./layout.js";
import { type Draws, header, neighboursAt, type SlotCells, type Stepper } from "./stepper.js";

const any = (vectors: Expression[]) => vectors.reduce((a, b) => a.or(b));

export function circuitStepper(decisions: readonly Decisions[], states: number, bitPlanes: number): Stepper {
  const gates = new Gates();
  const stateAt: StateAt = (dx, dy) =>
    Array.from({ length: bitPlanes }, (_, bitPlane) => gates.input(dx, dy, bitPlane));
  const lines = signalsOfLines(gates, stateAt, decisions, states);
  const groups = groupsOf(decisions);
  const byThreshold = new Map(lines.map(({ line, byThreshold }) => [line, byThreshold]));
  const members = groups.map(({ members }) =>
    members.flatMap(({ line, index }) => byThreshold.get(line)?.[index] ?? []),
  );
  const comparisons = [...new Set(groups.map(({ comparison }) => comparison))];
  // A comparison's result comes back into the circuit as one more bit plane of the cell.
  const isBelow = (comparison: number) => gates.input(0, 0, bitPlanes + comparisons.indexOf(comparison));

  function runner(body: Body, place: SlotCells, results: Expression[] = []) {
    const emitter = new Emitter(body);
    const cells = neighboursAt(emitter, place, bitPlanes);
    const inputs: Neighbours = (dx, dy, bitPlane) => results[bitPlane - bitPlanes] ?? cells(dx, dy, bitPlane);
    return (outputs: Signal[]) => emitter.apply({ gates: gates.list, outputs }, inputs);
  }

  return {
    next(body, place, draws) {
      const results = comparisons.map(() => body.let(0, "v128"));
      const run = runner(body, place, results);
      if (groups.length > 0) {
        const linesOf = (comparison: number) => lines.filter(({ line }) => line.comparison === comparison);
        const waiting = run(comparisons.map((at) => gates.any(linesOf(at).map(({ byChance }) => byChance))));
        const comparing = comparisons.map((comparison, index) => ({
          comparison,
          equal: body.let(waiting[index].and(place.mask)),
          below: results[index],
        }));
        const cells = members.map(run);
        body.if(isNonZero(any(comparing.map(({ equal }) => equal))), () => {
          for (const [group, vectors] of cells.entries()) storeSubsets(body, place.scratch, group, vectors);
          compare(body, place, groups, comparing, draws);
        });
      }
      return run(afterLines(gates, stateAt(0, 0), lines, isBelow));
    },
    canChange: (body, place) => runner(body, place)([canChange(gates, stateAt(0, 0), lines)])[0],
  };
}

/** A comparison under way. Its variables hold the cells whose draw equals the threshold so far, and is below it. */
interface Comparing {
  readonly comparison: number;
  readonly equal: Expression;
  readonly below: Expression;
}

function compare(body: Body, place: SlotCells, groups: Group[], all: Comparing[], draws: Draws): void {
  const [block, blocks, offsets, isOpen] = [body.let(0), header(body, "blocks"), body.let(place.table), body.let(1)];
  const { scratch } = place;
  const subsetsEnd = SCRATCH.free + groups.length * GROUP_BYTES;
  body.while(isOpen, () => {
    // The thresholds' bits wait in memory. Left in variables, each subset would be saved until the draws were made.
    const bitsAt = (bit: number, index: number) => subsetsEnd + (BITS_PER_BLOCK * index + bit) * VECTOR_BYTES;
    for (const [index, { comparison }] of all.entries()) {
      for (let bit = 0; bit < BITS_PER_BLOCK; bit++) {
        const subsets = [...groups.keys()]
          .filter((group) => groups[group].comparison === comparison)
          .map((group) =>
            scratch.add(offsets.loadByte(bit * groups.length + group)).load("v128", SCRATCH.free + group * GROUP_BYTES),
          );
        body.store(scratch, any(subsets), bitsAt(bit, index));
      }
    }
    for (const [bit, drawn] of draws(block).entries()) {
      for (const [index, { equal, below }] of all.entries()) {
        const threshold = body.let(scratch.load("v128", bitsAt(bit, index)));
        const settled = body.let(threshold.xor(drawn).and(equal));
        body.set(below, below.or(settled.and(threshold)));
        body.set(equal, equal.xor(settled));
      }
    }
    body.set(block, block.add(1));
    body.set(offsets, offsets.add(BITS_PER_BLOCK * groups.length));
    body.set(isOpen, isNonZero(any(all.map(({ equal }) => equal))).and(block.lt(blocks)));
  });
}

/** Subset 0 is empty, and so never written. */
function storeSubsets(body: Body, scratch: Expression, group: number, members: Expression[]): void {
  const subsets: Expression[] = [];
  for (const member of members) subsets.push(member, ...subsets.map((subset) => body.let(subset.or(member))));
  for (const [index, subset] of subsets.entries())
    body.store(scratch, subset, SCRATCH.free + group * GROUP_BYTES + (index + 1) * VECTOR_BYTES);
}
