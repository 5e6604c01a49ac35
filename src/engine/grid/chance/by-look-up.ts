// Steps a model whose circuit would be too large. Cells that lie among their own kind mostly cannot change, and are
// passed over 128 at a time. The rest are looked up one by one, and draw only as many bits as settle their outcome.
import { RING } from "../../../rules/counting/combinations.js";
import { Emitter } from "../../compile/circuit/emit.js";
import { Gates } from "../../compile/circuit/gates.js";
import { type Expression, isNonZero, op, select, shuffle, typed } from "../../compile/wasm/expression.js";
import type { Body } from "../../compile/wasm/program.js";
import { VECTOR_BYTES } from "../layout.js";
import { BITS_PER_BLOCK, BLOCKS, LOOK_UP, OUTCOME, SCRATCH, STAYS } from "./layout.js";
import { neighboursAt, type SlotCells, type Stepper } from "./stepper.js";

/** A quartet is four vectors, stored so that their words for one lane make a vector. */
const QUARTET_BYTES = 4 * VECTOR_BYTES;
/** In the working space: the cells to look up, the bit planes of their results, each block of draws, and the states. */
const WANTED = SCRATCH.free;
const RESULTS = WANTED + VECTOR_BYTES;
const DRAWS = RESULTS + 8 * VECTOR_BYTES;
const statesAt = (place: number, quartet: number) => DRAWS + (BLOCKS + 2 * place + quartet) * QUARTET_BYTES;

const CENTRE_FIRST = [{ dx: 0, dy: 0 }, ...RING];
const HIGHEST_DRAW = -1;

interface Cell {
  readonly state: Expression;
  /** A variable that holds the address of the first of its outcomes. */
  readonly outcome: Expression;
  /** The cell's bit in each vector of the quartet at `offset` plus `more` in the working space, as a number of 4 bits. */
  bitsAt(offset: number, more?: Expression): Expression;
}

/** A cell in a `restless` state can change even when all its neighbours share that state. */
export function lookUpStepper(bitPlanes: number, restless: readonly number[]): Stepper {
  const gates = new Gates();
  const states = CENTRE_FIRST.map(({ dx, dy }) =>
    Array.from({ length: bitPlanes }, (_, at) => gates.input(dx, dy, at)),
  );
  const differences = states.flatMap((bits) => bits.map((bit, bitPlane) => gates.xor(bit, states[0][bitPlane])));
  const mayChange = gates.any([...differences, ...restless.map((state) => gates.equals(states[0], state))]);
  const quartets = bitPlanes > 4 ? [0, 1] : [0];

  /** Gives the cells' own bit planes, and the low bits of each one's result, which is 0 if it cannot change. */
  function forEachCell(body: Body, place: SlotCells, bits: number, resultOf: (cell: Cell) => Expression) {
    const { scratch } = place;
    const emitter = new Emitter(body);
    const cells = neighboursAt(emitter, place, bitPlanes);
    const [[wanted], ...vectors] = [[mayChange], ...states].map((outputs) =>
      emitter.apply({ gates: gates.list, outputs }, cells),
    );
    const results = Array.from({ length: bits }, () => body.let(0, "v128"));
    body.if(isNonZero(wanted.and(place.mask)), () => {
      body.store(scratch, wanted.and(place.mask), WANTED);
      for (const [at, planes] of vectors.entries())
        for (const quartet of quartets) storeQuartet(body, scratch, planes.slice(4 * quartet), statesAt(at, quartet));

      body.for(0, VECTOR_BYTES, 4, (lane) => {
        const [words, inQuartets] = [body.let(scratch.add(lane)), body.let(scratch.add(lane.shl(2)))];
        const [left, found] = [body.let(words.load("i32", WANTED)), results.map(() => body.let(0))];
        body.while(left, () => {
          const bit = body.let(left.lowestBit());
          const result = body.let(resultOf(lookUp(body, place.table, inQuartets, bit)));
          for (const [at, word] of found.entries()) body.set(word, word.or(result.shr(at).and(1).shl(bit)));
          body.set(left, left.and(left.sub(1)));
        });
        for (const [at, word] of found.entries()) body.store(words, word, RESULTS + at * VECTOR_BYTES);
      });
      for (const [at, vector] of results.entries()) body.set(vector, scratch.load("v128", RESULTS + at * VECTOR_BYTES));
    });
    return { own: vectors[0], results };
  }

  function lookUp(body: Body, table: Expression, inQuartets: Expression, bit: Expression): Cell {
    const ownBit = body.let(op("v128", "i32x4.splat", typed("i32", 1).shl(bit)));
    const bitsAt: Cell["bitsAt"] = (offset, more) => {
      const words = (more ? inQuartets.add(more) : inQuartets).load("v128", offset);
      return op("i32", "i32x4.bitmask", op("v128", "i32x4.eq", words.and(ownBit), ownBit));
    };
    const stateAt = (place: number) =>
      quartets.map((quartet) => bitsAt(statesAt(place, quartet)).shl(4 * quartet)).reduce((a, b) => a.or(b));
    const state = body.let(stateAt(0));
    const behaviour = body.let(table.add(state.shl(2)).load("i32"));
    const node = body.let(behaviour.add(LOOK_UP.firstNode));
    for (const place of RING.keys()) {
      const column = behaviour.add(stateAt(1 + place)).loadByte(LOOK_UP.columns(place));
      body.set(node, node.add(column.shl(2)).load("i32"));
    }
    return { state, outcome: node, bitsAt };
  }

  return {
    next(body, place, draws) {
      const blocksDrawn = body.let(0);
      const { own, results } = forEachCell(body, place, bitPlanes, (cell) => {
        const { outcome } = cell;
        const highest = outcome.load("i32", OUTCOME.highest);
        // The draw is known to be `lowest`, plus some of the `unknown` bits.
        const [block, lowest, unknown] = [body.let(0), body.let(0), body.let(HIGHEST_DRAW)];
        body.while(highest.lt(lowest.or(unknown)), () => {
          const offset = body.let(block.mul(QUARTET_BYTES));
          body.if(block.eq(blocksDrawn), () => {
            storeQuartet(body, body.let(place.scratch.add(offset)), draws(block).toReversed(), DRAWS);
            body.set(blocksDrawn, block.add(1));
          });
          body.set(unknown, unknown.shr(BITS_PER_BLOCK));
          body.set(lowest, lowest.or(cell.bitsAt(DRAWS, offset).mul(unknown.add(1))));
          body.set(block, block.add(1));
          // Most draws skip one outcome or none, at random. Skipping the first by arithmetic avoids a mispredicted branch.
          body.set(outcome, outcome.add(highest.lt(lowest).mul(OUTCOME.bytes)));
          body.while(highest.lt(lowest), () => body.set(outcome, outcome.add(OUTCOME.bytes)));
        });
        return changeBy(body, cell);
      });
      return own.map((vector, bitPlane) => vector.xor(results[bitPlane]));
    },
    canChange: (body, place) =>
      forEachCell(body, place, 1, (cell) => {
        const changes = body.let(changeBy(body, cell));
        body.while(cell.outcome.load("i32", OUTCOME.highest).ne(HIGHEST_DRAW), () => {
          body.set(cell.outcome, cell.outcome.add(OUTCOME.bytes));
          body.set(changes, changes.or(changeBy(body, cell)));
        });
        return changes.ne(0);
      }).results[0],
  };
}

/** The bits of a cell's state that its outcome changes. */
function changeBy(body: Body, { state, outcome }: Cell): Expression {
  const next = body.let(outcome.load("i32", OUTCOME.state));
  return select(next.ne(STAYS), next.xor(state), 0);
}

/** Takes the first four vectors, and zeros for any that are missing. */
function storeQuartet(body: Body, address: Expression, vectors: Expression[], offset: number): void {
  const [a, b, c, d] = [0, 1, 2, 3].map((at) => vectors[at] ?? typed("v128", 0));
  for (const lane of [0, 2]) {
    const zipped = [lane, lane + 4, lane + 1, lane + 5];
    const [low, high] = [body.let(shuffle(a, b, zipped)), body.let(shuffle(c, d, zipped))];
    for (const half of [0, 1])
      body.store(address, shuffle(low, high, [half, 2 + half]), offset + (lane + half) * VECTOR_BYTES);
  }
}
